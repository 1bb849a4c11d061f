"""The metric learned on other people: which mixtures of attributes tell hands apart, whatever they draw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sketch_analyzer.ink import Array

_RIDGE = 0.7  # The share of each attribute's own noise that is taken to be independent of the others'.
_PRIOR_DRAWINGS = 8  # What the learned noise of an attribute is worth beside the enrolled drawings'.
_MOST_WEIGHT = 3  # An attribute that has never varied yet still may.
_LEAST_BETWEEN = 0.05  # People whom we never saw may differ along any axis.


@dataclass(frozen=True)
class Scatter:
    """How attributes vary `within` one person's drawings, and `between` people, as covariances."""

    centre: Array
    within: Array
    between: Array

    @classmethod
    def of(cls, rows: Array, people: Array) -> "Scatter":
        """`people` numbers the person of each row, from 0."""
        means, counts = means_by_person(rows, people)
        residuals = rows - means[people]
        within = residuals.T @ residuals / (len(rows) - len(means))
        return cls(means.mean(axis=0), within, np.cov(means.T) - within / counts.mean())

    @classmethod
    def pool(cls, scatters: Sequence["Scatter"], weights: Sequence[float]) -> "Scatter":
        parts = zip(*((each.centre, each.within, each.between) for each in scatters), strict=True)
        return cls(*(np.average(part, axis=0, weights=weights) for part in parts))


@dataclass(frozen=True)
class Metric:
    """Axes along which one person's drawings have variance 1, and people's means have variance `between`.

    `centre` and `noise` are each attribute's mean, and its variance among one person's drawings.
    """

    centre: Array
    noise: Array
    axes: Array
    between: Array

    @classmethod
    def learn(cls, scatter: Scatter, size: int) -> "Metric":
        """Regularised discriminant analysis, keeping the `size` most telling axes."""
        noise = np.diag(scatter.within) + 1e-5
        # An attribute that says little by itself is damped more, or its noise would pass for a difference.
        worth = np.clip(np.diag(scatter.between) / noise, 0.01, 0.5)
        ridge = np.diag(_RIDGE * noise * np.sqrt(0.25 / worth))
        between, axes = diagonalise(scatter.between, scatter.within + ridge)
        between, axes = between[-size:], axes[:, -size:]
        variance = ((scatter.within @ axes) * axes).sum(axis=0).mean()
        return cls(
            scatter.centre,
            noise,
            axes / np.sqrt(variance),
            np.maximum(between, 0) / variance + _LEAST_BETWEEN,
        )

    def beside(self, other: "Metric") -> "Metric":
        """The metric over our attributes followed by the other's."""
        axes = np.zeros(np.add(self.axes.shape, other.axes.shape))
        rows, columns = self.axes.shape
        axes[:rows, :columns], axes[rows:, columns:] = self.axes, other.axes
        centre, noise = np.append(self.centre, other.centre), np.append(self.noise, other.noise)
        return Metric(centre, noise, axes, np.append(self.between, other.between))

    def adapted(self, attributes: Sequence[Array], people: Array) -> "Metric":
        """The same metric, with each attribute weighed by how steady it is among these drawings."""
        rows = self._rows(attributes)
        means, counts = means_by_person(rows, people)
        squares = _PRIOR_DRAWINGS * self.noise + ((rows - means[people]) ** 2).sum(axis=0)
        noise = squares / (_PRIOR_DRAWINGS + len(rows) - len(counts))
        weights = np.sqrt(self.noise / noise)
        weights = np.minimum(weights / np.exp(np.log(weights).mean()), _MOST_WEIGHT)
        return replace(self, axes=self.axes * weights[:, None])

    def place(self, attributes: Sequence[Array]) -> Array:
        """Each drawing's coordinates. Attributes past the ones that this metric knows are ignored."""
        return self._rows(attributes) @ self.axes

    def _rows(self, attributes: Sequence[Array]) -> Array:
        return np.array([row[: len(self.centre)] for row in attributes]) - self.centre


def means_by_person(rows: Array, people: Array) -> tuple[Array, Array]:
    """The mean row of each person, and how many rows they have."""
    counts = np.bincount(people)
    sums = np.add.reduceat(rows[np.argsort(people)], counts.cumsum() - counts)
    return sums / counts[:, None], counts


def diagonalise(between: Array, within: Array) -> tuple[Array, Array]:
    """Rising variances of `between`, and their axes, along which `within` is the identity."""
    whiten = np.linalg.inv(np.linalg.cholesky(within))
    variances, axes = np.linalg.eigh(whiten @ between @ whiten.T)
    return variances, whiten.T @ axes
