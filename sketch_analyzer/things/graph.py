"""The grouper's input: each stroke's features, its neighbours, and the features of each such pair."""

from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array

POINTS = 10  # A stroke's, evenly spaced.
NEIGHBOURS = 12  # The strokes just before and after it, and the nearest others.
SMALLEST = 0.004  # Of the picture's size. Smaller lengths are not told apart.
WIDEST = 6  # In lengths of its largest stroke. A wider picture is measured as if it were this wide.
MOST_COMPARED = 120  # Strokes. Among more, a stroke's neighbours are sought only among those near its middle.
PAIRS_AT_ONCE = 400  # Their arrays then fit in the processor's cache.
STROKE_FEATURES, PAIR_FEATURES = 2 * POINTS + 7, 26


@dataclass(frozen=True)
class Graph:
    """Of a batch of pictures with the same number of strokes, two or more."""

    strokes: Array  # (pictures, strokes, STROKE_FEATURES)
    neighbours: Array  # (pictures, strokes, neighbours), as indices into the batch's strokes laid end to end.
    pairs: Array  # (pictures, strokes, neighbours, PAIR_FEATURES)


def graph_of(points: Array) -> Graph:
    """`points` is shaped (pictures, strokes, POINTS, 2)."""
    pictures, count = points.shape[:2]
    low, high = points.min(axis=2), points.max(axis=2)
    corner = low.min(axis=1, keepdims=True)
    extent, largest = (high - corner).max(axis=(1, 2)), (high - low).max(axis=(1, 2))
    unit = np.maximum(np.minimum(extent, WIDEST * largest + SMALLEST * extent), 1e-100)[:, None, None]
    low, high = ((low - corner) / unit).astype(np.float32), ((high - corner) / unit).astype(np.float32)
    lines = ((points - corner[:, None]) / unit[:, None]).astype(np.float32).view(np.complex64)[..., 0]
    middles, sides = ((low + high) / 2).view(np.complex64), high - low + SMALLEST
    sizes = sides.max(axis=2, keepdims=True)
    lengths = np.abs(lines[..., 1:] - lines[..., :-1]).sum(axis=2, keepdims=True) + SMALLEST
    opening = np.abs(lines[..., :1] - lines[..., -1:])
    strokes = [
        ((lines - middles) * (2 / sizes)).view(np.float32),
        np.log(np.concatenate([sides, sizes, lengths], axis=2)) / 2 + 1,
        lengths / sizes - 2,
        opening / sizes,
        np.full_like(sizes, np.log(min(count, MOST_COMPARED)) - 2.5),
    ]

    nearest = _nearest(lines, middles)
    neighbours = nearest + count * np.arange(pictures)[:, None, None]
    boxes = np.concatenate([low, high, sizes], axis=2)
    both = np.stack([np.arange(sizes.size).repeat(nearest.shape[2]), neighbours.ravel()])
    ink = [
        _ink_features(lines, middles, sizes, both[:, start : start + PAIRS_AT_ONCE])
        for start in range(0, neighbours.size, PAIRS_AT_ONCE)
    ]
    pairs = [
        np.concatenate(ink).reshape(*neighbours.shape, -1),
        *_box_features(boxes[:, :, None], boxes.reshape(-1, 5)[neighbours]),
        *_order_features(nearest - np.arange(count)[:, None]),
    ]
    return Graph(np.concatenate(strokes, axis=2), neighbours, np.concatenate(pairs, axis=3, dtype=np.float32))


def _nearest(lines: Array, middles: Array) -> Array:
    """Each stroke's neighbours. A pair is as near as either one's middle is to the other's ink."""
    pictures, count = lines.shape[:2]
    own, picture = np.arange(count)[:, None], np.arange(pictures)[:, None, None]
    if count > MOST_COMPARED:
        others = np.array([_candidates(row.view(np.float32)) for row in middles])
    else:
        others = np.broadcast_to((own + own.T[:, 1:]) % count, (pictures, count, count - 1))
    if count <= NEIGHBOURS + 1:
        return others
    inks, centres = lines.transpose(2, 0, 1), middles[picture, others, 0]
    distances = np.full(others.shape, np.inf, np.float32)
    for ink in inks:
        np.minimum(distances, np.abs(ink[picture, others] - middles), out=distances)
        np.minimum(distances, np.abs(ink[..., None] - centres), out=distances)
    distances[np.abs(others - own) == 1] = -1
    return np.take_along_axis(others, distances.argpartition(NEIGHBOURS, axis=2)[..., :NEIGHBOURS], axis=2)


def _candidates(middles: Array) -> Array:
    from scipy.spatial import KDTree  # Slow to import, and few pictures need it.

    own = np.arange(len(middles))[:, None]
    others = np.hstack([own - 1, own + 1, KDTree(middles).query(middles, 4 * NEIGHBOURS)[1]]) % len(middles)
    # A stroke's own entry, and a second one for the stroke before or after it, go to the end and are cut off.
    repeated = (np.abs(others - own) <= 1) & (np.arange(others.shape[1]) > 1)
    return np.take_along_axis(others, repeated.argsort(axis=1, kind="stable")[:, :-3], axis=1)


def _ink_features(lines: Array, middles: Array, sizes: Array, both: Array) -> Array:
    """How near each of a pair comes to the other, where, and how far it winds around the other.

    `both` is shaped (2, pairs). Points come first in each array, so that numpy's inner loops run over pairs.
    """
    ink, size = lines.reshape(-1, POINTS).T[:, both], sizes.ravel()[both]
    other = ink[:, ::-1]
    distances = _distances(ink, other) + SMALLEST
    rays = other - middles.ravel()[both]
    winding = np.abs(np.angle(rays[1:] * rays[:-1].conj()).sum(axis=0)) / np.pi
    gap = distances.min(axis=(0, 1))
    jumps = np.abs(ink[0] - other[-1]) + SMALLEST
    shares = np.concatenate(
        [gap / size, distances.mean(axis=0) / size, distances[0] / size, distances[-1] / size]
    )
    logs = np.log(np.concatenate([shares, jumps / size.sum(axis=0), 10 * gap[None]])) / 2
    return np.concatenate([logs, winding]).T


def _distances(points: Array, line: Array) -> Array:
    """From each point to the nearest segment of the line. Real arithmetic is much the faster here."""
    steps = line[1:] - line[:-1]
    across, down = steps.real[:, None].copy(), steps.imag[:, None].copy()
    x, y = points.real.copy() - line.real[:-1, None].copy(), points.imag.copy() - line.imag[:-1, None].copy()
    along = x * across
    along += y * down
    along /= across * across + down * down + 1e-12
    along.clip(0, 1, out=along)
    x -= along * across
    y -= along * down
    return np.sqrt((x * x + y * y).min(axis=0))


def _box_features(own: Array, other: Array) -> list[Array]:
    """Each is given as left, top, right, bottom and size."""
    own_size, other_size = own[..., 4:], other[..., 4:]
    shared = np.minimum(own[..., 2:4], other[..., 2:4]) - np.maximum(own[..., :2], other[..., :2])
    return [
        (other[..., :4] - own[..., :4])
        * 2
        / (own_size + other_size + np.abs(shared).max(axis=3, keepdims=True)),
        np.arcsinh(shared / np.minimum(own_size, other_size) * 2),
        np.log(other_size / own_size),
    ]


def _order_features(later: Array) -> list[Array]:
    """`later` is by how many strokes the neighbour was drawn later."""
    later = later[..., None]
    return [
        later == np.array([-2, -1, 1, 2]),
        np.sign(later),
        np.log(np.minimum(np.abs(later), MOST_COMPARED)) - 1,
    ]
