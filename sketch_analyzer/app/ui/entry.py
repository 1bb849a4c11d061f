"""One line of text that a person types."""

import re
import time
import unicodedata
from contextlib import suppress

import pygame

from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.keys import CTRL
from sketch_analyzer.app.ui.painter import Box, Painter
from sketch_analyzer.app.ui.pointer import Drag, Point
from sketch_analyzer.render.fonts import render_text

HEIGHT = 38
INSET = 11
LONGEST = 1000  # Characters.
BLINK = 0.53  # Seconds for which the caret is shown, and then hidden.


class Entry:
    """It keeps its text, so make it once. Give it every event through `handle`, and keys through `key`."""

    def __init__(self, text: str = "", placeholder: str = "") -> None:
        self.text = text
        self.composing = ""  # What an input method has not yet settled on.
        self._placeholder = placeholder
        self._anchor, self._caret = 0, len(text)  # The text between them is selected.
        self._scroll = 0.0
        self._last_input = time.monotonic()
        self._caret_shown = True

    def set(self, text: str) -> None:
        self._anchor, self._caret = 0, len(self.text)
        self._insert(text)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self.composing = ""
            self._insert(event.text)
        elif event.type == pygame.TEXTEDITING:
            self.composing = event.text

    def key(self, name: str) -> None:
        *held, key = name.split("+")
        by_word = CTRL in held or "Alt" in held
        low, high = self._selected
        if key in ("Left", "Right", "Home", "End"):
            ends = {"Home": 0, "End": len(self.text)}
            if low < high and not held:
                ends |= {"Left": low, "Right": high}
            self._place(ends.get(key, self._next(key == "Right", by_word)), extend="Shift" in held)
        elif key in ("Backspace", "Delete"):
            if low == high:
                self._caret = self._next(key == "Delete", by_word)
            self._insert("")
        elif name == f"{CTRL}+A":
            self._anchor, self._caret = 0, len(self.text)
        elif name in (f"{CTRL}+C", f"{CTRL}+X") and low < high:
            with suppress(pygame.error):  # Off screen there is no clipboard.
                pygame.scrap.put_text(self.text[low:high])
            if key == "X":
                self._insert("")
        elif name == f"{CTRL}+V":
            with suppress(pygame.error):
                # A pasted list keeps its items apart.
                self._insert("; ".join(filter(str.strip, pygame.scrap.get_text().splitlines())))

    def tick(self) -> bool:
        """Whether the caret has just blinked."""
        before, self._caret_shown = self._caret_shown, (time.monotonic() - self._last_input) // BLINK % 2 == 0
        return before != self._caret_shown

    def measure(self, painter: Painter, width: float) -> float:
        return HEIGHT

    def paint(self, painter: Painter, box: Box) -> None:
        line, text = box.inflate(-2 * INSET, -14), self.text
        shown = text[: self._caret] + self.composing + text[self._caret :]
        caret = painter.width(text[: self._caret] + self.composing)
        self._scroll = max(min(self._scroll, caret, painter.width(shown) - line.width), caret - line.width, 0)
        left = line.left - self._scroll

        def index_at(at: Point) -> int:
            x = at[0] / painter.scale - left
            return min(range(len(self.text) + 1), key=lambda index: abs(painter.width(self.text[:index]) - x))

        def grab(at: Point, time: float) -> Drag:
            self._place(index_at(at))
            return Drag(lambda to: self._place(index_at(to), extend=True))

        painter.target(box, on_press=grab)
        painter.box(box, theme.CARD, theme.ACCENT)
        painter.typing = painter.pixels(Box(left + caret, box.top, 1, box.height))
        with painter.clipped(line.inflate(4, 8)):
            start, end = (left + painter.width(text[:index]) for index in self._selected)
            painter.fill(Box(start, line.top, end - start, line.height), theme.ACCENT_SOFT)
            if self.composing:
                width = painter.width(self.composing)
                painter.fill(Box(left + caret - width, line.bottom - 1, width, 1), theme.TEXT)
            if shown:
                image = render_text(shown, round(theme.BODY * painter.scale), theme.TEXT)
                painter.surface.blit(
                    image, image.get_rect(midleft=painter.pixels(line.move_to(x=left)).midleft)
                )
            else:
                painter.text(self._placeholder, line.move(2, 0), theme.FAINT)
            if self._caret_shown:
                painter.fill(Box(left + caret, line.top + 2, 1.2, line.height - 4), theme.TEXT)

    @property
    def _selected(self) -> tuple[int, int]:
        return min(self._anchor, self._caret), max(self._anchor, self._caret)

    def _next(self, forward: bool, by_word: bool) -> int:
        """The place one character, or one word, from the caret."""
        rest = self.text[self._caret :] if forward else self.text[: self._caret][::-1]
        step = re.match(r"\W*\w*" if by_word else ".?", rest)
        return self._caret + (step.end() if step else 0) * (1 if forward else -1)

    def _place(self, caret: int, extend: bool = False) -> None:
        self._anchor, self._caret = self._anchor if extend else caret, caret
        self._last_input, self._caret_shown = time.monotonic(), True

    def _insert(self, typed: str) -> None:
        """In place of the selection. Line breaks and other control characters become spaces."""
        low, high = self._selected
        typed = typed[: LONGEST - len(self.text) + high - low]
        typed = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in typed)
        self.text = self.text[:low] + typed + self.text[high:]
        self._place(low + len(typed))
