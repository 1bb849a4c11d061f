"""Keeps the drawing in the library after every change, so that it is there at the next start."""

from collections.abc import Callable
from functools import partial

from sketch_analyzer.app.services.background import Background
from sketch_analyzer.app.services.messages import Messages
from sketch_analyzer.app.workspace import Workspace
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import Recent
from sketch_analyzer.library.draft import Draft


class DraftKeeper:
    def __init__(
        self, workspace: Workspace, draft: Draft, background: Background, messages: Messages
    ) -> None:
        self._workspace = workspace
        self._draft = draft
        self._background = background
        self._messages = messages
        self.failing = False  # Whether the last save failed.
        self._kept = workspace.sketch
        self._page = 0  # Counts the drawings that have gone to Recent.
        self._page_written = 0  # The same, as far as the draft's thread has come.

    def restore(self) -> None:
        try:
            self._kept = self._draft.load()
        except SketchError as error:
            self._fail(error)
        self._workspace.start_from(self._kept)

    def keep(self, again: bool = False) -> None:
        sketch = self._workspace.sketch
        if again or sketch is not self._kept:
            self._kept = sketch
            job = partial(self._write, sketch, self._page)
            self._background.store_draft(("draft", self._page), job, self._succeed, self._fail)

    def move_to_recent(self) -> None:
        """Leaves the drawing as it now is under Recent."""
        self.keep()
        self._page += 1

    def recent(self, start: int, count: int, done: Callable[[list[Recent]], object]) -> None:
        """Reads earlier drawings on the draft's thread, so that it comes after any save that is under way."""
        self._background.store_draft("recent", partial(self._draft.recent, start, count), done)

    def discard(self, recent: Recent) -> None:
        self._draft.discard(recent.id)

    def _write(self, sketch: Sketch, page: int) -> None:
        if page == self._page_written:
            self._draft.save(sketch)
        else:
            self._page_written = page
            self._draft.new(sketch)

    def _succeed(self, _: None) -> None:
        self.failing = False

    def _fail(self, error: Exception) -> None:
        """Says so once. The status line goes on saying so, and each change tries again."""
        if not self.failing:
            self._messages.show_error(error)
        self.failing = True
