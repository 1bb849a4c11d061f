"""`draw`: the window."""

from pathlib import Path

import click

from sketch_analyzer.cli.options import PATH, examples, subject_option


@click.command(short_help="Open the window.", epilog=examples("draw photo.jpg", "draw --subject house"))
@click.argument("file", required=False, type=PATH)
@subject_option
@click.option(
    "--vmc", metavar="HOST:PORT", help="Send the face rig live to a program that takes VMC, such as VSeeFace."
)
def command(file: Path | None, subject: str, vmc: str | None) -> None:
    """Open the window, with the drawing in FILE or the one that you left there."""
    from sketch_analyzer.app.launch import open_window

    open_window(file, subject, vmc)
