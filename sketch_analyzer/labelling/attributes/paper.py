"""The nine shape attributes of Nataneli and Faloutsos, which need only boxes and centroids."""

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.layout import Layout

PAPER_ATTRIBUTES = (
    "box width",
    "box height",
    "box aspect",
    "centroid x",
    "centroid y",
    "horizontal ordering",
    "vertical ordering",
    "stroke count",
    "depth",
)
COUNTS = slice(5, 9)  # Those of them that have no bound.
MOSTLY = 0.8  # The paper relaxes "contained" to partly contained, without saying how far.
THIN = 1e-4  # Keeps dots and straight lines from dividing by zero.


def paper_attributes(layout: Layout) -> Array:
    """Shaped (9, sketches, strokes). The first five run from 0 to 1, and the rest are whole numbers."""
    sides = layout.high - layout.low + THIN
    extent = layout.extent + THIN
    attributes = np.empty((9, *layout.size.shape), np.float32)
    attributes[0:2] = sides / extent
    attributes[2] = sides[0] / (sides[0] + sides[1])  # Width over height would be unbounded.
    attributes[3:5] = layout.centroid / extent + 0.5
    attributes[5:7] = _orderings(layout.low, layout.high, layout.centroid)
    attributes[7] = layout.count
    attributes[8] = (layout.boxed > MOSTLY).sum(axis=2)
    return attributes


def _orderings(low: Array, high: Array, centroid: Array) -> Array:
    """Each stroke joins the group of the narrowest stroke that it overlaps, numbered by position."""
    count = low.shape[-1]
    overlap = (low[..., None] <= high[..., None, :]) & (high[..., None] >= low[..., None, :])
    leader = np.where(overlap, (high - low)[..., None, :], np.inf).argmin(axis=-1)
    first = np.arange(0, leader.size, count).reshape(*leader.shape[:-1], 1)
    leader = (leader + first).ravel()
    for _ in range((count - 1).bit_length()):
        leader = leader[leader]
    members = np.bincount(leader, minlength=leader.size)
    position = np.bincount(leader, centroid.ravel(), leader.size) / np.maximum(members, 1)
    groups = np.where(members > 0, position, np.inf).reshape(low.shape)
    return (groups[..., None, :] < position[leader].reshape(low.shape)[..., None]).sum(axis=-1)
