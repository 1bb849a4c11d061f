"""The shapes that leave paint on the page, with their outlines and colours."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import hypot

import numpy as np

from sketch_analyzer.formats import markup
from sketch_analyzer.formats.colouring import channels_of
from sketch_analyzer.formats.limits import MAX_ELEMENTS, MAX_STROKES, MAX_XML_BYTES, check_ink, check_limit
from sketch_analyzer.formats.svg.css import parse_paint
from sketch_analyzer.formats.svg.document import PlacedElement, SvgDocument, parse_length, parse_opacity
from sketch_analyzer.formats.svg.shapes import path_data, subpaths
from sketch_analyzer.ink import Array
from sketch_analyzer.ink.stroke import LARGEST_NUMBER

OPAQUE = 0.9  # Paint with at least this opacity hides what is under it.
SAME_COLOUR = 16  # Of 255, in each channel.
SLACK = 0.01  # Of a box's sides: how far a shape may miss it and still count as covering or filling it.
RECTANGULAR = 0.95  # A shape that fills this share of its box is a rectangle.


@dataclass(frozen=True, slots=True)
class Paint:
    """`colour` is "#rrggbb", or None for a gradient or a pattern."""

    colour: str | None
    opacity: float = 1.0

    def is_like(self, other: "Paint", within: int = SAME_COLOUR) -> bool:
        """Whether no channel of the two colours differs by more than this, out of 255."""
        if self.colour is None or other.colour is None or self.colour == other.colour:
            return self.colour == other.colour
        channels = zip(channels_of(self.colour), channels_of(other.colour), strict=True)
        return all(abs(a - b) <= within for a, b in channels)


@dataclass(slots=True, eq=False)
class PaintMark:
    """One painted shape. `lines` are its subpaths, as (x, y) points on the page.

    `low` and `high` are the corners of its box, and `width` is that of its stroke.
    """

    placed: PlacedElement
    lines: list[Array]
    fill: Paint | None
    stroke: Paint | None
    width: float
    low: Array
    high: Array

    def covers(self, low: Array, high: Array) -> bool:
        """Whether its box holds the box with these corners."""
        slack = SLACK * (high - low)
        return bool((self.low <= low + slack).all() and (self.high >= high - slack).all())

    @property
    def is_rectangle(self) -> bool:
        """Whether it is an upright rectangle."""
        x, y = (self.lines[0] - self.low).T
        return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 > RECTANGULAR * (self.high - self.low).prod()


def marks_of(document: SvgDocument) -> list[PaintMark]:
    """The document's shapes that show, in painting order."""
    sketches = max(len(document.sketches), 1)
    painted = [(placed, _paint(placed, "fill"), _paint(placed, "stroke")) for placed in document.shapes]
    painted = [(placed, fill, stroke) for placed, fill, stroke in painted if fill or stroke]
    _check_size([placed for placed, _, _ in painted], sketches)
    marks: list[PaintMark] = []
    points = strokes = 0
    for placed, fill, stroke in painted:
        with document.tolerating(placed.element, "the shape"):
            if lines := subpaths(placed, document):
                joined = np.concatenate(lines)
                # A shape that starts where the last one ended may be a step of the same stroke.
                strokes += not marks or np.abs(marks[-1].lines[-1][-1] - joined[0]).max() > marks[-1].width
                box = joined.min(axis=0), joined.max(axis=0)
                marks.append(PaintMark(placed, lines, fill, stroke, _width(placed), *box))
                points += len(joined)
                check_ink(strokes // sketches, points / sketches)
    return marks


def _check_size(shapes: Sequence[PlacedElement], sketches: int) -> None:
    """Refuses an oversized drawing from the text of its paths, before any is parsed."""
    size = subpath_count = numbers = 0
    for data in map(path_data, shapes):
        size += len(data)
        check_limit(size, MAX_XML_BYTES, "bytes of paths, counting the copies that <use> makes")
        starts = data.count("M") + data.count("m")
        subpath_count, numbers = subpath_count + starts, numbers + markup.count_numbers(data)
        # Several paths may be the steps of one stroke, so the limit on strokes holds only within a path.
        check_limit(starts, MAX_STROKES, "strokes in a drawing")
        check_limit(subpath_count / sketches, MAX_ELEMENTS, "strokes and steps of strokes")
        check_ink(0, numbers / 2 / sketches)


def box_of(marks: Sequence[PaintMark]) -> tuple[Array, Array]:
    """The top left and bottom right corners of the box around one or more marks."""
    return np.min([mark.low for mark in marks], 0), np.max([mark.high for mark in marks], 0)


def _paint(placed: PlacedElement, kind: str) -> Paint | None:
    """The paint of the fill or the stroke, if it shows."""
    if (kind == "fill" and placed.element.tag == "line") or (kind == "stroke" and not _width(placed)):
        return None
    style = placed.style
    rgb, opacity = parse_paint(
        style.get("color", "black") if style[kind].lower() == "currentcolor" else style[kind]
    )
    opacity *= parse_opacity(style.get(f"{kind}-opacity")) * placed.opacity
    return Paint(rgb, opacity) if opacity else None


def _width(placed: PlacedElement) -> float:
    """The stroke's width on the page. A malformed one is 1, as in a viewer."""
    width = 1.0
    with suppress(ValueError, TypeError):
        width = parse_length(placed.style.get("stroke-width", "1"), hypot(*placed.viewport) / 2**0.5)
    if placed.style.get("vector-effect") != "non-scaling-stroke":
        width *= abs(placed.matrix.determinant) ** 0.5
    return width if 0 <= width <= LARGEST_NUMBER else 1.0
