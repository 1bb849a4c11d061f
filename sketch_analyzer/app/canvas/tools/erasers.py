"""The two erasers: of whole strokes, and of just the ink that is rubbed."""

import pygame

from sketch_analyzer.app.canvas.tools.tool import REACH, CanvasGesture, Tool, ToolContext
from sketch_analyzer.app.ui import cursors
from sketch_analyzer.app.ui.pointer import Point
from sketch_analyzer.app.workspace import Ink, edits
from sketch_analyzer.app.workspace.hit_testing import left_by_rubbing
from sketch_analyzer.app.workspace.selection import ink_of
from sketch_analyzer.ink import Array, Stroke


class Eraser(Tool):
    name, key, about = "Eraser", "E", "Erase whole strokes"

    def press(self, context: ToolContext, at: Point, time: float) -> CanvasGesture:
        context.workspace.select(())
        return _Sweep(context, at, self)

    def pointed(self, context: ToolContext, at: Point) -> Ink:
        return ink_of(context.workspace.sketch, context.strokes_near([at]))

    def cursor(self, context: ToolContext, at: Point) -> pygame.Cursor:
        return cursors.ring(REACH)

    def leaves(self, stroke: Stroke, path: Array, reach: float) -> list[edits.Shares]:
        """What remains of a stroke that it has touched."""
        return []


class Rubber(Eraser):
    name, key, about = "Rubber", "Shift+E", "Rub out a piece of a stroke"

    def pointed(self, context: ToolContext, at: Point) -> Ink:
        return ()

    def leaves(self, stroke: Stroke, path: Array, reach: float) -> list[edits.Shares]:
        return left_by_rubbing(stroke, path, reach)


class _Sweep(CanvasGesture):
    """Erases all that it crosses, however fast it moves, as one step of Undo."""

    def __init__(self, context: ToolContext, at: Point, eraser: Eraser) -> None:
        super().__init__(context, at)
        self._eraser = eraser
        self._erased_at: int | None = None
        self.move(at, 0)

    def move(self, at: Point, time: float) -> None:
        context, workspace, path = self.context, self.context.workspace, [self.at, at]
        super().move(at, time)
        touched = (workspace.sketch.strokes[index] for index in context.strokes_near(path))
        left = {s.id: self._eraser.leaves(s, context.to_drawing(path), context.units(REACH)) for s in touched}
        if changed := {id: stretches for id, stretches in left.items() if stretches != [(0, 1)]}:
            workspace.change(
                edits.cut(workspace.sketch, changed)[0], join=self._erased_at == workspace.revision
            )
            self._erased_at = workspace.revision
