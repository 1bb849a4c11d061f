"""Follows the drawings that pass over a window's canvas, and checks that none is lost."""

from traceback import format_stack

from sketch_analyzer import Sketch, Stroke
from sketch_analyzer.app.canvas import NAME as CANVAS
from sketch_analyzer.app.document import Effect, shares
from sketch_analyzer.app.window import Window
from sketch_analyzer.library import Library


class Ledger:
    """It reads the library for itself, as the next start would."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._opened: tuple[Stroke, ...] = ()  # Unchanged, these are still where they came from.
        self.replaced: list[tuple[Sketch, str]] = []  # Each with the calls that replaced it.
        self._change, window.document.change = window.document.change, self._note_change
        self._show, window.files.show = window.files.show, self._note_opening

    def check_draft(self) -> None:
        drawing, kept = self._window.document.sketch, Library().draft.load()
        assert (kept.strokes, kept.labels) == (drawing.strokes, drawing.labels), "the draft was not kept"
        assert not self._window.draft.trouble, "the draft's last save failed"

    def check_replaced(self) -> None:
        """Each drawing that has left the canvas is under Recent, in a set, or enrolled."""
        library = Library()
        kept = [recent.sketch for recent in library.draft.recent()]
        kept += [sketch for one in library.sets.all() for sketch in one.sketches().values()]
        kept += library.authors.drawings()
        while self.replaced:
            drawing, calls = self.replaced.pop()
            assert drawing.strokes in [sketch.strokes for sketch in kept], f"a drawing was lost in\n{calls}"

    def _note_change(self, sketch: Sketch, effect: Effect | None = None) -> None:
        old = self._window.document.sketch
        leaves = old.strokes and not shares(old.strokes, sketch.strokes)
        if leaves and old.strokes != self._opened and not self._destroying():
            self.replaced.append((old, "".join(format_stack(limit=8))))
        self._change(sketch, effect)

    def _note_opening(self, sketch: Sketch, enlarge: bool = True) -> None:
        self._show(sketch, enlarge)
        self._opened = sketch.strokes

    def _destroying(self) -> bool:
        target, erasing = self._window.pointer.target, self._window.canvas.tool == "Eraser"
        return target is not None and (target.name == "Delete" or (target.name == CANVAS and erasing))
