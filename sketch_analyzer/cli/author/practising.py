"""`author progress`: attempts at another person's style."""

from pathlib import Path
from time import localtime, strftime

import click

from sketch_analyzer.authorship.habits import differences
from sketch_analyzer.authorship.style import style_of
from sketch_analyzer.cli.options import PATH, examples, json_option, optional_files_argument, overwrite_option
from sketch_analyzer.cli.terminal import json_line
from sketch_analyzer.errors import SketchError
from sketch_analyzer.library import Library
from sketch_analyzer.library.people_files import read_people
from sketch_analyzer.library.practice import record_attempts, target_styles
from sketch_analyzer.wording import probability

SHOWN = 3  # Habits on a line.
CHART_SIZE = (960, 480)  # Pixels.
CHART_SCALE = 2  # Of its text and lines, against their size in the window.


@click.command(epilog=examples('author progress "Author A" try.svg --by "Author B"'))
@click.argument("target")
@optional_files_argument
@click.option("--by", metavar="NAME", help="Who is practising.")
@click.option("--out", type=PATH, help="Write a chart of the attempts to this PNG.")
@overwrite_option
@json_option
def progress(
    target: str, files: tuple[Path, ...], by: str | None, out: Path | None, overwrite: bool, as_json: bool
) -> None:
    """Record attempts at the style of TARGET, and show all so far.

    TARGET is an enrolled person. Each drawing in FILE... is one attempt.
    """
    authors = Library().authors
    styles = target_styles(authors, target)
    if files:
        record_attempts(authors, target, read_people(files), by)
    if not (attempts := authors.attempts(target, by)):
        raise SketchError(f'there is no attempt at the style of "{target}" yet: give FILE...')
    for place, attempt in enumerate(attempts, 1):
        habits = differences(style_of(attempt.sketch), styles)
        if as_json:
            fields = {"attempt": place, "by": attempt.sketch.author, "time": attempt.time}
            click.echo(json_line({**fields, "similarity": attempt.score, "differences": habits}))
        else:
            when = strftime("%Y-%m-%d %H:%M", localtime(attempt.time))
            ways = "; ".join(map(str, habits[:SHOWN]))
            click.echo(f"{place:3}  {when}  {probability(attempt.score):>3} alike  {ways}".rstrip())
    if out:
        from sketch_analyzer.render.evidence import progress_chart, write_picture

        write_picture(
            progress_chart([each.score for each in attempts], CHART_SIZE, CHART_SCALE), out, overwrite
        )
