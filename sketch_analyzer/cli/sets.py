"""`sets`: the user's training sets."""

import sys
from pathlib import Path

import click

from sketch_analyzer.cli.options import (
    PATH,
    examples,
    json_option,
    optional_files_argument,
    overwrite_option,
    refuse_file_as_name,
)
from sketch_analyzer.cli.terminal import json_line, warn
from sketch_analyzer.errors import SketchError
from sketch_analyzer.library import Library, export_set, read_set_contents
from sketch_analyzer.wording import counted


@click.group()
def command() -> None:
    """Keep, share and check the sets that teach new subjects.

    A set is labelled sketches of one subject. Its name then works as a --subject, and under auto.
    """


@command.command("list")
@json_option
def list_sets(as_json: bool) -> None:
    """Show your sets, with the number of examples of each label."""
    sets = Library().sets.all()
    for found in sets:
        size, labels = len(found.ids()), {label.name: label.examples for label in found.labels()}
        if as_json:
            click.echo(
                json_line({"name": found.name, "base": found.base, "sketches": size, "labels": labels})
            )
        else:
            base = f", based on {found.base}" if found.base else ""
            counts = ", ".join(f"{name} ({count:,})" for name, count in labels.items())
            click.echo(f"{found.name}: {counted(size, 'sketch')}{base}\n  {counts or 'no labels'}")
    if not sets and not as_json:
        click.echo("You have no sets yet. Make one in the Teach tab, or with: sets add NAME FILE...")


@command.command(
    epilog=examples(
        "sets add boats boats.ndjson",
        'sets add "my faces" --base face --label crown',
        "sets add flowers returned/ --relabel stalk stem",
    )
)
@click.argument("name")
@optional_files_argument
@click.option("--base", metavar="SUBJECT", help="Base a new set on this bundled subject.")
@click.option(
    "--label",
    "labels",
    multiple=True,
    metavar="LABEL",
    help="Add this label, even with no example. May be repeated.",
)
@click.option(
    "--relabel", nargs=2, multiple=True, metavar="OLD NEW", help="Read the files' label OLD as NEW."
)
@click.option(
    "--enrol", is_flag=True, help="Also enrol the authors whom the drawings name, to identify them."
)
@click.option("--dry-run", is_flag=True, help="Show what would be added, and change nothing.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before adding new labels.")
def add(
    name: str,
    files: tuple[Path, ...],
    base: str | None,
    labels: tuple[str, ...],
    relabel: tuple[tuple[str, str], ...],
    enrol: bool,
    dry_run: bool,
    yes: bool,
) -> None:
    """Add the drawings in FILE... to the set NAME.

    The set is made if it is new. A drawing that the set has already is not added again.
    """
    sets = Library().sets
    existing = sets.find(name)
    if not existing:
        refuse_file_as_name(name)
    if not (files or base or labels):
        raise click.UsageError("give files to add, or --label or --base to start a set without sketches")
    if base and existing and existing.base != base:
        raise click.UsageError(f'the set "{name}" exists already, and only a new set can be given a base')
    contents = read_set_contents(*files).relabelled(dict(relabel))
    for text in contents.left_out:
        warn(text)
    contents.base = base or contents.base
    asks = files and existing and not (yes or dry_run) and sys.stdin.isatty()
    if asks and (new := sets.preview(name, contents).new_labels):
        click.confirm(f"These labels are new to the set: {', '.join(new)}. Add them?", abort=True)
    added = (sets.preview if dry_run else sets.merge)(name, contents, labels, enrol)
    size = counted(len(added.ids), "sketch")
    if existing:
        click.echo(f'{"Would add" if dry_run else "Added"} {size} to "{existing.name}".')
    else:
        click.echo(f'{"Would make" if dry_run else "Made"} the set "{name}", with {size}.')
    for note in added.notes():
        click.echo(note)
    if added.ids and not any(sketch.used_labels() for sketch in contents.sketches):
        click.echo("The drawings have no labels, so they teach nothing yet: label them in the Teach tab.")
    if added.people and not enrol:
        click.echo(f"The drawings name {counted(added.people, 'person')}. Only --enrol enrols them.")


@command.command(
    short_help="Write the set NAME as one .ndjson file, to share it.",
    epilog=examples("sets export boats boats.ndjson"),
)
@click.argument("name")
@click.argument("out", type=PATH)
@click.option("--authors", is_flag=True, help="Say who drew each sketch.")
@click.option("--labels-only", is_flag=True, help="Leave the sketches out, to hand the set to a class.")
@overwrite_option
def export(name: str, out: Path, authors: bool, labels_only: bool, overwrite: bool) -> None:
    """Write the set NAME as one .ndjson file, which `sets add` reads on another computer."""
    written = export_set(Library().sets.get(name), out, authors, labels_only, overwrite)
    click.echo(f"Wrote the labels and {counted(written, 'sketch')} to {out}.")


@command.command()
@click.argument("name")
@click.argument("out", required=False, type=PATH)
@overwrite_option
def report(name: str, out: Path | None, overwrite: bool) -> None:
    """Write a web page on how well the set NAME has been learned.

    It goes to OUT, or else to "NAME report.html".
    """
    from rich.console import Console

    from sketch_analyzer.render.report import write_report

    found = Library().sets.get(name)
    with Console(stderr=True).status("Trying the set on sketches that it has not seen…"):
        path = write_report(found, out, overwrite)
    click.echo(f"Wrote {path}")


@command.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give the set NAME a new name."""
    click.echo(f'The set is now called "{Library().sets.rename(name, new_name)}".')


@command.command()
@click.argument("name")
@click.argument("old")
@click.argument("new", required=False)
@click.option("--delete", is_flag=True, help="Delete the label OLD. Its strokes stay, unlabelled.")
def relabel(name: str, old: str, new: str | None, delete: bool) -> None:
    """Rename the label OLD of the set NAME to NEW. If the set has NEW already, the two are merged."""
    if delete == (new is not None):
        raise click.UsageError("give either NEW or --delete")
    found = Library().sets.get(name)
    if new is None:
        found.delete_label(old)
        click.echo(f'Deleted the label "{old}". To take it back: sets undo')
    elif found.find_label(new) in (None, found.find_label(old)):
        click.echo(f'Renamed "{old}" to "{found.rename_label(old, new)}".')
    else:
        found.merge_labels(old, new)
        click.echo(f'Merged "{old}" into "{found.find_label(new)}". To take it back: sets undo')


@command.command()
@click.argument("name")
@click.argument("label")
@click.argument("colour", required=False)
def colour(name: str, label: str, colour: str | None) -> None:
    """Show LABEL of the set NAME in COLOUR, such as "#d94f30". With none, the program picks one."""
    Library().sets.get(name).colour_label(label, colour)
    click.echo(
        f'"{label}" now has {f"the colour {colour}" if colour else "the colour that the program picks"}.'
    )


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove the set NAME with its sketches."""
    Library().sets.remove(name)
    click.echo(f'Removed the set "{name}". To take it back: sets undo')


@command.command()
def undo() -> None:
    """Take back the latest change to any set, by command or window."""
    _report_reversal("undo", "Undone", Library().history.undo(from_any_window=True))


@command.command()
def redo() -> None:
    """Make the last undone change again."""
    _report_reversal("redo", "Redone", Library().history.redo(from_any_window=True))


def _report_reversal(action: str, done: str, description: str | None) -> None:
    if description is None:
        raise SketchError(f"there is nothing to {action}")
    click.echo(f"{done}: {description}.")
