"""The colour inside a drawing's lines, which is kept beside its strokes and never labelled.

It is the `fills` field of `Sketch.extra`. A fill's corners are places on strokes, so it moves with them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Annotated

import msgspec
import numpy as np

from sketch_analyzer.ink import Array, Sketch, arc_lengths, resample

FIELD = "fills"
EDGE_POINTS = 400  # At which a patch's edge is matched with the lines.
OUTLINED = 0.5  # The least share of those points that must be near a line.
TOLERANCE = 0.001  # Of a fill's perimeter: how far its simplified outline may stray.
SHARE_DIGITS = 4  # Decimals kept of a corner's place on its stroke.
DARKEST_COLOUR = 40  # Of 255. Ink with no brighter channel is black.
PALEST_COLOUR = 235  # Of 255. Ink with no darker channel is white, and was meant for a dark page.


class Fill(msgspec.Struct, forbid_unknown_fields=True):
    """`colour` is "#rrggbb". Each corner of the `outline` is a stroke's id and a share of its length."""

    colour: Annotated[str, msgspec.Meta(pattern=r"^#[0-9a-f]{6}\Z")]
    outline: Annotated[list[tuple[int, float]], msgspec.Meta(min_length=3)]


def fill_within(lines: Mapping[int, Array], edge: Array, colour: str, reach: float) -> Fill | None:
    """The fill that colours a patch out to the lines around it; None if few are within `reach` of its edge.

    `lines` are by stroke id. They and the closed `edge` are (x, y) points.
    """
    import shapely  # Slow to import, and writing does without.

    from sketch_analyzer.formats.lines import linestrings

    if not lines:
        return None
    ids, shapes = list(lines), linestrings(list(lines.values()))
    places = shapely.points(resample([edge], EDGE_POINTS)[0])
    near, which = shapely.STRtree(shapes).query_nearest(places, max(reach, 1e-9), all_matches=False)
    if len(near) < OUTLINED * EDGE_POINTS:
        return None
    along = shapely.line_locate_point(shapes[which], places[near])
    points = shapely.get_coordinates(shapely.line_interpolate_point(shapes[which], along))
    shares = along / np.maximum(shapely.length(shapes[which]), 1e-300)
    # The z coordinate holds each point's index, which tells afterwards which points were kept.
    whole = shapely.linestrings(np.column_stack([points, np.arange(len(points))]))
    kept = shapely.get_coordinates(shapely.simplify(whole, TOLERANCE * whole.length), include_z=True)[:, 2]
    corners = [(ids[which[index]], round(float(shares[index]), SHARE_DIGITS)) for index in kept.astype(int)]
    return Fill(colour, corners) if len(corners) >= 3 else None


def with_fills(sketch: Sketch, fills: Iterable[Fill | None]) -> Sketch:
    """The sketch with these fills, which are painted in this order."""
    listed = [{"colour": fill.colour, "outline": [*map(list, fill.outline)]} for fill in fills if fill]
    return replace(sketch, extra=sketch.extra | {FIELD: listed}) if listed else sketch


def filled_shapes(sketch: Sketch) -> list[tuple[str, Array]]:
    """The colour and (x, y) outline of each fill whose strokes are all still there."""
    try:
        fills = msgspec.convert(sketch.extra.get(FIELD, []), list[Fill])
    except msgspec.ValidationError:  # Another program's field of the same name.
        return []
    lines = {stroke.id: stroke.points for stroke in sketch.strokes} if fills else {}
    measured = cache(lambda id: (arc_lengths(lines[id]), lines[id] @ [1, 1j]))

    def place(id: int, share: float) -> complex:
        along, points = measured(id)
        return complex(np.interp(share * along[-1], along, points))

    return [
        (fill.colour, np.array([place(*corner) for corner in fill.outline]).view(float).reshape(-1, 2))
        for fill in fills
        if all(id in lines for id, _ in fill.outline)
    ]


def hex_colour(channels: Iterable[float]) -> str:
    """Red, green and blue, each from 0 to 255, as "#rrggbb"."""
    return f"#{bytes(map(round, channels)).hex()}"


def channels_of(colour: str) -> bytes:
    """Undoes `hex_colour`."""
    return bytes.fromhex(colour[1:])


def pen_colour(colour: str | None) -> str | None:
    """Another program's "#rrggbb" as a stroke's colour: black and white are the plain pen."""
    if colour is None:
        return None
    channels = channels_of(colour)
    return colour if max(channels) > DARKEST_COLOUR and min(channels) < PALEST_COLOUR else None
