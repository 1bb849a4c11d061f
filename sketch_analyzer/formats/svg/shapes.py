"""A shape's outline as lines of points."""

import re
from itertools import pairwise
from math import comb

import numpy as np
import svgelements as svg

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats.limits import MAX_POINTS, check_limit
from sketch_analyzer.formats.svg.scene import Shown, length
from sketch_analyzer.ink import Array, Stroke

STEPS = 16  # The most pieces that a Bézier curve, or a quarter of an ellipse, is cut into.
FLATNESS = 0.0002  # How far a piece may stray from its curve, as a share of its path's size.

_MEASURED = {
    "line": (svg.SimpleLine, ("x1", "x2"), ("y1", "y2")),
    "rect": (svg.Rect, ("x", "width", "rx"), ("y", "height", "ry")),
    "circle": (svg.Circle, ("cx", "r"), ("cy",)),
    "ellipse": (svg.Ellipse, ("cx", "rx"), ("cy", "ry")),
}
_SIZES = {"rect": ("width", "height"), "circle": ("r",), "ellipse": ("rx", "ry")}


def path_data(shown: Shown) -> str:
    """The `d` of a path, or the same for a polyline or polygon."""
    tag, points = shown.element.tag, shown.element.get("points", "").strip()
    if tag in ("polyline", "polygon") and points:
        return f"M{points}" + "z" * (tag == "polygon")
    return shown.element.get("d", "") if tag == "path" else ""


def subpaths(shown: Shown) -> list[Array]:
    """Each subpath's points, transformed. A closed one ends on its first point."""
    segments = _segments(shown)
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
            lines.append(transform(np.array(points).view(float).reshape(-1, 2), shown.matrix))
    return lines


def transform(points: Array, matrix: svg.Matrix) -> Array:
    with np.errstate(all="ignore"):  # `Stroke` refuses what overflows.
        moved = points @ np.array([[matrix.a, matrix.b], [matrix.c, matrix.d]], float) + [matrix.e, matrix.f]
    return Stroke(moved).points


def _segments(shown: Shown) -> list[svg.PathSegment]:
    element = shown.element
    if element.tag in _MEASURED:
        shape, *axes = _MEASURED[element.tag]
        values = {
            name: length(element.attrib[name], whole)
            for names, whole in zip(axes, shown.viewport, strict=True)
            for name in names
            if element.get(name, "auto") != "auto"
        }
        sized = element.tag == "line" or min(values.get(name, 0) for name in _SIZES[element.tag]) > 0
        return list(shape(values).segments()) if sized else []
    data = path_data(shown).strip()
    if data in ("", "none"):
        return []
    if fault := re.search(r"[^-+.,\seE0-9MmZzLlHhVvCcSsQqTtAa]|\A[^Mm]", data):
        raise SketchError(
            f"<{element.tag}> has {data[fault.start() :][:12]!r} where finite numbers should be"
        )
    path, parser = svg.Path(), svg.SVGLexicalParser()
    parser.parse(path, data)
    if rest := data[parser.pos :].strip(" \t\r\n,"):  # The parser stops without a word.
        raise SketchError(f"<{element.tag}> cannot be read from {rest[:12]!r} on")
    return list(path)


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
