"""Links between strokes that geometry alone suggests. Each is a boolean array shaped (sketches, i, j)."""

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.layout import Layout


def _smaller(layout: Layout) -> Array:
    return np.minimum(layout.size[..., None], layout.size[:, None])


def continuity(layout: Layout) -> Array:
    """One stroke ends where the other does, like the sides of a wall."""
    return np.minimum(*layout.end_gap) < 0.02 + 0.08 * _smaller(layout)


def seams(layout: Layout) -> Array:
    """Whether each stroke but the last runs straight on into the next, as when a pen skips."""
    before, after = layout.points[:, :-1], layout.points[:, 1:]
    gap = after[..., 0] - before[..., -1]
    leaving, arriving = before[..., -1] - before[..., -2], after[..., 1] - after[..., 0]
    swerve = np.abs(np.angle([gap * leaving.conj(), gap * arriving.conj()]))
    width, shorter = np.abs(gap), np.minimum(layout.length[:, :-1], layout.length[:, 1:])
    # In radians. The wider the gap, the straighter the line must run across it.
    onward = (swerve.min(axis=0) < 0.5) & (swerve.max(axis=0) < 0.5 + 0.02 / (width + 0.005))
    smooth = np.abs(np.angle(arriving * leaving.conj())) < 1.2
    plain = smooth & (onward | (width < 0.006)) & (width < np.minimum(0.07, 0.004 + shorter))
    # A pen that plainly skipped twice is believed to have skipped at corners too, and further.
    skipping = plain.sum(axis=1, keepdims=True) > 1
    return plain | (skipping & onward & (width < np.minimum(0.15, 0.01 + 2 * shorter)))


def corners(layout: Layout) -> Array:
    """Whether each stroke but the last ends in another direction than the next begins in."""
    before, after = layout.points[:, :-1], layout.points[:, 1:]
    leaving, arriving = before[..., -1] - before[..., -4], after[..., 3] - after[..., 0]
    return np.abs(np.angle(arriving * leaving.conj())) > 0.3


def contact(layout: Layout) -> Array:
    """The strokes touch or cross, as nearly as a hand manages."""
    return layout.gap < 0.015 + 0.03 * _smaller(layout)


def proximity(layout: Layout) -> Array:
    """Strokes of like size that are nearer to each other than they are long, like hairs."""
    smaller = _smaller(layout)
    larger = np.maximum(layout.size[..., None], layout.size[:, None])
    return (layout.gap < np.minimum(0.02 + smaller, 0.12)) & (larger < 2.5 * smaller + 0.02)


def connected(links: Array) -> Array:
    """For each stroke i, a row of ones at the strokes that links lead to, itself among them."""
    count = links.shape[-1]
    members = np.eye(count, dtype=np.float32) + links
    for _ in range((count - 1).bit_length()):
        members = np.minimum(members @ members, 1)
    return np.minimum(members, 1)
