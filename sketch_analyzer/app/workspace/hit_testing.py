"""Which ink lies under the pointer, the eraser or a lasso. All in the drawing's units."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from operator import is_

import numpy as np
import shapely

from sketch_analyzer.app.workspace.selection import Ink
from sketch_analyzer.formats.lines import true_runs
from sketch_analyzer.ink import Array, Sketch, Span, Stroke, arc_lengths, resample, stretch

LASSOED = 0.6  # The share of a stroke's length that a lasso must hold.
# The spacing of the places along a stroke at which it may be cut.
RUBBER_STEP = 0.25  # As a share of the eraser's reach.
LASSO_STEP = 0.02  # As a share of a lasso's size.
MOST_STEPS = 20_000  # Along one stroke.
LASSO_SAMPLES = 16  # The points of a stroke that are tested against a lasso.


class StrokeIndex:
    """Finds strokes by their place. It keeps a spatial index of them until they change."""

    def __init__(self) -> None:
        self._strokes: Sequence[Stroke] = ()
        self._tree = shapely.STRtree([])

    def near(self, strokes: Sequence[Stroke], path: Array, reach: float) -> list[int]:
        """The strokes within `reach` of one or more points joined up, nearest first."""
        tree = self._index(strokes)
        nearby = tree.query(shapely.box(*(path.min(axis=0) - reach), *(path.max(axis=0) + reach)))
        distances = shapely.distance(tree.geometries[nearby], _lines([path]))
        return nearby[np.argsort(distances)][: np.count_nonzero(distances <= reach)].tolist()

    def connected(self, strokes: Sequence[Stroke], first: int, among: set[int], reach: float) -> list[int]:
        """The strokes `among` these that lead to the `first` by gaps of at most `reach`."""
        tree, found, new = self._index(strokes), {first}, {first}
        while new:
            near = tree.query(tree.geometries[list(new)], "dwithin", reach)[1]
            new = among.intersection(near.tolist()) - found
            found |= new
        return sorted(found)

    def _index(self, strokes: Sequence[Stroke]) -> shapely.STRtree:
        if strokes is not self._strokes:
            # A new stroke is added to the end, so the lines of those before it are kept.
            kept = sum(takewhile(bool, map(is_, strokes, self._strokes)))
            new = [*_lines([stroke.points for stroke in strokes[kept:]])] if strokes[kept:] else []
            self._tree = shapely.STRtree([*self._tree.geometries[:kept], *new])
            self._strokes = strokes
        return self._tree


def share_at(stroke: Stroke, point: Array) -> float:
    """How far along the stroke its nearest point to this one lies, from 0 to 1."""
    (line,) = _lines([stroke.points])
    return line.project(shapely.Point(point), normalized=True) if line.length else 0.0


def lassoed(sketch: Sketch, pieces: Ink, loop: Array) -> Ink:
    """Those of the `pieces` that lie mostly within a loop or, if none does, just the ink that is within it.

    The loop need not be closed, and may cross itself.
    """
    if len(loop) < 3 or not pieces:
        return ()
    strokes = {stroke.id: stroke for stroke in sketch.strokes}
    area = shapely.make_valid(shapely.Polygon(loop), method="structure")
    lines = [stretch(strokes[span.stroke_id], span.start, span.end).points for span in pieces]
    inside = shapely.contains_xy(area, resample(lines, LASSO_SAMPLES).reshape(-1, 2)).reshape(len(lines), -1)
    if (held := np.flatnonzero(inside.mean(axis=1) >= LASSOED)).size:
        return tuple(pieces[index] for index in held)
    crossed = np.flatnonzero(shapely.intersects(_lines([s.points for s in sketch.strokes]), area))
    step = float(np.ptp(loop, axis=0).max()) * LASSO_STEP
    return tuple(
        Span(sketch.strokes[index].id, start, end, None)
        for index in crossed
        for start, end in _stretches(sketch.strokes[index], step, partial(shapely.contains, area))
    )


def left_by_rubbing(stroke: Stroke, path: Array, reach: float) -> list[tuple[float, float]]:
    """The stretches of a stroke further than `reach` from a path, each as two shares of its length."""
    return _stretches(
        stroke, reach * RUBBER_STEP, lambda points: ~shapely.dwithin(points, _lines([path]), reach)
    )


def _stretches(stroke: Stroke, step: float, wanted: Callable[[Array], Array]) -> list[tuple[float, float]]:
    """Where the stroke's points, taken `step` apart, are `wanted`. Shorter stretches are left out."""
    along = arc_lengths(stroke.points)
    shares = np.linspace(0, 1, int(min(along[-1] / step, MOST_STEPS)) + 2)
    kept = wanted(shapely.points(*(np.interp(shares * along[-1], along, axis) for axis in stroke.points.T)))
    stretches = [(float(shares[first]), float(shares[beyond - 1])) for first, beyond in true_runs(kept)]
    return [(start, end) for start, end in stretches if (end - start) * along[-1] > step]


def _lines(paths: Sequence[Array]) -> Array:
    """A line needs two points, so a dot's is given twice."""
    paths = [path if len(path) > 1 else path.repeat(2, axis=0) for path in paths]
    owners = np.arange(len(paths)).repeat([len(path) for path in paths])
    return shapely.linestrings(np.concatenate(paths), indices=owners)
