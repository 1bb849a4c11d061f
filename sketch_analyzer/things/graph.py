"""The grouper's input: each stroke's features, its neighbours, and the features of each such pair."""

from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array

POINTS = 10  # A stroke's, evenly spaced.
NEIGHBOURS = 12  # The strokes just before and after it, and the nearest others.
SMALLEST = 0.004  # Of the picture's size. Smaller lengths are not told apart.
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
    points = points - points.min(axis=(1, 2), keepdims=True)
    points = (points / np.maximum(points.max(axis=(1, 2, 3), keepdims=True), 1e-100)).astype(np.float32)
    low, high, lines = points.min(axis=2), points.max(axis=2), points.view(np.complex64)[..., 0]
    middles, sides = ((low + high) / 2).view(np.complex64), high - low + SMALLEST
    sizes = sides.max(axis=2, keepdims=True)
    lengths = np.abs(lines[..., 1:] - lines[..., :-1]).sum(axis=2, keepdims=True) + SMALLEST
    opening = np.abs(lines[..., :1] - lines[..., -1:])
    strokes = [
        ((lines - middles) * (2 / sizes)).view(np.float32),
        np.log(np.concatenate([sides, sizes, lengths], axis=2)) / 2 + 1,
        lengths / sizes - 2,
        opening / sizes,
        np.full_like(sizes, np.log(count) - 2.5),
    ]

    nearest = _nearest(lines, middles)
    neighbours = nearest + count * np.arange(pictures)[:, None, None]
    boxes = np.concatenate([low, high, sizes], axis=2)
    pairs = [
        *_ink_features(lines, middles, sizes, neighbours),
        *_box_features(boxes[:, :, None], boxes.reshape(-1, 5)[neighbours]),
        *_order_features(nearest - np.arange(count)[:, None]),
    ]
    return Graph(np.concatenate(strokes, axis=2), neighbours, np.concatenate(pairs, axis=3, dtype=np.float32))


def _nearest(lines: Array, middles: Array) -> Array:
    count = lines.shape[1]
    apart = np.abs(np.arange(count) - np.arange(count)[:, None])
    distances = np.zeros((len(lines), count, count), np.float32)
    if count > NEIGHBOURS + 1:
        distances = np.abs(lines.transpose(2, 0, 1)[:, :, None] - middles).min(axis=0)
        distances = np.minimum(distances, distances.swapaxes(1, 2))
    distances[:, apart == 1], distances[:, apart == 0] = -1, np.inf
    kept = min(NEIGHBOURS, count - 1)
    return distances.argpartition(kept - 1, axis=2)[..., :kept]


def _ink_features(lines: Array, middles: Array, sizes: Array, neighbours: Array) -> list[Array]:
    """How near each of a pair comes to the other, where, and how far it winds around the other."""
    # Points come first and the two of a pair next, so that numpy's inner loops run over all the pairs.
    own = np.arange(sizes.size).reshape(*neighbours.shape[:2], 1).repeat(neighbours.shape[2], axis=2)
    both = np.stack([own, neighbours])
    ink, size = lines.reshape(-1, POINTS).T[:, both], sizes.ravel()[both]
    other = ink[:, ::-1]
    steps = (other[1:] - other[:-1])[:, None]
    offsets = ink - other[:-1, None]
    along = (offsets * (steps.conj() / (np.abs(steps) ** 2 + 1e-12))).real.clip(0, 1)
    distances = np.abs(offsets - along * steps).min(axis=0) + SMALLEST
    rays = other - middles.ravel()[both]
    winding = np.abs(np.angle(rays[1:] * rays[:-1].conj()).sum(axis=0)) / np.pi
    gap = distances.min(axis=(0, 1))
    jumps = np.abs(ink[0] - other[-1]) + SMALLEST
    shares = np.concatenate([gap / size, distances.mean(axis=0) / size, distances[0] / size, distances[-1] / size])
    logs = np.log(np.concatenate([shares, jumps / size.sum(axis=0), 10 * gap[None]])) / 2
    return [np.concatenate([logs, winding]).transpose(1, 2, 3, 0)]


def _box_features(own: Array, other: Array) -> list[Array]:
    """Each is given as left, top, right, bottom and size."""
    own_size, other_size = own[..., 4:], other[..., 4:]
    shared = np.minimum(own[..., 2:4], other[..., 2:4]) - np.maximum(own[..., :2], other[..., :2])
    return [
        (other[..., :4] - own[..., :4]) * 2 / (own_size + other_size + np.abs(shared).max(axis=3, keepdims=True)),
        np.arcsinh(shared / np.minimum(own_size, other_size) * 2),
        np.log(other_size / own_size),
    ]


def _order_features(later: Array) -> list[Array]:
    """`later` is by how many strokes the neighbour was drawn later."""
    later = later[..., None]
    return [later == np.array([-2, -1, 1, 2]), np.sign(later), np.log(np.abs(later)) - 1]
