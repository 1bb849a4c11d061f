"""Which strokes are a stroke's neighbours, in each of several senses, and what they look like."""

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.attributes.columns import Columns, four_ways, xy
from sketch_analyzer.labelling.layout import FAR, LEAST_SIDE, LEAST_SIZE, Layout

# How quickly each relation fades with distance, a side.
TOUCHING_DECAY = 33
JOINED_DECAY = 25
ALONGSIDE_DECAY = 16
IN_LINE_DECAY = 100  # A square side.
# The attributes by which lines are alike, and the weight of each.
LIKENESS = {"log size": 1.5, "winding": 2, "opening": 1.5, "elongation": 1.5, "axis x": 0.7}
SNUG = 4  # An enclosing line counts in full up to this many times the size.
LEAST_NEIGHBOURS = 0.1  # With fewer, their average fades out.
LEAST_DISTANCE = 0.1  # Sides. The direction to a nearer neighbour fades out.
NEAR_MARGIN, FAR_RADIUS = 0.05, 0.5  # Sides. Near ink is within this margin of a line's own radius.
LEAST_INK = 0.2  # Radii. The direction of less ink fades out.

Relations = dict[str, Array]  # How much stroke j is such a neighbour of stroke i, from 0 to 1.
_LOOKED_AT = ("touching", "enclosing", "alike", "next", "joined")
_LOOKS = ("direction x", "direction y", "size", "opening", "axis")
_LOOK_NAMES = [f"{look} of {relation}" for look in _LOOKS for relation in _LOOKED_AT]


def relations_of(layout: Layout, shape: Columns) -> Relations:
    size, count = layout.size + LEAST_SIZE, layout.count
    looks = np.array([shape[name] for name in LIKENESS])
    looks *= np.array([*LIKENESS.values()], np.float32)[:, None, None]
    unlike = np.square(looks[..., None] - looks[:, :, None]).sum(axis=0)
    previous = np.eye(count, k=-1, dtype=np.float32) + 0 * unlike
    seen = (layout.rays == layout.rays.min(axis=3, keepdims=True)) & (layout.rays < FAR)
    return {
        "touching": np.exp(layout.gap * -TOUCHING_DECAY),
        "enclosing": layout.inside**2 * np.minimum(SNUG * size[..., None] / size[:, None], 1),
        "enclosed": layout.inside.swapaxes(1, 2) ** 2,
        "alike": np.exp(-unlike) - np.eye(count, dtype=np.float32),
        "previous": previous,
        "next": previous.swapaxes(1, 2),
        "joined": np.exp(np.minimum(*layout.end_gap) * -JOINED_DECAY),
        "alongside": np.exp(layout.distance * -ALONGSIDE_DECAY),
        **four_ways("seen", seen.astype(np.float32)),
    }


def shares(relations: list[Array]) -> Array:
    """Weights that average over each kind of neighbour, and fade out where there is none."""
    weights = np.array(relations)
    return weights / (weights.sum(axis=3, keepdims=True) + LEAST_NEIGHBOURS)


def neighbour_attributes(layout: Layout, shape: Columns, relations: Relations) -> Columns:
    offset = layout.centroid[:, :, None] - layout.centroid[..., None]
    distance = np.hypot(*offset)
    looks = np.empty((len(_LOOKS), *distance.shape), np.float32)
    looks[:2] = offset / (distance + LEAST_DISTANCE)
    looks[2] = np.tanh(shape["log size"][:, None] - shape["log size"][..., None])
    looks[3] = shape["opening"][:, None] - 1 / 2
    looks[4] = shape["axis x"][:, None]
    seen = (looks[:, None] * shares([relations[name] for name in _LOOKED_AT])).sum(axis=4)

    alike, touching = relations["alike"], relations["touching"]
    in_line = alike * np.exp(np.square(offset[::-1]) * -IN_LINE_DECAY)  # In the same row; in the same column.
    return {
        **dict(zip(_LOOK_NAMES, seen.reshape(-1, *layout.size.shape), strict=True)),
        "touching": np.log1p(touching.sum(axis=2)),
        "likeness": alike.max(axis=2),
        "alike": np.log1p(alike.sum(axis=2)),
        "twin": in_line[0].max(axis=2),
        **xy("side of twin", np.tanh((in_line * np.sign(offset)).sum(axis=3))),
        "like previous": np.vecdot(alike, relations["previous"]),
        "like next": np.vecdot(alike, relations["next"]),
        "touches previous": np.vecdot(touching, relations["previous"]),
        "touches next": np.vecdot(touching, relations["next"]),
        **_ink_around(layout),
    }


def _ink_around(layout: Layout) -> Columns:
    centre = layout.centroid[0] + 1j * layout.centroid[1]
    offsets = layout.points[:, None, :, 3::6].reshape(len(centre), 1, -1) - centre[..., None]
    distance = np.abs(offsets)
    directions = offsets * (1 / (distance + LEAST_SIDE))
    axes = directions * directions
    ink = (layout.length[:, None] * (1 - np.eye(layout.count, dtype=np.float32)) / 8).repeat(8, axis=2)
    columns = {}
    for name, radius in (("near", layout.size[..., None] / 2 + NEAR_MARGIN), ("far", FAR_RADIUS)):
        weights = np.exp(-np.square(distance / radius)) * (ink / radius)
        total = weights.sum(axis=2)
        columns[f"{name} ink"] = np.log1p(total)
        columns |= xy(f"{name} ink direction", np.vecdot(weights, directions) / (total + LEAST_INK))
        columns |= xy(f"{name} ink axis", np.vecdot(weights, axes) / (total + LEAST_INK))
    return columns
