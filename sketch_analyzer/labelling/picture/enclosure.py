"""Ink that lies within a house, a face or the like is its part, however long after it was drawn."""

from collections.abc import Callable, Sequence

import numpy as np
import shapely

from sketch_analyzer.ink import resample
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.labelling.result import Thing

POINTS = 16  # A stroke's, evenly spaced.
WITHIN = 0.95  # Share of a thing's ink in the other's convex hull. It then stays apart only if it has parts.
PARTLY_WITHIN = 0.4  # From this share, it stays apart if it has a name of its own.
SURE_ABOVE = 0.9  # The confidence that the enclosing thing needs: a table may pass for an unfinished house.
OPEN = ("person", "tree", "flower", "basket")  # People put other things in, on and between their parts.


def enclosed(things: Sequence[Thing], edit: Edit, has_parts: Callable[[str | None], bool]) -> dict[int, int]:
    """For each thing that should join another, which one. A thing that joins one is joined by none."""
    hosts = [
        number
        for number, thing in enumerate(things)
        if has_parts(thing.subject) and thing.subject not in OPEN and thing.confidence > SURE_ABOVE
    ]
    if not hosts or len(things) < 2:
        return {}
    points = resample([stroke.points for stroke in edit.sketch.strokes], POINTS)
    inks = [points[thing.strokes].reshape(-1, 2) for thing in things]
    hulls = shapely.convex_hull([shapely.linestrings(ink) for ink in inks])
    areas, near = shapely.area(hulls), shapely.STRtree(hulls)
    said = {index for strokes, _ in edit.things for index in strokes}
    joins: dict[int, int] = {}
    for host in sorted(hosts, key=lambda number: -areas[number]):
        outer = things[host]
        for guest in [] if host in joins else near.query(hulls[host]).tolist():
            inner = things[guest]
            settled = tuple(inner.strokes) in edit.unchanged and tuple(outer.strokes) in edit.unchanged
            declared = said.intersection(inner.strokes) or inner.strokes[0] < max(
                said & {*outer.strokes}, default=0
            )
            if areas[guest] >= areas[host] or settled or declared:
                continue
            share = np.mean(shapely.intersects_xy(hulls[host], *inks[guest].T))
            distinct = has_parts(inner.subject) if share >= WITHIN else inner.subject is not None
            if share >= PARTLY_WITHIN and (inner.subject == outer.subject or not distinct):
                joins[guest] = host
    return joins
