"""From a crowd's evidence to probabilities that hold for these very people, on their own devices."""

from dataclasses import dataclass

import numpy as np

from sketch_analyzer.authorship.crowd import Crowd
from sketch_analyzer.ink import Array

STRANGERS = 0.45  # The share of drawings that are expected to be by someone new.

# What held for people left out of the metric's training, and how far other groups stray from it.
_USUAL_LOG_SLOPE, _LOG_SLOPE_SPREAD = np.log(0.25), 0.5
_USUAL_SHIFT, _SHIFT_SPREAD = 0.5, 0.6
_LOG_SLOPES = np.linspace(-4, -0.5, 22)
_SHIFTS = np.linspace(-5, 4, 37)
_FOLDS = 3
_ONE_IN = 6  # Of a person's drawings, a fold leaves out so few that the crowd is much like the whole.
_MOST_TRIALS = 100  # A fold; more change nothing.


@dataclass(frozen=True)
class Calibration:
    """True log likelihood ratios are `slope` times the evidence, plus `shift`."""

    slope: float = float(np.exp(_USUAL_LOG_SLOPE))
    shift: float = _USUAL_SHIFT

    @classmethod
    def learn(cls, places: Array, people: Array, between: Array) -> "Calibration":
        """The likeliest calibration, given how crowds judge enrolled drawings and people that they lack."""
        if not people.any():
            return cls()
        loss = ((_LOG_SLOPES[:, None] - _USUAL_LOG_SLOPE) / _LOG_SLOPE_SPREAD) ** 2 / 2
        loss = loss + ((_SHIFTS - _USUAL_SHIFT) / _SHIFT_SPREAD) ** 2 / 2
        for fold in range(_FOLDS):
            loss += _loss(*_trials(places, people, between, fold))
        slope, shift = np.unravel_index(loss.argmin(), loss.shape)
        return cls(float(np.exp(_LOG_SLOPES[slope])), float(_SHIFTS[shift]))

    def log_probabilities(self, evidence: Array) -> Array:
        """For one drawing: of each person, and last of someone new."""
        odds = np.append(
            self.slope * evidence + self.shift, np.log(len(evidence) * STRANGERS / (1 - STRANGERS))
        )
        return odds - log_sum(odds)


def log_sum(logs: Array) -> Array:
    """The logarithm of the sum of the exponentials, along the last axis."""
    largest = logs.max(axis=-1)
    return largest + np.log(np.exp(logs - largest[..., None]).sum(axis=-1))


def turns(people: Array) -> Array:
    """For each drawing, how many of its author's drawings come before it."""
    order = np.argsort(people, kind="stable")
    result = np.empty(len(people), dtype=int)
    result[order] = np.arange(len(people)) - np.searchsorted(people[order], people[order])
    return result


def _trials(places: Array, people: Array, between: Array, fold: int) -> tuple[Array, Array, Array]:
    """The evidence on one drawing of each person in a crowd, their authors, and the evidence on strangers."""
    counts = np.bincount(people)[people]
    stranger = people % _FOLDS == fold
    left_out = ~stranger & (counts > 1) & (turns(people) % _ONE_IN == fold)
    kept = ~stranger & ~left_out
    members, numbers = np.unique(people[kept], return_inverse=True)
    crowd = Crowd(places[kept], numbers, between)
    known = np.flatnonzero(left_out)[:_MOST_TRIALS]
    unknown = np.flatnonzero(stranger)[:: stranger.sum() // _MOST_TRIALS + 1]
    return (
        crowd.evidence(places[known]),
        np.searchsorted(members, people[known]),
        crowd.evidence(places[unknown]),
    )


def _loss(known: Array, authors: Array, unknown: Array) -> Array:
    """The log loss of every slope and shift. Strangers weigh as much in all as the known do."""
    slopes = np.exp(_LOG_SLOPES)[:, None, None]

    def surprise_if_new(evidence: Array) -> Array:
        enrolled = log_sum(slopes * evidence) - np.log(evidence.shape[1])
        return np.logaddexp(enrolled[:, None] + _SHIFTS[:, None], 0)

    own = slopes * known[np.arange(len(known)), authors] + _SHIFTS[:, None]
    weight = len(known) / max(len(unknown), 1)
    return (surprise_if_new(known) - own).sum(axis=2) + weight * surprise_if_new(unknown).sum(axis=2)
