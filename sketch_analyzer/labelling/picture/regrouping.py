"""Which strokes of a changed sketch are grouped again, and how a person's own groups limit that."""

from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np
import shapely

from sketch_analyzer.ink import Array, Stroke
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.labelling.result import Thing
from sketch_analyzer.things.links import Links

NEARBY = 100  # Strokes. Of a larger picture, only about this many around the change are looked at.
REACH = -2.0  # Log-odds. An unchanged thing is grouped again if a changed stroke is linked to it above this.
HYSTERESIS = 0.7  # Log-odds for two strokes of an unchanged thing to stay together.
CERTAIN = 1e9  # Log-odds that no number of other links outweighs.


def near_the_change(edit: Edit) -> list[int]:
    """The changed strokes, and those of the things around them or drawn just before or after them."""
    strokes, things = edit.sketch.strokes, list(edit.unchanged)
    changed = sorted(set(range(len(strokes))).difference(*things))
    if not changed or len(strokes) - len(changed) <= NEARBY:
        return list(range(len(strokes))) if changed else []
    changes = shapely.STRtree(_boxes(strokes, [(index,) for index in changed]))
    _, gaps = changes.query_nearest(_boxes(strokes, things), return_distance=True, all_matches=False)
    in_turn = {index + step for index in changed for step in (-1, 1)}
    gaps[[not in_turn.isdisjoint(thing) for thing in things]] = 0
    near: list[int] = []
    for number in np.argsort(gaps, kind="stable").tolist():
        if gaps[number] > 0 and len(near) >= NEARBY:
            break
        near += things[number]
    return sorted(changed + near)


def _boxes(strokes: Sequence[Stroke], groups: Sequence[Sequence[int]]) -> Array:
    points = [strokes[index].points for group in groups for index in group]
    starts = np.cumsum([0, *map(len, points)])[np.cumsum([0, *map(len, groups[:-1])])]
    xy = np.concatenate(points)
    return shapely.box(*np.minimum.reduceat(xy, starts).T, *np.maximum.reduceat(xy, starts).T)


def with_declared_groups(links: Links, edit: Edit) -> Links:
    """A declared thing stays whole and apart from other ink, except that later strokes may join it."""
    if not edit.things and not edit.parts:
        return links
    count = len(edit.sketch.strokes)
    owner, last = np.full(count, -1), np.full(count, -1)
    for number, (strokes, _) in enumerate(edit.things):
        owner[strokes], last[strokes] = number, strokes[-1]
    owners = owner[links.pairs]
    excluded = (owners >= 0).all(axis=0) | (links.pairs < last[links.pairs[::-1]]).any(axis=0)
    logits = np.where((owners[0] != owners[1]) & excluded, -CERTAIN, links.logits)
    groups = [strokes for strokes, _ in edit.things]
    groups += [part for part in edit.parts if len(set(owner[part])) == 1]
    joined = [pair for group in groups for pair in pairwise(group)]
    # Two declared things that have no link of their own could else be joined through later strokes.
    growing = set(owners[:, (owners.min(axis=0) < 0) & ~excluded].ravel().tolist()) - {-1}
    apart = list(combinations([groups[number][0] for number in sorted(growing)], 2))
    pairs = np.hstack([links.pairs, np.array(joined + apart, int).reshape(-1, 2).T])
    return Links(pairs, np.r_[logits, [CERTAIN] * len(joined), [-CERTAIN] * len(apart)])


def without_finished(links: Links, edit: Edit) -> tuple[list[Thing], list[int], Links]:
    """The things that the change does not reach; the other strokes; and the links among those."""
    count = len(edit.sketch.strokes)
    if not edit.unchanged:
        return [], list(range(count)), links
    things, owner = [thing for thing, _ in edit.unchanged.values()], np.full(count, -1)
    for number, thing in enumerate(things):
        owner[thing.strokes] = number
    owners = owner[links.pairs]
    reached = {-1, *owners[:, (owners.min(axis=0) < 0) & (links.logits > REACH)].ravel().tolist()}
    free = np.isin(owner, list(reached))
    among = free[links.pairs].all(axis=0)
    logits = links.logits + HYSTERESIS * ((owners[0] == owners[1]) & (owners[0] >= 0))
    finished = [thing for number, thing in enumerate(things) if number not in reached]
    return finished, np.flatnonzero(free).tolist(), Links(links.pairs[:, among], logits[among])
