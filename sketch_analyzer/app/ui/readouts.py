"""Widgets that show something."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import pygame

from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.layout import Widget
from sketch_analyzer.app.ui.painter import Box, Painter
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.ui.theme import Colour

PICTURES_KEPT = 120

Size = tuple[int, int]  # In pixels.


def invitation(heading: str, advice: str) -> list[Widget]:
    """What an empty canvas says."""
    return [Text(heading, theme.SOFT, 22, bold=True, align="centre"), Text(advice, size=15, align="centre")]


@dataclass
class Text:
    """A paragraph, wrapped to its width."""

    text: str
    colour: Colour = theme.MUTED
    size: int = theme.SMALL
    bold: bool = False
    align: str = "left"

    def measure(self, painter: Painter, width: float) -> float:
        return len(painter.wrap(self.text, width, self.size, self.bold)) * (self.size + 6) + 6

    def paint(self, painter: Painter, box: Box) -> None:
        for number, line in enumerate(painter.wrap(self.text, box.width, self.size, self.bold)):
            place = Box(box.left, box.top + 3 + number * (self.size + 6), box.width, self.size + 6)
            painter.text(line, place, self.colour, self.size, self.bold, self.align)


@dataclass
class Row:
    """A line of a list: a coloured dot, a name, and a detail on the right. `on_more` adds a … button."""

    text: str
    detail: str = ""
    dot: Colour | None = None
    on_click: Action | None = None
    on_more: Action | None = None
    selected: bool = False
    strokes: Sequence[Hashable] = ()  # Highlighted on the canvas while the row is pointed at.
    lit: bool = False  # Looks pointed at.
    hint: str = ""
    colour: Colour = theme.TEXT
    height: float = 28
    size: int = theme.BODY
    bold: bool = False
    indent: float = 0

    def measure(self, painter: Painter, width: float) -> float:
        return self.height

    def paint(self, painter: Painter, box: Box) -> None:
        band, line = (
            box.inflate(16, 0),
            Box(box.left + self.indent, box.top, box.width - self.indent, box.height),
        )
        pointed = bool(self.on_click or self.strokes or self.hint) and painter.target(
            band, self.text, on_click=self.on_click, hint=self.hint, strokes=tuple(self.strokes)
        )
        if self.selected or pointed or self.lit:
            painter.box(band, theme.ACCENT_WASH if self.selected else theme.HOVER, radius=6)
        if self.on_more:
            more = Box(band.right - 28, box.top + 2, 26, box.height - 4)
            if painter.target(more, f"More for {self.text}", on_click=self.on_more):
                painter.box(more, theme.TRACK, radius=6)
            for offset in (-5, 0, 5):
                painter.disc((more.centerx + offset, more.centery), 1.5, theme.MUTED)
            line.width -= 24
        if self.dot:
            painter.disc((line.left + 5, line.centery), 5, self.dot)
            line = Box(line.left + 18, line.top, line.width - 18, line.height)
        if self.detail:
            line.width -= painter.text(self.detail, line, theme.MUTED, theme.SMALL, align="right") + 8
        painter.text(self.text, line, self.colour, self.size, bold=self.bold or self.selected)


@dataclass
class Bar:
    """A named share from 0 to 1. `detail` replaces the percentage."""

    text: str
    value: float
    colour: Colour = theme.ACCENT
    detail: str | None = None

    def measure(self, painter: Painter, width: float) -> float:
        return 38

    def paint(self, painter: Painter, box: Box) -> None:
        line = Box(box.left, box.top + 2, box.width, 24)
        detail = f"{self.value:.0%}" if self.detail is None else self.detail
        line.width -= painter.text(detail, line, bold=True, align="right") + 8
        painter.text(self.text, line)
        painter.track(Box(box.left, box.top + 28, box.width, 6), self.value, self.colour)


@dataclass
class Histogram:
    """Columns scaled to the tallest, in one colour or in one each."""

    values: Sequence[float]
    colours: Sequence[Colour] | None = None
    height: float = 52

    def measure(self, painter: Painter, width: float) -> float:
        return self.height

    def paint(self, painter: Painter, box: Box) -> None:
        tallest, step = max(self.values, default=0) or 1, box.width / max(len(self.values), 1)
        for index, value in enumerate(self.values):
            height = max(2, value / tallest * (box.height - 8))
            column = Box(box.left + index * step, box.bottom - 4 - height, max(step - 1.5, 1), height)
            painter.fill(column, self.colours[index] if self.colours else theme.ACCENT_SOFT)


@dataclass
class Picture:
    """Shows the surface that `render` makes for a size in pixels. It is asked at each repaint."""

    render: Callable[[Size], pygame.Surface | None]
    height: float | None = None  # A square, unless given.
    on_click: Action | None = None
    name: str = ""
    hint: str = ""
    framed: bool = False
    selected: bool = False
    is_cached: Callable[[Size], bool] = lambda size: True  # If not, a busy frame skips it.

    def measure(self, painter: Painter, width: float) -> float:
        return self.height or width

    def paint(self, painter: Painter, box: Box) -> None:
        pointed = bool(self.on_click) and painter.target(
            box, self.name, on_click=self.on_click, hint=self.hint
        )
        if self.framed:
            border = theme.ACCENT if self.selected else theme.ACCENT_SOFT if pointed else theme.LINE
            painter.box(box, theme.CARD, border, border_width=2 if self.selected or pointed else 1)
            box = box.inflate(-8, -8)
        rect = painter.pixels(box)
        if (self.is_cached(rect.size) or painter.has_time()) and (picture := self.render(rect.size)):
            painter.surface.blit(picture, picture.get_rect(center=rect.center))


class PictureCache:
    """Makes `Picture`s that are rendered once, and keeps those that were last in sight."""

    def __init__(self) -> None:
        self._surfaces: dict[tuple[Hashable, Size], pygame.Surface] = {}

    def picture(self, key: Hashable, render: Callable[[Size], pygame.Surface], **options: Any) -> Picture:
        """`key` must change whenever what `render` draws does. `options` are a `Picture`'s."""
        cached = partial(self._surface, key, render)
        return Picture(cached, is_cached=lambda size: (key, size) in self._surfaces, **options)

    def _surface(self, key: Hashable, render: Callable[[Size], pygame.Surface], size: Size) -> pygame.Surface:
        self._surfaces[key, size] = surface = self._surfaces.pop((key, size), None) or render(size)
        if len(self._surfaces) > PICTURES_KEPT:
            del self._surfaces[next(iter(self._surfaces))]  # The one that has been out of sight longest.
        return surface
