"""The shapes that leave paint on the page, with their outlines and colours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from svgelements import Color

from sketch_analyzer.formats import markup
from sketch_analyzer.formats.limits import MAX_STROKES, MAX_XML_BYTES, check_ink, check_limit
from sketch_analyzer.formats.svg.scene import Shown, is_zero, reading
from sketch_analyzer.formats.svg.shapes import path_data, subpaths
from sketch_analyzer.ink import Array

MOST_SIDES = 12  # More straight lines than this, end to end, are the steps of one stroke.


@dataclass(slots=True)
class Mark:
    """`low` and `high` are the corners of its box."""

    shown: Shown
    lines: list[Array]
    fill: str | None
    stroke: str | None
    low: Array
    high: Array

    def covers(self, low: Array, high: Array) -> bool:
        slack = 0.01 * (high - low)
        return bool((self.low <= low + slack).all() and (self.high >= high - slack).all())

    @property
    def is_filled_outline(self) -> bool:
        closed = all((line[0] == line[-1]).all() for line in self.lines)
        return self.stroke is None or (self.stroke == self.fill and closed)

    @property
    def is_rectangle(self) -> bool:
        x, y = (self.lines[0] - self.low).T
        return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 > 0.95 * (self.high - self.low).prod()


def marks_of(shapes: Sequence[Shown], sketches: int) -> list[Mark]:
    painted = [(shown, _paint(shown, "fill"), _paint(shown, "stroke")) for shown in shapes]
    painted = [(shown, fill, stroke) for shown, fill, stroke in painted if fill or stroke]
    check_limit(len(painted) / sketches, MAX_STROKES, "strokes in a drawing")
    # Counted before anything is parsed, so that an oversized drawing is refused at once.
    size = strokes = numbers = 0
    for data in (path_data(shown) for shown, _, _ in painted):
        size += len(data)
        check_limit(size, MAX_XML_BYTES, "bytes of paths, counting the copies that <use> makes")
        strokes, numbers = strokes + data.count("M") + data.count("m"), numbers + markup.count_numbers(data)
        check_ink(strokes // sketches, numbers / 2 / sketches)

    marks, points = [], 0
    for shown, fill, stroke in painted:
        with reading(shown.element):
            lines = subpaths(shown)
        if lines:
            joined = np.concatenate(lines)
            marks.append(Mark(shown, lines, fill, stroke, joined.min(axis=0), joined.max(axis=0)))
            points += len(joined)
            check_ink(0, points / sketches)
    return marks


def rejoined(marks: Sequence[Mark]) -> list[Mark]:
    """One mark for each stroke that was saved a step at a time, so that its width can follow pressure."""
    runs: list[list[Mark]] = []
    for mark in marks:
        if runs and _runs_on(runs[-1][-1], mark):
            runs[-1].append(mark)
        else:
            runs.append([mark])
    whole = []
    for run in runs:
        if len({mark.shown.style.get("stroke-width") for mark in run}) > 1 or len(run) > MOST_SIDES:
            line = np.array([run[0].lines[0][0], *(mark.lines[0][1] for mark in run)])
            run = [replace(run[0], lines=[line], fill=None, low=line.min(axis=0), high=line.max(axis=0))]
        whole += run
    return whole


def _runs_on(last: Mark, mark: Mark) -> bool:
    steps = all(each.stroke and [*map(len, each.lines)] == [2] for each in (last, mark))
    return steps and last.stroke == mark.stroke and bool((last.lines[0][1] == mark.lines[0][0]).all())


def _paint(shown: Shown, kind: str) -> str | None:
    """The colour of the fill or the stroke, if it shows."""
    style = shown.style
    if is_zero(style.get(f"{kind}-opacity")) or is_zero(style.get(f"{kind}-width")):
        return None
    if kind == "fill" and shown.element.tag == "line":
        return None
    return _colour(style.get("color", "black") if style[kind].lower() == "currentcolor" else style[kind])


@lru_cache(256)
def _colour(text: str) -> str | None:
    try:
        colour = Color(text[:100].lower())
    except (ValueError, ArithmeticError):
        return text  # Some paint, whichever it is.
    return colour.hexrgb if colour.alpha else None
