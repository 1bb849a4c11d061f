"""Links between strokes that geometry alone suggests. Each is a boolean array shaped (sketches, i, j)."""

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.layout import Layout


def _smaller(layout: Layout) -> Array:
    return np.minimum(layout.size[..., None], layout.size[:, None])


def continuity(layout: Layout) -> Array:
    """One stroke ends where the other does, like the sides of a wall."""
    return np.minimum(*layout.end_gap) < 0.02 + 0.08 * _smaller(layout)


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
