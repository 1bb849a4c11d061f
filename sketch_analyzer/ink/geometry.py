"""Measuring and resampling strokes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sketch_analyzer.ink.stroke import Stroke

Array = NDArray[Any]


def arc_lengths(points: Array) -> Array:
    """How far along the line each point lies; the last entry is the line's length."""
    return np.concatenate([[0.0], np.hypot(*np.diff(points, axis=0).T).cumsum()])


def bounds(strokes: Sequence[Stroke]) -> tuple[Array, Array]:
    """The top left and bottom right corners of the box around one or more strokes."""
    points = np.concatenate([stroke.points for stroke in strokes])
    return points.min(axis=0), points.max(axis=0)


def unit(vectors: Array) -> Array:
    """Complex vectors at length 1; a zero stays zero."""
    return vectors / (np.abs(vectors) + 1e-9)


def resample(lines: Sequence[Array], count: int) -> Array:
    """Each line of (x, y) points as `count` evenly spaced points, shaped (lines, count, 2)."""
    points = np.ascontiguousarray(np.concatenate(lines), dtype=np.float64).view(np.complex128)[:, 0]
    sizes = np.array([len(line) for line in lines])
    last = sizes.cumsum() - 1
    first = last - sizes + 1
    # All lines are laid end to end, each scaled to length 1, so that one interpolation serves them all
    # and no line's size costs another its precision.
    steps = np.zeros(len(points))
    steps[1:] = np.abs(points[1:] - points[:-1])
    steps[first] = 0
    steps /= np.maximum(np.add.reduceat(steps, first), 1e-300).repeat(sizes)
    steps[first] = 1
    along = steps.cumsum()
    start, end = along[first, None], along[last, None]
    wanted = np.minimum(start + (end - start) * (np.arange(count) / (count - 1)), end)
    return np.interp(wanted, along, points)[..., None].view(np.float64)


def stretch(stroke: Stroke, start: float, end: float) -> Stroke:
    """The stroke between two shares of its length, with its times, colour, width and id."""
    along = arc_lengths(stroke.points)
    if (start, end) == (0, 1) or not along[-1]:
        return stroke
    ends = np.array([start, end]) * along[-1]
    inside = (ends[0] < along) & (along < ends[1])

    def cut(values: Array) -> Array:
        first, last = np.interp(ends, along, values)
        return np.concatenate([[first], values[inside], [last]])

    points = np.column_stack([cut(axis) for axis in stroke.points.T])
    return replace(stroke, points=points, times=None if stroke.times is None else cut(stroke.times))
