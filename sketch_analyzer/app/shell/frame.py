"""Lays out and paints the whole window."""

from weakref import WeakKeyDictionary

from sketch_analyzer.app.canvas.canvas import Canvas, paper_in
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.shell.commands import Commands
from sketch_analyzer.app.shell.screen import Screen
from sketch_analyzer.app.shell.tabs import Tabs
from sketch_analyzer.app.shell.toolbar import paint_toolbar
from sketch_analyzer.app.ui import Box, Painter, theme
from sketch_analyzer.app.ui.layout import Stack
from sketch_analyzer.app.ui.scroll import Scroll
from sketch_analyzer.app.ui.theme import GAP, STATUS, TOOLBAR

MARGIN = 16
SHORTEST_HINT = 160


class Frame:
    def __init__(
        self, screen: Screen, services: Services, tabs: Tabs, canvas: Canvas, commands: Commands
    ) -> None:
        self._screen = screen
        self._services = services
        self._tabs = tabs
        self._canvas = canvas
        self._commands = commands
        self._side_scrolls: WeakKeyDictionary[object, Scroll] = WeakKeyDictionary()
        self._cover_scrolls: WeakKeyDictionary[object, Scroll] = WeakKeyDictionary()
        self.texts: list[str] = []  # Every piece of text on the screen.

    def paint(self) -> bool:
        """False if it needs another frame. A part that fails leaves a gap and a message; the rest work."""
        services, screen, front = self._services, self._screen, self._tabs.front
        painter = Painter(screen.surface, screen.scale, screen.density, services.pointer)
        whole = painter.visible
        body = Box(MARGIN, TOOLBAR, whole.width - 2 * MARGIN, whole.height - TOOLBAR - STATUS)
        side = body.move_to(width=round(front.side_width(whole.width)))
        side.right = body.right
        canvas = body.move_to(width=side.left - MARGIN - body.left)
        cover = footer = None
        with services.messages.catching():
            cover, footer = front.cover(), front.footer()
            canvas.height -= footer.measure(painter, canvas.width) + GAP if footer else 0
        self._canvas.in_sight = cover is None
        painter.fill_around(
            Box() if cover else paper_in(canvas).inflate(-2 * theme.CARD_RADIUS, -2 * theme.CARD_RADIUS),
            theme.BACKGROUND,
        )
        with services.messages.catching():
            paint_toolbar(self._tabs, self._commands, painter, Box(body.left, 8, body.width, 44))
        with services.messages.catching():
            self._paint_side(painter, side)
        with services.messages.catching():
            if footer:
                footer.paint(
                    painter, canvas.move_to(top=canvas.bottom + GAP, height=body.bottom - canvas.bottom - GAP)
                )
        with services.messages.catching():
            if cover:
                self._cover_scrolls.setdefault(front.scrolled(), Scroll()).paint(painter, canvas, cover)
            else:
                self._canvas.paint(painter, canvas, front)
        with services.messages.catching():
            self._paint_status(painter, Box(body.left, body.bottom + 6, body.width, STATUS - 12))
        with services.messages.catching():
            services.ask.paint(painter)
        services.pointer.targets, self.texts = painter.targets, painter.texts
        screen.show_typing(painter.typing)
        return not painter.unfinished

    def paint_paper(self) -> None:
        """Only the canvas's paper, which is much quicker. The targets stay as they were."""
        screen = self._screen
        with self._services.messages.catching():
            self._canvas.paint_paper(
                Painter(screen.surface, screen.scale, screen.density, self._services.pointer)
            )

    def _paint_side(self, painter: Painter, box: Box) -> None:
        front = self._tabs.front
        if header := front.header():
            height = header.measure(painter, box.width)
            header.paint(painter, box.move_to(height=height))
            box = Box(box.left, box.top + height + GAP, box.width, box.height - height - GAP)
        self._side_scrolls.setdefault(front.scrolled(), Scroll()).paint(
            painter, box, Stack(front.cards(), GAP)
        )

    def _paint_status(self, painter: Painter, box: Box) -> None:
        services = self._services
        if services.draft.failing:
            warning = "This drawing is not being kept: use Save"
            box.width -= painter.text(warning, box, theme.ERROR, theme.SMALL, align="right") + GAP
        taken = services.messages.paint(painter, box)
        indent, pointed = taken + GAP if taken else 4, services.pointer.target
        rest = Box(box.left + indent, box.top, box.width - indent, box.height)
        if rest.width > SHORTEST_HINT:
            painter.text(
                (pointed and pointed.hint) or self._tabs.front.status(), rest, theme.MUTED, theme.SMALL
            )
