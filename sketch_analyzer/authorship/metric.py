"""The metric learned on other people: which mixtures of features tell hands apart, whatever they draw."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.threads import one_thread

_LEAST_VARIANCE = 1e-5  # Of a feature, which may never have varied in training.
# A feature's variance between people over that within one person: its usual value, and the range trusted.
_USUAL_RATIO, _RATIO_RANGE = 0.25, (0.01, 0.5)
_SOFT_LIMIT = 2.0  # Standard deviations from the enrolled drawings' mean, past which a feature levels off.


@dataclass(frozen=True)
class Scatter:
    """How features vary `within` one person's drawings, and `between` people, as covariances."""

    centre: Array
    within: Array
    between: Array

    @classmethod
    def of(cls, rows: Array, people: Array, devices: Array | None = None) -> "Scatter":
        """`people` numbers the person of each row, from 0.

        `devices` numbers each person's device likewise; then `between` is among those who share one.
        """
        means, counts = group_means(rows, people)
        devices = np.zeros(len(means), dtype=int) if devices is None else devices
        within = _pooled_covariance(rows, people)
        return cls(means.mean(axis=0), within, _pooled_covariance(means, devices) - within / counts.mean())

    @classmethod
    def pool(cls, scatters: Sequence["Scatter"], weights: Sequence[float]) -> "Scatter":
        """Their weighted mean."""
        parts = zip(*((each.centre, each.within, each.between) for each in scatters), strict=True)
        return cls(*(np.average(part, axis=0, weights=weights) for part in parts))


@dataclass(frozen=True)
class Metric:
    """`axes`, shaped (features, axes), along which a person's drawings have variance 1 and people `between`.

    Each feature has its mean in `centre`, its variance among one person's drawings in `noise`, and its
    standard deviation among everybody's in `spread`.
    """

    centre: Array
    noise: Array
    spread: Array
    axes: Array
    between: Array

    @classmethod
    def learn(cls, scatter: Scatter, size: int, ridge: float, least_between: float) -> "Metric":
        """Regularised linear discriminant analysis, keeping the `size` most telling axes.

        `ridge` is the independent noise that each feature is taken to have, as a multiple of its own.
        `least_between` is added along every axis, since people whom we never saw may differ along any.
        """
        noise = np.diag(scatter.within) + _LEAST_VARIANCE
        # A feature that says little by itself is damped more, or its noise would pass for a difference.
        ratios = np.diag(scatter.between) / noise
        damping = np.diag(ridge * noise * np.sqrt(_USUAL_RATIO / ratios.clip(*_RATIO_RANGE)))
        between, axes = diagonalise(scatter.between, scatter.within + damping)
        between, axes = between[-size:].clip(0), axes[:, -size:]
        variance = ((scatter.within @ axes) * axes).sum(axis=0).mean()
        spread = np.sqrt(noise * (1 + ratios.clip(0)))
        return cls(
            scatter.centre, noise, spread, axes / np.sqrt(variance), between / variance + least_between
        )

    def beside(self, other: "Metric") -> "Metric":
        """The metric over our features followed by the other's."""
        axes = np.zeros(np.add(self.axes.shape, other.axes.shape))
        rows, columns = self.axes.shape
        axes[:rows, :columns], axes[rows:, columns:] = self.axes, other.axes
        joined = {name: np.append(values, vars(other)[name]) for name, values in vars(self).items()}
        return Metric(**joined | {"axes": axes})

    def rows(self, features: Sequence[Array]) -> Array:
        """The drawings' features as one array, without any past those that this metric knows."""
        return np.array([row[: len(self.centre)] for row in features], dtype=float)

    def embed(self, features: Sequence[Array], usual: Array) -> Array:
        """Each drawing's coordinates, shaped (drawings, axes).

        A feature levels off far from its `usual` value, so that no single odd one decides.
        """
        limit = _SOFT_LIMIT * self.spread
        return (limit * np.tanh((self.rows(features) - usual) / limit) + usual - self.centre) @ self.axes


def group_means(rows: Array, groups: Array) -> tuple[Array, Array]:
    """The mean row of each group, and how many rows it has. `groups` numbers each row's, from 0."""
    counts = np.bincount(groups)
    sums = np.add.reduceat(rows[np.argsort(groups)], counts.cumsum() - counts)
    return sums / counts[:, None], counts


def diagonalise(between: Array, within: Array) -> tuple[Array, Array]:
    """Rising variances of `between`, and their axes, along which `within` is the identity."""
    from scipy.linalg import eigh

    with one_thread():  # Here, where scipy's libraries are loaded.
        return eigh(between, within)


def _pooled_covariance(rows: Array, groups: Array) -> Array:
    means = group_means(rows, groups)[0]
    residuals = rows - means[groups]
    return residuals.T @ residuals / (len(rows) - len(means))
