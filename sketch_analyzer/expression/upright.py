"""Standing a sketched face upright at a standard size, so that its parts can be compared with templates."""

from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from sketch_analyzer.expression.faces import DrawnFace
from sketch_analyzer.expression.turns import MOST_PITCH, MOST_YAW, Turn
from sketch_analyzer.ink import Array, resample
from sketch_analyzer.labelling.result import OTHER

# The parts that pose the rig, by their labels, and the kind of template that each takes.
KINDS = {
    "left eyebrow": "brow",
    "right eyebrow": "brow",
    "left eye": "eye",
    "right eye": "eye",
    "mouth": "mouth",
}
EYES = ("left eye", "right eye")
BROWS = ("left eyebrow", "right eyebrow")
POINTS = 32  # In each stroke.

# Lengths in eye distances.
BROW_HEIGHT = 0.12  # Of a resting brow above its eye.
LEVEL_BROWS = 0.1  # Brows whose heights differ by less were meant to match.
LEVEL_EYES = 0.25  # Two eyes seldom differ in height by more.
SHORTEST_BROW = 0.25  # Of one that is drawn alone.
RIM = 0.2  # How far a line may stray from the head's outline, and be part of it.
SMALLEST_EYE = 0.13  # A dot stands for an eye of this radius.
TEAR_REACH = 0.3  # How far to the side of its eye a tear may fall.
SMALLEST_TEAR = 0.1

EYES_IN_HEAD = 0.8  # The usual distance between the eyes, in radii of the head.
EYES_WEIGHT = 0.6  # Of the eyes' place, against the mouth's, in telling where the head is turned.
TEAR_SHAPE = 1.2  # A tear is this many times as high as it is wide, at least.
EYE_TO_TEAR = 1.8  # An eye is this many times as wide as a tear that was labelled as part of it, at least.

# Offsets from the middle of the head, in halves of its width or height. They were measured on real faces.
RESTING_EYES = -0.35
RESTING_MOUTH = 0.41
LEVEL_HEAD = 0.11  # Features this near their resting height do not nod the head.
YAW_GAIN = 62  # Degrees for an offset of 1.
PITCH_GAIN = 90

_COMPASS = np.exp(2j * np.pi * np.arange(32) / 32)  # Directions in which an outline is measured.


@dataclass(frozen=True)
class UprightFace:
    """The `ink` of each drawn part, as complex points shaped (strokes, POINTS), with y downward.

    The unit is the usual distance between the eyes. Each part is centred, except that a brow's y is
    measured from the top of its eye. The x of an eye or a brow points away from the nose.
    """

    ink: dict[str, Array]
    turn: Turn
    tears: bool = False


def centre(ink: Array) -> complex:
    """The middle of the box around complex points."""
    return complex(ink.real.min() + ink.real.max(), ink.imag.min() + ink.imag.max()) / 2


def extent(ink: Array) -> tuple[float, float]:
    """The width and the height of the box around complex points."""
    return float(ink.real.max() - ink.real.min()), float(ink.imag.max() - ink.imag.min())


def as_ink(lines: list[Array]) -> Array:
    """Lines of (x, y) points as complex points, shaped (lines, POINTS)."""
    return resample(lines, POINTS).view(np.complex128)[..., 0]


def stand_upright(face: DrawnFace) -> UprightFace:
    """The parts that pose the rig, and how the head is turned."""
    lines = {label: face.lines[label] for label in (*KINDS, "head", OTHER) if label in face.lines}
    if not lines.keys() & KINDS:
        return UprightFace({}, Turn())
    everything = as_ink([line for some in lines.values() for line in some])
    ends = list(accumulate(map(len, lines.values())))
    drawn = dict(zip(lines, np.split(everything, ends[:-1]), strict=True))
    marks = drawn.pop(OTHER, everything[:0])
    drawn = _with_both_eyes(drawn)
    eyes, tears = _without_tears(drawn, marks)
    drawn |= eyes
    across = _eye_line(drawn)
    tilt = across / abs(across) if across else 1
    scale = tilt * _unit(drawn, abs(across))
    upright = {label: points / scale for label, points in drawn.items()}
    if across:
        upright = _with_brows_sorted(_without_rim(upright))
    ink = {label: upright[label] - centre(upright[label]) for label in KINDS if label in upright}
    for label, height in _brow_heights(upright).items():
        ink[label] = ink[label] - 1j * (height + ink[label].imag.mean())
    for label in ("left eye", "left eyebrow"):
        if label in ink:
            ink[label] = -ink[label].conj()
    yaw, pitch = _facing(upright) if across else (0.0, 0.0)
    return UprightFace(ink, Turn(yaw, pitch, float(np.angle(tilt, deg=True))), tears)


def _with_both_eyes(drawn: dict[str, Array]) -> dict[str, Array]:
    """A lone brow that is level with the only eye, and where the other should be, is a winking eye."""
    for eye, other_eye, brow, other_brow in zip(EYES, EYES[::-1], BROWS, BROWS[::-1], strict=True):
        if drawn.keys() & {eye, other_eye, brow, other_brow} == {other_eye, brow}:
            across = centre(drawn[other_eye]) - centre(drawn[brow])
            if abs(across.imag) < LEVEL_EYES * abs(across.real):
                return {eye if label == brow else label: ink for label, ink in drawn.items()}
    return drawn


def _without_tears(drawn: dict[str, Array], marks: Array) -> tuple[dict[str, Array], bool]:
    """The eyes without the tears that were labelled as part of them, and whether there are any tears."""
    if not all(label in drawn for label in EYES):
        return {}, False
    left, right = (centre(drawn[label][0]) for label in EYES)
    across = right - left
    if not across:
        return {}, False
    eyes, tears = {}, False
    for label in EYES:
        own = drawn[label]
        strokes = np.vstack([own, marks]) / (across * _unit(drawn, abs(across)) / abs(across))
        tops, widths, heights = strokes.imag.min(axis=1), np.ptp(strokes.real, 1), np.ptp(strokes.imag, 1)
        eye = strokes[tops[: len(own)].argmin()]
        below = (tops > eye.imag.max() - heights / 8) & (tops < eye.imag.max() + 2 * TEAR_REACH)
        beneath = np.abs(strokes.real.mean(axis=1) - centre(eye).real) < TEAR_REACH
        falling = below & beneath & (heights > np.maximum(TEAR_SHAPE * widths, SMALLEST_TEAR))
        falling[: len(own)] &= extent(eye)[0] > EYE_TO_TEAR * widths[: len(own)].clip(SMALLEST_TEAR)
        eyes[label], tears = own[~falling[: len(own)]], tears or bool(falling.any())
    return eyes, tears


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
    """The eye distance that a face of this size usually has. The head tells it better than the eyes do."""
    if "head" in drawn:
        by_head = EYES_IN_HEAD * float(np.abs(drawn["head"] - centre(drawn["head"])).mean())
        return min(max(by_head, 0.7 * between_eyes), 2 * between_eyes) if between_eyes else by_head or 1.0
    largest = max(max(extent(ink)) * (1 if label == "mouth" else 3) for label, ink in drawn.items())
    return between_eyes or largest or 1.0


def _without_rim(upright: dict[str, Array]) -> dict[str, Array]:
    """Leaves out the scraps of the head's outline that were taken for a brow, or for more of the mouth."""
    if "head" not in upright:
        return upright
    reach, kept = (upright["head"].ravel()[:, None] / _COMPASS).real.max(axis=0), dict(upright)
    for label in upright.keys() & {*BROWS, "mouth"}:
        depths = (reach - (upright[label][..., None] / _COMPASS).real).min(axis=2)
        inner = upright[label][np.abs(depths).max(axis=1) > RIM]
        if len(inner):
            kept[label] = inner
        elif label in BROWS:
            del kept[label]
    return kept


def _with_brows_sorted(upright: dict[str, Array]) -> dict[str, Array]:
    """A lone brow that lies over both eyes is cut in two. A lone stub is the loose end of an eye's ring."""
    brows = [label for label in BROWS if label in upright]
    if len(brows) != 1:
        return upright
    brow, others = upright[brows[0]], {label: ink for label, ink in upright.items() if label not in BROWS}
    if max(extent(brow)) < SHORTEST_BROW:
        return others
    left, right = (centre(upright[label]).real for label in EYES)
    sides = [brow[brow.real < (left + right) / 2], brow[brow.real >= (left + right) / 2]]
    if min(map(len, sides)) < brow.size / 3:
        return upright
    halves = as_ink([np.c_[side.real, side.imag][side.real.argsort()] for side in sides])
    return others | dict(zip(BROWS, halves[:, None], strict=True))


def _brow_heights(upright: dict[str, Array]) -> dict[str, float]:
    """How far each brow lies above its eye. A clear difference is meant, so it counts double."""
    levels = {label: float(upright[label].imag.mean()) for label in BROWS if label in upright}
    eyes = [upright[label] for label in EYES if label in upright]
    tops = [min(ink.imag.min(), centre(ink).imag - SMALLEST_EYE) for ink in eyes]
    if not levels:
        return {}
    middle = sum(levels.values()) / len(levels)
    shared = min(tops) - middle if tops else BROW_HEIGHT
    stress = 2 if max(levels.values()) - min(levels.values()) > LEVEL_BROWS else 0
    return {label: shared + stress * (middle - level) for label, level in levels.items()}


def _facing(upright: dict[str, Array]) -> tuple[float, float]:
    """The yaw and the pitch, from where the eyes and the mouth sit in a head that is drawn around them."""
    if "head" not in upright:
        return 0.0, 0.0
    head = upright["head"].ravel()
    outline = head[(head[:, None] / _COMPASS).real.argmax(axis=0)] - centre(head)  # Its convex hull.
    following = np.roll(outline, -1)
    areas = (outline.conj() * following).imag
    width, height = extent(head)
    if areas.sum() <= 0 or min(width, height) < 1:
        return 0.0, 0.0
    middle = centre(head) + (outline + following) @ areas / (3 * areas.sum())

    def offset(point: complex) -> complex:
        return complex((point - middle).real / width, (point - middle).imag / height) * 2

    eyes = offset((centre(upright["left eye"]) + centre(upright["right eye"])) / 2)
    if abs(eyes) > 1:  # Only a chin or a crown is drawn.
        return 0.0, 0.0
    shift = eyes - 1j * RESTING_EYES
    if "mouth" in upright:
        mouth = offset(centre(upright["mouth"])) - 1j * RESTING_MOUTH
        shift = EYES_WEIGHT * shift + (1 - EYES_WEIGHT) * mouth
    nod = shift.imag - min(max(shift.imag, -LEVEL_HEAD), LEVEL_HEAD)
    return (
        float(np.clip(YAW_GAIN * shift.real, -MOST_YAW, MOST_YAW)),
        float(np.clip(0 - PITCH_GAIN * nod, -MOST_PITCH, MOST_PITCH)),
    )
