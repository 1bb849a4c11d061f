"""Joining labelled strokes into parts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from sketch_analyzer.labelling.grouping.overlap import enclosure
from sketch_analyzer.labelling.grouping.structural import contact, continuity, proximity
from sketch_analyzer.labelling.layout import SKIN, Layout
from sketch_analyzer.labelling.result import OTHER, Part

# In the order in which they are tried: a grille is its window's before it is a touching neighbour's.
_LINKS = ("overlap", "continuity", "proximity", "proximity")
_WITHIN, _CONTINUES, _TOUCHES, _NEAR = range(4)


Box = Sequence[float]  # Left, top, right, bottom.


@dataclass(slots=True)
class Cluster:
    """Strokes of one label that form one part."""

    label: int
    strokes: list[int]
    formed_by: set[str] = field(default_factory=set)
    box: Box = (0, 0, 0, 0)
    loop: bool = False  # Whether it holds one. A loop is a thing in itself: a petal, a wheel, a window.

    @property
    def closed(self) -> bool:
        """Whether it holds a loop, or its lines meet at corners, as a window's do."""
        return self.loop or "continuity" in self.formed_by

    def absorb(self, other: "Cluster", reason: str) -> None:
        a, b = self.box, other.box
        self.strokes += other.strokes
        self.formed_by |= other.formed_by | {reason}
        self.box = min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
        self.loop |= other.loop

    def nests_with(self, other: "Cluster", share: float) -> bool:
        """Whether that `share` of the smaller box lies in the larger."""
        a, b = self.box, other.box
        shared = max(min(a[2], b[2]) - max(a[0], b[0]), 0) * max(min(a[3], b[3]) - max(a[1], b[1]), 0)
        return shared > share * min((a[2] - a[0]) * (a[3] - a[1]), (b[2] - b[0]) * (b[3] - b[1]))


class Joiner:
    """Clusters the strokes of each sketch of a batch, under any labels."""

    def __init__(self, layout: Layout, groupings: Collection[str]) -> None:
        self._overlap = "overlap" in groupings
        rules = [enclosure, continuity, contact, proximity] if "structural" in groupings else [enclosure]
        links = np.array([rule(layout) for rule in rules])
        links[_WITHIN] &= self._overlap
        links[1:] &= np.tri(layout.count, k=-1, dtype=bool)
        kinds, sketches, these, those = np.nonzero(links)
        closeness = np.where(
            kinds == _WITHIN, layout.size[sketches, those], layout.gap[sketches, these, those]
        )
        order = np.lexsort((closeness, kinds, sketches))
        self._links = np.array([kinds, these, those]).T[order]
        self._starts = np.searchsorted(sketches[order], np.arange(len(layout.size) + 1)).tolist()
        self._boxes = np.concatenate([layout.low - SKIN, layout.high + SKIN]).transpose(1, 2, 0).tolist()
        opening = np.abs(layout.points[..., 0] - layout.points[..., -1])
        sides = layout.high - layout.low
        self._loops = ((opening < 0.35 * layout.length) & (np.minimum(*sides) > 0.15 * layout.size)).tolist()

    def clusters(self, sketch: int, labels: Sequence[int]) -> list[Cluster]:
        """Same-label strokes that enclose, continue or touch each other, or that lie side by side.

        Two loops stay apart unless one is within the other, and so do two closed shapes that do not touch.
        """
        strokes = zip(labels, self._boxes[sketch], self._loops[sketch], strict=True)
        owner = [
            Cluster(label, [index], set(), box, loop) for index, (label, box, loop) in enumerate(strokes)
        ]
        links, label_of = self._links[self._starts[sketch] : self._starts[sketch + 1]], np.array(labels)
        for kind, this, that in links[label_of[links[:, 1]] == label_of[links[:, 2]]].tolist():
            one, other = owner[this], owner[that]
            if (
                one is other
                or (kind != _WITHIN and one.loop and other.loop and not one.nests_with(other, 0.6))
                or (kind == _NEAR and (one.closed or other.closed))
            ):
                continue
            _merge(owner, one, other, _LINKS[kind])
        if self._overlap:
            _join_boxed(owner)
        return [cluster for index, cluster in enumerate(owner) if cluster.strokes[0] == index]


def named_parts(clusters: list[Cluster], names: Sequence[str | None], confidence: list[float]) -> list[Part]:
    """The clusters that are parts of the subject, in the order in which they were begun."""
    parts = []
    for cluster in sorted(clusters, key=lambda cluster: min(cluster.strokes)):
        name, strokes = names[cluster.label], sorted(cluster.strokes)
        if name is not None and name != OTHER:
            mean = sum(confidence[index] for index in strokes) / len(strokes)
            parts.append(Part(name, strokes, mean, tuple(sorted(cluster.formed_by))))
    return parts


def _join_boxed(owner: list[Cluster]) -> None:
    """A door drawn in three lines encloses its knob, though none of the lines does."""
    for frame in [cluster for index, cluster in enumerate(owner) if cluster.strokes[1:2] == [index]]:
        for index, cluster in enumerate(owner):
            if (
                cluster.label == frame.label
                and cluster is not frame
                and cluster.strokes[0] == index
                and owner[frame.strokes[0]] is frame
                and frame.nests_with(cluster, 0.9)
            ):
                _merge(owner, frame, cluster, "overlap")


def _merge(owner: list[Cluster], one: Cluster, other: Cluster, reason: str) -> None:
    one.absorb(other, reason)
    for index in other.strokes:
        owner[index] = one
