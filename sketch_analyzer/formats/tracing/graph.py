"""A skeleton as branches between junctions. Points are complex numbers, x + iy."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Self

import numpy as np

from sketch_analyzer.formats.limits import MAX_STROKES, check_limit
from sketch_analyzer.ink import Array

SPUR = 0.9  # A dead end shorter than this many widths of the ink at its root is a bump, not a line.
FRAYED = 1.3  # The same where there are several, as at the blunt end of a line.
KNOT = 1.3  # Junctions closer than this many widths of the ink are one crossing.
SHALLOW_KNOT = 4.0  # The same, for lines that cross at a narrow angle...
FORK = np.radians(50)  # ...so that none of them leaves the crossing by a sharper turn than this.
FORK_PIXELS = 16  # The stretch of a branch that gives its direction there.


@dataclass(slots=True, eq=False)
class Branch:
    """A run of skeleton pixels between two nodes, each of which is a junction or a dead end."""

    points: Array
    nodes: list[int]  # At its first and its last point.

    @property
    def length(self) -> float:
        return float(np.abs(np.diff(self.points)).sum())


End = tuple[Branch, int]  # 0 for its first point, 1 for its last.


def outwards(end: End) -> Array:
    """The branch's points, starting from this end."""
    return end[0].points[:: -1 if end[1] else 1]


@dataclass(slots=True)
class SkeletonGraph:
    """The branches of a skeleton, which meet at numbered nodes."""

    branches: list[Branch]
    radii: Array  # Half the width of the ink, by node.

    @classmethod
    def of(cls, skeleton: Array, radii: Array) -> Self:
        """The skeleton's graph, without the spurs and knots that thinning makes of thick ink."""
        graph = cls(_branches(skeleton), radii)
        check_limit(len(graph.branches), 2 * MAX_STROKES, "pieces of line in a picture; is this a drawing?")
        for _ in range(2):
            graph._prune_spurs()
            graph._fuse()
        graph._untie_knots()
        graph._fuse()
        return graph

    def ends(self) -> dict[int, list[End]]:
        """The ends of branches that meet at each node."""
        found = defaultdict(list)
        for branch in self.branches:
            for side, node in enumerate(branch.nodes):
                found[node].append((branch, side))
        return found

    def _prune_spurs(self) -> None:
        """Removes short dead ends."""
        ends = self.ends()
        spurs = set()
        for node, meeting in ends.items():
            if len(meeting) > 2:
                dead = [branch for branch, side in meeting if len(ends[branch.nodes[1 - side]]) == 1]
                longest = (SPUR if len(dead) == 1 else FRAYED) * 2 * self.radii[node]
                short = [branch for branch in dead if branch.length < longest]
                # A blob that is all spurs keeps its two longest.
                spurs.update(
                    sorted(short, key=lambda b: b.length)[: -2 if len(short) == len(meeting) else None]
                )
        self.branches = [branch for branch in self.branches if branch not in spurs]

    def _fuse(self) -> None:
        """Makes one branch of two that meet nothing but each other."""
        ends = self.ends()
        fused = set()
        for meeting in ends.values():
            if len(meeting) == 2 and meeting[0][0] is not meeting[1][0]:
                (first, a), (second, b) = meeting
                start, stop = first.nodes[1 - a], second.nodes[1 - b]
                first.points = np.concatenate([outwards((first, 1 - a)), outwards((second, b))[1:]])
                first.nodes = [start, stop]
                ends[start][ends[start].index((first, 1 - a))] = (first, 0)
                ends[stop][ends[stop].index((second, 1 - b))] = (first, 1)
                fused.add(second)
        self.branches = [branch for branch in self.branches if branch not in fused]

    def _untie_knots(self) -> None:
        """Thinning turns an X into two Ys joined by a short bar. This makes it an X again."""
        ends = self.ends()
        knots = {node: [node] for node in ends}
        bars = set()
        for branch in sorted(self.branches, key=lambda branch: len(branch.points)):
            a, b = branch.nodes
            if min(len(ends[a]), len(ends[b])) < 3:
                continue
            span = branch.length / self.radii[[a, b]].sum()
            short = span < KNOT or (
                span < SHALLOW_KNOT and _forks(branch, ends[a]) and _forks(branch, ends[b])
            )
            if short and knots[a] is not knots[b] and len(knots[a]) + len(knots[b]) <= 3:
                bars.add(branch)
                knot = knots[a] + knots[b]
                knots.update(dict.fromkeys(knot, knot))
        self.branches = [branch for branch in self.branches if branch not in bars]
        for branch in self.branches:
            branch.nodes = [knots[node][0] for node in branch.nodes]


def _forks(bar: Branch, meeting: list[End]) -> bool:
    """Whether the other branches at this end of the bar all lead on in its direction."""
    others = [outwards(end) for end in meeting if end[0] is not bar]
    return len(others) == 2 and all(
        abs(np.angle((points[:FORK_PIXELS][-1] - points[0]) * (points[0] - bar.points.mean()).conjugate()))
        < FORK
        for points in others
    )


def _branches(skeleton: Array) -> list[Branch]:
    """Every run of pixels between ends and junctions, every ring and every lone pixel. Nodes are pixels."""
    rows, columns = np.nonzero(skeleton)
    points = columns + 1j * rows
    number = np.full(skeleton.shape, -1, np.int32)
    number[rows, columns] = np.arange(len(rows))
    neighbours: list[list[int]] = [[] for _ in rows]
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        other = number[rows + down, columns + across]
        linked = other >= 0
        if down and across:  # A diagonal counts only where there is no way round the corner.
            linked &= ~skeleton[rows + down, columns] & ~skeleton[rows, columns + across]
        for a, b in zip(np.flatnonzero(linked).tolist(), other[linked].tolist(), strict=True):
            neighbours[a].append(b)
            neighbours[b].append(a)

    passing = [len(near) == 2 for near in neighbours]
    branches = [Branch(points[[pixel]], [pixel, pixel]) for pixel, near in enumerate(neighbours) if not near]
    for start in sorted(range(len(rows)), key=passing.__getitem__):  # Rings are what is left at the end.
        while neighbours[start]:
            path = [start]
            while len(path) == 1 or (passing[path[-1]] and path[-1] != start):
                following = neighbours[path[-1]].pop()
                neighbours[following].remove(path[-1])
                path.append(following)
            branches.append(Branch(points[path], [start, path[-1]]))
    return branches
