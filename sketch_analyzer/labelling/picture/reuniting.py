"""Joining things that touch or overlap. The link network knows no subjects, so it takes some apart."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely

from sketch_analyzer.ink import Array, resample
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.labelling.picture.naming import has_parts, named
from sketch_analyzer.labelling.result import Thing
from sketch_analyzer.things.merging import merges
from sketch_analyzer.things.recogniser import SEVERAL, Recogniser, features, wholeness

POINTS = 25  # A stroke's, evenly spaced. An odd number keeps the tip of a symmetrical one.
SURE_ABOVE = 0.94  # The confidence that a thing needs in order to take in others.
SEVERAL_BELOW = 0.15  # If their union is likelier than this to be several things, they stay apart.
CERTAINLY_ONE = 0.01  # Below this, their own names do not count: a pair of legs alone looks like a mountain.
TOUCHING, SCATTERED = 0.05, 1.0  # Gaps, as shares of a thing's size.
MOST_NAMED = 0.3  # The share of a reunited thing's strokes that may have had other names.
WITHIN = 0.95  # Share of a thing's ink in the other's convex hull. It then stays apart only if it has parts.
PARTLY_WITHIN = 0.4  # From this share, it stays apart if it has a name of its own.
# A small mark that is like nothing known, such as smoke, need only be near.
NEAR, SMALL, TRAILING_BELOW = 0.1, 0.15, 0.45  # Of the other's size; of its area; a confidence.
OPEN = ("person", "tree", "flower", "basket")  # People put other things in, on and between their parts.


def reunited(recogniser: Recogniser, edit: Edit, things: list[Thing], nearby: list[int]) -> list[Thing]:
    """All the things, after joining those of the `nearby` strokes that belong together."""
    near = set(nearby)
    far = [thing for thing in things if thing.strokes[0] not in near]
    if len(things) - len(far) < 2:
        return things
    things = [thing for thing in things if thing.strokes[0] in near]
    points = np.zeros((len(edit.sketch.strokes), POINTS, 2))
    points[nearby] = resample([edit.sketch.strokes[index].points for index in nearby], POINTS)
    things = _with_touching(recogniser, edit, things, points, TOUCHING, lambda _, row: _is_one_thing(row))
    if recogniser.taught:  # The links never saw a taught subject, so its parts may lie further apart.
        things = _with_touching(
            recogniser, edit, things, points, SCATTERED, lambda union, _: union.subject in recogniser.taught
        )
    return far + _with_enclosed(recogniser, edit, things, points)


def _is_one_thing(row: Array, several_below: float = SEVERAL_BELOW) -> bool:
    return bool(wholeness(row)[0, SEVERAL] < several_below)


def _with_touching(
    recogniser: Recogniser,
    edit: Edit,
    things: list[Thing],
    points: Array,
    reach: float,
    accepts: Callable[[Thing, Array], bool],
) -> list[Thing]:
    """Things within `reach` of each other, and mostly nameless, become one if together they plainly are one.

    `accepts` must agree too, given their union and its features.
    """
    kept = dict(enumerate(things))
    for clump in _clumps(_hulls(things, points), reach):
        members = [things[number] for number in clump]
        strokes = sorted(index for thing in members for index in thing.strokes)
        if all(map(edit.is_unchanged, members)) or edit.declared.intersection(strokes):
            continue
        if len({thing.subject for thing in members if has_parts(recogniser, thing.subject)}) > 1:
            continue
        row = features([[edit.sketch.strokes[index] for index in strokes]])
        union = named(recogniser, edit, strokes, recogniser.probabilities(row, len(kept) - len(clump) + 1)[0])
        renamed = sum(len(thing.strokes) for thing in members if thing.subject not in (None, union.subject))
        # One that is sure by itself would only gain scenery, or its twin.
        complete = any(
            thing.subject and thing.confidence > SURE_ABOVE and len(thing.strokes) > MOST_NAMED * len(strokes)
            for thing in members
        )
        plain = union.confidence > SURE_ABOVE and accepts(union, row)
        named_apart = complete or renamed > MOST_NAMED * len(strokes)
        if plain and (not named_apart or _is_one_thing(row, CERTAINLY_ONE)):
            kept[clump[0]] = union
            for number in clump[1:]:
                del kept[number]
    return list(kept.values())


def _clumps(hulls: Array, reach: float) -> list[list[int]]:
    """The connected sets of two or more hulls."""
    pairs = _near(hulls, reach)
    clumps = {number: [number] for number in range(len(hulls))}
    for number, merge in enumerate(merges(len(hulls), pairs, np.ones(pairs.shape[1]), above=0), len(hulls)):
        clumps[number] = clumps.pop(merge.first) + clumps.pop(merge.second)
    return [clump for clump in clumps.values() if len(clump) > 1]


def _with_enclosed(recogniser: Recogniser, edit: Edit, things: list[Thing], points: Array) -> list[Thing]:
    """Ink within a house, a face or the like is its part, however long after it was drawn."""
    kept = dict(enumerate(things))
    for host, guest in _enclosures(recogniser, edit, things, points):
        if host in kept and guest in kept:
            strokes = sorted(kept[host].strokes + kept[guest].strokes)
            if _is_one_thing(features([[edit.sketch.strokes[index] for index in strokes]])):
                kept[host] = replace(kept[host], strokes=strokes)
                del kept[guest]
    return list(kept.values())


def _enclosures(
    recogniser: Recogniser, edit: Edit, things: Sequence[Thing], points: Array
) -> Iterator[tuple[int, int]]:
    """Each thing that encloses one that could be its part, with that one."""
    hulls = _hulls(things, points)
    areas = shapely.area(hulls)
    for host, guest in _near(hulls, NEAR).T.tolist():
        outer, inner = things[host], things[guest]
        if areas[guest] >= areas[host] or outer.confidence < SURE_ABOVE or outer.subject in OPEN:
            continue
        if not has_parts(recogniser, outer.subject) or (
            edit.is_unchanged(outer) and edit.is_unchanged(inner)
        ):
            continue
        last_declared = max(edit.declared.intersection(outer.strokes), default=0)
        if edit.declared.intersection(inner.strokes) or inner.strokes[0] < last_declared:
            continue
        share = np.mean(shapely.intersects_xy(hulls[host], points[inner.strokes].reshape(-1, 2)))
        distinct = has_parts(recogniser, inner.subject) if share >= WITHIN else inner.subject is not None
        trailing = inner.confidence < TRAILING_BELOW and areas[guest] < SMALL * areas[host]
        if trailing or (share >= PARTLY_WITHIN and (inner.subject == outer.subject or not distinct)):
            yield host, guest


def _near(hulls: Array, share: float) -> Array:
    """Each hull with each other that lies within that share of its size, shaped (2, pairs)."""
    pairs = shapely.STRtree(hulls).query(hulls, "dwithin", share * shapely.length(hulls) / np.pi)
    return pairs[:, pairs[0] != pairs[1]]


def _hulls(things: Sequence[Thing], points: Array) -> Array:
    return shapely.convex_hull([shapely.linestrings(points[each.strokes].reshape(-1, 2)) for each in things])
