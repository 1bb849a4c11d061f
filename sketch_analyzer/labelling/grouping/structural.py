"""Links between strokes that geometry alone suggests. Each is a boolean array shaped (sketches, i, j)."""

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.layout import Layout

# The widest gaps: so many sides, and so much of the smaller line's size.
END_GAP, END_GAP_SHARE = 0.02, 0.08
CONTACT_GAP, CONTACT_GAP_SHARE = 0.015, 0.03
NEAR_GAP, WIDEST_NEAR_GAP = 0.02, 0.12  # The smaller size counts in full, up to the second.
LIKE_SIZE = 2.5  # The greatest ratio of sizes.
ROOT_GAP = 0.04  # Sides, between a limb and what it grows from.
SPREAD = 0.4  # How much further apart two limbs end than they begin, as a share of the shorter.


def _smaller(layout: Layout) -> Array:
    return np.minimum(layout.size[..., None], layout.size[:, None])


def continuity(layout: Layout) -> Array:
    """One stroke ends where the other does, like the sides of a wall."""
    return np.minimum(*layout.end_gap) < END_GAP + END_GAP_SHARE * _smaller(layout)


def contact(layout: Layout) -> Array:
    """The strokes touch or cross, as nearly as a hand manages."""
    return layout.gap < CONTACT_GAP + CONTACT_GAP_SHARE * _smaller(layout)


def proximity(layout: Layout) -> Array:
    """Strokes of like size that are nearer to each other than they are long, like hairs."""
    smaller = _smaller(layout)
    larger = np.maximum(layout.size[..., None], layout.size[:, None])
    return (layout.gap < np.minimum(NEAR_GAP + smaller, WIDEST_NEAR_GAP)) & (
        larger < LIKE_SIZE * smaller + NEAR_GAP
    )


def branching(layout: Layout) -> Array:
    """Two lines that grow from a third and spread out, like legs. Their far ends are free, but for a foot."""
    held = (layout.reach[[0, -1]] < ROOT_GAP) & (2 * layout.size[:, None] > layout.size[..., None])
    first, last = held[0].any(axis=2), held[1].any(axis=2)
    stems = ((held[0] | held[1]) & (first != last)[..., None]).astype(np.float32)
    ends = layout.points[..., 0], layout.points[..., -1]
    places = np.where([first, ~first], *ends)
    roots, tips = np.abs(places[..., None] - places[:, :, None])
    return (stems @ stems.swapaxes(1, 2) > 0) & (tips > roots + SPREAD * _smaller(layout))


def connected(links: Array) -> Array:
    """For each stroke i, a row of ones at the strokes that links lead to, itself among them."""
    count = links.shape[-1]
    members = np.eye(count, dtype=np.float32) + links
    for _ in range((count - 1).bit_length()):
        members = np.minimum(members @ members, 1)
    return np.minimum(members, 1)
