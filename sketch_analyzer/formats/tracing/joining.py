"""Deciding where the pen ran on, through crossings and over gaps, and where it was lifted."""

from cmath import phase
from collections.abc import Iterator
from itertools import combinations
from math import degrees
from typing import NamedTuple

import numpy as np
import shapely

from sketch_analyzer.formats.lines import linestrings
from sketch_analyzer.formats.tracing.graph import End, SkeletonGraph, outwards
from sketch_analyzer.ink import Array

STRAIGHT_ON = 45.0  # Degrees. At a junction, the pen is not thought to have turned more than this.
DEAD_STRAIGHT = 15.0  # The same where three major lines meet, as walls and a roof do.
MAJOR = 0.1  # Of the drawing's size.
OVER_A_GAP = 35.0  # Degrees.
GAP = 0.03  # Of the drawing's size: the longest break in a faint line that is mended.
SIGHT = 0.04  # Of the drawing's size: the stretch of line that gives an end its direction.
SCRAP = 0.02  # Of the drawing's size: a piece that stays this near a longer stroke is part of it.
SCRAP_PENS = (1.5, 2.5)  # That distance is held between these multiples of the pen's width.
MUCH_LONGER = 4  # How many times longer that stroke is.
SCRAP_SAMPLES = 8  # Points of a piece at which its distance is measured.
GAP_PENS = 10  # The longest break that is mended, in widths of the pen.
GAP_COST = 60.0  # Degrees. Bridging the longest break counts as turning by this much.
BENT = 1.5  # Of the ink's half width at a junction: how far thinning bends the lines there.


class _Tip(NamedTuple):
    """Where a branch comes clear of its junction, and the direction in which it leaves."""

    point: complex
    heading: complex


def join(graph: SkeletonGraph, pen: float, size: float) -> list[Array]:
    """The strokes, as complex points. A closed one ends on its first point."""
    ends = graph.ends()
    # Near a junction thinning bends each line towards the others, so that much is not trusted.
    bent = {
        end: min(round(BENT * graph.radii[node]), (len(end[0].points) - 1) // 3) if len(meeting) > 2 else 0
        for node, meeting in ends.items()
        for end in meeting
    }
    tips = {end: _tip(outwards(end)[skip:], round(max(SIGHT * size, 2 * pen))) for end, skip in bent.items()}
    loose = [meeting[0] for meeting in ends.values() if len(meeting) == 1]
    options = [*_at_junctions(ends, tips, size), *_over_gaps(loose, tips, pen, size)]
    onward: dict[End, End] = {}
    for _, a, b in sorted(options, key=lambda option: option[0]):
        if a not in onward and b not in onward:
            onward[a], onward[b] = b, a

    strokes, may_be_scrap = [], []
    for chain in _chains(graph, onward):
        runs = []
        for branch, side in chain:
            start, stop = (bent[end] if end in onward else 0 for end in ((branch, side), (branch, 1 - side)))
            runs.append(outwards((branch, side))[start : len(branch.points) - stop])
        line = np.concatenate(runs)
        alone = all(len(ends[node]) <= 2 for branch, _ in chain for node in branch.nodes)
        if alone and np.abs(line - line.mean()).max() < pen / 2:
            line = line.mean(keepdims=True)
        elif chain[0] in onward:
            line = np.append(line, line[0])
        strokes.append(line)
        may_be_scrap.append(not alone and chain[0] not in onward)
    return _without_scraps(strokes, may_be_scrap, np.clip(SCRAP * size, *np.multiply(SCRAP_PENS, pen)))


def _without_scraps(strokes: list[Array], suspects: list[bool], reach: float) -> list[Array]:
    """Leaves out what never strays from a much longer stroke: blots, and where a line was gone over twice."""
    if not any(suspects):
        return strokes
    xy = [np.column_stack([line.real, line.imag]) for line in strokes]
    tree = shapely.STRtree(linestrings([_every(2, points) for points in xy]))

    def is_scrap(points: Array) -> bool:
        samples = shapely.points(_every(len(points) // SCRAP_SAMPLES + 1, points))
        near, counts = np.unique(tree.query(samples, "dwithin", reach)[1], return_counts=True)
        return any(len(strokes[other]) > MUCH_LONGER * len(points) for other in near[counts == len(samples)])

    return [line for index, line in enumerate(strokes) if not (suspects[index] and is_scrap(xy[index]))]


def _every(step: int, points: Array) -> Array:
    """Every `step`th point, and the last."""
    return np.concatenate([points[::step], points[-1:]])


def _tip(points: Array, sight: int) -> _Tip:
    return _Tip(complex(points[0]), complex(points[: sight + 1].mean() - points[0]))


def _angle(a: complex, b: complex) -> float:
    return abs(degrees(phase(a * b.conjugate())))


def _at_junctions(
    ends: dict[int, list[End]], tips: dict[End, _Tip], size: float
) -> Iterator[tuple[float, End, End]]:
    """Pairs of ends between which the pen may have run on, each with its turn in degrees."""
    for meeting in ends.values():
        major = sum(len(branch.points) > MAJOR * size for branch, _ in meeting) == 3
        for a, b in combinations(meeting, 2):
            turn = _angle(-tips[a].heading, tips[b].heading)
            closes_loop = a[0] is b[0]
            if closes_loop or turn < (DEAD_STRAIGHT if major else STRAIGHT_ON):
                yield turn, a, b


def _over_gaps(
    loose: list[End], tips: dict[End, _Tip], pen: float, size: float
) -> Iterator[tuple[float, End, End]]:
    """Pairs of loose ends that face each other, or all but touch, each with its cost in degrees."""
    if not loose:
        return
    points = shapely.points([(tips[end].point.real, tips[end].point.imag) for end in loose])
    widest = min(GAP * size, GAP_PENS * pen) + pen
    for i, j in shapely.STRtree(points).query(points, "dwithin", widest).T.tolist():
        if i < j:
            a, b = loose[i], loose[j]
            gap = tips[b].point - tips[a].point
            shorter, longer = sorted(len(end[0].points) for end in (a, b))
            if abs(gap) > min(longer / 2, 2 * shorter):
                continue
            turn = _angle(-tips[a].heading, tips[b].heading)
            swerve = max(_angle(-tips[a].heading, gap), _angle(gap, tips[b].heading))
            if turn > DEAD_STRAIGHT and a[0] is not b[0] and all(_is_ruled(end, size) for end in (a, b)):
                continue
            near = abs(gap) < 2 * pen + 2
            if max(turn, swerve) < OVER_A_GAP or (near and (turn < STRAIGHT_ON or a[0] is b[0])):
                yield turn + GAP_COST * abs(gap) / widest, a, b


def _is_ruled(end: End, size: float) -> bool:
    """Whether a major straight line ends here, and not a curve that a faint pencil has broken."""
    count = int(MAJOR * size) + 2
    points = outwards(end)[:count]
    halves = points[len(points) // 2] - points[0], points[-1] - points[len(points) // 2]
    return len(points) == count and _angle(*halves) < DEAD_STRAIGHT


def _chains(graph: SkeletonGraph, onward: dict[End, End]) -> Iterator[list[End]]:
    """The branches of each stroke, by the end at which the pen enters them."""
    done = set()
    starts = [(branch, side) for branch in graph.branches for side in (0, 1)]
    for start in sorted(starts, key=onward.__contains__):  # Closed strokes are what is left at the end.
        chain = []
        end: End | None = start
        while end and end[0] not in done:
            done.add(end[0])
            chain.append(end)
            end = onward.get((end[0], 1 - end[1]))
        if chain:
            yield chain
