"""Where a stroke lies: in the sketch's box, in its largest stroke, and among the rest of the ink."""

import numpy as np

from sketch_analyzer.labelling.attributes.columns import Columns, four_ways, nearness, xy
from sketch_analyzer.labelling.layout import LEAST_SIDE, LEAST_SIZE, Layout

LEAST_OFFSET = 0.1  # Deviations of the ink. A line nearer its middle has no outward direction.
LEAST_FRAME = 0.03  # Sides. Added to the box of the largest line.
CONTACT_DECAY = 25  # A side. How quickly touching fades with distance.
LEAST_CONTACT = 0.3  # Points. With less, where a line touches others counts for little.


def place_attributes(layout: Layout, shape: Columns) -> Columns:
    return _in_sketch(layout, shape) | _in_largest(layout, shape) | _among_others(layout)


def _in_sketch(layout: Layout, shape: Columns) -> Columns:
    extent = layout.extent + LEAST_SIDE
    centre = layout.centroid[0] + 1j * layout.centroid[1]
    axis, variance = shape["axis x"] + 1j * shape["axis y"], shape["spread"] ** 2
    share = (layout.length + LEAST_SIZE) / (layout.length + LEAST_SIZE).sum(axis=1, keepdims=True)
    # Measured from the ink's own middle and axis, these hold however the subject is turned.
    offset = centre - (share * centre).sum(axis=1, keepdims=True)
    ink_variance = (share * (np.abs(offset) ** 2 + variance)).sum(axis=1, keepdims=True)
    ink_axis = (share * (offset * offset + axis * variance)).sum(axis=1, keepdims=True) / ink_variance
    offset /= np.sqrt(ink_variance)
    outward = offset / (np.abs(offset) + LEAST_OFFSET)
    larger = (layout.size[..., None] < layout.size[:, None]).sum(axis=2, dtype=np.float32)
    each = np.ones_like(share)
    return {
        **xy("low edge", layout.low / extent),
        **xy("high edge", layout.high / extent),
        **xy("middle of ends", (layout.points[..., 0] + layout.points[..., -1]) / 2),
        "off centre": np.abs(layout.centroid[0]) / extent[0],
        "sketch aspect": (extent[0] - extent[1]) * each,
        "share of ink": share,
        "larger strokes": np.log1p(larger),
        "size rank": larger / layout.count,
        **xy("from ink", offset),
        "distance from ink": np.abs(offset),
        "spread in ink": np.log(variance / ink_variance),
        **xy("pointing outward", axis * (outward * outward).conj()),
        **xy("along ink", axis * ink_axis.conj()),
        **xy("ink axis", ink_axis * each),
        "on ink axis": (offset * offset * ink_axis.conj()).real,
        "drawn at": np.arange(layout.count, dtype=np.float32) / layout.count * each,
        "drawn first": (np.arange(layout.count) == 0) * each,
        "drawn last": (np.arange(layout.count) == layout.count - 1) * each,
    }


def _in_largest(layout: Layout, shape: Columns) -> Columns:
    sides = layout.high - layout.low
    sketches = np.arange(len(layout.size))
    largest = ((sides[0] + LEAST_SIDE) * (sides[1] + LEAST_SIDE)).argmax(axis=1)
    low, high = layout.low[:, sketches, largest, None], layout.high[:, sketches, largest, None]
    middle, frame = (low + high) / 2, high - low + LEAST_FRAME
    others = np.arange(layout.count) != largest[:, None]
    return {
        **xy("low edge in largest", np.tanh((layout.low - middle) / frame)),
        **xy("high edge in largest", np.tanh((layout.high - middle) / frame)),
        **xy("side in largest", np.minimum(np.sqrt(sides / frame), 2)),
        "gap to largest": nearness(layout.gap[sketches, largest]) * others,
        "distance to largest": nearness(layout.distance[sketches, :, largest]) * others,
        "inside largest": layout.inside[sketches, :, largest],
        "opening of largest": shape["opening"][sketches, largest, None] * np.ones_like(layout.size),
    }


def _among_others(layout: Layout) -> Columns:
    size = layout.size + LEAST_SIZE
    nearest = layout.reach.min(axis=3)
    close_end, far_end = np.minimum(nearest[0], nearest[-1]), np.maximum(nearest[0], nearest[-1])
    usual = nearest.sum(axis=0) / len(nearest)
    joints = layout.end_gap.min(axis=3)
    contact = np.exp(nearest * -CONTACT_DECAY).transpose(1, 2, 0)
    centre = layout.centroid[0] + 1j * layout.centroid[1]
    offsets = layout.points[..., ::6] - centre[..., None]
    crossings = layout.crossings.sum(axis=3) - layout.crossings.diagonal(0, 2, 3)
    centroid = layout.centroid[..., None]
    beside = np.concatenate([layout.high[:, :, None] < centroid, layout.low[:, :, None] > centroid])
    return {
        "gap": nearness(layout.gap.min(axis=2)),
        "gap at closer end": nearness(close_end),
        "gap at further end": nearness(far_end),
        "gap at middle": nearness(nearest[4]),
        "usual gap": nearness(usual),
        "widest gap": nearness(nearest.max(axis=0)),
        "closer end by size": np.minimum(close_end / size, 1),
        "further end by size": np.minimum(far_end / size, 1),
        "usual gap by size": np.minimum(usual / size, 1),
        "closer joint": nearness(np.minimum(*joints)),
        "further joint": nearness(np.maximum(*joints)),
        **xy("contact", (offsets * contact).sum(axis=2) / ((contact.sum(axis=2) + LEAST_CONTACT) * size)),
        **four_ways("room", np.sqrt(np.minimum(layout.rays.min(axis=3), 1))),
        **four_ways("crossings", np.log1p(crossings)),
        **four_ways("strokes", np.log1p(beside.sum(axis=3, dtype=np.float32))),
        "enclosed": layout.inside.max(axis=2),
        "boxed": layout.boxed.max(axis=2),
        "encloses": np.log1p(layout.inside.sum(axis=1)),
        "boxes": np.log1p(layout.boxed.sum(axis=1)),
    }
