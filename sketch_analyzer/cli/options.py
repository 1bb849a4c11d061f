"""Options that several commands share."""

import click

from sketch_analyzer.labelling.settings import METHODS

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
