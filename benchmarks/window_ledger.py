"""Follows the drawings that pass over a window's canvas, and checks that none is lost."""

from traceback import format_stack

from sketch_analyzer import Sketch, Stroke
from sketch_analyzer.app.canvas.canvas import NAME as CANVAS
from sketch_analyzer.app.canvas.tools.erasers import Eraser
from sketch_analyzer.app.shell.window import Window
from sketch_analyzer.app.workspace.undo import Version
from sketch_analyzer.library import Library


class Ledger:
    """It reads the library for itself, as the next start would."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._opened: set[tuple[Stroke, ...]] = set()  # Unchanged, these are still where they came from.
        self.replaced: list[tuple[Sketch, str]] = []  # Each with the calls that replaced it.
        self._push, window.workspace.history.push = window.workspace.history.push, self._note_change

    def check_draft(self) -> None:
        drawing, kept = self._window.workspace.sketch, Library().draft.load()
        assert (kept.strokes, kept.labels) == (drawing.strokes, drawing.labels), "the draft was not kept"
        assert not self._window.services.draft.trouble, "the draft's last save failed"

    def check_replaced(self) -> None:
        """Each drawing that has left the canvas is under Recent, in a set, or enrolled."""
        library = Library()
        kept = [recent.sketch for recent in library.draft.recent()]
        kept += [sketch for one in library.sets.all() for sketch in one.sketches().values()]
        kept += library.authors.drawings()
        while self.replaced:
            drawing, calls = self.replaced.pop()
            assert drawing.strokes in [sketch.strokes for sketch in kept], f"a drawing was lost in\n{calls}"

    def _note_change(self, before: Version, after: Version, *more: object) -> None:
        old = before.sketch
        if after.page is not before.page:
            if old.strokes and old.strokes not in self._opened and not self._destroying():
                self.replaced.append((old, "".join(format_stack(limit=8))))
            if len(after.sketch.strokes) > 1:
                self._opened.add(after.sketch.strokes)
        self._push(before, after, *more)

    def _destroying(self) -> bool:
        target, erasing = (
            self._window.services.pointer.target,
            isinstance(self._window.canvas.toolbox.tool, Eraser),
        )
        return target is not None and (target.name == "Delete" or (target.name == CANVAS and erasing))
