"""Keeps the drawing in the library after every change, so that it is there at the next start."""

from functools import partial
from typing import TYPE_CHECKING

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window


class DraftKeeper:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.trouble = False  # Whether the last save failed.
        self._kept = window.document.sketch
        self._page = 0  # Rises when the drawing so far goes to Recent.
        self._page_written = 0  # The draft thread's.

    def restore(self) -> None:
        window = self._window
        try:
            self._kept = window.library.draft.load()
        except SketchError as error:
            self._fail(error)
        window.document.start_from(self._kept)

    def keep(self, again: bool = False) -> None:
        sketch = self._window.document.sketch
        if again or sketch is not self._kept:
            self._kept = sketch
            job = partial(self._write, sketch, self._page)
            self._window.background.keep(("draft", self._page), job, self._succeed, self._fail)

    def turn_page(self) -> None:
        """Leaves the drawing as it now is under Recent."""
        self.keep()
        self._page += 1

    def _write(self, sketch: Sketch, page: int) -> None:
        draft = self._window.library.draft
        if page == self._page_written:
            draft.save(sketch)
        else:
            self._page_written = page
            draft.new(sketch)

    def _succeed(self, _: None) -> None:
        self.trouble = False

    def _fail(self, error: Exception) -> None:
        """Says so once. The status line goes on saying so, and each change tries again."""
        if not self.trouble:
            self._window.messages.complain(error)
        self.trouble = True
