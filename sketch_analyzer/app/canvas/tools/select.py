"""Choosing ink by a click or a lasso."""

from functools import partial

import pygame

from sketch_analyzer.app.canvas.tools.tool import CanvasGesture, Tool, ToolContext
from sketch_analyzer.app.canvas.tools.transform import Shift
from sketch_analyzer.app.ui import Painter, cursors, theme
from sketch_analyzer.app.ui.pointer import Point
from sketch_analyzer.app.workspace import Ink
from sketch_analyzer.app.workspace.hit_testing import lassoed
from sketch_analyzer.app.workspace.selection import pieces_of, united, widenings


class Select(Tool):
    name, key = "Select", "V"
    about = "Select; draw a loop, or click a stroke, again for its part, and again for its thing"

    def press(self, context: ToolContext, at: Point, time: float) -> CanvasGesture:
        ink = self.pointed(context, at)
        if not ink or "Shift" in context.pointer.held:
            return Lasso(context, at, on_tap=partial(self.click, context, at))
        context.workspace.select(ink)
        return Shift(context, at)

    def pointed(self, context: ToolContext, at: Point) -> Ink:
        word = context.word_at(at)
        return word.ink if word else context.piece_at(at)

    def cursor(self, context: ToolContext, at: Point) -> pygame.Cursor:
        return cursors.ARROW

    def click(self, context: ToolContext, at: Point) -> None:
        """On what is selected already, it widens the selection. With Shift it adds or takes away."""
        workspace, ink = context.workspace, self.pointed(context, at)
        selected = set(workspace.selection)
        if "Shift" in context.pointer.held:
            rest = tuple(span for span in workspace.selection if span not in ink)
            ink = rest if selected.issuperset(ink) else united(rest, ink)
        elif ink and not context.word_at(at):
            wider = widenings(workspace.sketch, workspace.labelling, ink)
            after = (
                wider[(place + 1) % len(wider)] for place, one in enumerate(wider) if set(one) == selected
            )
            ink = next(after, ink)
        workspace.select(ink)


class Lasso(CanvasGesture):
    """Selects the ink within its loop or, where the tab has a label ready, gives it that label."""

    def __init__(self, context: ToolContext, at: Point, on_tap: partial[None]) -> None:
        super().__init__(context, at)
        self._loop = [at]
        self._on_tap = on_tap

    def move(self, at: Point, time: float) -> None:
        super().move(at, time)
        self._loop.append(at)

    def end(self) -> None:
        if self.tapping:
            self._on_tap()
            return
        context, workspace = self.context, self.context.workspace
        pieces = pieces_of(workspace.sketch, workspace.labelling)
        ink = united(lassoed(workspace.sketch, pieces, context.to_drawing(self._loop)))
        if label := context.tab.label_for_new_stroke():
            workspace.label(ink, label)
            workspace.select(())
        else:
            workspace.select(united(workspace.selection, ink) if "Shift" in context.pointer.held else ink)

    def paint(self, painter: Painter) -> None:
        if not self.tapping:
            pygame.draw.aalines(painter.surface, theme.ACCENT, False, self._loop)
            pygame.draw.aaline(painter.surface, theme.ACCENT_SOFT, self._loop[-1], self._loop[0])
