"""`label`: the things in drawings, and their parts."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import click

from sketch_analyzer import api
from sketch_analyzer.cli.answer_table import table
from sketch_analyzer.cli.batch import Batch
from sketch_analyzer.cli.options import (
    PATH,
    examples,
    files_argument,
    json_option,
    method_option,
    overwrite_option,
    smoothing_option,
    subject_option,
)
from sketch_analyzer.cli.terminal import json_line
from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import WRITE_SUFFIXES, atomic_write
from sketch_analyzer.formats.spreadsheet import write_csv
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Labeller, Labelling
from sketch_analyzer.labelling.records import DIGITS, as_fields
from sketch_analyzer.labelling.result import StrokeRow
from sketch_analyzer.library import Library
from sketch_analyzer.library.sets import RESERVED

Answered = tuple[str, Sketch, Labelling]  # With the drawing's id.


@click.command(
    "label",
    epilog=examples(
        "label photo.jpg --out labelled.png",
        "label drawings/ --subject house --out strokes.csv",
        "label faces.ndjson --json",
    ),
)
@files_argument
@subject_option
@method_option
@json_option
@click.option(
    "--out",
    type=PATH,
    help="Also write a .png or .svg with tags, labelled .ndjson or .inkml, or .csv with a row a stroke.",
)
@overwrite_option
@smoothing_option
@click.option(
    "--jobs",
    type=int,
    metavar="N",
    help="Processes to use; -1 is one a core. By default, a long job gets up to four.",
)
def command(
    files: tuple[Path, ...],
    subject: str,
    method: str,
    as_json: bool,
    out: Path | None,
    overwrite: bool,
    smoothing: str,
    jobs: int | None,
) -> None:
    """Name the things in drawings, and their parts.

    FILE is ndjson, JSON, SVG, InkML, a picture or PDF to trace, or a folder of them.
    """
    if jobs == 0:
        raise click.BadParameter("must be 1 or more, or -1 for one a core.", param_hint="--jobs")
    if out and out.suffix.lower() not in (".csv", ".gz", ".svgz", *WRITE_SUFFIXES):
        raise SketchError(f"{out}: cannot write this kind of file; use .csv, {', '.join(WRITE_SUFFIXES)}")
    labeller = api.labeller_for(subject, method)
    work = partial(_label, labeller, _json if as_json else table, out is not None)
    with Batch(files, smoothing) as batch:

        def labelled() -> Iterator[Answered]:
            for text, answered in batch.map(work, jobs):
                batch.echo(text)
                yield from answered

        if out is None:
            deque(labelled(), maxlen=0)
        else:
            batch.will_write(out, Path(subject))
            if out.suffix.lower() == ".csv":
                _write_rows(labelled(), out, overwrite)
            else:
                _write_drawings(labelled(), out, overwrite, subject)


def _label(
    labeller: Labeller, show: Callable[[str, Labelling], str], keep: bool, named: list[tuple[str, Sketch]]
) -> tuple[str, list[Answered]]:
    """What to print and, if they are to be kept, the answers: those are slow to send between processes."""
    names, sketches = zip(*named, strict=True)
    answers = labeller.label_many(sketches)
    lean = (replace(answer, probabilities=[], origin=None) for answer in answers)
    return "\n".join(map(show, names, answers)), list(zip(names, sketches, lean, strict=True)) if keep else []


def _json(name: str, answer: Labelling) -> str:
    return json_line({"id": name, **as_fields(answer)})


def _write_drawings(answered: Iterator[Answered], out: Path, overwrite: bool, subject: str) -> None:
    from sketch_analyzer.render.pictures import write_labelled

    sets = Library().sets.all() if subject == "auto" or subject not in RESERVED else []
    pairs = ((sketch, answer) for _, sketch, answer in answered)
    write_labelled(pairs, out, overwrite, {found.name: found.colours() for found in sets})


def _write_rows(answered: Iterator[Answered], out: Path, overwrite: bool) -> None:
    rows = (
        (name, *row._replace(confidence=round(row.confidence, DIGITS)))
        for name, _, answer in answered
        for row in answer.rows()
    )
    with atomic_write(out, overwrite) as file:
        write_csv(chain([("id", *StrokeRow._fields)], rows), file)
