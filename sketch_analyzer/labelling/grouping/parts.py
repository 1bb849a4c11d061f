"""Joining labelled lines into parts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from sketch_analyzer.labelling.grouping.overlap import enclosure
from sketch_analyzer.labelling.grouping.structural import branching, contact, continuity, proximity
from sketch_analyzer.labelling.layout import BOX_MARGIN, Layout

LOOP_OPENING = 0.35  # The widest gap between a loop's ends, as a share of its length.
LOOP_WIDTH = 0.15  # A loop's narrower side, at the least, as a share of its size.
NESTED = 0.6  # The share of one loop's box that lies in another's, for the two to be one part.
FRAMED = 0.9  # The same, for anything within a frame of several lines.

# In the order in which they are tried: a grille is its window's before it is a touching neighbour's.
_LINKS = ("overlap", "continuity", "proximity", "proximity")
_WITHIN, _CONTINUES, _TOUCHES, _NEAR = range(4)


Box = Sequence[float]  # Left, top, right, bottom.


@dataclass(slots=True)
class Cluster:
    """Lines of one label that form one part."""

    label: int
    lines: list[int]
    formed_by: set[str] = field(default_factory=set)
    box: Box = (0, 0, 0, 0)
    loop: bool = False  # Whether it holds one. A loop is a thing in itself: a petal, a wheel, a window.

    @property
    def closed(self) -> bool:
        """Whether it holds a loop, or its lines meet at corners, as a window's do."""
        return self.loop or "continuity" in self.formed_by

    def absorb(self, other: "Cluster", reason: str) -> None:
        a, b = self.box, other.box
        self.lines += other.lines
        self.formed_by |= other.formed_by | {reason}
        self.box = min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
        self.loop |= other.loop

    def nests_with(self, other: "Cluster", share: float) -> bool:
        """Whether that `share` of the smaller box lies in the larger."""
        a, b = self.box, other.box
        shared = max(min(a[2], b[2]) - max(a[0], b[0]), 0) * max(min(a[3], b[3]) - max(a[1], b[1]), 0)
        return shared > share * min((a[2] - a[0]) * (a[3] - a[1]), (b[2] - b[0]) * (b[3] - b[1]))


class Clusterer:
    """Clusters the lines of each sketch of a batch, under any labels."""

    def __init__(self, layout: Layout, groupings: Collection[str]) -> None:
        self._overlap = "overlap" in groupings
        rules = [enclosure, continuity, contact, proximity] if "structural" in groupings else [enclosure]
        links = np.array([rule(layout) for rule in rules])
        links[_WITHIN] &= self._overlap
        links[1:] &= np.tri(layout.count, k=-1, dtype=bool) & ~branching(layout)
        kinds, sketches, these, those = np.nonzero(links)
        closeness = np.where(
            kinds == _WITHIN, layout.size[sketches, those], layout.gap[sketches, these, those]
        )
        order = np.lexsort((closeness, kinds, sketches))
        self._links = np.array([kinds, these, those]).T[order]
        self._starts = np.searchsorted(sketches[order], np.arange(len(layout.size) + 1)).tolist()
        corners = np.concatenate([layout.low - BOX_MARGIN, layout.high + BOX_MARGIN])
        self._boxes = corners.transpose(1, 2, 0).tolist()
        opening = np.abs(layout.points[..., 0] - layout.points[..., -1])
        sides = layout.high - layout.low
        self._loops = (
            (opening < LOOP_OPENING * layout.length) & (np.minimum(*sides) > LOOP_WIDTH * layout.size)
        ).tolist()

    def clusters(self, sketch: int, labels: Sequence[int]) -> list[Cluster]:
        """Same-label lines that enclose, continue or touch each other, or that lie side by side.

        Two loops stay apart unless one is within the other, and so do two closed shapes that do not touch,
        and two limbs.
        """
        lines = zip(labels, self._boxes[sketch], self._loops[sketch], strict=True)
        owner = [Cluster(label, [index], set(), box, loop) for index, (label, box, loop) in enumerate(lines)]
        links, label_of = self._links[self._starts[sketch] : self._starts[sketch + 1]], np.array(labels)
        for kind, this, that in links[label_of[links[:, 1]] == label_of[links[:, 2]]].tolist():
            one, other = owner[this], owner[that]
            if (
                one is other
                or (kind != _WITHIN and one.loop and other.loop and not one.nests_with(other, NESTED))
                or (kind == _NEAR and (one.closed or other.closed))
            ):
                continue
            _merge(owner, one, other, _LINKS[kind])
        if self._overlap:
            _join_boxed(owner)
        return [cluster for index, cluster in enumerate(owner) if cluster.lines[0] == index]


def _join_boxed(owner: list[Cluster]) -> None:
    """A door drawn in three lines encloses its knob, though none of the lines does."""
    for frame in [cluster for index, cluster in enumerate(owner) if cluster.lines[1:2] == [index]]:
        for index, cluster in enumerate(owner):
            if (
                cluster.label == frame.label
                and cluster is not frame
                and cluster.lines[0] == index
                and owner[frame.lines[0]] is frame
                and frame.nests_with(cluster, FRAMED)
            ):
                _merge(owner, frame, cluster, "overlap")


def _merge(owner: list[Cluster], one: Cluster, other: Cluster, reason: str) -> None:
    one.absorb(other, reason)
    for index in other.lines:
        owner[index] = one
