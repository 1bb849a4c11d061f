"""The widgets that only lessons use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame

from sketch_analyzer.app.ui import Box, Card, Grid, Painter, Picture, Widget, theme
from sketch_analyzer.app.ui.layout import Stack
from sketch_analyzer.app.ui.pointer import Action, Point
from sketch_analyzer.app.ui.readouts import Size
from sketch_analyzer.app.ui.theme import Colour
from sketch_analyzer.lessons.marks import LessonVerdict, Presence
from sketch_analyzer.render.ink import draw_box, draw_ink

LARGE = 24  # The size of type for a child.
TILE_SHAPE = 0.8  # The height of a tile's picture, as a share of its width.
VERDICT_COLOURS = {
    LessonVerdict.COMPLETE: theme.GOOD,
    LessonVerdict.INCOMPLETE: theme.ERROR,
    LessonVerdict.UNSURE: theme.WARNING,
}
PRESENCE_COLOURS = {Presence.THERE: theme.GOOD, Presence.MISSING: theme.ERROR, Presence.UNSURE: theme.WARNING}
# The fonts have no tick and no cross. These are lines within a circle of radius 1.
_LINES = {
    Presence.THERE: [[(-0.45, 0.02), (-0.12, 0.35), (0.45, -0.32)]],
    Presence.MISSING: [[(-0.33, -0.33), (0.33, 0.33)], [(0.33, -0.33), (-0.33, 0.33)]],
}


def paint_sign(
    painter: Painter, centre: Point, radius: float, presence: Presence | None, colour: Colour | None = None
) -> None:
    """A disc with a tick, a cross or a question mark. With no `presence`, an empty ring."""
    box = Box(0, 0, 2 * radius, 2 * radius).move_to(center=centre)
    if presence is None:
        painter.box(box, theme.CARD, theme.FAINT, radius, border_width=2)
        return
    sign = _sign(presence, colour or PRESENCE_COLOURS[presence], round(radius * painter.scale))
    painter.surface.blit(sign, sign.get_rect(center=painter.pixels(box).center))
    if presence is Presence.UNSURE:
        painter.text("?", box, theme.CARD, round(1.4 * radius), bold=True, align="centre")


@lru_cache(32)
def _sign(presence: Presence, colour: Colour, radius: int) -> pygame.Surface:
    """`radius` is in pixels."""
    surface = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    draw_box(surface, surface.get_rect(), radius, colour)
    draw_ink(
        surface, [(np.array(line) + 1) * radius for line in _LINES.get(presence, [])], theme.CARD, radius / 5
    )
    return surface


@dataclass
class CheckRow:
    """A line of a checklist. `colour` replaces that of its sign."""

    text: str
    presence: Presence | None
    detail: str = ""
    colour: Colour | None = None
    on_click: Action | None = None
    hint: str = ""
    size: int = theme.BODY
    dot: Colour | None = None

    def measure(self, painter: Painter, width: float) -> float:
        return self.size + 16

    def paint(self, painter: Painter, box: Box) -> None:
        band, radius = box.inflate(16, 0), self.size / 2 + 3
        if self.on_click and painter.target(band, self.text, on_click=self.on_click, hint=self.hint):
            painter.box(band, theme.HOVER, radius=6)
        paint_sign(painter, (box.left + radius, box.centery), radius, self.presence, self.colour)
        line = Box(box.left + 2 * radius + 10, box.top, box.width - 2 * radius - 10, box.height)
        if self.dot:
            painter.disc((line.right - 5, line.centery), 5, self.dot)
            line.width -= 18
        if self.detail:
            line.width -= painter.text(self.detail, line, theme.MUTED, self.size - 1, align="right") + 8
        painter.text(self.text, line, size=self.size)


@dataclass
class LargeButton:
    """A button for a child's hand."""

    text: str
    on_click: Action
    primary: bool = True
    enabled: bool = True

    def measure(self, painter: Painter, width: float) -> float:
        return 56

    def paint(self, painter: Painter, box: Box) -> None:
        pointed = painter.target(box, self.text, on_click=self.on_click if self.enabled else None)
        if not self.enabled:
            fill, border, ink = theme.TRACK, None, theme.FAINT
        elif self.primary:
            fill, border, ink = theme.ACCENT_DARK if pointed else theme.ACCENT, None, theme.CARD
        else:
            fill, border, ink = theme.HOVER if pointed else theme.CARD, theme.OUTLINE, theme.TEXT
        painter.box(box, fill, border, theme.CARD_RADIUS)
        painter.text(self.text, box.inflate(-12, 0), ink, 20, bold=True, align="centre")


@dataclass
class Headline:
    """One line of large type, made smaller if it would not fit."""

    text: str
    colour: Colour = theme.TEXT
    size: int = LARGE
    height: float = 56

    def measure(self, painter: Painter, width: float) -> float:
        return self.height

    def paint(self, painter: Painter, box: Box) -> None:
        share = min(box.width / (painter.width(self.text, self.size, bold=True) + 8), 1)
        painter.text(self.text, box, self.colour, max(int(self.size * share), theme.BODY), bold=True)


@dataclass
class CentredPanel:
    """A white sheet as tall as the canvas would be, with widgets at most `width` wide in its middle."""

    widgets: Sequence[Widget]
    width: float = 460

    def measure(self, painter: Painter, width: float) -> float:
        return max(full_height(painter), Stack(self.widgets, 8).measure(painter, self._inner(width)) + 32)

    def paint(self, painter: Painter, box: Box) -> None:
        painter.box(box, theme.CARD, theme.LINE, theme.CARD_RADIUS)
        content, width = Stack(self.widgets, 8), self._inner(box.width)
        content.paint(painter, Box(0, 0, width, content.measure(painter, width)).move_to(center=box.center))

    def _inner(self, width: float) -> float:
        return min(self.width, width - 2 * theme.PADDING)


@dataclass
class Tile:
    """A picture over a name and a note, all one target."""

    picture: Widget
    name: str
    note: str = ""
    colour: Colour = theme.MUTED
    on_click: Action | None = None
    hint: str = ""

    CAPTION = 46

    def measure(self, painter: Painter, width: float) -> float:
        return _tile_height(width)

    def paint(self, painter: Painter, box: Box) -> None:
        pointed = bool(self.on_click) and painter.target(
            box, self.name, on_click=self.on_click, hint=self.hint
        )
        painter.box(box, theme.CARD, theme.ACCENT if pointed else theme.LINE, border_width=1 + pointed)
        self.picture.paint(painter, box.move_to(height=box.height - self.CAPTION).inflate(-8, -8))
        line = Box(box.left + 8, box.bottom - self.CAPTION, box.width - 16, 20)
        painter.text(self.name, line, bold=True, align="centre")
        painter.text(self.note, line.move(0, 20), self.colour, theme.SMALL, align="centre")


@dataclass
class Tiles:
    """As many columns of at least `width` as fit. `tile` is asked only for those in sight."""

    count: int
    tile: Callable[[int], Tile]
    width: float = 140

    GAP = 8

    def measure(self, painter: Painter, width: float) -> float:
        return self._grid(width).measure(painter, width)

    def paint(self, painter: Painter, box: Box) -> None:
        self._grid(box.width).paint(painter, box)

    def _grid(self, room: float) -> Grid:
        columns = max(int((room + self.GAP) // (self.width + self.GAP)), 1)
        width = (room + self.GAP) / columns - self.GAP
        return Grid(self.count, self.tile, columns, self.GAP, _tile_height(width))


@dataclass
class AbovePicture:
    """A widget over a picture, which takes the rest of the side panel's height, up to a square."""

    widget: Widget
    render: Callable[[Size], pygame.Surface]

    LEAST_HEIGHT = 90  # Of the picture. With less room, the panel scrolls.

    def measure(self, painter: Painter, width: float) -> float:
        return self._stack(painter, width).measure(painter, width)

    def paint(self, painter: Painter, box: Box) -> None:
        self._stack(painter, box.width).paint(painter, box)

    def _stack(self, painter: Painter, width: float) -> Stack:
        room = full_height(painter) - Stack([self.widget, Card("", [])], theme.GAP).measure(painter, width)
        picture = Picture(self.render, min(max(room, self.LEAST_HEIGHT), width - 2 * theme.PADDING))
        return Stack([self.widget, Card("", [picture])], theme.GAP)


def _tile_height(width: float) -> float:
    return width * TILE_SHAPE + Tile.CAPTION


def full_height(painter: Painter) -> float:
    """The height between the toolbar and the status line."""
    return painter.surface.get_height() / painter.scale - theme.TOOLBAR - theme.STATUS
