"""SAR's classifier as published: its own dictionary, forward selection, then kNN or an RBF SVM."""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.authorship.dictionary import ELEMENTS, Dictionary
from sketch_analyzer.authorship.style import Style
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Array

CLASSIFIERS = ("knn", "svm")
_NEIGHBOURS = (1, 3, 5, 7, 9)
_MOST_TRIALS = 400  # Drawings left out in turn while choosing; more only cost time.
_FLOOR = 1e-6  # Of a probability, so that its logarithm is finite.


class PaperModel:
    """Knows the authors of `styles`, whom `people` numbers from 0. It has no notion of someone new."""

    def __init__(
        self, styles: Sequence[Style], people: Array, classifier: str = "knn", random_state: int = 0
    ) -> None:
        features = np.concatenate([style.features for style in styles])
        if not len(features):
            raise SketchError("the drawings have only dots, and the paper's method needs lines")
        self._dictionary = Dictionary.learn(features, random_state)
        self._people = people
        histograms = np.array([self._histogram(style) for style in styles], dtype=np.float32)
        trials = np.random.default_rng(random_state).permutation(len(people))[:_MOST_TRIALS]
        self._selected, distances = _select_forward(histograms, people, trials)
        self._rows = histograms[:, self._selected]
        self._neighbours = max(
            _NEIGHBOURS, key=lambda k: (self._votes(distances, k).argmax(axis=1) == people[trials]).sum()
        )
        self._svm = None
        if classifier == "svm" and people.any():
            from sklearn.svm import SVC

            self._svm = SVC(C=10, class_weight="balanced").fit(self._rows, people)

    def log_probabilities(self, style: Style) -> Array:
        """Shares of the vote, which are not calibrated: of each person, and last of someone new."""
        row = self._histogram(style)[None, self._selected]
        if self._svm is None:
            votes = self._votes(((self._rows - row) ** 2).sum(axis=1)[None], self._neighbours)[0]
        else:
            margins = self._svm.decision_function(row)[0]
            votes = np.exp(margins if margins.ndim else [-margins, margins])
        return np.append(np.log((votes + _FLOOR) / (votes + _FLOOR).sum()), -np.inf)

    def closeness(self, style: Style, genuine: Sequence[Style]) -> float:
        """Above 0 if it is nearer to the genuine than they are to each other: a check with no forgery.

        The paper has no such case.
        """
        ours, *theirs = (self._histogram(each) for each in (style, *genuine))
        apart = np.linalg.norm(np.array(theirs)[:, None] - theirs, axis=2)
        usual = apart.sum() / max(len(theirs) * (len(theirs) - 1), 1)
        return float(np.log((usual + 1e-3) / (np.linalg.norm(theirs - ours, axis=1).mean() + 1e-3)))

    def _histogram(self, style: Style) -> Array:
        return self._dictionary.histogram(style.features)

    def _votes(self, distances: Array, neighbours: int) -> Array:
        nearest = self._people[distances.argsort(axis=1, kind="stable")[:, :neighbours]]
        votes = np.zeros((len(distances), self._people.max() + 1))
        # A nearer neighbour's vote is a hair heavier, which settles ties.
        np.add.at(
            votes, (np.arange(len(votes))[:, None], nearest), 1 + 0.01 * 0.5 ** np.arange(nearest.shape[1])
        )
        return votes


def _select_forward(histograms: Array, people: Array, trials: Array) -> tuple[list[int], Array]:
    """Adds the bin that most helps the nearest neighbour, while one does. Gives the distances too."""
    distances = np.where(trials[:, None] == np.arange(len(people)), np.inf, 0).astype(np.float32)
    selected: list[int] = []
    best = -1

    def with_bin(element: int) -> Array:
        return distances + (histograms[trials, element, None] - histograms[:, element]) ** 2

    while unused := [element for element in range(ELEMENTS) if element not in selected]:
        right = [(people[with_bin(element).argmin(axis=1)] == people[trials]).sum() for element in unused]
        if max(right) <= best:
            break
        best = max(right)
        selected.append(unused[np.argmax(right)])
        distances = with_bin(selected[-1])
    return selected, distances
