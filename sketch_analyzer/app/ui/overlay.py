"""What lies over the window and takes its input until it is closed."""

from collections.abc import Callable, Hashable, Sequence

import pygame

from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.controls import LinkButton
from sketch_analyzer.app.ui.entry import Entry
from sketch_analyzer.app.ui.layout import Stack, Widget
from sketch_analyzer.app.ui.painter import Box, Painter
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.ui.scroll import Scroll


class Overlay:
    closed = False
    entry: Entry | None = None  # Takes what is typed.
    strokes: tuple[Hashable, ...] = ()  # Highlighted on the canvas while it is open.

    def paint(self, painter: Painter) -> None:
        raise NotImplementedError

    def key(self, name: str) -> None:
        if name == "Esc":
            self.close()
        elif self.entry:
            self.entry.key(name)

    def handle(self, event: pygame.Event) -> None:
        """Sees every event, before anything else does."""
        if self.entry:
            self.entry.handle(event)

    def tick(self) -> bool:
        """Whether it needs repainting though nothing has happened."""
        return bool(self.entry and self.entry.tick())

    def close(self) -> None:
        self.closed = True

    def paint_frame(self, painter: Painter, box: Box, closes: bool = True) -> None:
        """A raised card. A click outside it reaches nothing else, and perhaps `closes` it."""
        painter.target(
            painter.visible, on_click=self.close if closes else None, on_wheel=lambda notches: None
        )
        painter.shadow(box)
        painter.box(box, theme.CARD, theme.OUTLINE, theme.CARD_RADIUS)
        painter.target(box)


class LargeCard(Overlay):
    """It lies in the middle of the window. Its `content` is asked for at each repaint."""

    def __init__(
        self, title: str, content: Callable[[], Sequence[Widget]], width: float, on_enter: Action | None
    ) -> None:
        self._on_enter = on_enter
        self._title = title
        self._content = content
        self._width = width
        self._scroll = Scroll()

    def key(self, name: str) -> None:
        if name == "Enter" and self._on_enter:
            self._on_enter()
        else:
            super().key(name)

    def paint(self, painter: Painter) -> None:
        area, content = painter.visible, Stack(self._content())
        height = min(content.measure(painter, self._width - 48) + 80, area.height - 64)
        box = Box(0, 0, self._width, height).move_to(center=area.center)
        painter.dim()
        self.paint_frame(painter, box)
        head = Box(box.left + 24, box.top + 18, box.width - 48, 28)
        painter.text(self._title, head.move_to(width=head.width - 60), size=theme.HEADING, bold=True)
        LinkButton("Close", self.close).paint(painter, head)
        self._scroll.paint(painter, Box(box.left, box.top + 58, box.width, box.height - 78), content, 24)
