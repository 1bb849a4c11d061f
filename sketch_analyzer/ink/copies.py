"""Finding copies among drawings, so that a cross-validation never tests on one that it has learned."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from sketch_analyzer.ink.geometry import Array, resample
from sketch_analyzer.ink.sketch import Sketch

TOLERANCE = 0.01  # Of a drawing's size. Rounding moves a point less, and drawing it again moves some more.
STROKES_COMPARED = 16
POINTS_COMPARED = 8  # Of each stroke.
FEWEST_POINTS = 4  # Two strokes of fewer may be alike by chance.


def families(sketches: Sequence[Sketch]) -> list[list[int]]:
    """The sketches' indices, in order, with each drawing and its copies in one list.

    A copy may have been moved, scaled or rounded, or else edited with most of its ink left as it was.
    """
    from scipy.cluster.hierarchy import DisjointSet  # Slow to import.

    joined = DisjointSet(range(len(sketches)))
    for pair in (*_alike(sketches), *_sharing_ink(sketches)):
        joined.merge(*pair)
    members = defaultdict(list)
    for index in range(len(sketches)):
        members[joined[index]].append(index)
    return list(members.values())


def _alike(sketches: Sequence[Sketch]) -> Iterator[tuple[int, int]]:
    from scipy.spatial import KDTree

    by_count = defaultdict(list)
    for index, sketch in enumerate(sketches):
        if sketch.strokes:
            by_count[len(sketch.strokes)].append(index)
    for indices in by_count.values():
        outlines = np.array([_outline(sketches[index]) for index in indices])
        distinct, first, which = np.unique(outlines, axis=0, return_index=True, return_inverse=True)
        yield from ((index, indices[first[row]]) for index, row in zip(indices, which.ravel(), strict=True))
        for one, other in KDTree(distinct).query_pairs(TOLERANCE, p=np.inf):
            yield indices[first[one]], indices[first[other]]


def _outline(sketch: Sketch) -> Array:
    """A few points of a few strokes, in a box whose longer side is 1."""
    chosen = sketch.strokes[:: -(-len(sketch.strokes) // STROKES_COMPARED)]
    points = resample([stroke.points for stroke in chosen], POINTS_COMPARED).reshape(-1, 2)
    points = points - points.min(axis=0)
    return points.ravel() / (points.max() or 1)


def _sharing_ink(sketches: Sequence[Sketch]) -> Iterator[tuple[int, int]]:
    """Pairs that share over half of the smaller one's points."""
    sizes = [sum(map(len, sketch.strokes)) for sketch in sketches]
    first_with: dict[int, int] = {}  # By the hash of a stroke's shape.
    for index, sketch in enumerate(sketches):
        shared: Counter[int] = Counter()
        for stroke in sketch.strokes:
            if len(stroke) >= FEWEST_POINTS:
                shape = (stroke.points - stroke.points[0]).round(6) + 0.0  # Adding 0 turns -0 into 0.
                shared[first_with.setdefault(hash(shape.tobytes()), index)] += len(stroke)
        yield from (
            (index, other) for other, points in shared.items() if 2 * points > min(sizes[index], sizes[other])
        )
