"""SAR's dictionary of segment shapes, and the histogram that it makes of a drawing."""

from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.threads import one_thread

BRANCHES = (4, 2, 2, 2)  # Children of a node at each depth: 4 + 8 + 16 + 32 nodes.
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
        from sklearn.cluster import KMeans

        centres, spreads = [], []
        nodes = [features]
        for branches in BRANCHES:
            children = []
            for members in nodes:
                if len(np.unique(members.round(6), axis=0)) < branches:
                    children += [members] * branches  # Too alike to split: the first child takes them all.
                else:
                    with one_thread():  # Here, where scikit-learn's libraries are loaded.
                        nearest = KMeans(branches, n_init=1, random_state=random_state).fit_predict(members)
                    children += [members[nearest == child] for child in range(branches)]
            nodes = children
            centres += [members.mean(axis=0) for members in nodes]
            spreads += [max(np.sqrt(members.var(axis=0).sum()), 0.05) for members in nodes]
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
        paths = self.paths(features)
        distances = ((self.centres[paths] - features[:, None]) ** 2).sum(axis=2)
        weights = np.exp(-distances / (2 * self.spreads[paths] ** 2))
        return np.bincount(paths.ravel(), weights.ravel(), ELEMENTS) / max(len(features), 1)
