"""What a stroke looks like by itself. Drawing it backwards changes nothing."""

import numpy as np

from sketch_analyzer.labelling.attributes.columns import Columns, four_ways, xy
from sketch_analyzer.labelling.layout import LEAST_SIDE, LEAST_SIZE, POINTS, TINY, Layout

LEAST_SPREAD = 0.002  # Sides.
LEAST_OPENING = 0.05  # Of the size. The chord of a closed line has no direction.
_MEAN = np.full(POINTS, 1 / POINTS, np.complex64)  # A product with these is a much quicker `mean`.
_STEP_MEAN = np.full(POINTS - 1, 1 / (POINTS - 1), np.complex64)


def shape_of(layout: Layout) -> Columns:
    points, sides = layout.points, layout.high - layout.low
    size, length = layout.size + LEAST_SIZE, layout.length + LEAST_SIZE

    offsets = points - (points @ _MEAN)[..., None]
    spread = np.sqrt(((offsets * offsets.conj()) @ _MEAN).real) + LEAST_SPREAD
    offsets *= (1 / spread)[..., None]
    radii = np.abs(offsets)
    squares = offsets * offsets
    axis, lobes = squares @ _MEAN, (squares * offsets) @ _MEAN

    steps = points[..., 1:] - points[..., :-1]
    headings = steps * (1 / (np.abs(steps) + TINY))
    slopes = headings * headings  # Doubling an angle makes a line the same in both directions.
    slope, squareness = slopes @ _STEP_MEAN, (slopes * slopes) @ _STEP_MEAN
    bends = headings[..., 1:] * headings[..., :-1].conj()
    turns = np.arctan2(bends.imag, bends.real + TINY)
    net_turn, turns = np.abs(turns.sum(axis=2)), np.abs(turns)

    first, last = offsets[..., 0], offsets[..., -1]
    chord = (points[..., -1] - points[..., 0]) / size
    opening = np.abs(chord)
    area = np.abs(np.vecdot(offsets[..., :-1], offsets[..., 1:]).imag + (last.conj() * first).imag)
    return {
        "size": layout.size,
        "log size": np.log(size),
        **xy("log side", np.log(sides + LEAST_SIDE)),
        "log length": np.log(length),
        "winding": np.log(length / size),
        "spread": spread,
        **xy("lean in box", (layout.centroid - (layout.low + layout.high) / 2) / (sides + LEAST_SIDE)),
        **xy("axis", axis),
        "elongation": np.abs(axis),
        **xy("three lobes", lobes),
        **xy("four lobes", (squares * squares) @ _MEAN),
        **xy("skew", (offsets * (radii * radii)) @ _MEAN),
        "outer radius": radii.max(axis=2),
        "inner radius": radii.min(axis=2),
        **xy("slope", slope),
        "parallelism": np.abs(slope),
        **xy("right angles", squareness),
        "squareness": np.abs(squareness),
        "net turning": np.log1p(net_turn),
        "total turning": np.log1p(turns.sum(axis=2)),
        "cornering": np.log1p(np.vecdot(turns, turns)),
        **xy("ends", first + last),
        **xy("chord", chord * chord / (opening + LEAST_OPENING)),
        "opening": opening,
        "straightness": opening * size / length,
        "roundness": np.sqrt(area),
        "area": np.sqrt(area) * spread,
        **four_ways("own crossings", np.minimum(layout.crossings.diagonal(0, 2, 3), 3)),
    }
