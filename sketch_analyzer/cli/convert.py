"""`convert`: drawings in another format."""

from pathlib import Path

import click

from sketch_analyzer.cli.batch import Batch
from sketch_analyzer.cli.options import PATH, examples, overwrite_option, smoothing_option
from sketch_analyzer.formats import write_sketches


@click.command("convert", epilog=examples("convert photo.jpg drawing.svg", "convert scans/ all.ndjson"))
@click.argument("paths", metavar="FILE... OUT", nargs=-1, type=PATH)
@smoothing_option
@overwrite_option
def command(paths: tuple[Path, ...], smoothing: str, overwrite: bool) -> None:
    """Write drawings in another format.

    FILE is ndjson, JSON, SVG, InkML, a picture or PDF to trace, or a folder of them. All go into the one
    file OUT, which ends in .ndjson, .json, .svg, .inkml or .png.
    """
    if len(paths) < 2:
        raise click.UsageError("give the files to read, and then the name of the file to write")
    *files, out = paths
    with Batch(files, smoothing) as batch:
        batch.will_write(out)
        write_sketches(batch.sketches(), out, overwrite)
