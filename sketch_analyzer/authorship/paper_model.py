"""SAR's classifier as published: its own dictionary, forward selection, then kNN or an RBF SVM."""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.authorship.dictionary import ELEMENTS, Dictionary
from sketch_analyzer.authorship.style import Style
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Array

CLASSIFIERS = ("knn", "svm")
_NEIGHBOURS = (1, 3, 5, 7, 9)
_MOST_LEFT_OUT = 400  # Drawings left out in turn while choosing; more only cost time.
_TIE_BREAK = 0.01  # Added to the nearest neighbour's vote of 1.
_COST = 10  # The SVM's C.
_LEAST_DISTANCE = 1e-3  # Between histograms, so that a ratio of two is finite.
_FLOOR = 1e-6  # Of a probability, so that its logarithm is finite.


class PaperModel:
    """Knows the authors of `styles`, whom `people` numbers from 0. It has no notion of someone new."""

    def __init__(
        self, styles: Sequence[Style], people: Array, classifier: str = "knn", random_state: int = 0
    ) -> None:
        from sklearn.neighbors import NearestNeighbors
        from sklearn.svm import SVC

        features = np.concatenate([style.segments for style in styles])
        if not len(features):
            raise SketchError("the drawings have only dots, and the paper's method needs lines")
        self._dictionary, self._people = Dictionary.learn(features, random_state), people
        histograms = self._histograms(styles).astype(np.float32)
        left_out = np.random.default_rng(random_state).permutation(len(people))[:_MOST_LEFT_OUT]
        self._selected = _select_forward(histograms, people, left_out)
        rows = histograms[:, self._selected]
        self._svm = None
        if classifier == "svm" and people.any():
            self._svm = SVC(C=_COST, class_weight="balanced").fit(rows, people)
        else:
            self._index = NearestNeighbors().fit(rows)
            self._neighbours = self._best_neighbours()

    def log_probabilities(self, styles: Sequence[Style]) -> Array:
        """Shares of the vote, not calibrated, shaped (styles, people + 1). The last is someone new."""
        rows = self._histograms(styles)[:, self._selected].astype(np.float32)
        if self._svm:
            margins = self._svm.decision_function(rows)
            votes = np.exp(margins if margins.ndim > 1 else np.column_stack([-margins, margins]))
        else:
            votes = self._votes(self._index.kneighbors(rows, self._neighbours, return_distance=False))
        shares = (votes + _FLOOR) / (votes + _FLOOR).sum(axis=1, keepdims=True)
        return np.column_stack([np.log(shares), np.full(len(rows), -np.inf)])

    def closeness(self, style: Style, genuine: Sequence[Style]) -> float:
        """Above 0 if it is nearer to the genuine than they are to each other: a check with no forgery.

        The paper has no such case.
        """
        ours, theirs = np.vsplit(self._histograms([style, *genuine]), [1])
        apart = np.linalg.norm(theirs[:, None] - theirs, axis=2)
        usual = apart.sum() / max(len(theirs) * (len(theirs) - 1), 1)
        distance = np.linalg.norm(theirs - ours, axis=1).mean()
        return float(np.log((usual + _LEAST_DISTANCE) / (distance + _LEAST_DISTANCE)))

    def _histograms(self, styles: Sequence[Style]) -> Array:
        return self._dictionary.histograms([style.segments for style in styles])

    def _best_neighbours(self) -> int:
        """The k that names most of the enrolled drawings rightly, each left out in turn."""
        choices = [k for k in _NEIGHBOURS if k < len(self._people)]
        if not choices:
            return 1
        nearest = self._index.kneighbors(None, choices[-1], return_distance=False)
        return max(choices, key=lambda k: (self._votes(nearest[:, :k]).argmax(axis=1) == self._people).sum())

    def _votes(self, nearest: Array) -> Array:
        """Each person's share of each row of neighbours. Nearer ones weigh more, to settle ties."""
        weights = 1 + _TIE_BREAK * 0.5 ** np.arange(nearest.shape[1])
        votes = np.zeros((len(nearest), self._people.max() + 1))
        np.add.at(votes, (np.arange(len(nearest))[:, None], self._people[nearest]), weights / weights.sum())
        return votes


def _select_forward(histograms: Array, people: Array, left_out: Array) -> list[int]:
    """Adds the bin that most helps the nearest neighbour, while one does.

    scikit-learn's SequentialFeatureSelector fits anew for each bin, which makes `author evaluate` several
    times slower than adding to the distances does.
    """
    distances = np.where(left_out[:, None] == np.arange(len(people)), np.inf, 0).astype(np.float32)
    selected: list[int] = []
    best, bins = -1, histograms.T.copy()

    def with_bin(element: int) -> Array:
        added = bins[element, left_out, None] - bins[element]
        added *= added
        added += distances
        return added

    while unused := [element for element in range(ELEMENTS) if element not in selected]:
        right = [(people[with_bin(element).argmin(axis=1)] == people[left_out]).sum() for element in unused]
        if max(right) <= best:
            break
        best = max(right)
        selected.append(unused[np.argmax(right)])
        distances = with_bin(selected[-1])
    return selected
