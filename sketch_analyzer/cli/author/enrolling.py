"""The commands that show and change who is enrolled."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from sketch_analyzer.cli.author.inputs import enrolled
from sketch_analyzer.cli.options import files_argument, json_option
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import Library
from sketch_analyzer.library.packing import to_json
from sketch_analyzer.library.people_files import by_person, drawings_by, read_people
from sketch_analyzer.wording import counted, sentence


@click.command("list")
@json_option
def list_authors(as_json: bool) -> None:
    """Show who is enrolled."""
    authors = Library().authors.all()
    for author in authors:
        click.echo(to_json(author) if as_json else f"{author.name}: {counted(author.drawings, 'drawing')}")
    if not authors and not as_json:
        click.echo("Nobody is enrolled yet. Use the Authors tab, or: author enrol NAME FILE...")


@click.command()
@click.argument("name")
@files_argument
def enrol(name: str, files: tuple[Path, ...]) -> None:
    """Enrol the drawings in FILE... as those of NAME. Three are enough to start with.

    Drawings that are signed by someone else, or that are in someone else's subfolder, are left out.
    """
    _enrol(name, drawings_by(name, files))


@click.command("import")
@files_argument
def import_people(files: tuple[Path, ...]) -> None:
    """Enrol several people at once.

    Give a folder with a subfolder for each person, or files that name their authors.
    """
    for name, sketches in by_person(read_people(files)).items():
        _enrol(name, sketches)


@click.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give NAME a new name."""
    click.echo(f'They are now called "{Library().authors.rename(name, new_name)}".')


@click.command()
@click.argument("name")
@click.option(
    "--keep-sketches/--delete-sketches",
    default=None,
    help="Whether their sketches in sets stay, without the name.",
)
def forget(name: str, keep_sketches: bool | None) -> None:
    """Erase the name, drawings and practice of NAME for good."""
    authors = Library().authors
    if keep_sketches is None and (in_sets := authors.in_sets(name)):
        held = f"your sets hold {counted(in_sets, 'sketch')} by {name}"
        if not sys.stdin.isatty():
            raise click.UsageError(f"{held}: give --keep-sketches or --delete-sketches")
        keep_sketches = click.confirm(f"{sentence(held)}. Keep those, without the name?", default=True)
    authors.forget(name, keep_sketches is not False)
    click.echo(f"Forgot {name}.")


def _enrol(name: str, sketches: Sequence[Sketch]) -> None:
    authors = Library().authors
    added = authors.enrol(name, sketches)
    enrolled(name)  # Measures them now, while lines show the progress, and not before the first answer.
    author = authors.get(name)
    click.echo(f"Enrolled {counted(added, 'drawing')} by {author.name}, who now has {author.drawings:,}.")
