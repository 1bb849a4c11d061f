"""SAR's stroke segments: a B-spline cut at its curvature maxima, and four features of each piece."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from sketch_analyzer.authorship.conics import eccentricities
from sketch_analyzer.ink import Array, Stroke, arc_lengths

FEATURES = ("eccentricity", "symmetry", "local consistency", "inflection")
NO_INFLECTION = -1.0

_BATCH = 100  # Strokes measured at once, which bounds the memory.
_SPAN = 0.2  # The length of a spline span, in root-mean-square radii of its stroke.
_MOST_SPANS = 64
_PER_SPAN = 6  # Points at which a span is fitted and evaluated.
_SHORTEST = 4  # The least length of a segment, in those points.
_STRAIGHT = 0.995  # A stroke is straight when its ends are this share of its length apart.
_LEAST_BEND = 0.02  # Radians from one point to the next; a lower maximum is noise.
_PROMINENCE = 1.15  # A maximum stands this far above the curvature to either side; a circle has none.
_NEARBY = 2 * _PER_SPAN  # Points to either side.
_WINDOW = np.array([0.5, *[1] * (_PER_SPAN - 1), 0.5]) / _PER_SPAN

# The stretches of a segment that get a conic: all of it, its attack and decay, and five sliding thirds.
_STRETCHES = [(0, 1), (0, 1 / 2), (1 / 2, 1)] + [(i / 6, i / 6 + 1 / 3) for i in range(5)]
_PER_STRETCH = 9
_PLACES = np.array([np.linspace(start, end, _PER_STRETCH) for start, end in _STRETCHES])


@dataclass(frozen=True)
class SplineSegments:
    """One stroke's segments: where each `ends`, as a share of its length, and a row of `features` each."""

    ends: Array
    features: Array


_NONE = SplineSegments(np.empty(0), np.empty((0, len(FEATURES))))


def segment(
    strokes: Sequence[Stroke], smoothing: float = 1.0, random: np.random.Generator | None = None
) -> list[SplineSegments]:
    """Cuts each stroke by its own shape alone; a dot has no segments.

    `smoothing` lengthens the spline's spans. With `random`, as many cuts fall at random places instead.
    """
    batches = (strokes[start : start + _BATCH] for start in range(0, len(strokes), _BATCH))
    return [each for batch in batches for each in _segment(batch, smoothing, random)]


def _segment(
    strokes: Sequence[Stroke], smoothing: float, random: np.random.Generator | None
) -> list[SplineSegments]:
    splines = [_fit_spline(stroke.points, smoothing) for stroke in strokes]
    result = [_NONE] * len(strokes)
    drawn = [i for i, controls in enumerate(splines) if len(controls)]
    if not drawn:
        return result
    cuts, bends = zip(*(_cut(splines[i], random) for i in drawn), strict=True)
    counts = np.array([len(cut) - 1 for cut in cuts])
    sizes = np.array([len(splines[i]) for i in drawn])
    offsets = (sizes.cumsum() - sizes).repeat(counts)
    starts = np.concatenate([cut[:-1] for cut in cuts]) / _PER_SPAN + offsets
    lengths = np.concatenate([np.diff(cut) for cut in cuts]) / _PER_SPAN
    places = starts[:, None, None] + lengths[:, None, None] * _PLACES
    arcs = _evaluate(np.concatenate([splines[i] for i in drawn]), places)
    conics = eccentricities(arcs.reshape(-1, _PER_STRETCH)).reshape(len(arcs), -1)
    features = _features(conics, np.concatenate(bends), joined=starts > offsets)
    for i, cut, rows in zip(drawn, cuts, np.split(features, counts.cumsum()[:-1]), strict=True):
        result[i] = SplineSegments(cut[1:] / cut[-1], rows)
    return result


def features_of(strokes: Sequence[SplineSegments]) -> Array:
    """The rows of all these strokes' segments, in one array."""
    return np.concatenate([_NONE.features, *(each.features for each in strokes)])


def _features(conics: Array, bends: Array, joined: Array) -> Array:
    """`conics` has the eccentricity of each stretch; `joined` says which segments go on from the last."""
    whole = conics[:, 0]
    inflects = np.append(joined & (bends * np.roll(bends, 1) < 0), False)
    jumps = np.append(np.abs(whole - np.roll(whole, 1)), 0) * inflects
    count = inflects[:-1].astype(int) + inflects[1:]
    return np.column_stack(
        [
            whole,
            np.abs(conics[:, 1] - conics[:, 2]),
            np.abs(conics[:, 3:] - whole[:, None]).mean(axis=1),
            np.where(count, (jumps[:-1] + jumps[1:]) / np.maximum(count, 1), NO_INFLECTION),
        ]
    )


def _cut(controls: Array, random: np.random.Generator | None) -> tuple[Array, Array]:
    """The indices of a spline's breakpoints, its two ends included, and how far each segment turns."""
    steps = np.diff(_matrices(len(controls) - 3)[0] @ controls)
    lengths = np.abs(steps)
    turns = np.angle(steps[1:] * steps[:-1].conj())
    cuts = [0]
    if abs(steps.sum()) < _STRAIGHT * lengths.sum():
        curvature = np.abs(turns) * 2 * lengths.mean() / (lengths[1:] + lengths[:-1] + 1e-300)
        # A spline's curvature ripples from knot to knot; a span's mean has no such false maxima.
        padded = curvature.take(np.arange(-(_PER_SPAN // 2), len(turns) + _PER_SPAN // 2), mode="clip")
        curvature = np.convolve(padded, _WINDOW, "valid")
        peaks = np.flatnonzero((curvature[1:-1] > curvature[:-2]) & (curvature[1:-1] >= curvature[2:])) + 1
        values = curvature.tolist()
        for peak in peaks.tolist():
            floor = max(
                min(values[max(peak - _NEARBY, 0) : peak]), min(values[peak + 1 : peak + 1 + _NEARBY])
            )
            apart = cuts[-1] + _SHORTEST <= peak + 1 <= len(steps) - _SHORTEST
            if apart and values[peak] > max(_LEAST_BEND, _PROMINENCE * floor):
                cuts.append(peak + 1)
    if random is not None:
        slack = len(steps) - _SHORTEST * len(cuts)
        drawn = np.sort(random.integers(slack + 1, size=len(cuts) - 1))
        cuts[1:] = drawn + _SHORTEST * np.arange(1, len(cuts))
    return np.array([*cuts, len(steps)]), np.add.reduceat(turns, cuts)


def _fit_spline(points: Array, smoothing: float) -> Array:
    """The complex control points of the least-squares uniform cubic B-spline, for a stroke of length 1."""
    along = arc_lengths(points)
    if along[-1] < 1e-100:
        return np.empty(0)
    along /= (length := along[-1])
    line = (points - points[0]) @ [1, 1j] / length
    radius = np.interp(_shares(_MOST_SPANS), along, line).std()
    spans = min(round(1 / (_SPAN * smoothing * radius + 1e-9)), len(points) // 2, _MOST_SPANS) or 1
    return _matrices(spans)[1] @ np.interp(_shares(spans), along, line)


def _evaluate(controls: Array, places: Array) -> Array:
    """Points of a spline, at `places` that count spans from its start."""
    span = np.minimum(places.astype(int), len(controls) - 4)
    t = places - span
    u = 1 - t
    weights = (u * u * u, (3 * t - 6) * t * t + 4, (3 * u - 6) * u * u + 4, t * t * t)
    return np.sum([weight / 6 * controls[span + i] for i, weight in enumerate(weights)], axis=0)


@cache
def _shares(spans: int) -> Array:
    return np.linspace(0, 1, spans * _PER_SPAN + 1)


@cache
def _matrices(spans: int) -> tuple[Array, Array]:
    """The matrix from control points to points of the curve, and its least-squares inverse."""
    basis = np.column_stack([_evaluate(unit, _shares(spans) * spans) for unit in np.eye(spans + 3)])
    return basis, np.linalg.solve(basis.T @ basis, basis.T)
