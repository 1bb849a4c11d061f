"""The drawing that an SVG file shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import BinaryIO

import numpy as np
from svgelements import Color

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import markup
from sketch_analyzer.formats.limits import MAX_STROKES, MAX_XML_BYTES, check_ink, check_limit
from sketch_analyzer.formats.svg.fills import centre_lines
from sketch_analyzer.formats.svg.scene import Scene, Shown, Size, is_zero, reading
from sketch_analyzer.formats.svg.shapes import path_data, subpaths, transform
from sketch_analyzer.formats.svg.writing import EXACT_LABEL, LABEL, SKETCH, TIMES
from sketch_analyzer.ink import Array, Sketch, Stroke

WHITE = "#ffffff"


@dataclass(slots=True)
class _Mark:
    """A shape that leaves paint on the page."""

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


def read(file: BinaryIO) -> Iterator[tuple[int, Sketch]]:
    root = markup.parse(file)
    if root.tag != "svg":
        raise SketchError(f"not SVG: the document is <{root.tag}>")
    scene = Scene(root)
    marks = _marks(scene.shapes, max(len(scene.sketches), 1))
    others = _visible([mark for mark in marks if mark.shown.sketch is None], scene.page)
    if not others and not scene.sketches:
        raise SketchError("shows no lines or shapes (text and embedded pictures are not read)")

    for group, matrix in scene.sketches.items():
        own = [mark for mark in marks if mark.shown.sketch is group]
        with reading(group):
            if len(scene.sketches) == 1:  # What was added in an editor belongs to the one sketch there is.
                for mark in others:
                    mark.lines = [transform(line, ~matrix) for line in mark.lines]
                own, others = own + others, []
            sketch = markup.with_fields(_sketch(own), group.attrib[SKETCH])
        yield int(group.attrib[markup.LINE]), sketch
    if others:
        yield 1, _sketch(others)


def _marks(shapes: Sequence[Shown], sketches: int) -> list[_Mark]:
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
            marks.append(_Mark(shown, lines, fill, stroke, joined.min(axis=0), joined.max(axis=0)))
            points += len(joined)
            check_ink(0, points / sketches)
    return marks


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


def _visible(marks: list[_Mark], page: Size | None) -> list[_Mark]:
    """The marks without the page's background, and without those off the page or in its own colour."""
    if page:
        low, high = np.zeros(2), np.array(page)
        marks = [mark for mark in marks if (mark.high >= low).all() and (mark.low <= high).all()]
    elif marks:
        low, high = np.min([mark.low for mark in marks], 0), np.max([mark.high for mark in marks], 0)
    paper = WHITE
    seen: list[_Mark] = []
    unseen: list[_Mark] = []
    for mark in marks:
        if mark.fill and (page or not mark.stroke) and mark.covers(low, high) and mark.is_rectangle:
            paper = mark.fill
        elif {mark.fill, mark.stroke} - {paper, None} or any(
            under.fill not in (paper, None) and under.covers(mark.low, mark.high) for under in seen[-50:]
        ):
            seen.append(mark)
        else:
            unseen.append(mark)
    # White ink alone was meant for a dark page.
    return seen or unseen


def _sketch(marks: Sequence[_Mark]) -> Sketch:
    if not marks:
        return Sketch()
    size = float(np.ptp(np.concatenate([line for mark in marks for line in mark.lines]), axis=0).max())
    strokes, labels, is_traced = [], [], False
    for mark in marks:
        style, lines = mark.shown.style, mark.lines
        with reading(mark.shown.element):
            even_odd = style.get("fill-rule") == "evenodd"
            if mark.is_filled_outline and (traced := centre_lines(lines, even_odd, size, len(marks))):
                lines = traced
                is_traced |= len(traced[0]) > 1
            # Times no longer fit a stroke whose points were edited.
            times = np.array(mark.shown.element.get(TIMES, "").split(), float)
            strokes += [Stroke(line, times if len(line) == len(times) else None) for line in lines]
            labels += [markup.label_from(style.get(LABEL), style.get(EXACT_LABEL))] * len(lines)
    check_ink(len(strokes), sum(map(len, strokes)))
    return Sketch(strokes, labels, extra={"traced": True} if is_traced else {})
