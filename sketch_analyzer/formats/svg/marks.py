"""The shapes that leave paint on the page, with their outlines and colours."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import hypot

import numpy as np

from sketch_analyzer.formats import markup
from sketch_analyzer.formats.limits import MAX_ELEMENTS, MAX_STROKES, MAX_XML_BYTES, check_ink, check_limit
from sketch_analyzer.formats.svg.css import colour
from sketch_analyzer.formats.svg.scene import Scene, Shown, length, share
from sketch_analyzer.formats.svg.shapes import path_data, subpaths
from sketch_analyzer.ink import Array
from sketch_analyzer.ink.stroke import LARGEST_NUMBER

OPAQUE = 0.9  # Paint with at least this opacity hides what is under it.


@dataclass(frozen=True, slots=True)
class Paint:
    """`colour` is "#rrggbb", or None for a gradient or a pattern."""

    colour: str | None
    opacity: float = 1.0

    def is_like(self, other: "Paint", within: int = 16) -> bool:
        """Whether no channel of the two colours differs by more than this, out of 255."""
        if self.colour is None or other.colour is None or self.colour == other.colour:
            return self.colour == other.colour
        channels = zip(bytes.fromhex(self.colour[1:]), bytes.fromhex(other.colour[1:]), strict=True)
        return all(abs(a - b) <= within for a, b in channels)


@dataclass(slots=True, eq=False)
class Mark:
    """`low` and `high` are the corners of its box. `width` is that of its stroke, on the page."""

    shown: Shown
    lines: list[Array]
    fill: Paint | None
    stroke: Paint | None
    width: float
    low: Array
    high: Array

    def covers(self, low: Array, high: Array) -> bool:
        slack = 0.01 * (high - low)
        return bool((self.low <= low + slack).all() and (self.high >= high - slack).all())

    @property
    def is_rectangle(self) -> bool:
        x, y = (self.lines[0] - self.low).T
        return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 > 0.95 * (self.high - self.low).prod()


def marks_of(scene: Scene) -> list[Mark]:
    """The scene's shapes that show, in painting order."""
    sketches = max(len(scene.sketches), 1)
    painted = [(shown, _paint(shown, "fill"), _paint(shown, "stroke")) for shown in scene.shapes]
    painted = [(shown, fill, stroke) for shown, fill, stroke in painted if fill or stroke]
    # Counted before anything is parsed, so that an oversized drawing is refused at once.
    size = strokes = numbers = 0
    for data in (path_data(shown) for shown, _, _ in painted):
        size += len(data)
        check_limit(size, MAX_XML_BYTES, "bytes of paths, counting the copies that <use> makes")
        starts = data.count("M") + data.count("m")
        strokes, numbers = strokes + starts, numbers + markup.count_numbers(data)
        # Each step of a stroke may be a path of its own, so only one path's strokes are known as yet.
        check_limit(starts, MAX_STROKES, "strokes in a drawing")
        check_limit(strokes / sketches, MAX_ELEMENTS, "strokes and steps of strokes")
        check_ink(0, numbers / 2 / sketches)

    marks: list[Mark] = []
    points = strokes = 0
    for shown, fill, stroke in painted:
        with scene.tolerating(shown.element, "the shape"):
            if lines := subpaths(shown, scene):
                joined = np.concatenate(lines)
                strokes += not marks or np.abs(marks[-1].lines[-1][-1] - joined[0]).max() > marks[-1].width
                marks.append(Mark(shown, lines, fill, stroke, _width(shown), joined.min(0), joined.max(0)))
                points += len(joined)
                check_ink(strokes // sketches, points / sketches)
    return marks


def box_of(marks: Sequence[Mark]) -> tuple[Array, Array]:
    """The top left and bottom right corners of the box around one or more marks."""
    return np.min([mark.low for mark in marks], 0), np.max([mark.high for mark in marks], 0)


def _paint(shown: Shown, kind: str) -> Paint | None:
    """The paint of the fill or the stroke, if it shows."""
    if shown.element.tag == "line" if kind == "fill" else not _width(shown):
        return None
    style = shown.style
    rgb, opacity = colour(
        style.get("color", "black") if style[kind].lower() == "currentcolor" else style[kind]
    )
    opacity *= share(style.get(f"{kind}-opacity")) * shown.opacity
    return Paint(rgb, opacity) if opacity else None


def _width(shown: Shown) -> float:
    width = 1.0
    with suppress(ValueError, TypeError):
        width = length(shown.style.get("stroke-width", "1"), hypot(*shown.viewport) / 2**0.5)
    if shown.style.get("vector-effect") != "non-scaling-stroke":
        width *= abs(shown.matrix.determinant) ** 0.5
    return width if 0 <= width <= LARGEST_NUMBER else 1.0
