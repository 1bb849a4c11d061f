"""Which strokes lie under the pointer."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from sketch_analyzer.ink import Array, Stroke


class StrokeFinder:
    """Keeps each stroke's geometry for as long as the stroke is in the drawing."""

    def __init__(self) -> None:
        self._strokes: Sequence[Stroke] = ()
        self._shapes: list[Any] = []

    def near(self, strokes: Sequence[Stroke], path: Array, reach: float) -> list[int]:
        """The strokes within `reach` of one or more points joined up, nearest first."""
        if strokes is not self._strokes:
            known = dict(zip(map(id, self._strokes), self._shapes, strict=True))
            self._shapes = [known[id(s)] if id(s) in known else _shape(s.points) for s in strokes]
            self._strokes = strokes
        distances = shapely.distance(self._shapes, _shape(path))
        close = np.flatnonzero(distances <= reach)
        return close[np.argsort(distances[close], kind="stable")].tolist()


def _shape(points: Array) -> Any:
    return shapely.linestrings(points) if (points != points[0]).any() else shapely.points(points[0])
