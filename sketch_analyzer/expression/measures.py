"""The measures of a part's own strokes that refine a template. Lengths are in eye distances."""

from collections.abc import Callable

import numpy as np

from sketch_analyzer.expression.upright import centre, extent
from sketch_analyzer.ink import Array

STEADY_GAZE = 0.15  # A pupil this near the middle was meant to be in it.
DOT = 0.12  # A smaller eye is a dot, whatever its shape.
BLOT = 0.26  # So is a smaller one that is scribbled in.
RING_INK = 2.4  # A ring and its pupil take at most this much ink, in the eye's width plus its height.
OUTLINE_SIZE = 0.72  # Of an eye's largest stroke. A smaller stroke is a pupil or a lash.
LID_WIDTH = 0.85  # Of an eye's widest stroke. A wider one is a lid, however flat.
NARROW_EYE = 0.2  # Of its width. A lower eye has no room for a pupil.
IRIS_REACH = 0.9  # Of an eye's radius: how far from its middle a pupil can be.


def depth(ink: Array) -> float:
    """How far a mouth curves or opens, whatever its slope. A narrow mouth needs less for the same value."""
    points = ink.ravel() - ink.mean()
    slope = np.clip(points.real @ points.imag / (points.real @ points.real + 1e-9), -0.5, 0.5)
    return float(np.ptp(points.imag - slope * points.real) / np.sqrt(max(extent(ink)[0], 0.1)))


def slant(ink: Array) -> float:
    """The degrees by which a brow falls towards the nose."""
    points = ink.ravel() - ink.mean()
    return -float(np.angle(points @ points, deg=True)) / 2


def lift(ink: Array) -> float:
    """How far the top of a brow is above its eye."""
    return -float(ink.imag.min())


MEASURES: dict[str, Callable[[Array], float]] = {
    "depth": depth,
    "height": lambda ink: extent(ink)[1],
    "width": lambda ink: extent(ink)[0],
    "size": lambda ink: float(np.sqrt(np.prod(extent(ink)))),
    "roundness": lambda ink: extent(ink)[1] / max(extent(ink)[0], 1e-9),
    "slant": slant,
    "steepness": lambda ink: abs(slant(ink)),
    "lift": lift,
}


def ink_length(ink: Array) -> float:
    return float(np.abs(np.diff(ink, axis=1)).sum())


def _scribbled(ink: Array) -> bool:
    """Whether there is more ink than a ring of this size and its pupil would take."""
    return ink_length(ink) > RING_INK * sum(extent(ink))


def split_eye(ink: Array) -> tuple[Array, tuple[float, float]]:
    """An eye's outline without lashes and with any pupil as a central dot, and where that pupil looks."""
    sizes = np.hypot(np.ptp(ink.real, axis=1), np.ptp(ink.imag, axis=1))
    if max(extent(ink)) < DOT or (max(extent(ink)) < BLOT and _scribbled(ink)):
        return np.zeros((1, ink.shape[1]), complex), (0.0, 0.0)
    widths = np.ptp(ink.real, axis=1)
    large = (sizes >= OUTLINE_SIZE * sizes.max()) | (widths > LID_WIDTH * max(widths.max(), DOT))
    outline, details = ink[large], ink[~large] - centre(ink[large])
    radii = np.array(extent(outline)) / 2
    if not len(details) or radii.min() < NARROW_EYE * radii.max():
        return outline, (0.0, 0.0)
    details = details.real / radii[0] + 1j * details.imag / radii[1]
    pupil = details[np.abs(details.mean(axis=1)) < IRIS_REACH]
    if not len(pupil):
        return outline, (0.0, 0.0)
    offset = centre(pupil)
    room = max(1 - min(extent(pupil)) / 2, 0.5) * IRIS_REACH
    look = min(max(abs(offset) - STEADY_GAZE, 0) / (room - STEADY_GAZE), 1) * np.exp(1j * np.angle(offset))
    return np.vstack([outline, np.full(ink.shape[1], centre(outline))]), (float(look.real), float(look.imag))
