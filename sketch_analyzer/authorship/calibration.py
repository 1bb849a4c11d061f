"""From PLDA's scores to probabilities that hold for these very people and devices."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.authorship.plda import Plda
from sketch_analyzer.ink import Array

STRANGERS = 0.45  # The share of drawings that are expected to be by someone new.

# Priors: the values found on people left out of the metric's training, and their deviations between groups.
_USUAL_SLOPE, _LOG_SLOPE_SPREAD = 0.3, 0.5
_USUAL_SHIFT, _SHIFT_SPREAD = 0.5, 0.6
_SLOPES = np.geomspace(0.02, 0.7, 22)
_SHIFTS = np.linspace(-5, 4, 37)
_FOLDS = 3
_ONE_IN = 6  # A fold leaves out one in this many of a person's drawings, so its model is like the whole's.
_MOST_QUESTIONED = 100  # Drawings questioned in each fold. More take longer and give the same result.

Fit = Callable[[Array, Array], Plda]  # From embeddings and their authors' numbers.


@dataclass(frozen=True)
class Calibration:
    """Between two enrolled people, the log odds are `sharpness` times the difference in scores.

    Between a person and a stranger, the log likelihood ratio is `slope` times the score, plus `shift`.
    """

    sharpness: float = _USUAL_SLOPE
    slope: float = _USUAL_SLOPE
    shift: float = _USUAL_SHIFT

    @classmethod
    def learn(cls, embeddings: Array, people: Array, fit: Fit) -> "Calibration":
        """The likeliest calibration, by cross-validation on held-out drawings and on held-out people."""
        if not people.any():
            return cls()
        naming = (np.log(_SLOPES / _USUAL_SLOPE) / _LOG_SLOPE_SPREAD) ** 2 / 2
        novelty = naming[:, None] + ((_SHIFTS - _USUAL_SHIFT) / _SHIFT_SPREAD) ** 2 / 2
        for fold in range(_FOLDS):
            known, authors, unknown = _held_out_scores(embeddings, people, fit, fold)
            naming += _naming_loss(known, authors)
            novelty += _novelty_loss(known, unknown)
        slope, shift = np.unravel_index(novelty.argmin(), novelty.shape)
        return cls(float(_SLOPES[naming.argmin()]), float(_SLOPES[slope]), float(_SHIFTS[shift]))

    def log_probabilities(self, scores: Array) -> Array:
        """For one drawing: of each person, and last of someone new."""
        odds = _log_mean(self.slope * scores) + self.shift + np.log((1 - STRANGERS) / STRANGERS)
        shares = self.sharpness * scores - log_sum(self.sharpness * scores)
        return np.append(shares + odds, 0) - np.logaddexp(odds, 0)


def log_sum(logs: Array) -> Array:
    """The logarithm of the sum of the exponentials, along the last axis."""
    largest = logs.max(axis=-1)
    return largest + np.log(np.exp(logs - largest[..., None]).sum(axis=-1))


def places_by_author(people: Array) -> Array:
    """For each drawing, how many of its author's drawings come before it."""
    order = np.argsort(people, kind="stable")
    result = np.empty(len(people), dtype=int)
    result[order] = np.arange(len(people)) - np.searchsorted(people[order], people[order])
    return result


def _held_out_scores(embeddings: Array, people: Array, fit: Fit, fold: int) -> tuple[Array, Array, Array]:
    """The scores of one drawing of each of a fold's people, their authors, and the scores of strangers."""
    counts = np.bincount(people)[people]
    stranger = people % _FOLDS == fold
    left_out = ~stranger & (counts > 1) & (places_by_author(people) % _ONE_IN == fold)
    kept = ~stranger & ~left_out
    members, numbers = np.unique(people[kept], return_inverse=True)
    model = fit(embeddings[kept], numbers)
    known = np.flatnonzero(left_out)[:_MOST_QUESTIONED]
    unknown = np.flatnonzero(stranger)[:: stranger.sum() // _MOST_QUESTIONED + 1]
    return (
        model.scores(embeddings[known]),
        np.searchsorted(members, people[known]),
        model.scores(embeddings[unknown]),
    )


def _naming_loss(known: Array, authors: Array) -> Array:
    """The log loss of each sharpness."""
    scaled = _SLOPES[:, None, None] * known
    return (log_sum(scaled) - scaled[:, np.arange(len(known)), authors]).sum(axis=1)


def _novelty_loss(known: Array, unknown: Array) -> Array:
    """The log loss of each slope and shift. Strangers weigh as much in all as the known do."""
    ours, theirs = (
        _log_mean(_SLOPES[:, None, None] * scores)[:, None] + _SHIFTS[:, None] for scores in (known, unknown)
    )
    weight = len(known) / max(len(unknown), 1)
    return np.logaddexp(-ours, 0).sum(axis=2) + weight * np.logaddexp(theirs, 0).sum(axis=2)


def _log_mean(logs: Array) -> Array:
    return log_sum(logs) - np.log(logs.shape[-1])
