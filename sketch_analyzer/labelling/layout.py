"""Where the strokes of a sketch lie, and how they lie to each other.

A stroke here is any line, joined or cut. Everything works on a batch of sketches with the same number of
strokes, as arrays shaped (..., sketches, strokes). Pairs are shaped (..., sketches, i, j). Points are
complex: x + iy. The unit of length is the side: the longer side of a sketch's box.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array, Sketch, resample

POINTS = 49  # A stroke is resampled to this many points, so that the speed of the hand does not matter.
TINY = np.float32(1e-6)
FAR = np.float32(2)  # Further than any two points of a sketch, whose longer side is 1.
BOX_MARGIN = 0.005  # Around a box, so that dots and straight lines have an area.
DOT_LENGTH = 0.05  # Added to a line's length where that is its weight, so that a dot counts too.
LEAST_SIDE = 0.02  # Added to the side of a box before dividing by it or taking its logarithm.
LEAST_SIZE = 0.01  # The same for a line's size or length.
PAIRS_A_BATCH = 1500  # Of strokes. Keeps a batch's working arrays to a few MB.


def lines_of(sketches: Sequence[Sketch]) -> list[Array]:
    """Each sketch as evenly spaced complex points, shaped (strokes, POINTS)."""
    strokes = [stroke.points for sketch in sketches for stroke in sketch.strokes]
    lines = (
        resample(strokes, POINTS).view(np.complex128)[..., 0] if strokes else np.empty((0, POINTS), complex)
    )
    ends = np.cumsum([len(sketch.strokes) for sketch in sketches]).tolist()
    return [lines[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def evenly_spaced(paths: Sequence[Array], count: int = POINTS) -> Array:
    """Paths of any number of complex points as `count` evenly spaced ones, shaped (paths, count)."""
    return resample([planes(path).T for path in paths], count).view(np.complex128)[..., 0]


def batches(
    sketches: Sequence[Array | list[Array]], pairs: int = PAIRS_A_BATCH
) -> Iterator[tuple[list[int], "Layout"]]:
    """The layouts of the sketches that have any strokes, each with the indices of the sketches in it."""
    by_count = defaultdict(list)
    for index, lines in enumerate(sketches):
        if len(lines):
            by_count[len(lines)].append(index)
    for count, indices in by_count.items():
        size = max(1, pairs // count**2)
        for start in range(0, len(indices), size):
            batch = indices[start : start + size]
            yield batch, Layout.of(np.array([sketches[index] for index in batch]))


def planes(points: Array) -> Array:
    """Complex points as their x and y, along a new first axis."""
    return np.array([points.real, points.imag])


@dataclass(slots=True, eq=False)
class Layout:
    """Lengths are in units of the sketch's longer side, from the middle of its box."""

    points: Array  # (sketches, strokes, POINTS)
    extent: Array  # Width and height of the sketch.
    low: Array  # Left and top of each stroke's box.
    high: Array  # Right and bottom.
    centroid: Array
    size: Array  # The diagonal of the box.
    length: Array
    reach: Array  # From each of 9 points along stroke i, first to last, to the line of stroke j.
    distance: Array  # The mean of those.
    gap: Array  # The least distance between two strokes; FAR from itself.
    end_gap: Array  # From the first and the last point of i to the nearer end of j.
    rays: Array  # From i's centroid to the line of another j, going left, up, right, down; FAR for a miss.
    crossings: Array  # How often those rays cross j, which may be i itself.
    boxed: Array  # The share of i's box that lies in j's, if j's is larger.
    inside: Array  # The same, less for each side on which j leaves i open.

    @classmethod
    def of(cls, lines: Array) -> "Layout":
        """The layout of complex points shaped (sketches, strokes, POINTS), at any place and scale."""
        xy = planes(lines)
        low, high = xy.min(axis=(2, 3), keepdims=True), xy.max(axis=(2, 3), keepdims=True)
        scale = np.maximum((high - low).max(axis=0), 1e-9)
        extent = ((high - low) / scale)[..., 0].astype(np.float32)
        xy = ((xy - (low + high) / 2) / scale).astype(np.float32)
        points = xy[0] + 1j * xy[1]
        low, high, centroid = xy.min(axis=3), xy.max(axis=3), xy.sum(axis=3) / POINTS
        size = np.hypot(*(high - low))
        length = np.abs(points[..., 1:] - points[..., :-1]).sum(axis=2)
        itself = np.eye(lines.shape[1], dtype=np.float32) * FAR
        reach = np.maximum(_reach(points), itself)
        gap = reach.min(axis=0)
        ends = points[..., :: POINTS - 1].transpose(2, 0, 1)
        end_gap = np.abs(ends[:, None, :, :, None] - ends[None, :, :, None, :]).min(axis=1)
        rays, crossings = _rays(xy, centroid)
        rays = np.maximum(rays, itself)
        boxed = _boxed(low, high, size)
        return cls(
            points,
            extent,
            low,
            high,
            centroid,
            size,
            length,
            reach,
            reach.sum(axis=0) / len(reach),
            np.minimum(gap, gap.swapaxes(1, 2)),
            np.maximum(end_gap, itself),
            rays,
            crossings,
            boxed,
            boxed * (rays < FAR).sum(axis=0, dtype=np.float32) / 4,
        )

    @property
    def count(self) -> int:
        """Strokes in each sketch."""
        return self.size.shape[1]


def _reach(points: Array) -> Array:
    sketches, count, _ = points.shape
    corners = points[..., ::2].swapaxes(1, 2)
    step = corners[:, 1:] - corners[:, :-1] + TINY
    half = np.abs(step) / 2 + TINY**2
    turn = (step.conj() / (2 * half)).reshape(sketches, -1, 1)
    middle = ((corners[:, 1:] + corners[:, :-1]) / 2).reshape(sketches, -1, 1)
    # In a segment's own frame a point's place is linear in x and y, so one product gives every pair.
    frames = planes(np.concatenate([turn, turn * 1j, -turn * middle], axis=2))
    probes = np.ones((sketches, 3, 9 * count), np.float32)
    probes[:, :2] = planes(points[..., ::6]).transpose(1, 0, 3, 2).reshape(sketches, 2, -1)
    along, across = offsets = frames @ probes
    np.abs(along, out=along)
    along -= half.reshape(sketches, -1, 1)
    np.maximum(along, 0, out=along)
    offsets *= offsets
    along += across
    nearest = along.reshape(sketches, -1, count, 9, count).min(axis=1)
    return np.sqrt(nearest.transpose(2, 0, 3, 1), order="C")


def _rays(xy: Array, centroid: Array) -> tuple[Array, Array]:
    corners = np.ascontiguousarray(xy[..., ::2].transpose(3, 0, 1, 2))
    offset = corners[..., None, :] - centroid[..., None]  # (corner, axis, sketches, i, j)
    side = offset[:, ::-1]
    beyond = side > 0
    crosses = beyond[1:] != beyond[:-1]
    step = corners[1:] - corners[:-1]
    slope = step / np.where(step[:, ::-1] == 0, TINY, step[:, ::-1])
    at = (offset[:-1] - side[:-1] * slope[..., None, :]) * crosses
    at = np.concatenate([-at, at], axis=1)
    hits = at > 0
    return np.where(hits, at, FAR).min(axis=0), hits.sum(axis=0, dtype=np.float32)


def _boxed(low: Array, high: Array, size: Array) -> Array:
    low, high = low - BOX_MARGIN, high + BOX_MARGIN
    shared = np.minimum(high[..., None], high[..., None, :]) - np.maximum(low[..., None], low[..., None, :])
    share = np.maximum(shared, 0) / (high - low)[..., None]
    return share[0] * share[1] * (size[..., None] < size[..., None, :])
