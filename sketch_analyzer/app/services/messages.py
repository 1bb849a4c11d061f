"""What the window has to tell: one short message at a time, in the status line, where it hides no ink."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sketch_analyzer.app.ui import Box, Painter, Text, theme
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.workspace import Workspace
from sketch_analyzer.errors import SketchError
from sketch_analyzer.wording import sentence

NEWS_SECONDS = 6  # From when the user next touches the window, who may be away during a long export.
ERROR_SECONDS = 15  # An older error goes when the drawing next changes.
log = logging.getLogger("sketch_analyzer.app")


@dataclass(frozen=True)
class Message:
    text: str
    button: tuple[str, Action] | None = None
    is_error: bool = False
    since: float = field(default_factory=time.monotonic)

    @property
    def age(self) -> float:
        return time.monotonic() - self.since


class Messages:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._revision: int | None = None  # Of the drawing that the message speaks of.
        self._seen: tuple[Message | None, float] = None, 0  # The message at the last input, and since when.
        self.current: Message | None = None

    def show(self, text: str, button: tuple[str, Action] | None = None) -> None:
        """News that passes by itself, with perhaps a button such as `("Undo", action)`."""
        self._revision = None
        self.current = Message(text, button)

    def show_error(self, error: Exception | str) -> None:
        """An error. Any but a `SketchError` is a fault of ours, and its traceback is logged."""
        if not isinstance(error, SketchError | str):
            log.error("Unexpected failure", exc_info=error)
            error = f"Something went wrong ({type(error).__name__}: {error}). Your drawing is unharmed."
        self.current = Message(sentence(str(error)), ("OK", self.dismiss), is_error=True)

    def dismiss(self) -> None:
        self.current = None

    def follow_drawing(self) -> None:
        """News passes as soon as the drawing changes again. Its Undo button would undo something else."""
        message, changed = self.current, self._revision not in (None, self._workspace.revision)
        if message and changed and (not message.is_error or message.age > ERROR_SECONDS):
            self.dismiss()
        self._revision = self._workspace.revision

    def note_input(self) -> None:
        """The user is at the window, so the time for reading the message starts."""
        if self._seen[0] is not self.current:
            self._seen = self.current, time.monotonic()

    def expire(self) -> bool:
        """Whether a message has just passed."""
        seen, since = self._seen
        is_news = seen is not None and seen is self.current and not seen.is_error
        passed = is_news and time.monotonic() - since > NEWS_SECONDS
        if passed:
            self.dismiss()
        return passed

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Turns a failure into a message, so that the window goes on."""
        try:
            yield
        except Exception as error:
            self.show_error(error)

    def paint(self, painter: Painter, line: Box) -> float:
        """At the left of `line`, growing upward if it must wrap. Returns the width that it takes."""
        if not (message := self.current):
            return 0
        words = Text(message.text, theme.CARD, theme.BODY)
        button_width = painter.width(message.button[0], bold=True) + 28 if message.button else 0
        width = min(painter.width(message.text) + 4, line.width - button_width - 24)
        height = words.measure(painter, width)
        box = Box(0, 0, width + button_width + 24, height + 6).move_to(bottomleft=line.bottomleft)
        painter.box(box, theme.ERROR if message.is_error else theme.TEXT)
        words.paint(painter, Box(box.left + 12, box.top + 3, width, height))
        if message.button:
            name, action = message.button
            place = Box(box.right - button_width - 4, box.centery - 12, button_width, 24)

            def press() -> None:
                self.dismiss()
                action()

            pointed = painter.target(place, name, on_click=press)
            painter.box(place, theme.ACCENT_WASH if pointed else theme.CARD, radius=6)
            painter.text(name, place, bold=True, align="centre")
        return box.width
