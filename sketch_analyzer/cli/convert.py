"""`sketch-analyzer convert`"""

import os
from pathlib import Path

import click

from sketch_analyzer.cli.batch import Batch
from sketch_analyzer.cli.options import PATH, files_argument, overwrite_option, smoothing_option
from sketch_analyzer.formats import write_sketches
from sketch_analyzer.wording import counted, printable


@click.command("convert")
@files_argument
@click.argument("out", type=PATH)
@smoothing_option
@overwrite_option
def command(files: tuple[Path, ...], out: Path, smoothing: str, overwrite: bool) -> None:
    """Write drawings in another format.

    FILE is ndjson, JSON, SVG, InkML, a picture to trace, or a folder of them. OUT ends in
    .ndjson, .json, .svg, .inkml or .png.
    """
    with Batch(files, smoothing) as batch:
        batch.protect(out)
        replaces = os.path.lexists(out)
        write_sketches(batch.sketches(), out, overwrite)
        if not (batch.failed and replaces):
            batch.echo(printable(f"Wrote {counted(batch.count, 'drawing')} to {out}"), err=True)
