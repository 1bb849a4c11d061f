"""Paints one frame in layout units, and notes what in it answers the pointer."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import pygame

from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.pointer import Point, Pointer, Target
from sketch_analyzer.app.ui.text import shorten, wrap
from sketch_analyzer.app.ui.theme import Colour
from sketch_analyzer.render.fonts import render_text, text_width
from sketch_analyzer.render.ink import draw_box

Box = pygame.FRect  # In layout units. A `pygame.Rect` is in pixels.
SPARE_TIME = 0.003  # Seconds of a frame that may go on making pictures.
ALIGNMENTS = {"left": 0, "centre": 0.5, "right": 1}  # The share of the spare width that lies to the left.


class Painter:
    def __init__(self, surface: pygame.Surface, scale: float, density: float, pointer: Pointer) -> None:
        self.surface = surface
        self.scale = scale  # Pixels for each layout unit.
        self.density = density  # Pixels for each step of the pointer.
        self.targets: list[Target] = []
        self.texts: list[str] = []
        self.unfinished = False  # Whether something was put off until the next frame.
        self.typing: pygame.Rect | None = None  # Where the text caret is, if there is one.
        self._pointed = pointer.target
        self._deadline: float | None = None

    @property
    def visible(self) -> Box:
        return self.units(self.surface.get_clip())

    def pixels(self, box: Box) -> pygame.Rect:
        scale = self.scale
        left, top = round(box.left * scale), round(box.top * scale)
        return pygame.Rect(left, top, round(box.right * scale) - left, round(box.bottom * scale) - top)

    def units(self, rect: pygame.Rect) -> Box:
        return Box([value / self.scale for value in rect])

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        outer = self.surface.get_clip()
        self.surface.set_clip(self.pixels(box).clip(outer))
        try:
            yield
        finally:
            self.surface.set_clip(outer)

    def target(self, box: Box, name: str = "", **behaviour: Any) -> bool:
        """Makes `box` a `Target`, and says whether the pointer is on it."""
        target = Target(self.pixels(box).clip(self.surface.get_clip()), name, **behaviour)
        if target.rect:
            self.targets.append(target)
        return target.is_like(self._pointed)

    def has_time(self) -> bool:
        """Whether this frame can afford another slow picture. If not, another frame follows at once."""
        self._deadline = self._deadline or time.perf_counter() + SPARE_TIME
        self.unfinished = time.perf_counter() > self._deadline
        return not self.unfinished

    def fill(self, box: Box, colour: Colour) -> None:
        self.surface.fill(colour, self.pixels(box).clip(self.surface.get_clip()))

    def fill_around(self, hole: Box, colour: Colour) -> None:
        """Fills all but `hole`, which saves time where something large will cover that."""
        (width, height), gap = self.surface.size, self.pixels(hole)
        self.surface.fill(colour, (0, 0, width, gap.top))
        self.surface.fill(colour, (0, gap.bottom, width, height - gap.bottom))
        self.surface.fill(colour, (0, gap.top, gap.left, gap.height))
        self.surface.fill(colour, (gap.right, gap.top, width - gap.right, gap.height))

    def box(
        self,
        box: Box,
        fill: Colour | None,
        border: Colour | None = None,
        radius: float = theme.RADIUS,
        border_width: float = 1,
    ) -> None:
        edge = max(int(border_width * self.scale), 1)
        draw_box(self.surface, self.pixels(box), radius * self.scale, fill, border, edge)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        x, y, r = (round(value * self.scale) for value in (*centre, radius))
        draw_box(self.surface, (x - r, y - r, 2 * r, 2 * r), r, colour)

    def track(self, box: Box, share: float, colour: Colour) -> None:
        """A bar that is filled from the left."""
        self.box(box, theme.TRACK)
        if share >= 0.005:
            self.box(box.move_to(width=max(min(share, 1) * box.width, box.height)), colour)

    def arrow(self, centre: Point, colour: Colour) -> None:
        """The small triangle that marks a menu."""
        image = _arrow(round(8 * self.scale), colour)
        self.surface.blit(image, image.get_rect(center=(centre[0] * self.scale, centre[1] * self.scale)))

    def shadow(self, box: Box) -> None:
        rect = self.pixels(box.move(0, 5).inflate(28, 28))
        self.surface.blit(_shadow(rect.size, round(14 * self.scale)), rect)

    def dim(self) -> None:
        self.surface.blit(_veil(self.surface.get_size()))

    def width(self, text: str, size: int = theme.BODY, bold: bool = False) -> float:
        return text_width(text, round(size * self.scale), bold) / self.scale

    def wrap(self, text: str, width: float, size: int = theme.BODY, bold: bool = False) -> list[str]:
        return wrap(text, round(width * self.scale), round(size * self.scale), bold)

    def text(
        self,
        text: str,
        box: Box,
        colour: Colour = theme.TEXT,
        size: int = theme.BODY,
        bold: bool = False,
        align: str = "left",
    ) -> float:
        """One line, centred in height and shortened to fit. Returns its width."""
        rect, size = self.pixels(box), round(size * self.scale)
        image = render_text(shorten(text, rect.width + 1, size, bold), size, colour, bold)
        left = rect.left + int((rect.width - image.get_width()) * ALIGNMENTS[align])
        if self.surface.blit(image, (left, rect.top + (rect.height - image.get_height()) // 2)):
            self.texts.append(text)
        return image.get_width() / self.scale


@lru_cache(8)
def _arrow(width: int, colour: Colour) -> pygame.Surface:
    large = pygame.Surface((64, 40), pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.polygon(large, colour, [(0, 0), (63, 0), (32, 39)])
    return pygame.transform.smoothscale(large, (width, width * 5 // 8))


@lru_cache(2)
def _shadow(size: tuple[int, int], spread: int) -> pygame.Surface:
    """Blurred small and then enlarged, which is much quicker and looks the same."""
    small = pygame.Surface((size[0] * 4 // spread + 1, size[1] * 4 // spread + 1), pygame.SRCALPHA)
    small.fill((0, 0, 0, 36), small.get_rect().inflate(-8, -8))
    return pygame.transform.smoothscale(pygame.transform.gaussian_blur(small, 3), size)


@lru_cache(1)
def _veil(size: tuple[int, int]) -> pygame.Surface:
    veil = pygame.Surface(size)
    veil.fill(theme.TEXT)
    veil.set_alpha(70)
    return veil
