"""A list of choices that opens beside what was clicked."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.entry import Entry
from sketch_analyzer.app.ui.layout import EvenRows, Stack, Widget
from sketch_analyzer.app.ui.overlay import Overlay
from sketch_analyzer.app.ui.painter import Box, Painter
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.ui.readouts import Row
from sketch_analyzer.app.ui.scroll import Scroll
from sketch_analyzer.app.ui.theme import Colour

ROW = 32
APART = 6  # Between a menu and what was clicked.
ENTRY_ROW = 46
FEWEST_ROWS = 4  # For which a menu that is typed into leaves room.
TALLEST = 14.5 * ROW  # The half row shows that there are more.


@dataclass(frozen=True)
class MenuItem:
    """One line of a menu. Without an action it is a heading."""

    text: str
    action: Action | None = None
    detail: str = ""
    dot: Colour | None = None
    selected: bool = False
    key: str = ""  # A character that also picks it.
    strokes: Sequence[Hashable] = ()  # Highlighted on the canvas while it is pointed at.


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """The names with a word that starts as typed: the very name first, then those that start so."""
    start = typed.casefold()
    found = [name for name in names if f" {start}" in f" {name.casefold()}"]
    return sorted(found, key=lambda name: (name.casefold() != start, not name.casefold().startswith(start)))


class Menu(Overlay):
    """`items` gives the lines for what has been typed, which is nothing unless there is a `prompt`."""

    def __init__(
        self,
        items: Callable[[str], Sequence[MenuItem]],
        anchor: pygame.Rect,
        strokes: Sequence[Hashable] = (),
        prompt: str = "",
    ) -> None:
        self.strokes = tuple(strokes)
        self.entry = Entry(placeholder=prompt) if prompt else None
        self._items_for = items
        self._typed = ""
        self._items = self._first_items = items("")
        self._anchor = anchor
        self._scroll = Scroll()
        self._cursor: MenuItem | None = None

    def paint(self, painter: Painter) -> None:
        area, head = painter.visible.inflate(-16, -16), ENTRY_ROW if self.entry else 0
        # Its width and its top are those of the first lines, so that typing does not move it.
        widest = max(painter.width(f"{item.text}   {item.detail}", bold=True) for item in self._first_items)
        tallest = min(max(len(self._first_items), FEWEST_ROWS if self.entry else 0) * ROW, TALLEST - head)
        size = min(max(widest + 56, 300 if self.entry else 190), 380), head + tallest + 16
        box = self._place(Box((0, 0), size), painter.units(self._anchor), area)
        box.height = head + min(len(self._items) * ROW, tallest) + 16
        self.paint_frame(painter, box)
        if self.entry:
            self.entry.paint(painter, Box(box.left + 10, box.top + 10, box.width - 20, head - 10))
        rows = EvenRows(len(self._items), lambda index: self._row(self._items[index]), ROW)
        self._scroll.paint(
            painter, Box(box.left, box.top + head + 8, box.width, box.height - head - 16), rows, 18
        )

    def handle(self, event: pygame.Event) -> None:
        super().handle(event)
        self._follow_typing()

    def key(self, name: str) -> None:
        choices = [item for item in self._items if item.action]
        if name in ("Down", "Up") and choices:
            step = 1 if name == "Down" else -1
            place = choices.index(self._cursor) if self._cursor in choices else min(-step, 0)
            self._cursor = choices[(place + step) % len(choices)]
            self._scroll.offset = (self._items.index(self._cursor) - FEWEST_ROWS // 2) * ROW
        elif name == "Enter" and self._cursor:
            self._pick(self._cursor)
        elif not self._typed and (keyed := [item for item in choices if item.key == name]):
            self._pick(keyed[0])
        else:
            super().key(name)
            self._follow_typing()

    def _place(self, box: Box, anchor: Box, area: Box) -> Box:
        """Next to `anchor` and clear of it, wherever there is room."""
        below = box.move_to(topleft=(anchor.left, anchor.bottom + APART))
        above = box.move_to(bottomleft=(anchor.left, anchor.top - APART))
        right = box.move_to(topleft=(anchor.right + APART, anchor.top))
        left = box.move_to(topright=(anchor.left - APART, anchor.top))
        # A menu about some ink hides less of the drawing at its side than above it.
        order = (below, right, left, above) if self.strokes else (below, above, right, left)
        places = [place.clamp(area) for place in order]
        return next((place for place in places if not place.colliderect(anchor)), right.clamp(area))

    def _follow_typing(self) -> None:
        if self.entry and (typed := " ".join(self.entry.text.split())) != self._typed:
            self._typed, self._items, self._scroll.offset = typed, self._items_for(typed), 0
            self._cursor = next((item for item in self._items if item.action), None) if typed else None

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
            strokes=item.strokes,
        )

    def _pick(self, item: MenuItem) -> None:
        self.close()
        if item.action:
            item.action()


class Popover(Overlay):
    """A small card to the right of what was clicked. Its `content` is asked for at each repaint."""

    def __init__(self, content: Callable[[], Sequence[Widget]], anchor: pygame.Rect, width: float) -> None:
        self._content = content
        self._anchor = anchor
        self._width = width

    def paint(self, painter: Painter) -> None:
        content, anchor = Stack(self._content()), painter.units(self._anchor)
        size = self._width, content.measure(painter, self._width - 2 * theme.PADDING) + 20
        box = Box((anchor.right + 10, anchor.top), size).clamp(painter.visible.inflate(-16, -16))
        self.paint_frame(painter, box)
        content.paint(painter, box.inflate(-2 * theme.PADDING, -20))
