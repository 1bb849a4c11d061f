"""Options, arguments and help that several commands share."""

from pathlib import Path

import click

from sketch_analyzer.formats import READ_SUFFIXES, SMOOTHING_LEVELS
from sketch_analyzer.labelling.settings import METHODS

# Not checked here: the reader names the cause, and goes on to the next file.
PATH = click.Path(readable=False, path_type=Path)

subject_option = click.option(
    "--subject",
    default="auto",
    show_default=True,
    metavar="SUBJECT",
    help="What the drawing shows: a bundled subject such as face, house or car, one of your sets, "
    "or a labelled file to learn from. auto finds out by itself.",
)
method_option = click.option(
    "--method",
    type=click.Choice(METHODS),
    default="default",
    help="paper is the research paper's own method, for comparison.",
)
seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N", help="For the random choices."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
files_argument = click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH)
optional_files_argument = click.argument("files", metavar="[FILE...]", nargs=-1, type=PATH)
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace the output file if it exists.")
smoothing_option = click.option(
    "--smoothing",
    type=click.Choice(SMOOTHING_LEVELS),
    default=SMOOTHING_LEVELS[0],
    show_default=True,
    help="How much the strokes traced from a picture are smoothed.",
)


def examples(*lines: str) -> str:
    """The end of a command's help, with these command lines as they are."""
    return "\n  ".join(["\b\nExamples:", *(f"sketch-analyzer {line}" for line in lines)])


def refuse_file_as_name(name: str) -> None:
    """A new NAME that ends like a drawing's file was surely left out, and the first file took its place."""
    if name.lower().endswith(READ_SUFFIXES):
        raise click.UsageError(f"give a name before the files: {name} looks like a file")
