"""Dragging the paper."""

import pygame

from sketch_analyzer.app.canvas.tools.tool import CanvasGesture, Tool, ToolContext
from sketch_analyzer.app.ui import cursors
from sketch_analyzer.app.ui.pointer import Point


class Pan(Tool):
    name, key, about = "Pan", "M", "Move the paper; or hold Space and drag, or scroll"

    def press(self, context: ToolContext, at: Point, time: float) -> CanvasGesture:
        return _Pull(context, at)

    def cursor(self, context: ToolContext, at: Point) -> pygame.Cursor:
        return cursors.MOVE


class _Pull(CanvasGesture):
    def move(self, at: Point, time: float) -> None:
        self.context.workspace.camera.pan((at[0] - self.at[0], at[1] - self.at[1]))
        super().move(at, time)
