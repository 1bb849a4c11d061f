"""`sketch-analyzer label`"""

import json
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click
from rich.cells import cell_len

from sketch_analyzer import api
from sketch_analyzer.cli.batch import Batch
from sketch_analyzer.cli.options import (
    PATH,
    files_argument,
    json_option,
    method_option,
    overwrite_option,
    smoothing_option,
    subject_option,
)
from sketch_analyzer.cli.workers import Chunk, in_chunks
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Auto, Labeller, Labelling
from sketch_analyzer.wording import counted, printable, probability


@click.command("label")
@files_argument
@subject_option
@method_option
@json_option
@click.option(
    "--out",
    type=PATH,
    help="Also write the labelled drawings: a .png or .svg picture with tags, or .ndjson or .inkml.",
)
@overwrite_option
@smoothing_option
@click.option("--jobs", type=int, default=1, show_default=True, help="Processes to use; -1 is one a core.")
def command(
    files: tuple[Path, ...],
    subject: str,
    method: str,
    as_json: bool,
    out: Path | None,
    overwrite: bool,
    smoothing: str,
    jobs: int,
) -> None:
    """Name the parts of drawings.

    FILE is ndjson, JSON, SVG, InkML, a picture to trace, or a folder of them.
    """
    if jobs == 0:
        raise click.BadParameter("must be 1 or more, or -1 for one a core.", param_hint="--jobs")
    work = partial(_label, api.Labeller.load(subject, method), _json if as_json else _table, out is not None)
    with Batch(files, smoothing) as batch:

        def labelled() -> Iterator[tuple[Sketch, Labelling]]:
            for chunk, (text, labellings) in in_chunks(work, batch, jobs):
                batch.echo(text)
                yield from zip((sketch for _, sketch in chunk), labellings, strict=False)

        if out is None:
            deque(labelled(), maxlen=0)
        else:
            from sketch_analyzer.render.pictures import write_labelled

            batch.protect(out, Path(subject))
            write_labelled(labelled(), out, overwrite)


def _label(
    labeller: Labeller | Auto, show: Callable[[str, Labelling], str], keep: bool, chunk: Chunk
) -> tuple[str, list[Labelling]]:
    """What to print and, if they are to be kept, the labellings: those are slow to send between processes."""
    names, sketches = zip(*chunk, strict=True)
    labellings = labeller.label_many(sketches)
    return "\n".join(map(show, names, labellings)), labellings if keep else []


def _json(name: str, labelling: Labelling) -> str:
    fields = {
        "id": name,
        "subject": labelling.subject,
        "labels": labelling.labels,
        "confidence": [round(value, 4) for value in labelling.confidence],
        "parts": [{"label": part.label, "strokes": part.strokes} for part in labelling.parts],
    }
    return json.dumps(fields, separators=(",", ":"))


def _table(name: str, labelling: Labelling) -> str:
    """Plain text, since a table from rich takes longer to lay out than the sketch does to label."""
    count = len(labelling.labels)
    title = f"{name}: {labelling.subject or 'no known subject'}, {counted(count, 'stroke')}"
    rows = [
        (printable(part.label), "unsure " * part.unsure + probability(part.confidence), part.strokes)
        for part in labelling.parts
    ]
    loose = sorted(set(range(count)).difference(*(part.strokes for part in labelling.parts)))
    if loose and labelling.subject:
        rows.append(("(no part)", "", loose))
    width = max([16, *(cell_len(label) for label, _, _ in rows)])
    lines = [click.style(printable(title), bold=True)]
    if rows:
        lines.append(click.style(f"  {'Part':{width}} {'Confidence':>10}  Strokes", dim=True))
    for label, confidence, strokes in rows:
        padding = " " * (width - cell_len(label))
        lines.append(f"  {label}{padding} {confidence:>10}  {', '.join(str(i + 1) for i in strokes)}")
    return "\n".join(lines) + "\n"
