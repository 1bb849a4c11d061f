"""The colour inside a drawing's lines, which is kept beside its strokes and never labelled.

It is the `fills` field of `Sketch.extra`. A fill names the strokes around it, so it moves with them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

import msgspec
import numpy as np

from sketch_analyzer.ink import Array, Sketch

FIELD = "fills"
DARKEST_COLOUR = 40  # Of 255. Ink with no brighter channel is black.
PALEST_COLOUR = 235  # Of 255. Ink with no darker channel is white, and was meant for a dark page.


class Fill(msgspec.Struct, forbid_unknown_fields=True):
    """`colour` is "#rrggbb"."""

    colour: Annotated[str, msgspec.Meta(pattern=r"^#[0-9a-f]{6}\Z")]
    stroke_ids: list[int]


def with_fills(sketch: Sketch, fills: Iterable[Fill]) -> Sketch:
    """The sketch with these fills, which are painted in this order."""
    listed = msgspec.to_builtins(list(fills))
    return replace(sketch, extra=sketch.extra | {FIELD: listed}) if listed else sketch


def filled_shapes(sketch: Sketch) -> list[tuple[str, Array]]:
    """The colour and (x, y) outline of each fill whose strokes are all still there."""
    try:
        fills = msgspec.convert(sketch.extra.get(FIELD, []), list[Fill])
    except msgspec.ValidationError:  # Another program's field of the same name.
        return []
    points = {stroke.id: stroke.points for stroke in sketch.strokes}
    return [
        (fill.colour, outline([points[id] for id in fill.stroke_ids]))
        for fill in fills[: 2 * len(points)]
        if fill.stroke_ids and points.keys() >= set(fill.stroke_ids)
    ]


def outline(lines: Sequence[Array]) -> Array:
    """One polygon through all the lines, going on from the end of each to the nearest end of another."""
    chain, *rest = lines
    while rest:
        ends = np.array([line[[0, -1]] for line in rest])
        index, backwards = divmod(int(np.linalg.norm(ends - chain[-1], axis=2).argmin()), 2)
        chain = np.vstack([chain, rest.pop(index)[:: -1 if backwards else 1]])
    return chain


def pen_colour(colour: str | None) -> str | None:
    """Another program's "#rrggbb" as a stroke's colour: black and white are the plain pen."""
    if colour is None:
        return None
    channels = bytes.fromhex(colour[1:])
    return colour if max(channels) > DARKEST_COLOUR and min(channels) < PALEST_COLOUR else None
