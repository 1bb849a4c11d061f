"""Draws a bundled example in the real window, off screen, and prints its labels as they come."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from sketch_analyzer.app.driver import Driver
from sketch_analyzer.app.services.files import example
from sketch_analyzer.labelling import MAIN


@click.command()
@click.argument("subject", type=click.Choice(MAIN), default="face")
@click.option("--out", type=click.Path(path_type=Path), default="demo.png", help="Where the screenshot goes.")
def main(subject: str, out: Path) -> None:
    """Replay the example of SUBJECT stroke by stroke, and save a screenshot."""
    with TemporaryDirectory() as home:
        os.environ["SKETCH_ANALYZER_HOME"] = home  # Keeps the user's own draft and sets out of it.
        with Driver() as driver:
            for number, line in enumerate(driver.lines_of(example(subject)), 1):
                driver.drag(line)
                under_pen = (tag.text for tag in driver.window.canvas.tags if number - 1 in tag.part.strokes)
                click.echo(f"Stroke {number:2}: {next(under_pen, '-')}")
            driver.point((0, 0))
            driver.screenshot(out)
            click.echo(f"\nParts of the finished {subject}: {', '.join(driver.tags)}")
    click.echo(f"Saved a screenshot as {out}")


if __name__ == "__main__":
    main()
