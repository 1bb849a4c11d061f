"""A line, and the stretches of strokes that it was made from.

Points are complex, x + iy. Lengths are in sides: the longer side of the thing's box is 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sketch_analyzer.ink import Array, Sketch, resample
from sketch_analyzer.labelling.hints import Hints
from sketch_analyzer.labelling.layout import POINTS, evenly_spaced
from sketch_analyzer.labelling.result import Piece

MOST_LINES = 150  # Relations grow with the square, so any further lines take a neighbour's label.
SLIVER = 0.15  # Of a stroke in a joined line. A cut this near its end falls on the end.


class Stretch(NamedTuple):
    """Some or all of a stroke. `start` and `end` are shares of the stroke's length."""

    stroke: int
    start: float = 0.0
    end: float = 1.0
    on_line: tuple[float, float] = (0.0, 1.0)  # Where those two lie, as shares of the line's length.


@dataclass(slots=True, eq=False)
class Line:
    """Ink that is scored as one: a stroke, a piece of one, or several that were joined."""

    path: Array  # In full detail.
    points: Array  # POINTS of them, evenly spaced.
    length: float
    stretches: list[Stretch]
    fixed: str | None = None  # The label that a person gave it.
    part: int | None = None  # Which of `Hints.parts` it is in.
    fill: int | None = None  # A number that the lines of one patch of hatching share.
    prior: Array | None = None  # Scores from another source than the line's own attributes.

    @classmethod
    def along(cls, path: Array, stretches: list[Stretch]) -> "Line":
        """The line that follows a path."""
        return cls(path, evenly_spaced([path])[0], float(distances_along(path)[-1]), stretches)

    def cut(self, shares: Sequence[float]) -> list["Line"]:
        """The pieces between these ascending shares of the length, the first 0 and the last 1."""
        along = distances_along(self.path)
        paths = []
        for start, end in pairwise(np.multiply(shares, along[-1])):
            first, last = np.interp([start, end], along, self.path)
            paths.append(np.concatenate([[first], self.path[(start < along) & (along < end)], [last]]))
        pieces = [
            replace(self, path=path, points=points, length=self.length * (end - start), stretches=[])
            for path, points, (start, end) in zip(paths, evenly_spaced(paths), pairwise(shares), strict=True)
        ]
        for stroke, start, end, (first, last) in self.stretches:
            within = (np.array(shares) - first) / (last - first)
            if len(self.stretches) > 1:
                within = np.where(within < SLIVER, 0, np.where(within > 1 - SLIVER, 1, within))
            within[[0, -1]] = (0, 1) if first < last else (1, 0)
            for piece, ends in zip(pieces, pairwise(np.interp(within, [0, 1], [start, end])), strict=True):
                if ends[0] != ends[1]:
                    piece.stretches.append(Stretch(stroke, float(min(ends)), float(max(ends))))
        return pieces


def distances_along(path: Array) -> Array:
    """How far along the path each of its points lies."""
    along = np.zeros(len(path))
    np.abs(path[1:] - path[:-1]).cumsum(out=along[1:])
    return along


class StrokeBatch:
    """The strokes of some sketches, laid end to end so that all are measured at once.

    Each sketch is centred in a box whose longer side is 1. Arrays have an entry a stroke, unless noted.
    """

    def __init__(self, sketches: Sequence[Sketch]) -> None:
        drawn = [stroke.points for sketch in sketches for stroke in sketch.strokes]
        self.counts = np.array([len(sketch.strokes) for sketch in sketches])  # An entry a sketch.
        sizes = np.array([len(points) for points in drawn])
        self.starts = sizes.cumsum() - sizes
        xy = np.concatenate(drawn)
        firsts = self.counts.cumsum() - self.counts
        low, high = np.minimum.reduceat(xy, self.starts[firsts]), np.maximum.reduceat(xy, self.starts[firsts])
        side = (high - low).max(axis=1, keepdims=True, initial=1e-9)
        totals = np.add.reduceat(sizes, firsts)
        xy = (xy - ((low + high) / 2).repeat(totals, axis=0)) / side.repeat(totals, axis=0)
        ends = list(pairwise([*self.starts.tolist(), len(xy)]))
        ink = xy.view(complex)[:, 0]
        self.paths = [ink[start:end] for start, end in ends]
        self.points = resample([xy[start:end] for start, end in ends], POINTS).view(complex)[..., 0]
        self.steps = ink.copy()  # An entry a point: the way to it from the one before.
        self.steps[1:] -= ink[:-1]
        self.steps[self.starts] = 0
        self.lengths = np.add.reduceat(np.abs(self.steps), self.starts)

    def lines(self, fills: Sequence[int | None], hints: Sequence[Hints]) -> list[list[Line]]:
        """Each sketch's lines: one a stroke, or one a span where a person has cut the stroke."""
        strokes = zip(self.paths, self.points, self.lengths.tolist(), fills, strict=True)
        things = []
        for count, corrections in zip(self.counts.tolist(), hints, strict=True):
            parts = {stroke: number for number, part in enumerate(corrections.parts) for stroke in part}
            spans: dict[int, list[Piece]] = {}
            for span in corrections.spans:
                spans.setdefault(span.stroke, []).append(span)
            lines = []
            for index, (path, points, length, fill) in zip(range(count), strokes, strict=False):
                fixed, part = corrections.fixed.get(index), parts.get(index)
                line = Line(path, points, length, [Stretch(index)], fixed, part, fill)
                lines += _spanned(line, spans[index]) if index in spans else [line]
            things.append(lines)
        return things


def _spanned(line: Line, spans: list[Piece]) -> list[Line]:
    shares = sorted({0.0, 1.0, *(span.start for span in spans), *(span.end for span in spans)})
    pieces = line.cut(shares)
    for piece, start in zip(pieces, shares, strict=False):
        piece.fixed = next((span.label for span in spans[::-1] if span.start <= start < span.end), line.fixed)
        piece.fill = None
    return pieces


def main_lines(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines to score, in order, and the rest: in a thing of very many, hatching and then the shortest."""
    if len(lines) <= MOST_LINES:
        return lines, []
    main = set(sorted(lines, key=lambda line: (line.fill is not None, -line.length))[:MOST_LINES])
    return [line for line in lines if line in main], [line for line in lines if line not in main]
