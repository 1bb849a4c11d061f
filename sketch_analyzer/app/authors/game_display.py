"""What the game shows in type that can be read from the back of a room."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from sketch_analyzer.app.ui import Box, Painter, Picture, theme
from sketch_analyzer.app.ui.theme import Colour

SCOREBOARD = 84  # Its height, in layout units.


@dataclass
class Announcement:
    """Fills the canvas's place: a `lead`, a huge `headline`, a `remark`, and under them any picture."""

    lead: str
    headline: str
    remark: str
    colour: Colour = theme.ACCENT
    picture: Callable[[tuple[int, int]], pygame.Surface] | None = None

    def measure(self, painter: Painter, width: float) -> float:
        window = painter.surface.get_height() / painter.scale
        return window - theme.TOOLBAR - theme.STATUS - theme.GAP - SCOREBOARD - 2

    def paint(self, painter: Painter, box: Box) -> None:
        painter.box(box, theme.CARD, theme.LINE, theme.CARD_RADIUS)
        top = box.top + box.height * (0.03 if self.picture else 0.26)
        lines = (
            (self.lead, 0.1, theme.SOFT),
            (self.headline, 0.26, self.colour),
            (self.remark, 0.1, theme.SOFT),
        )
        for text, share, colour in lines:
            _fill(painter, text, Box(box.left + 24, top, box.width - 48, box.height * share), colour)
            top += box.height * share
        if self.picture:
            side = min(box.bottom - top - 16, box.width)
            Picture(self.picture).paint(painter, Box(box.centerx - side / 2, top + 8, side, side))


@dataclass
class Scoreboard:
    """The class's points, where the game stands, and the computer's points."""

    score: tuple[int, int]
    progress: str

    def measure(self, painter: Painter, width: float) -> float:
        return SCOREBOARD

    def paint(self, painter: Painter, box: Box) -> None:
        painter.box(box, theme.CARD, theme.LINE, theme.CARD_RADIUS)
        cells = (
            (f"Class {self.score[0]}", 0.7, theme.GOOD),
            (self.progress, 0.4, theme.SOFT),
            (f"Computer {self.score[1]}", 0.7, theme.ACCENT),
        )
        for place, (text, share, colour) in enumerate(cells):
            cell = Box(0, 0, box.width / 3 - 32, min(box.height, box.width / 10) * share)
            _fill(
                painter,
                text,
                cell.move_to(center=(box.left + box.width * (place + 0.5) / 3, box.centery)),
                colour,
            )


def _fill(painter: Painter, text: str, box: Box, colour: Colour) -> None:
    """One line, as large as fits."""
    size = int(box.height * 0.75)
    size = min(size, int(size * 0.97 * box.width / max(painter.width(text, size, bold=True), 1)))
    painter.text(text, box, colour, max(size, theme.SMALL), bold=True, align="centre")
