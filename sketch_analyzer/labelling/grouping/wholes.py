"""Proposed groups, described as wholes: four lines that mean little alone are plainly a wall together."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.grouping.overlap import overlap
from sketch_analyzer.labelling.grouping.semantic import duplicates
from sketch_analyzer.labelling.grouping.structural import connected, continuity, proximity
from sketch_analyzer.labelling.layout import FAR

_AVERAGED = (
    *("centroid x", "centroid y", "slope x", "slope y", "right angles x", "winding", "opening", "log size"),
    *("enclosed", "inside largest", "gap at further end", "further joint", "likeness", "drawn at"),
    *("room left", "room up", "room right", "room down", "size rank", "stroke count"),
)


class Wholes:
    """Each stroke's group of each kind. Arrays are shaped (kinds, sketches, strokes, ...)."""

    def __init__(self, described: Described, chances: Array, groupings: Collection[str]) -> None:
        layout = described.layout
        links = []
        if "structural" in groupings:
            links += [continuity(layout), proximity(layout)]
        if "overlap" in groupings:
            links.append(overlap(layout))
        if "semantic" in groupings:
            links.append(duplicates(chances))
        self._described, self._chances = described, chances
        self.members = connected(np.array(links, bool).reshape(-1, *layout.gap.shape))
        self.leaders = self.members.argmax(axis=3)
        self.counts = self.members.sum(axis=3)
        # A group stands once, at its first stroke.
        self.distinct = (self.leaders == np.arange(layout.count)) & (self.counts > 1)

    @cached_property
    def outlines(self) -> Array:
        """Each group's box and number of strokes."""
        layout = self._described.layout
        edges = np.concatenate([layout.low, -layout.high])[:, None, :, None]
        edges = np.where(self.members > 0, edges, FAR).min(axis=4)
        extent = np.concatenate([layout.extent, layout.extent])[:, None] + 0.02
        columns = [edges / extent, np.log(0.02 - edges[:2] - edges[2:]), np.log(self.counts)[None]]
        return np.concatenate(columns).transpose(1, 2, 3, 0)

    @cached_property
    def weights(self) -> Array:
        """Each member's share of its group's ink."""
        ink = self.members * (self._described.layout.length[:, None] + 0.05)
        return ink / ink.sum(axis=3, keepdims=True)

    def rows(self) -> Array:
        """The attributes of each distinct group."""
        kinds, sketches, _ = np.nonzero(self.distinct)
        averaged = np.array([self._described.columns[name] for name in _AVERAGED]).transpose(1, 2, 0)
        means = self.weights @ np.concatenate([averaged, self._chances], axis=2)
        least = np.where(self.members[self.distinct][..., None] > 0, self._chances[sketches], 1).min(axis=1)
        kind = np.eye(len(self.members), dtype=np.float32)[kinds]
        return np.concatenate([self.outlines[self.distinct], means[self.distinct], least, kind], axis=1)

    def targets(self, labels: Array, mixed: int) -> Array:
        """Each distinct group's label: the one that its strokes share, else `mixed`; -1 if one is unknown."""
        members, labels = self.members[self.distinct] > 0, labels[np.nonzero(self.distinct)[1]]
        least, most = np.where(members, labels, mixed).min(axis=1), np.where(members, labels, -1).max(axis=1)
        return np.where((least == most) | (least < 0), least, mixed)

    def support(self, scores: Array) -> Array:
        """What each stroke's groups say for each label, given the scores of the distinct groups."""
        spread = np.zeros((*self.distinct.shape, scores.shape[1] - 1), np.float32)
        spread[self.distinct] = np.maximum(scores[:, :-1] - scores[:, -1:], 0)
        return (self.members @ spread).sum(axis=0)
