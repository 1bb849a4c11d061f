"""Lays out and paints the whole window."""

from typing import TYPE_CHECKING

from sketch_analyzer.app.toolbar import paint_toolbar
from sketch_analyzer.app.ui import Box, Painter, theme
from sketch_analyzer.app.ui.layout import Stack
from sketch_analyzer.app.ui.scroll import Scroll

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window

MARGIN = 16
GAP = 12
TOOLBAR = 60
STATUS = 44
SHORTEST_HINT = 160


class Frame:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self._scrolls = {tab: Scroll() for tab in window.tabs}
        self.texts: list[str] = []  # Every piece of text on the screen.

    def paint(self) -> bool:
        """False if it needs another frame. A part that fails leaves a gap and a message; the rest work."""
        window = self._window
        painter = Painter(window.screen.surface, window.screen.scale, window.pointer)
        whole = painter.visible
        body = Box(MARGIN, TOOLBAR, whole.width - 2 * MARGIN, whole.height - TOOLBAR - STATUS)
        side = body.move_to(width=round(window.tab.side_width(whole.width)))
        side.right = body.right
        canvas = body.move_to(width=side.left - MARGIN - body.left)
        painter.fill(whole, theme.BACKGROUND)
        with window.messages.catching():
            paint_toolbar(window, painter, Box(body.left, 8, body.width, 44))
        with window.messages.catching():
            self._paint_side(painter, side)
        with window.messages.catching():
            if footer := window.tab.footer():
                height = footer.measure(painter, canvas.width)
                footer.paint(painter, Box(canvas.left, canvas.bottom - height, canvas.width, height))
                canvas.height -= height + GAP
        with window.messages.catching():
            window.canvas.paint(painter, canvas)
        with window.messages.catching():
            self._paint_status(painter, Box(body.left, body.bottom + 6, body.width, STATUS - 12))
        with window.messages.catching():
            window.ask.paint(painter)
        window.pointer.targets, self.texts = painter.targets, painter.texts
        return not painter.unfinished

    def _paint_side(self, painter: Painter, box: Box) -> None:
        front = self._window.tab
        if header := front.header():
            height = header.measure(painter, box.width)
            header.paint(painter, box.move_to(height=height))
            box = Box(box.left, box.top + height + GAP, box.width, box.height - height - GAP)
        guests = [card for tab in self._window.tabs for card in tab.cards_for(front.title)]
        cards = front.cards()
        cards[front.guests_after : front.guests_after] = guests
        self._scrolls[front].paint(painter, box, Stack(cards, GAP))

    def _paint_status(self, painter: Painter, box: Box) -> None:
        window = self._window
        if window.draft.trouble:
            warning = "This drawing is not being kept: use Save"
            box.width -= painter.text(warning, box, theme.ERROR, theme.SMALL, align="right") + GAP
        taken = window.messages.paint(painter, box)
        indent, pointed = taken + GAP if taken else 4, window.pointer.target
        rest = Box(box.left + indent, box.top, box.width - indent, box.height)
        if rest.width > SHORTEST_HINT:
            painter.text((pointed and pointed.hint) or window.tab.status(), rest, theme.MUTED, theme.SMALL)
