"""Follows the drawings that pass over a window's canvas, and checks that none is lost."""

from sketch_analyzer import Sketch, Stroke
from sketch_analyzer.app.canvas import NAME as CANVAS
from sketch_analyzer.app.document import Effect, shares
from sketch_analyzer.app.window import Window
from sketch_analyzer.library import Library


class Ledger:
    """It reads the library for itself, as the next start would."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._opened: list[tuple[Stroke, ...]] = []  # Unchanged, these are still where they came from.
        self.replaced: list[Sketch] = []
        self._change, window.document.change = window.document.change, self._note_change

    def check_draft(self) -> None:
        drawing, kept = self._window.document.sketch, Library().draft.load()
        assert (kept.strokes, kept.labels) == (drawing.strokes, drawing.labels), "the draft was not kept"

    def check_replaced(self) -> None:
        """Each drawing that has left the canvas is under Recent, in a set, or enrolled."""
        library = Library()
        kept = [recent.sketch for recent in library.draft.recent()]
        kept += [sketch for one in library.sets.all() for sketch in one.sketches().values()]
        kept += library.authors.drawings()
        while self.replaced:
            assert self.replaced.pop().strokes in [sketch.strokes for sketch in kept], "a drawing was lost"

    def _note_change(self, sketch: Sketch, effect: Effect | None = None) -> None:
        old = self._window.document.sketch
        if not shares(old.strokes, sketch.strokes):
            if old.strokes and old.strokes not in self._opened and not self._destroying():
                self.replaced.append(old)
            if len(sketch.strokes) > 1:
                self._opened = [*self._opened[-50:], sketch.strokes]
        self._change(sketch, effect)

    def _destroying(self) -> bool:
        target, erasing = self._window.pointer.target, self._window.canvas.tool == "Eraser"
        return target is not None and (target.name == "Delete" or (target.name == CANVAS and erasing))
