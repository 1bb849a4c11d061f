"""Which strokes lie under the pointer."""

from collections.abc import Sequence

import numpy as np
import shapely

from sketch_analyzer.ink import Array, Stroke


class StrokeFinder:
    """Keeps its index of the strokes until they change."""

    def __init__(self) -> None:
        self._strokes: Sequence[Stroke] = ()
        self._tree = shapely.STRtree([])

    def near(self, strokes: Sequence[Stroke], path: Array, reach: float) -> list[int]:
        """The strokes within `reach` of one or more points joined up, nearest first."""
        if not strokes:
            return []
        if strokes is not self._strokes:
            self._strokes, self._tree = strokes, shapely.STRtree(_lines([s.points for s in strokes]))
        nearby = self._tree.query(shapely.box(*(path.min(axis=0) - reach), *(path.max(axis=0) + reach)))
        distances = shapely.distance(self._tree.geometries[nearby], _lines([path]))
        return nearby[np.argsort(distances)][: np.count_nonzero(distances <= reach)].tolist()


def _lines(paths: Sequence[Array]) -> Array:
    """A line needs two points, so a dot's is given twice."""
    paths = [path if len(path) > 1 else path.repeat(2, axis=0) for path in paths]
    owners = np.arange(len(paths)).repeat([len(path) for path in paths])
    return shapely.linestrings(np.concatenate(paths), indices=owners)
