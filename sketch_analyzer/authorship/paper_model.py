"""SAR's classifier as published: its own dictionary, forward selection, then kNN or an RBF SVM."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sketch_analyzer.authorship.dictionary import ELEMENTS, Dictionary
from sketch_analyzer.authorship.style import Style
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Array

CLASSIFIERS = ("knn", "svm")
_NEIGHBOURS = (1, 3, 5, 7, 9)
_MOST_TRIALS = 400  # Drawings left out in turn while choosing; more only cost time.
_LEAST_DISTANCE = 1e-3  # Between histograms, so that a ratio of two is finite.
_FLOOR = 1e-6  # Of a probability, so that its logarithm is finite.


class PaperModel:
    """Knows the authors of `styles`, whom `people` numbers from 0. It has no notion of someone new."""

    def __init__(
        self, styles: Sequence[Style], people: Array, classifier: str = "knn", random_state: int = 0
    ) -> None:
        from sklearn.svm import SVC

        features = np.concatenate([style.segments for style in styles])
        if not len(features):
            raise SketchError("the drawings have only dots, and the paper's method needs lines")
        self._dictionary = Dictionary.learn(features, random_state)
        histograms = np.array([self._histogram(style) for style in styles], dtype=np.float32)
        trials = np.random.default_rng(random_state).permutation(len(people))[:_MOST_TRIALS]
        self._selected = _select_forward(histograms, people, trials)
        rows = histograms[:, self._selected]
        self._svm = classifier == "svm" and people.any()
        self._classifier = (
            SVC(C=10, class_weight="balanced").fit(rows, people) if self._svm else _best_knn(rows, people)
        )

    def log_probabilities(self, style: Style) -> Array:
        """Shares of the vote, which are not calibrated: of each person, and last of someone new."""
        row = self._histogram(style)[None, self._selected].astype(np.float32)
        if self._svm:
            margins = self._classifier.decision_function(row)[0]
            votes = np.exp(margins if margins.ndim else [-margins, margins])
        else:
            votes = self._classifier.predict_proba(row)[0]
        return np.append(np.log((votes + _FLOOR) / (votes + _FLOOR).sum()), -np.inf)

    def closeness(self, style: Style, genuine: Sequence[Style]) -> float:
        """Above 0 if it is nearer to the genuine than they are to each other: a check with no forgery.

        The paper has no such case.
        """
        ours, *theirs = (self._histogram(each) for each in (style, *genuine))
        apart = np.linalg.norm(np.array(theirs)[:, None] - theirs, axis=2)
        usual = apart.sum() / max(len(theirs) * (len(theirs) - 1), 1)
        return float(
            np.log(
                (usual + _LEAST_DISTANCE) / (np.linalg.norm(theirs - ours, axis=1).mean() + _LEAST_DISTANCE)
            )
        )

    def _histogram(self, style: Style) -> Array:
        return self._dictionary.histogram(style.segments)


def _best_knn(rows: Array, people: Array) -> Any:
    """The nearest-neighbour classifier whose k names most drawings rightly, each left out in turn."""
    from sklearn.neighbors import KNeighborsClassifier

    models = [KNeighborsClassifier(k, weights=_votes).fit(rows, people) for k in _NEIGHBOURS if k < len(rows)]
    alone = KNeighborsClassifier(1).fit(rows, people)
    return max(models, key=lambda model: model.score(None, people), default=alone)


def _votes(distances: Array) -> Array:
    """A nearer neighbour's vote is slightly heavier, which settles ties."""
    return np.ones_like(distances) + 0.01 * 0.5 ** np.arange(distances.shape[1])


def _select_forward(histograms: Array, people: Array, trials: Array) -> list[int]:
    """Adds the bin that most helps the nearest neighbour, while one does.

    scikit-learn's SequentialFeatureSelector fits anew for each bin, which makes `author evaluate` several
    times slower than adding to the distances does.
    """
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
    return selected
