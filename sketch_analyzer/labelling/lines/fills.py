"""Hatching and colouring-in, which belong to the part that they fill. Lengths are in sides."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.layout import TINY
from sketch_analyzer.labelling.lines.line import Line, StrokeBatch

# Hatching: straight strokes side by side, one after another.
LEAST_HATCHES = 4
STRAIGHT = 0.85  # The least distance between a stroke's ends, as a share of its length.
PARALLEL = 0.93  # The least cosine between one stroke and the next.
WIDEST_SPACING = 0.14
# Colouring-in: one stroke that is this many times as long as it is wide,
TO_AND_FRO = 3.0  # if it keeps to one slope,
ROUND_AND_ROUND = 9.0  # or if it does not.
ONE_SLOPE = 0.6  # The least length of the mean of its doubled headings.
SMALLEST = 0.1  # The width of such a stroke. A smaller one is a dot.

COVERED = 0.75  # The share of a fill that lies within the part that it fills,
SPILL = 0.02  # give or take this much.


def find_fills(strokes: StrokeBatch) -> list[int | None]:
    """For each stroke that looks like hatching or colouring-in, a number that its patch shares."""
    points, lengths = strokes.points, strokes.lengths
    chords, middles = points[:, -1] - points[:, 0], points.mean(axis=1)
    spans = np.abs(chords)
    headings = chords / (spans + TINY) * (spans > STRAIGHT * lengths)
    shift = (middles[1:] - middles[:-1]) * headings[:-1].conj()
    longer = np.maximum(spans[1:], spans[:-1])
    follows = np.zeros(len(points), bool)
    follows[1:] = (
        (np.abs((headings[1:] * headings[:-1].conj()).real) > PARALLEL)
        & (np.abs(shift.imag) < np.minimum(WIDEST_SPACING, longer))
        & (np.abs(shift.real) < longer)
    )
    follows[strokes.counts.cumsum()[:-1]] = False
    patch = (~follows).cumsum()

    steps = strokes.steps
    sloped = (
        np.abs(np.add.reduceat(steps * steps / (np.abs(steps) + TINY), strokes.starts)) > ONE_SLOPE * lengths
    )
    widths = 2 * np.abs(points - middles[:, None]).max(axis=1)
    coloured = (widths > SMALLEST) & (lengths > widths * np.where(sloped, TO_AND_FRO, ROUND_AND_ROUND))
    filling = coloured | (np.bincount(patch)[patch] >= LEAST_HATCHES)
    return [number or None for number in (patch * filling).tolist()]


def patches(lines: Iterable[Line]) -> list[list[Line]]:
    """The lines of each patch of hatching or colouring-in."""
    by_number: dict[int, list[Line]] = {}
    for line in lines:
        if line.fill is not None:
            by_number.setdefault(line.fill, []).append(line)
    return list(by_number.values())


def hull(lines: Sequence[Line]) -> shapely.Geometry:
    """The convex hull of some lines."""
    return shapely.linestrings(_xy(lines)).convex_hull


def hosts(fills: Sequence[list[Line]], parts: Sequence[list[Line]]) -> list[int | None]:
    """For each patch, the index of the smallest of the parts whose outline lies around it, if any does."""
    outlines = {index: [line for line in part if line.fill is None] for index, part in enumerate(parts)}
    hulls = {index: hull(lines).buffer(SPILL, quad_segs=2) for index, lines in outlines.items() if lines}
    order = sorted(hulls, key=lambda index: hulls[index].area)
    shapes = np.array([hulls[index] for index in order], object)[:, None]
    shapely.prepare(shapes)
    covering = (shapely.contains_xy(shapes, *_xy(patch)[::4].T).mean(axis=1) > COVERED for patch in fills)
    return [order[covers.argmax()] if covers.any() else None for covers in covering]


def _xy(lines: Sequence[Line]) -> Array:
    return np.concatenate([line.points for line in lines])[:, None].view(float)
