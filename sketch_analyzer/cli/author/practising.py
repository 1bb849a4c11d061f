"""`author progress`: attempts at another person's style."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from time import localtime, strftime

import click

from sketch_analyzer.authorship.habits import differences, likeness
from sketch_analyzer.authorship.style import Style, style_of
from sketch_analyzer.cli.author.inputs import enrolled
from sketch_analyzer.cli.options import PATH, json_option, optional_files_argument, overwrite_option
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import Library
from sketch_analyzer.library.packing import to_json
from sketch_analyzer.library.people_files import read_people
from sketch_analyzer.wording import probability

SHOWN = 3  # Habits on a line.


@click.command()
@click.argument("target")
@optional_files_argument
@click.option("--by", metavar="NAME", help="Who is practising.")
@click.option("--out", type=PATH, help="Write a chart of the attempts to this PNG.")
@overwrite_option
@json_option
def progress(
    target: str, files: tuple[Path, ...], by: str | None, out: Path | None, overwrite: bool, as_json: bool
) -> None:
    """Record attempts at the style of TARGET, and show all so far."""
    authors = Library().authors
    if not (styles := enrolled(target).styles):
        raise SketchError(f'"{target}" has no drawings to imitate yet')
    earlier = {attempt.sketch.strokes for attempt in authors.attempts(target, by)}
    new = [sketch for sketch in (read_people(files) if files else []) if sketch.strokes not in earlier]
    # All are scored first, so that an error records none.
    for sketch, score in [(sketch, _score(sketch, styles)) for sketch in new]:
        authors.add_attempt(target, score, replace(sketch, author=by))
    if not (attempts := authors.attempts(target, by)):
        raise SketchError(f'there is no attempt at the style of "{target}" yet: give FILE...')
    for place, attempt in enumerate(attempts, 1):
        habits = differences(style_of(attempt.sketch), styles)
        if as_json:
            fields = {"attempt": place, "by": attempt.sketch.author, "time": attempt.time}
            click.echo(to_json({**fields, "similarity": attempt.score, "differences": habits}))
        else:
            when = strftime("%Y-%m-%d %H:%M", localtime(attempt.time))
            ways = "; ".join(map(str, habits[:SHOWN]))
            click.echo(f"{place:3}  {when}  {probability(attempt.score):>3} alike  {ways}".rstrip())
    if out:
        from sketch_analyzer.render.evidence import progress_chart, write_picture

        write_picture(progress_chart([each.score for each in attempts], (960, 480), 2), out, overwrite)


def _score(sketch: Sketch, target: Sequence[Style]) -> float:
    if not (style := style_of(sketch)).enough_ink:
        raise SketchError(f"{sketch.id}: there is too little ink to compare")
    return likeness(style, target).similarity
