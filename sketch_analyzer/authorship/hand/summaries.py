"""Summaries of any number of weighted measurements, which stay near neutral when there are few.

The numbers that callers give to `histogram` are the centres of its first and last bin, and the count of bins.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from sketch_analyzer.ink import Array

Features = Iterator[tuple[str, Array | list[float] | float]]

_PRIOR = 0.25  # The weight of the flat histogram that every histogram starts from.


def histogram(values: Array, low: float, high: float, bins: int, weights: Array | None = None) -> Array:
    """Bins centred from `low` to `high`; a value is shared between its two nearest."""
    places = np.minimum(np.maximum((values - low) * ((bins - 1) / (high - low)), 0), bins - 1)
    return _root_shares(places, bins, weights)


def rose(directions: Array, bins: int, weights: Array | None = None) -> Array:
    """A histogram of complex directions around the circle."""
    return _root_shares(np.angle(directions) * (bins / (2 * np.pi)) % bins % bins, bins, weights)


def roses(directions: Array, bins: int, weights: Array, kinds: Sequence[Array]) -> Array:
    """A joint histogram of direction and kind. `kinds` share out each measurement, and sum to 1."""
    total = weights.sum() + _PRIOR
    return np.concatenate(
        [
            rose(directions, bins, share) * np.sqrt((share.sum() + _PRIOR / len(kinds)) / total)
            for share in (weights * kind for kind in kinds)
        ]
    )


def mean(values: Array, weights: Array, prior: float = 1.0) -> float:
    """The weighted mean, with a zero of weight `prior` among the values."""
    return float((values * weights).sum() / (weights.sum() + prior))


def log_size(values: Array, floor: float) -> Array:
    """The logarithm of each magnitude, levelling off below `floor`."""
    return np.log(np.abs(values) + floor)


def earlier(values: Array, steps: int) -> Array:
    """At each place, the value that came `steps` before it, wrapping round at the ends."""
    cut = -steps % max(len(values), 1)
    return np.concatenate([values[cut:], values[:cut]])


def _root_shares(places: Array, bins: int, weights: Array | None) -> Array:
    weights = np.ones(len(places)) if weights is None else weights
    lower = places.astype(int)
    upper_part = weights * (places - lower)
    counts = np.bincount(lower, weights - upper_part, bins) + earlier(np.bincount(lower, upper_part, bins), 1)
    # The square root gives rare and common bins the same sampling noise.
    return np.sqrt((counts + _PRIOR / bins) / (counts.sum() + _PRIOR))
