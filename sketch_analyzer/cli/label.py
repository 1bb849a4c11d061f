import json
from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click
from rich.cells import cell_len

from sketch_analyzer.cli.batch import Batch, files_argument, overwrite_option, printable, smoothing_option
from sketch_analyzer.cli.options import json_option, method_option, subject_option
from sketch_analyzer.cli.workers import Chunk, in_chunks
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling.result import Labelling


@click.command("label")
@files_argument
@subject_option
@method_option
@json_option
@click.option(
    "--out",
    type=click.Path(readable=False, path_type=Path),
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
    from sketch_analyzer.api import Labeller

    if jobs == 0:
        raise click.BadParameter("must be 1 or more, or -1 for one a core.", param_hint="--jobs")
    work = partial(_label, Labeller.load(subject, method))
    with Batch(files, smoothing) as batch:

        def labelled() -> Iterator[tuple[Sketch, Labelling]]:
            for chunk, labellings in in_chunks(work, batch, jobs):
                names, sketches = zip(*chunk, strict=True)
                batch.echo("\n".join(map(_json if as_json else _table, names, labellings)))
                yield from zip(sketches, labellings, strict=True)

        if out is None:
            deque(labelled(), maxlen=0)
        else:
            from sketch_analyzer.render.pictures import write_labelled

            batch.protect(out, Path(subject))
            write_labelled(labelled(), out, overwrite)


def _label(labeller: Any, chunk: Chunk) -> list[Labelling]:
    return labeller.label_many([sketch for _, sketch in chunk])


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
    title = f"{name}: {labelling.subject or 'no known subject'}, {count} stroke{'s' * (count != 1)}"
    rows = [
        (printable(part.label), f"{'unsure ' * part.unsure}{part.confidence:.0%}", part.strokes)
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
