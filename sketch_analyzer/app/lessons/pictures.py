"""Pictures of marked drawings and of a lesson's example."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial

import pygame
from PIL import ImageOps

from sketch_analyzer.app.ui import Picture
from sketch_analyzer.formats.raster import fit_lines
from sketch_analyzer.ink import Array, Sketch
from sketch_analyzer.lessons.colouring import coloured_lines
from sketch_analyzer.lessons.example import example_picture
from sketch_analyzer.lessons.marks import Mark
from sketch_analyzer.render.colours import PAPER, Colour
from sketch_analyzer.render.ink import draw_strokes

Size = tuple[int, int]

THUMBNAILS_KEPT = 120
FILL = 0.86  # The share of a picture that its drawing takes.


class Thumbnails:
    """Keeps the pictures that were last in sight."""

    def __init__(self) -> None:
        self._kept: dict[tuple[Hashable, Size], pygame.Surface] = {}

    def picture(self, key: Hashable, render: Callable[[Size], pygame.Surface]) -> Picture:
        """`key` must change whenever what `render` draws does."""
        return Picture(partial(self._get, key, render), at_hand=lambda size: (key, size) in self._kept)

    def _get(self, key: Hashable, render: Callable[[Size], pygame.Surface], size: Size) -> pygame.Surface:
        self._kept[key, size] = surface = self._kept.pop((key, size), None) or render(size)
        if len(self._kept) > THUMBNAILS_KEPT:
            del self._kept[next(iter(self._kept))]
        return surface


def fitted_lines(sketch: Sketch, size: Size) -> list[Array]:
    return fit_lines(sketch.strokes, tuple(pygame.FRect((0, 0), size).scale_by(FILL)))


def blank(size: Size) -> pygame.Surface:
    surface = pygame.Surface(size)
    surface.fill(PAPER)
    return surface


def draw_lines(surface: pygame.Surface, lines: list[tuple[Array, Colour]]) -> None:
    """With a pen that suits the size of the picture."""
    width = max(1.4, min(surface.size) ** 0.5 / 6)
    draw_strokes(surface, [line for line, _ in lines], [colour for _, colour in lines], width)


def marked_picture(sketch: Sketch, mark: Mark, size: Size) -> pygame.Surface:
    """The drawing, with what was found in it in colour."""
    surface = blank(size)
    draw_lines(surface, coloured_lines(fitted_lines(sketch, size), mark))
    return surface


@lru_cache(16)
def example_surface(example: bytes, size: Size) -> pygame.Surface:
    picture = ImageOps.contain(example_picture(example), size)
    return pygame.image.frombytes(picture.tobytes(), picture.size, "RGB")
