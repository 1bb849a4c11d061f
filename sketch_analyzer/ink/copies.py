"""Finding copies among drawings, so that nothing is ever tested on a drawing that it has learned."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from sketch_analyzer.ink.geometry import Array
from sketch_analyzer.ink.sketch import Sketch
from sketch_analyzer.ink.stroke import Stroke
from sketch_analyzer.threads import one_thread

CELLS = 32  # Along each side of a fingerprint, which is as wide as the drawing's diagonal.
FINE, COARSE = 0.5, 1.2  # Widths of blur, in cells.
SPACING = 0.25  # Cells between the points at which the ink is sampled.
MOST_SAMPLES = 20_000  # More ink is sampled further apart.
SAME = 0.96  # The cosine between fingerprints from which one is a copy. Real repeats of a figure stay below.
FEWEST_POINTS = 4  # Two strokes of fewer may be alike by chance.
AT_ONCE = 256  # Fingerprints that are compared with all the others.

_CENTRES = np.arange(CELLS) - (CELLS - 1) / 2


def fingerprint(strokes: Sequence[Stroke]) -> Array:
    """The fine detail of a small picture of one or more strokes, as a vector of length 1.

    Moving, scaling or rounding a drawing hardly changes it, and nor does tracing a picture of it.
    """
    places = _even_points(strokes)
    # The root keeps ink that was drawn twice, which a picture shows once, from counting for much more.
    density = np.sqrt(_blur(places.imag, FINE).T @ _blur(places.real, FINE))
    # Without its coarse shape, one page full of ink is not like every other.
    wide = _blur(_CENTRES, COARSE)
    wide /= wide.sum(axis=1, keepdims=True)
    detail = density - wide @ density @ wide.T
    return (detail / np.linalg.norm(detail)).ravel().astype(np.float16)


def are_copies(these: Sequence[Array] | Array, those: Sequence[Array] | Array) -> Array:
    """For each pair of fingerprints, whether the drawings are the same; shaped (these, those)."""
    return np.asarray(these, np.float32) @ np.asarray(those, np.float32).T >= SAME


@one_thread()
def families(sketches: Sequence[Sketch]) -> list[list[int]]:
    """The sketches' indices, in order, with each drawing and its copies in one list.

    A copy has the same fingerprint, or was edited with most of its ink left as it was.
    """
    first = np.arange(len(sketches))  # Of each sketch's family.
    for joined in chain(_alike(sketches), _sharing_ink(sketches)):
        if len(firsts := np.unique(first[joined])) > 1:
            first[np.isin(first, firsts)] = firsts[0]
    members = defaultdict(list)
    for index, family in enumerate(first.tolist()):
        members[family].append(index)
    return list(members.values())


def count_copies(sketches: Sequence[Sketch], originals: Sequence[Sketch]) -> int:
    """How many of the sketches copy one of the `originals`."""
    mixed = (family for family in families([*originals, *sketches]) if family[0] < len(originals))
    return sum(index >= len(originals) for family in mixed for index in family)


def _even_points(strokes: Sequence[Stroke]) -> Array:
    """Each stroke's start and evenly spaced points of the ink: complex, in cells from the box's middle."""
    points = np.concatenate([stroke.points for stroke in strokes])
    low, high = points.min(axis=0), points.max(axis=0)
    points = (points - (low + high) / 2) @ [1, 1j] * (CELLS / max(np.hypot(*(high - low)), 1e-100))
    starts = np.cumsum([0, *map(len, strokes[:-1])])
    moves = np.abs(np.diff(points, prepend=points[0]))
    moves[starts] = 0
    along = moves.cumsum()
    spacing = max(SPACING, along[-1] / MOST_SAMPLES)
    return np.append(points[starts], np.interp(np.arange(spacing / 2, along[-1], spacing), along, points))


def _blur(places: Array, width: float) -> Array:
    """The Gaussian weight of each place in each cell along one side, shaped (places, cells)."""
    squares = ((places[:, None] - _CENTRES).astype(np.float32) / width) ** 2
    return np.exp(-np.minimum(squares, 60) / 2)  # Smaller weights multiply into slow, subnormal numbers.


def _alike(sketches: Sequence[Sketch]) -> Iterator[Array]:
    """The indices of a sketch and of those with its fingerprint, wherever there are any."""
    drawn = np.flatnonzero([len(sketch.strokes) for sketch in sketches])
    prints = np.empty((len(drawn), CELLS**2), np.float32)
    for row, index in zip(prints, drawn.tolist(), strict=True):
        row[:] = fingerprint(sketches[index].strokes)
    for start in range(0, len(drawn), AT_ONCE):
        for same in are_copies(prints[start : start + AT_ONCE], prints[start:]):
            if same.sum() > 1:
                yield drawn[start:][same]


def _sharing_ink(sketches: Sequence[Sketch]) -> Iterator[Array]:
    """The indices of each pair that shares over half of the smaller one's points."""
    sizes = [sum(map(len, sketch.strokes)) for sketch in sketches]
    first_with: dict[int, int] = {}  # By the hash of a stroke's shape.
    for index, sketch in enumerate(sketches):
        shared: Counter[int] = Counter()
        for stroke in sketch.strokes:
            if len(stroke) >= FEWEST_POINTS:
                shape = (stroke.points - stroke.points[0]).round(6) + 0.0  # Adding 0 turns -0 into 0.
                shared[first_with.setdefault(hash(shape.tobytes()), index)] += len(stroke)
        for other, points in shared.items():
            if other != index and 2 * points > min(sizes[index], sizes[other]):
                yield np.array([index, other])
