"""Taubin's conic fit, and the eccentricity that SAR reads from it."""

import numpy as np

from sketch_analyzer.ink import Array

# A straight line is the limit of ever flatter hyperbolas, whose eccentricity has no bound.
STRAIGHT = 3.0
_FLATNESS = 1e-3  # An arc that is thinner than this share of its length is a line.


def eccentricities(arcs: Array) -> Array:
    """The eccentricity of the conic that best fits each row of complex points, at most `STRAIGHT`."""
    arcs = arcs - arcs.mean(axis=1, keepdims=True)
    radius = np.sqrt((np.abs(arcs) ** 2).mean(axis=1, keepdims=True))
    arcs = arcs / np.maximum(radius, 1e-300)
    elongation = np.abs((arcs * arcs).mean(axis=1))  # 0 for a circle, 1 for a line.
    curved = (radius[:, 0] > 0) & (1 - elongation > 2 * _FLATNESS**2)
    result = np.full(len(arcs), STRAIGHT)
    result[curved] = np.minimum(_eccentricity(*_fit(arcs[curved])), STRAIGHT)
    return result


def _fit(arcs: Array) -> Array:
    """The coefficients of x², xy, y², x, y and 1, for centred points of mean square radius 1.

    Taubin minimises the squared residual over the squared gradient. Along the points' principal axes the
    gradient's matrix is diagonal, so scaling each term by it leaves an ordinary eigenproblem.
    """
    arcs = arcs * np.exp(-0.5j * np.angle((arcs * arcs).mean(axis=1, keepdims=True)))
    x, y = arcs.real, arcs.imag
    terms = np.stack([x * x, x * y, y * y, x, y], axis=1)
    means = terms.mean(axis=2)
    gradient = np.ones_like(means)
    gradient[:, [0, 2]] = 2 * np.sqrt(means[:, [0, 2]])
    terms = (terms - means[..., None]) / gradient[..., None]
    best = np.linalg.eigh(terms @ terms.transpose(0, 2, 1))[1][..., 0] / gradient
    return np.vstack([best.T, -(best * means).sum(axis=1)])


def _eccentricity(a: Array, b: Array, c: Array, d: Array, e: Array, f: Array) -> Array:
    spread = np.hypot(a - c, b)
    determinant = f * (4 * a * c - b * b) + b * d * e - a * e * e - c * d * d
    below = np.where(determinant < 0, a + c, -a - c) + spread
    return np.sqrt(2 * spread / np.maximum(below, 1e-12))
