"""Comparing the ink of two parts, however many strokes each has and whichever way they were drawn."""

import numpy as np

from sketch_analyzer.expression.measures import lift
from sketch_analyzer.expression.upright import centre, extent
from sketch_analyzer.ink import Array

_STEPS = np.linspace(-0.55, 0.55, 12, dtype=np.float32)
_GRID = np.stack(np.meshgrid(_STEPS, _STEPS), axis=-1).reshape(-1, 2)
_REACH = 0.35  # Ink further than this from a point of the grid is simply absent.
_DOT = 0.13  # A mark smaller than this is not enlarged: it has no shape to speak of.
_TILT, _SKEW = 0.12, 0.35  # How a mouth may lean: in radians, and sideways for each unit of height.
# How much a part's size and its height above the eye count beside its shape.
_SIZE = {"mouth": 0.035, "eye": 0.13, "brow": 0.0}
_LIFT = {"mouth": 0.0, "eye": 0.0, "brow": 0.25}


def features(ink: Array, kind: str) -> Array:
    """The distance to the ink from each point of a grid, then the size and the lift, shaped (146,)."""
    width, height = extent(ink)
    longest = max(width, height, _DOT)
    points = ink.ravel() - centre(ink)
    # Stretched halfway to a square, so that a shallow smile is nearer a deep one than a shallow frown.
    stretch = 1 / np.sqrt(np.maximum([width, height], 1e-9) * longest)
    xy = (points.view(np.float64).reshape(-1, 2) * stretch).astype(np.float32)
    squared = ((xy**2).sum(axis=1) - 2 * _GRID @ xy.T).min(axis=1) + (_GRID**2).sum(axis=1)
    shape = np.sqrt(squared.clip(0, _REACH**2)) / len(_STEPS)
    return np.append(shape, [_SIZE[kind] * np.log(longest), _LIFT[kind] * lift(ink)])


def variations(ink: Array, kind: str) -> list[tuple[Array, bool]]:
    """The ways in which a hand may draw a template, each with whether it is flipped."""
    if kind != "mouth":
        return [(ink, False)]
    leaning = [
        ink,
        *(ink * np.exp(1j * turn) for turn in (-_TILT, _TILT)),
        *(ink + skew * ink.imag for skew in (-_SKEW, _SKEW)),
    ]
    return [(way, False) for way in leaning] + [(-way.conj(), True) for way in leaning]
