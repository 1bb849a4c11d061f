"""Questions that wait for an answer, made of pygame_gui's text entry, list and buttons."""

import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import pygame
import pygame_gui
from pygame_gui.core import ObjectID
from pygame_gui.elements import UIButton, UITextEntryLine

from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.gui import gui_at
from sketch_analyzer.app.ui.layout import Stack
from sketch_analyzer.app.ui.overlay import Overlay
from sketch_analyzer.app.ui.painter import Box, Painter
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.ui.readouts import Text
from sketch_analyzer.errors import SketchError
from sketch_analyzer.wording import sentence

MARGIN = 24
CONTROL = 36
LONGEST_ENTRY = 1000
SETTLING = 0.3  # Seconds after an event for which pygame_gui may still be changing its looks.
BLINK = 0.2  # Seconds between repaints after that, for the text cursor.


class Dialog(Overlay):
    """A title, a note, and a button for each answer; Enter gives the last. Cancel is added.

    An answer that raises `SketchError` leaves the dialog open and shows why.
    """

    width = 460.0
    body_height = 0.0

    def __init__(self, title: str, note: str, answers: Mapping[str, Action]) -> None:
        self.title = title
        self.note = note
        self._answers = {"Cancel": self.close, **answers}
        self._error = ""
        self._buttons: dict[Any, Action] = {}
        self._layout: tuple[pygame.Rect, float] | None = None
        self._painted = self._stirred = time.monotonic()

    def paint(self, painter: Painter) -> None:
        words = [Text(self.title, theme.TEXT, theme.HEADING, bold=True)]
        head = Stack([*words, Text(self.note, theme.SOFT, theme.BODY)] if self.note else words)
        error = Text(self._error, theme.ERROR)
        widths = [max(painter.width(name) + 32, 88) for name in self._answers]
        width = max(self.width - 2 * MARGIN, sum(widths) + 8 * len(widths))
        heights = head.measure(painter, width) + 8, self.body_height, error.measure(painter, width)
        inner = Box(0, 0, width, sum(heights) + CONTROL).move_to(center=painter.visible.center)
        painter.dim()
        self.paint_frame(painter, inner.inflate(2 * MARGIN, 2 * MARGIN - 8), closes=False)
        head.paint(painter, inner)
        body = Box(inner.left, inner.top + heights[0], width, self.body_height)
        error.paint(painter, Box(body.bottomleft, (width, heights[2])))

        if self._layout != (layout := (painter.pixels(body.union(inner)), painter.scale)):
            self._layout, self.gui = layout, gui_at(painter.scale)
            self.gui.clear_and_reset()
            self.gui.mouse_pos_scale_factor = [painter.density, painter.density]
            self._buttons = {}
            right = inner.right
            for (name, action), size in reversed(list(zip(self._answers.items(), widths, strict=True))):
                place = painter.pixels(Box(right - size, inner.bottom - CONTROL, size, CONTROL))
                self.add_button(name, place, action, primary=right == inner.right)
                right -= size + 8
            self.build(painter, body)
        for button in self._buttons:
            painter.target(painter.units(pygame.Rect(button.rect)), button.text)
        before, self._painted = self._painted, time.monotonic()
        self.gui.update(self._painted - before)
        self.gui.draw_ui(painter.surface)

    def build(self, painter: Painter, body: Box) -> None:
        """Makes the elements between the note and the buttons, anew whenever the layout changes."""

    def add_button(self, name: str, rect: pygame.Rect, action: Action, primary: bool = False) -> None:
        style = ObjectID(None, "@primary" if primary else None)
        self._buttons[UIButton(rect, name, self.gui, object_id=style)] = action

    def tick(self) -> bool:
        now = time.monotonic()
        return now - self._stirred < SETTLING or now - self._painted > BLINK

    def handle(self, event: pygame.Event) -> None:
        self._stirred = time.monotonic()
        if self._layout:
            self.gui.process_events(event)
        if event.type == pygame_gui.UI_BUTTON_PRESSED and event.ui_element in self._buttons:
            self.answer(self._buttons[event.ui_element])

    def key(self, event: pygame.Event) -> None:
        if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self.answer([*self._answers.values()][-1])
        else:
            super().key(event)

    def answer(self, action: Action) -> None:
        self.close()
        try:
            action()
        except SketchError as error:
            self.closed, self._error = False, sentence(str(error))

    def stay(self) -> None:
        """For an answer that is only a step on the way, such as opening a folder."""
        self.closed, self._error = False, ""


class Prompt(Dialog):
    """Asks for one line of text."""

    body_height = CONTROL + 2.0

    def __init__(self, title: str, note: str, ok: str, on_done: Callable[[str], object], text: str) -> None:
        super().__init__(title, note, {ok: partial(self._finish, on_done)})
        self._text = text
        self._entry: UITextEntryLine | None = None

    @property
    def text(self) -> str:
        return self._entry.get_text() if self._entry else self._text

    @text.setter
    def text(self, text: str) -> None:
        self._text = text
        if self._entry:
            self._entry.set_text(text)

    def build(self, painter: Painter, body: Box) -> None:
        text, untouched = self.text, self._entry is None
        rect = painter.pixels(Box(body.left, body.bottom - CONTROL - 2, body.width, CONTROL + 2))
        self._entry = UITextEntryLine(rect, self.gui, initial_text=text)
        self._entry.set_text_length_limit(LONGEST_ENTRY)
        self.gui.set_focus_set(self._entry)
        self._entry.edit_position = len(text)
        if untouched and text:
            self._entry.select_range = [0, len(text)]
        pygame.key.set_text_input_rect(rect)

    def handle(self, event: pygame.Event) -> None:
        if self._entry and event.type in (pygame.TEXTINPUT, pygame.KEYDOWN) and not self._entry.is_focused:
            self.gui.set_focus_set(self._entry)
        super().handle(event)

    def close(self) -> None:
        super().close()
        if self._layout:
            self.gui.set_focus_set(None)  # This also ends the repeating of held keys.

    def _finish(self, on_done: Callable[[str], object]) -> None:
        on_done(self.text.strip())
