"""The pen and the eraser: what a press on the canvas does until it is let go."""

from collections.abc import Callable
from math import dist

import numpy as np

from sketch_analyzer.app.ui.pointer import Point
from sketch_analyzer.app.workspace import Workspace
from sketch_analyzer.ink import Array


class Pen:
    """Keeps every sample. Those after the pointer last left the canvas are dropped, to leave no trail."""

    def __init__(
        self,
        at: Point,
        time: float,
        slack: float,
        on_canvas: Callable[[Point], bool],
        on_end: Callable[["Pen"], None],
    ) -> None:
        self.points = [at]
        self.times = [time]
        self.tapping = True  # Until it strays further than `slack` from where it came down.
        self._kept = 1
        self._slack = slack
        self._on_canvas = on_canvas
        self._on_end = on_end

    def move(self, at: Point, time: float) -> None:
        self.points.append(at)
        self.times.append(time)
        self.tapping = self.tapping and dist(at, self.points[0]) <= self._slack
        if self._on_canvas(at):
            self._kept = len(self.points)

    def end(self) -> None:
        del self.points[self._kept :], self.times[self._kept :]
        self._on_end(self)


class Eraser:
    """Removes each stroke that it crosses, however fast it moves."""

    def __init__(self, at: Point, workspace: Workspace, crossed: Callable[[Array], list[int]]) -> None:
        self._at = at
        self._workspace = workspace
        self._crossed = crossed
        self._erased_at: int | None = None
        self.move(at, 0)

    def move(self, at: Point, time: float) -> None:
        strokes, self._at = self._crossed(np.array([self._at, at])), at
        if strokes:
            self._workspace.erase(strokes, join=self._erased_at == self._workspace.revision)
            self._erased_at = self._workspace.revision

    def end(self) -> None:
        """Everything was erased on the way."""
