"""Dragging the selection to move, resize or turn it. The drawing changes only when it is let go."""

from cmath import phase, rect
from math import radians

from sketch_analyzer.app.canvas.tools.tool import CanvasGesture, ToolContext
from sketch_analyzer.app.ui.pointer import Action, Point
from sketch_analyzer.app.workspace import edits
from sketch_analyzer.ink.provenance import Similarity

LEAST_FACTOR, MOST_FACTOR = 0.05, 20.0  # Of one resizing.
TURN_STEP = radians(15)  # With Shift held.


class Shift(CanvasGesture):
    def __init__(self, context: ToolContext, at: Point, on_tap: Action = lambda: None) -> None:
        super().__init__(context, at)
        self._on_tap = on_tap

    def move(self, at: Point, time: float) -> None:
        super().move(at, time)
        if not self.tapping:
            start, now = (complex(*point) for point in self.context.to_drawing([self.start, at]))
            self.move_of_selection = self._between(start, now)

    def end(self) -> None:
        if move := self.move_of_selection:
            workspace = self.context.workspace
            workspace.edit_selection(lambda sketch, ids: edits.moved(sketch, ids, move))
        else:
            self._on_tap()

    def _between(self, start: complex, now: complex) -> Similarity:
        """For the pointer's way from `start` to `now`, in the drawing's units."""
        return Similarity(1, now - start)


class Resize(Shift):
    """Keeps the shape, and the `pivot`, a point of the drawing, where it is."""

    def __init__(self, context: ToolContext, at: Point, pivot: complex) -> None:
        super().__init__(context, at)
        self._pivot = pivot

    def _between(self, start: complex, now: complex) -> Similarity:
        factor = (now - self._pivot) / (start - self._pivot or 1)
        return Similarity.about(self._pivot, self._allowed(factor))

    def _allowed(self, factor: complex) -> complex:
        return min(max(factor.real, LEAST_FACTOR), MOST_FACTOR)


class Rotate(Resize):
    def _allowed(self, factor: complex) -> complex:
        angle = phase(factor)
        return rect(
            1, round(angle / TURN_STEP) * TURN_STEP if "Shift" in self.context.pointer.held else angle
        )
