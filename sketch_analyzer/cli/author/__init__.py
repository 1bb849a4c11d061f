"""`author`: who drew it."""

import click

from sketch_analyzer.cli.author.enrolling import enrol, forget, import_people, list_authors, rename
from sketch_analyzer.cli.author.evaluating import evaluate, synthesis
from sketch_analyzer.cli.author.judging import identify, verify
from sketch_analyzer.cli.author.practising import progress


@click.group(
    commands=[
        list_authors,
        enrol,
        import_people,
        rename,
        forget,
        identify,
        verify,
        progress,
        synthesis,
        evaluate,
    ]
)
def command() -> None:
    """Tell who drew, check for forgeries, and practise a style."""
