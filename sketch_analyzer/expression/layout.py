"""Standing a sketched face upright at a standard size, so that its parts can be compared with templates."""

from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from sketch_analyzer.ink import Array, Sketch, resample
from sketch_analyzer.labelling import Labelling

# The parts that pose the rig, by their labels, and the kind of template that each takes.
KINDS = {
    "left eyebrow": "brow",
    "right eyebrow": "brow",
    "left eye": "eye",
    "right eye": "eye",
    "mouth": "mouth",
}
POINTS = 32  # In each stroke.
BROW_HEIGHT = 0.12  # Of a resting brow above its eye.
SMALLEST_EYE = 0.13  # A dot stands for an eye of this radius.


@dataclass(frozen=True)
class Layout:
    """The `ink` of each drawn part, as complex points shaped (strokes, POINTS), with y downward.

    The unit is the usual distance between the eyes. Each part is centred, except that a brow's y is
    measured from the top of its eye. The x of an eye or a brow points away from the nose.
    """

    ink: dict[str, Array]
    roll: float


def centre(ink: Array) -> complex:
    return complex(ink.real.min() + ink.real.max(), ink.imag.min() + ink.imag.max()) / 2


def extent(ink: Array) -> tuple[float, float]:
    return float(ink.real.max() - ink.real.min()), float(ink.imag.max() - ink.imag.min())


def as_ink(lines: list[Array]) -> Array:
    return resample(lines, POINTS).view(np.complex128)[..., 0]


def lay_out(sketch: Sketch, labelling: Labelling) -> Layout:
    strokes = {
        label: indices
        for label in (*KINDS, "head")
        if (indices := [i for i, given in enumerate(labelling.labels) if given == label])
    }
    if not strokes.keys() & KINDS:
        return Layout({}, 0.0)
    everything = as_ink([sketch.strokes[index].points for indices in strokes.values() for index in indices])
    ends = list(accumulate(map(len, strokes.values())))
    drawn = dict(zip(strokes, np.split(everything, ends[:-1]), strict=True))
    across = _eye_line(drawn)
    turn = across / abs(across) if across else 1
    scale = turn * _unit(drawn, abs(across))
    upright = {label: drawn[label] / scale for label in KINDS if label in drawn}
    ink = {label: points - centre(points) for label, points in upright.items()}
    for label, height in _brow_heights(upright).items():
        ink[label] = ink[label] - 1j * (height + ink[label].imag.mean())
    for label in ("left eye", "left eyebrow"):
        if label in ink:
            ink[label] = -ink[label].conj()
    return Layout(ink, float(np.angle(turn, deg=True)))


def _eye_line(drawn: dict[str, Array]) -> complex:
    """From the left eye to the right one; 0 until both are drawn, apart."""
    if "left eye" not in drawn or "right eye" not in drawn:
        return 0j
    left, right = drawn["left eye"], drawn["right eye"]
    # The middle of an eye's box depends on how the box is turned, so find it again on the face's axes.
    turn = np.exp(1j * np.angle(centre(right) - centre(left)))
    across = complex((centre(right / turn) - centre(left / turn)) * turn)
    if abs(across) < max(extent(left)[0], extent(right)[0]) / 2:
        return 0j
    return across if across.real > 0 else -across


def _unit(drawn: dict[str, Array], between_eyes: float) -> float:
    """People set eyes close or far as they please, so a head is the steadier yardstick."""
    if "head" in drawn:
        by_head = 0.8 * float(np.abs(drawn["head"] - centre(drawn["head"])).mean())
        return min(max(by_head, 0.7 * between_eyes), 2 * between_eyes) if between_eyes else by_head or 1.0
    largest = max(max(extent(ink)) * (1 if label == "mouth" else 3) for label, ink in drawn.items())
    return between_eyes or largest or 1.0


def _brow_heights(upright: dict[str, Array]) -> dict[str, float]:
    """How far each brow lies above its eye. A difference between the two is meant, so it counts double."""
    levels = {label: float(ink.imag.mean()) for label, ink in upright.items() if KINDS[label] == "brow"}
    tops = [
        min(ink.imag.min(), centre(ink).imag - SMALLEST_EYE)
        for label, ink in upright.items()
        if KINDS[label] == "eye"
    ]
    if not levels:
        return {}
    middle = sum(levels.values()) / len(levels)
    shared = min(tops) - middle if tops else BROW_HEIGHT
    return {label: shared + 2 * (middle - level) for label, level in levels.items()}
