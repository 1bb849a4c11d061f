"""Lone drawings put together as one picture, for tests, benchmarks and the docs."""

from collections.abc import Iterable, Sequence
from math import isqrt

from sketch_analyzer import Sketch, Stroke
from sketch_analyzer.ink import bounds


def arranged(placed: Iterable[tuple[Sketch, float, float, float]]) -> Sketch:
    """Each drawing is given with the left, the top and the longer side of its box. Labels are kept."""
    strokes, labels = [], []
    for sketch, left, top, size in placed:
        low, high = bounds(sketch.strokes)
        scale = size / max((high - low).max(), 1)
        strokes += [Stroke((each.points - low) * scale + (left, top), each.times) for each in sketch.strokes]
        labels += sketch.labels
    return Sketch(strokes, labels)


def in_rows(sketches: Sequence[Sketch], strokes: int) -> Sketch:
    """A square grid of as many of the drawings as give that number of strokes."""
    columns = isqrt(strokes // 5) + 1
    grid = arranged((each, k % columns * 130, k // columns * 130, 100) for k, each in enumerate(sketches))
    return grid.select(range(min(strokes, len(grid.strokes))))
