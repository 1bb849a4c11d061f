"""`draw`: the window."""

from pathlib import Path

import click

from sketch_analyzer.cli.options import PATH, subject_option


@click.command(short_help="Open the window.")
@click.argument("file", required=False, type=PATH)
@subject_option
@click.option("--vmc", metavar="HOST:PORT", help="Stream the face rig to this VMC receiver.")
def command(file: Path | None, subject: str, vmc: str | None) -> None:
    """Open the window, with the drawing in FILE or the one that you left there."""
    from sketch_analyzer.app.launch import open_window

    open_window(file, subject, vmc)
