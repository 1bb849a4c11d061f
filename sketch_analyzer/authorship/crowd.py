"""Enrolled people as a two-covariance model: how likely a drawing is under each, against a stranger."""

import numpy as np

from sketch_analyzer.authorship.metric import diagonalise, means_by_person
from sketch_analyzer.ink import Array

# What the metric's own estimates are worth beside the enrolled people's.
_PRIOR_DRAWINGS = 200  # For how one person's drawings vary.
_PRIOR_PEOPLE = 200  # For how people differ.
_PRIOR_CENTRE = 3  # People, for the average hand: it moves with the device, so it adapts fast.
_FREEDOM = 10  # Of Student's t, whose heavy tails make an odd or scanty drawing weak evidence.


class Crowd:
    """`places` are drawings in a metric whose people vary by `between`; `people` numbers their authors."""

    def __init__(self, places: Array, people: Array, between: Array) -> None:
        means, counts = means_by_person(places, people)
        self._centre = means.sum(axis=0) / (len(means) + _PRIOR_CENTRE)
        residuals, means = places - means[people], means - self._centre
        within = _PRIOR_DRAWINGS * np.eye(len(between)) + residuals.T @ residuals
        spread = _PRIOR_PEOPLE * np.diag(between) + means.T @ means
        between, self._axes = diagonalise(
            spread / (_PRIOR_PEOPLE + len(means)), within / (_PRIOR_DRAWINGS + len(places) - len(means))
        )
        # A stranger is a person of whom we have no drawings.
        counts = np.append(counts, 0)[:, None]
        doubt = between / (counts * between + 1)
        expected = np.vstack([means @ self._axes, np.zeros(len(between))]) * counts * doubt
        self._precisions = 1 / (1 + doubt)
        self._pulls = expected * self._precisions
        self._offsets = (expected * self._pulls).sum(axis=1)
        self._volumes = np.log(self._precisions).sum(axis=1) / 2

    def evidence(self, places: Array) -> Array:
        """Log likelihood ratios, a row a drawing and a column a person. They overstate: see `calibration`."""
        places = (places - self._centre) @ self._axes
        distances = places**2 @ self._precisions.T - 2 * places @ self._pulls.T + self._offsets
        likelihoods = self._volumes - (_FREEDOM + places.shape[1]) / 2 * np.log1p(distances / _FREEDOM)
        return likelihoods[:, :-1] - likelihoods[:, -1:]
