"""SAR's dictionary of segment shapes, and the histogram that it makes of a drawing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.threads import one_thread

BRANCHES = (4, 2, 2, 2)  # Children of a node at each depth: 4 + 8 + 16 + 32 nodes.
_LEAST_SPREAD = 0.05  # Of an element's members, in the features' units.
_WIDTHS = np.cumprod(BRANCHES)
_FIRSTS = _WIDTHS.cumsum() - _WIDTHS
ELEMENTS = int(_WIDTHS.sum())
# Where each element lies across the tree, from 0 to 1: in the middle of its children.
POSITIONS = np.concatenate([(np.arange(width) + 0.5) / width for width in _WIDTHS])


@dataclass(frozen=True)
class Dictionary:
    """A hierarchical k-means tree, stored depth by depth: each element's centre and its members' spread."""

    centres: Array
    spreads: Array

    @classmethod
    def learn(cls, features: Array, random_state: int = 0) -> "Dictionary":
        """Clusters one or more segments, given as rows of features."""
        from sklearn import config_context
        from sklearn.cluster import KMeans

        def split(members: Array, branches: int) -> list[Array]:
            if not _has_distinct(members, branches):
                return [members] * branches  # Too alike to split: the first child takes them all.
            nearest = KMeans(branches, n_init=1, random_state=random_state).fit_predict(members)
            return [members[nearest == child] for child in range(branches)]

        centres, spreads = [], []
        nodes = [features]
        for branches in BRANCHES:
            # The thread limit must come after the import. On so few rows, checks take longer than clustering.
            with one_thread(), config_context(assume_finite=True, skip_parameter_validation=True):
                nodes = [child for members in nodes for child in split(members, branches)]
            centres += [members.mean(axis=0) for members in nodes]
            spreads += [max(np.sqrt(members.var(axis=0).sum()), _LEAST_SPREAD) for members in nodes]
        return cls(np.array(centres), np.array(spreads))

    def paths(self, features: Array) -> Array:
        """For each segment, the element that it reaches at each depth on its way down the tree."""
        node = np.zeros(len(features), dtype=int)
        path = []
        for branches, first in zip(BRANCHES, _FIRSTS, strict=True):
            children = self.centres[first + node[:, None] * branches + np.arange(branches)]
            node = node * branches + ((children - features[:, None]) ** 2).sum(axis=2).argmin(axis=1)
            path.append(first + node)
        return np.column_stack(path)

    def histogram(self, features: Array) -> Array:
        """The mean membership of each element, a segment counting for less the further it is from it."""
        return self.histograms([features])[0]

    def histograms(self, drawings: Sequence[Array]) -> Array:
        """The histogram of each drawing's rows of features, shaped (drawings, elements)."""
        features, counts = np.concatenate(drawings), np.array([len(rows) for rows in drawings])
        paths = self.paths(features)
        distances = ((self.centres[paths] - features[:, None]) ** 2).sum(axis=2)
        weights = np.exp(-distances / (2 * self.spreads[paths] ** 2))
        bins = paths + ELEMENTS * np.arange(len(counts)).repeat(counts)[:, None]
        sums = np.bincount(bins.ravel(), weights.ravel(), ELEMENTS * len(counts)).reshape(-1, ELEMENTS)
        return sums / np.maximum(counts, 1)[:, None]


def _has_distinct(rows: Array, count: int) -> bool:
    """Whether at least `count` of the rows differ."""
    seen = set()
    for row in rows.round(6):
        seen.add(tuple(row))
        if len(seen) == count:
            return True
    return False
