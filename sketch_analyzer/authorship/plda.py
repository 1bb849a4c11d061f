"""Probabilistic linear discriminant analysis: how likely a drawing is by each person, against a stranger."""

import numpy as np

from sketch_analyzer.authorship.metric import diagonalise, group_means
from sketch_analyzer.ink import Array

# The weights of the metric's own estimates, beside those from the enrolled people.
_PRIOR_DRAWINGS = 250  # For how one person's drawings vary.
_PRIOR_PEOPLE = 250  # For how people differ.
_FREEDOM = 10  # Of Student's t, whose heavy tails make an odd or scanty drawing weak evidence.


class Plda:
    """The two-covariance model of the authors of `embeddings`, whom `people` numbers from 0.

    `between` is the metric's. Its origin counts as `anchor` people in the estimate of the average hand.
    """

    def __init__(self, embeddings: Array, people: Array, between: Array, anchor: float) -> None:
        means, counts = group_means(embeddings, people)
        self._centre = means.sum(axis=0) / (len(means) + anchor)
        residuals, means = embeddings - means[people], means - self._centre
        within = _PRIOR_DRAWINGS * np.eye(len(between)) + residuals.T @ residuals
        spread = _PRIOR_PEOPLE * np.diag(between) + means.T @ means
        between, self._axes = diagonalise(
            spread / (_PRIOR_PEOPLE + len(means)), within / (_PRIOR_DRAWINGS + len(embeddings) - len(means))
        )
        # A stranger is a person of whom we have no drawings.
        counts = np.append(counts, 0)[:, None]
        variances = between / (counts * between + 1)  # Of each person's true mean, given their drawings.
        expected = np.vstack([means @ self._axes, np.zeros(len(between))]) * counts * variances
        self._precisions = 1 / (1 + variances)
        self._weights = expected * self._precisions
        self._offsets = (expected * self._weights).sum(axis=1)
        self._log_scales = np.log(self._precisions).sum(axis=1) / 2

    def scores(self, embeddings: Array) -> Array:
        """Log likelihood ratios, shaped (drawings, people). They overstate: see `calibration`."""
        points = (embeddings - self._centre) @ self._axes
        distances = points**2 @ self._precisions.T - 2 * points @ self._weights.T + self._offsets
        likelihoods = self._log_scales - (_FREEDOM + points.shape[1]) / 2 * np.log1p(distances / _FREEDOM)
        return likelihoods[:, :-1] - likelihoods[:, -1:]
