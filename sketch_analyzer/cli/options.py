"""Options that several commands share."""

from pathlib import Path

import click

from sketch_analyzer.formats import SMOOTHING_LEVELS
from sketch_analyzer.labelling.settings import METHODS

# Not checked here: the reader names the cause, and goes on to the next file.
PATH = click.Path(readable=False, path_type=Path)

subject_option = click.option(
    "--subject",
    default="auto",
    show_default=True,
    help="auto, a bundled subject, one of your sets, or the path of a labelled file.",
)
method_option = click.option(
    "--method",
    type=click.Choice(METHODS),
    default="default",
    help="paper is the algorithm as published, for comparison.",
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
