"""The commands that show and change who is enrolled."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from sketch_analyzer.cli.author.inputs import on_all_cores
from sketch_analyzer.cli.options import examples, files_argument, json_option, refuse_file_as_name
from sketch_analyzer.cli.terminal import json_line
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import Library
from sketch_analyzer.library.people_files import by_person, drawings_by, read_people
from sketch_analyzer.library.styles import styles_of
from sketch_analyzer.wording import counted, sentence


@click.command("list")
@json_option
def list_authors(as_json: bool) -> None:
    """Show who is enrolled."""
    authors = Library().authors.all()
    for author in authors:
        click.echo(json_line(author) if as_json else f"{author.name}: {counted(author.drawings, 'drawing')}")
    if not authors and not as_json:
        click.echo("Nobody is enrolled yet. Use the Authors tab, or: author enrol NAME FILE...")


@click.command(epilog=examples('author enrol "Author A" a1.svg a2.svg a3.svg'))
@click.argument("name")
@files_argument
def enrol(name: str, files: tuple[Path, ...]) -> None:
    """Enrol the drawings in FILE... as those of NAME. Three are enough to start with.

    Drawings that are signed by someone else, or that are in someone else's subfolder, are left out.
    """
    refuse_file_as_name(name)
    _enrol({name: drawings_by(name, files)})


@click.command("import", epilog=examples("author import class/"))
@files_argument
def import_people(files: tuple[Path, ...]) -> None:
    """Enrol several people at once.

    Give a folder with a subfolder for each person, or files that name their authors.
    """
    _enrol(by_person(read_people(files)))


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


def _enrol(people: Mapping[str, Sequence[Sketch]]) -> None:
    authors = Library().authors
    for name, sketches in people.items():
        added, author = authors.enrol(name, sketches), authors.get(name)
        click.echo(f"Enrolled {counted(added, 'drawing')} by {author.name}, who now has {author.drawings:,}.")
    # Their styles are measured and cached now, so that `identify` is quick.
    list(styles_of(authors, [each for name in people for each in authors.drawings(name)], on_all_cores))
