"""A list of choices that opens beside what was clicked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.layout import Stack, Widget
from sketch_analyzer.app.ui.overlay import Overlay
from sketch_analyzer.app.ui.painter import Box, Painter
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.ui.readouts import Row
from sketch_analyzer.app.ui.scroll import Scroll
from sketch_analyzer.app.ui.theme import Colour

ROW = 32
TALLEST = 14.5 * ROW  # Half a row peeps out, to show that there are more.


@dataclass(frozen=True)
class MenuItem:
    """One line of a menu. Without an action it is a heading."""

    text: str
    action: Action | None = None
    detail: str = ""
    dot: Colour | None = None
    selected: bool = False
    key: str = ""  # A character that also picks it.


class Menu(Overlay):
    def __init__(self, items: Sequence[MenuItem], anchor: pygame.Rect, strokes: Sequence[int] = ()) -> None:
        self.strokes = tuple(strokes)
        self._items = items
        self._anchor = anchor
        self._scroll = Scroll()
        self._cursor: MenuItem | None = None

    def paint(self, painter: Painter) -> None:
        area = painter.visible.inflate(-16, -16)
        widest = max(painter.width(f"{item.text}   {item.detail}", bold=True) for item in self._items)
        size = min(max(widest + 56, 190), 380), min(len(self._items) * ROW, TALLEST) + 16
        anchor = painter.units(self._anchor)
        box = Box((anchor.left, anchor.bottom + 6), size)
        if box.bottom > area.bottom and anchor.top - 6 - box.height >= area.top:
            box.bottom = anchor.top - 6
        box.clamp_ip(area)
        self.paint_frame(painter, box)
        rows = Stack([self._row(item) for item in self._items])
        self._scroll.paint(painter, box.inflate(0, -16), rows, inset=18)

    def key(self, event: pygame.Event) -> None:
        choices = [item for item in self._items if item.action]
        if event.key in (pygame.K_DOWN, pygame.K_UP) and choices:
            step = 1 if event.key == pygame.K_DOWN else -1
            place = choices.index(self._cursor) if self._cursor in choices else min(-step, 0)
            self._cursor = choices[(place + step) % len(choices)]
            self._scroll.offset = self._items.index(self._cursor) * ROW - TALLEST / 2
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and self._cursor:
            self._pick(self._cursor)
        elif keyed := [item for item in choices if item.key and item.key == event.unicode]:
            self._pick(keyed[0])
        else:
            super().key(event)

    def _row(self, item: MenuItem) -> Widget:
        if item.action is None:
            return Row(item.text, colour=theme.MUTED, height=ROW, size=theme.SMALL, bold=True)
        return Row(
            item.text,
            item.detail,
            item.dot,
            on_click=partial(self._pick, item),
            selected=item.selected,
            lit=item is self._cursor,
            height=ROW,
        )

    def _pick(self, item: MenuItem) -> None:
        self.close()
        if item.action:
            item.action()
