"""The pointer's shapes, which say what a press would do."""

from functools import cache

import pygame

from sketch_analyzer.app.ui import theme
from sketch_analyzer.render.ink import draw_box

ARROW = pygame.Cursor(pygame.SYSTEM_CURSOR_ARROW)
HAND = pygame.Cursor(pygame.SYSTEM_CURSOR_HAND)
CROSSHAIR = pygame.Cursor(pygame.SYSTEM_CURSOR_CROSSHAIR)
MOVE = pygame.Cursor(pygame.SYSTEM_CURSOR_SIZEALL)
FALLING = pygame.Cursor(pygame.SYSTEM_CURSOR_SIZENWSE)
RISING = pygame.Cursor(pygame.SYSTEM_CURSOR_SIZENESW)


@cache
def ring(inner_radius: int) -> pygame.Cursor:
    radius = inner_radius + 1
    image = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    draw_box(image, image.get_rect(), radius, theme.CARD, theme.TEXT, 2)
    return pygame.Cursor((radius, radius), image)
