"""A shape's outline as lines of points."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import comb

import numpy as np
import svgelements as svg

from sketch_analyzer.formats.limits import MAX_POINTS, check_limit
from sketch_analyzer.formats.svg.document import PlacedElement, SvgDocument, parse_length
from sketch_analyzer.ink import Array
from sketch_analyzer.ink.stroke import LARGEST_NUMBER

STEPS = 16  # The most pieces that a Bézier curve, or a quarter of an ellipse, is cut into.
FLATNESS = 0.0002  # How far a piece may stray from its curve, as a share of its path's size.

# Each basic shape's class, and its attributes that measure across and down.
_BASIC_SHAPES = {
    "line": (svg.SimpleLine, ("x1", "x2"), ("y1", "y2")),
    "rect": (svg.Rect, ("x", "width", "rx"), ("y", "height", "ry")),
    "circle": (svg.Circle, ("cx", "r"), ("cy",)),
    "ellipse": (svg.Ellipse, ("cx", "rx"), ("cy", "ry")),
}
# The attributes that must be above 0 for a shape to show.
_SIZES = {"rect": ("width", "height"), "circle": ("r",), "ellipse": ("rx", "ry")}


def path_data(placed: PlacedElement) -> str:
    """The `d` of a path, or the same for a polyline or polygon."""
    tag, points = placed.element.tag, placed.element.get("points", "").strip()
    if tag in ("polyline", "polygon") and points:
        return f"M{points}" + "z" * (tag == "polygon")
    return placed.element.get("d", "") if tag == "path" else ""


def subpaths(placed: PlacedElement, document: SvgDocument) -> list[Array]:
    """Each subpath's points, transformed, up to the first fault. A closed one ends on its first point."""
    segments: list[svg.PathSegment] = []
    with document.tolerating(placed.element, "the rest of it"):
        segments.extend(_segments(placed))
    corners = [complex(segment.end.x, segment.end.y) for segment in segments]
    tolerance = FLATNESS * max((abs(corner - corners[0]) for corner in corners), default=0)
    starts = [
        index
        for index, segment in enumerate(segments)
        if isinstance(segment, svg.Move) or isinstance(segments[index - 1], svg.Close)
    ]
    lines, count = [], 0
    for start, stop in pairwise([*starts, len(segments)]):
        moved = isinstance(segments[start], svg.Move)
        points = [corners[start if moved else start - 1]]
        for index in range(start + moved, stop):
            if not (isinstance(segments[index], svg.Close) and corners[index] == points[-1]):
                points += [*_between(segments[index], tolerance), corners[index]]
                check_limit(count + len(points), MAX_POINTS, "points in a drawing")
        count += len(points)
        if stop > start + moved:  # A move alone shows nothing.
            lines.append(transform(np.array(points).view(float).reshape(-1, 2), placed.matrix))
    return lines


def transform(points: Array, matrix: svg.Matrix) -> Array:
    """The (x, y) points, moved. Raises `ValueError` if any is then beyond what a stroke can hold."""
    with np.errstate(all="ignore"):
        moved = points @ np.array([[matrix.a, matrix.b], [matrix.c, matrix.d]], float) + [matrix.e, matrix.f]
    if not np.abs(moved).max() <= LARGEST_NUMBER:
        raise ValueError("a point is not finite")
    return moved


def _segments(placed: PlacedElement) -> Iterator[svg.PathSegment]:
    """The segments up to the first fault, which then raises `ValueError`."""
    element = placed.element
    if element.tag in _BASIC_SHAPES:
        shape, *axes = _BASIC_SHAPES[element.tag]
        values = {
            name: parse_length(element.attrib[name], whole)
            for names, whole in zip(axes, placed.viewport, strict=True)
            for name in names
            if element.get(name, "auto") != "auto"
        }
        if element.tag == "ellipse":  # A radius that is not given is the same as the other.
            radius = values.get("rx", values.get("ry", 0))
            values = {"rx": radius, "ry": radius} | values
        sized = element.tag == "line" or min(values.get(name, 0) for name in _SIZES[element.tag]) > 0
        yield from shape(values).segments() if sized else ()
        return
    data = path_data(placed).strip()
    if data in ("", "none"):
        return
    valid = re.match(r"(?:[Mm][-+.,\seE0-9MmZzLlHhVvCcSsQqTtAa]*)?", data)
    path, parser = svg.Path(), svg.SVGLexicalParser()
    try:
        parser.parse(path, valid[0] if valid else "")
    except (ValueError, TypeError, AttributeError, ArithmeticError):
        parser.pos = 0
    for segment in path:
        if not (abs(segment.end.x) <= LARGEST_NUMBER >= abs(segment.end.y)):
            raise ValueError(segment)
        yield segment
    if data[parser.pos :].strip(" \t\r\n,"):  # At some faults the parser stops without an error.
        if element.tag == "polygon" and len(path):
            yield svg.Close(path[-1].end, path[0].end)
        raise ValueError(data[parser.pos :])


def _between(segment: svg.PathSegment, tolerance: float) -> list[complex]:
    """The points of a curve between its ends."""
    if isinstance(segment, svg.Arc):
        steps = int(abs(segment.sweep) / (np.pi / 2) * STEPS) + 1
        return [complex(x, y) for x, y in segment.npoint(np.arange(1, steps) / steps)] if steps > 1 else []
    if not isinstance(segment, svg.CubicBezier | svg.QuadraticBezier):
        return []
    controls = [complex(point.x, point.y) for point in segment]
    degree = len(controls) - 1
    bend = max(abs(controls[i - 1] - 2 * controls[i] + controls[i + 1]) for i in range(1, degree))
    steps = int(min((bend / tolerance) ** 0.5 + 1, STEPS)) if tolerance else STEPS
    return [
        sum(comb(degree, k) * t**k * (1 - t) ** (degree - k) * control for k, control in enumerate(controls))
        for t in (step / steps for step in range(1, steps))
    ]
