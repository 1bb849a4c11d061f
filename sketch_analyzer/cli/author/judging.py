"""The commands that judge a drawing: who drew it, and whether it is genuine."""

from collections.abc import Iterable
from pathlib import Path

import click

from sketch_analyzer.authorship import AuthorRecognizer, Identification, Verdict, Verifier
from sketch_analyzer.cli.author.inputs import people_in
from sketch_analyzer.cli.batch import Batch
from sketch_analyzer.cli.options import (
    PATH,
    examples,
    files_argument,
    json_option,
    method_option,
    overwrite_option,
    smoothing_option,
)
from sketch_analyzer.cli.terminal import json_line
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import Library
from sketch_analyzer.library.people_files import read_examples, read_people
from sketch_analyzer.library.styles import enrolled_drawings
from sketch_analyzer.wording import printable, probability

SHOWN = 3  # Names on a line.
PICTURE_SCALE = 1.5  # Of the evidence, against its size in the window.


@click.command(epilog=examples("author identify unsigned.svg", "author identify unsigned/ --among class/"))
@files_argument
@click.option(
    "--among", type=PATH, multiple=True, help="The people in this file or folder, not the enrolled."
)
@method_option
@smoothing_option
@json_option
def identify(
    files: tuple[Path, ...], among: tuple[Path, ...], method: str, smoothing: str, as_json: bool
) -> None:
    """Say who drew each drawing, among the enrolled people."""
    recognizer = AuthorRecognizer(method).fit_measured(people_in(among))
    with Batch(files, smoothing) as batch:
        for id, sketch in batch:
            found = recognizer.identify(sketch)
            batch.echo(
                json_line({"id": id, **vars(found), "unsure": found.unsure})
                if as_json
                else printable(f"{id}: {_guess(found)}")
            )


@click.command(
    short_help="Check whether drawings are really by one person.",
    epilog=examples(
        'author verify doubted.svg --author "Author A"', "author verify doubted.svg --genuine real/"
    ),
)
@files_argument
@click.option("--author", metavar="NAME", help="The enrolled person whose drawings these claim to be.")
@click.option("--genuine", type=PATH, multiple=True, help="Genuine drawings. May be repeated.")
@click.option("--forged", type=PATH, multiple=True, help="Known forgeries. May be repeated.")
@click.option("--out", type=PATH, help="Write the evidence on one drawing to this PNG.")
@overwrite_option
@method_option
@json_option
def verify(
    files: tuple[Path, ...],
    author: str | None,
    genuine: tuple[Path, ...],
    forged: tuple[Path, ...],
    out: Path | None,
    overwrite: bool,
    method: str,
    as_json: bool,
) -> None:
    """Say whether each drawing is genuine, not genuine, or cannot be told."""
    if bool(author) == bool(genuine):
        raise click.UsageError("give either --author NAME or --genuine FILE")
    fakes = read_people(forged) if forged else []
    if author:
        authors = Library().authors
        verifier = Verifier(method).fit_enrolled(authors.get(author).name, enrolled_drawings(authors), fakes)
    else:
        real, marked = read_examples(genuine)
        verifier = Verifier(method).fit(real, [*marked, *fakes])
    notes = set()
    with Batch(files) as batch:
        questioned: Iterable[tuple[str, Sketch]] = batch
        if out:
            batch.will_write(out, *genuine, *forged)
            if len(questioned := list(batch)) > 1:
                raise click.UsageError("--out shows the evidence on one drawing, and there are several")
        for id, sketch in questioned:
            verdict = verifier.verify(sketch)
            if out:
                from sketch_analyzer.render.evidence import evidence_picture, write_picture

                write_picture(evidence_picture(sketch, verdict, PICTURE_SCALE), out, overwrite)
            line = printable(f"{id}: {verdict.headline} (score {verdict.score:+.1f})")
            batch.echo(json_line({"id": id, **_fields(verdict)}) if as_json else line)
            notes |= {verdict.worth, verdict.advice} - {""}
        if not as_json:
            batch.echo("\n".join(sorted(notes)))


def _guess(found: Identification) -> str:
    if not found.enough_ink:
        return "too little ink"
    shares = [*found.ranking[:SHOWN], ("someone new", found.someone_new)]
    answer = found.author or ("not sure" if found.unsure else "someone new")
    return f"{answer} ({', '.join(f'{name} {probability(p)}' for name, p in shares)})"


def _fields(verdict: Verdict) -> dict[str, object]:
    return {
        name: getattr(verdict, name)
        for name in ("genuine", "score", "basis", "worth", "advice", "differences")
    }
