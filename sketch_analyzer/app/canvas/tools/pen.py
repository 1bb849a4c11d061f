"""The pen. A tap of it on a tag or on ink asks what that is, and elsewhere makes a dot."""

from collections.abc import Callable
from math import inf

import numpy as np
import pygame

from sketch_analyzer.app.canvas.tools.tool import REACH, CanvasGesture, Tool, ToolContext
from sketch_analyzer.app.ui import cursors
from sketch_analyzer.app.ui.pointer import Action, Point
from sketch_analyzer.app.workspace import Ink
from sketch_analyzer.ink import Array, Stroke
from sketch_analyzer.render.ink import PEN_WIDTH

ON_INK = 4  # Layout units within which a tap is on a line, and a dot there would hardly show.
REST = 700  # ms after a stroke within which a tap is still a dot, even on ink or a tag.
PAUSE = 1000  # ms put between a drawing from elsewhere and its next stroke.


class PenStroke(CanvasGesture):
    """Keeps every sample. Those after the pointer last left the canvas are dropped, to leave no trail."""

    def __init__(
        self, context: ToolContext, at: Point, time: float, on_end: Callable[["PenStroke"], None]
    ) -> None:
        super().__init__(context, at)
        self.pixels, self.times = [at], [time]
        self._kept = 1
        self._on_end = on_end

    def move(self, at: Point, time: float) -> None:
        super().move(at, time)
        self.pixels.append(at)
        self.times.append(time)
        if self.context.rect.collidepoint(at):
            self._kept = len(self.pixels)

    def end(self) -> None:
        del self.pixels[self._kept :], self.times[self._kept :]
        self._on_end(self)


class Pen(Tool):
    name, key, about = "Pen", "P", "Draw"

    def __init__(self) -> None:
        self._lifted_at = -inf  # In ms.
        self._lifted = False  # Whether the pointer is still on the ink that it drew: that is not pointing.
        self._clock_zero: float | None = None

    def width(self, context: ToolContext) -> float | None:
        """In the drawing's units."""
        plain = PEN_WIDTH * context.scale / context.workspace.camera.natural_zoom
        weight = context.tab.pen.weight
        return None if weight == 1 else float(f"{plain * weight:.3g}")

    def press(self, context: ToolContext, at: Point, time: float, on_tap: Action | None = None) -> PenStroke:
        """`on_tap` takes the place of whatever a tap would do."""
        if context.workspace.selection:
            context.workspace.select(())
            on_tap = on_tap or (lambda: None)
        return PenStroke(context, at, time, lambda stroke: self._lift(stroke, on_tap))

    def pointed(self, context: ToolContext, at: Point) -> Ink:
        if word := context.word_at(at):
            return word.ink
        piece = context.piece_at(at)
        self._lifted = self._lifted and bool(piece)
        if self._lifted or not piece or context.tab.look().single_strokes:
            return () if self._lifted else piece
        return context.workspace.nameable(piece) if context.tab.look().labelling else ()

    def cursor(self, context: ToolContext, at: Point) -> pygame.Cursor:
        on_word = context.name and not context.pointer.gesture and context.word_at(at)
        return cursors.HAND if on_word else cursors.CROSSHAIR

    def _lift(self, stroke: PenStroke, on_tap: Action | None) -> None:
        context = stroke.context
        if stroke.tapping and on_tap:
            on_tap()
        elif not (stroke.tapping and self._tap(context, stroke.start, stroke.times[0])):
            times = self._times(context.workspace.sketch.strokes, stroke.times)
            drawn = Stroke(
                context.to_drawing(stroke.pixels), times, context.tab.pen.colour, self.width(context)
            )
            context.workspace.add(drawn, context.tab.label_for_new_stroke())
            self._lifted, self._lifted_at = True, stroke.times[-1]

    def _tap(self, context: ToolContext, at: Point, time: float) -> bool:
        """Whether the tap was on something to name."""
        look, label = context.tab.look(), context.tab.label_for_new_stroke()
        if not (context.name and look.labelling):
            return False
        if not look.single_strokes and time - self._lifted_at < REST:
            return False
        if word := context.word_at(at):
            context.ask_name(word.ink, word.rect, word.is_tag)
            return True
        ink = context.piece_at(at, REACH if look.single_strokes else ON_INK)
        if ink and not look.single_strokes:
            ink = context.workspace.nameable(ink)
        if ink and label:
            context.workspace.label(ink, label)
        else:
            context.ask_name(ink, pygame.Rect(at, (8, 8)), as_part=False)
        return bool(ink)

    def _times(self, strokes: tuple[Stroke, ...], times: list[float]) -> Array:
        """Milliseconds on one clock for the whole drawing, which starts with its first stroke."""
        if not strokes or strokes[-1].times is None:
            self._clock_zero = times[0]
        else:
            latest_zero = times[0] - strokes[-1].times[-1]
            if self._clock_zero is None or self._clock_zero > latest_zero + 1:
                self._clock_zero = latest_zero - PAUSE
        return np.round(np.array(times) - self._clock_zero, 1)
