"""Pictures of marked drawings and of a lesson's example."""

from functools import lru_cache

import pygame
from PIL import ImageOps

from sketch_analyzer.app.ui.readouts import Size
from sketch_analyzer.ink import Sketch
from sketch_analyzer.lessons.colouring import coloured_stretches
from sketch_analyzer.lessons.example import example_picture
from sketch_analyzer.lessons.marks import Mark
from sketch_analyzer.render.colours import PAPER
from sketch_analyzer.render.pictures import draw_fitted


def blank(size: Size) -> pygame.Surface:
    surface = pygame.Surface(size)
    surface.fill(PAPER)
    return surface


def marked_picture(sketch: Sketch, mark: Mark, size: Size) -> pygame.Surface:
    """The drawing, with what was found in it in colour."""
    surface = blank(size)
    draw_fitted(surface, sketch, coloured_stretches(sketch, mark))
    return surface


@lru_cache(16)
def example_surface(example: bytes, size: Size) -> pygame.Surface:
    picture = ImageOps.contain(example_picture(example), size)
    return pygame.image.frombytes(picture.tobytes(), picture.size, "RGB")
