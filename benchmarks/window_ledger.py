"""Follows the drawings that pass over a window's canvas, and checks that none is lost."""

from dataclasses import replace
from traceback import extract_stack

from sketch_analyzer import Sketch, Stroke
from sketch_analyzer.app.shell.window import Window
from sketch_analyzer.app.workspace.undo import Version
from sketch_analyzer.ink.provenance import as_drawn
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
        assert replace(kept, author=None) == replace(drawing, author=None), "the draft was not kept"
        assert not self._window.services.draft.failing, "the draft's last save failed"

    def check_replaced(self) -> None:
        """Each drawing that has left the canvas is under Recent, in a set, or enrolled."""
        library = Library()
        kept = [recent.sketch for recent in library.draft.recent()]
        kept += [sketch for one in library.sets.all() for sketch in one.sketches().values()]
        kept += library.authors.drawings()
        while self.replaced:
            drawing, calls = self.replaced.pop()
            forms = {drawing.strokes, as_drawn(drawing).strokes}  # Ink is enrolled as it was drawn.
            assert not forms.isdisjoint(sketch.strokes for sketch in kept), f"a drawing was lost in\n{calls}"

    def _note_change(self, before: Version, after: Version, *more: object) -> None:
        if after.page is not before.page:
            calls = extract_stack(limit=10)
            deleting = any(
                call.name == "edit_selection" or call.filename.endswith("erasers.py") for call in calls
            )
            deleting = deleting or getattr(self._window.services.pointer.target, "name", "") == "Delete"
            if before.sketch.strokes and before.sketch.strokes not in self._opened and not deleting:
                self.replaced.append((before.sketch, "".join(calls.format())))
            if any(call.name == "open" for call in calls):
                self._opened.add(after.sketch.strokes)
        self._push(before, after, *more)
