"""The pointer's shape, which says what a press would do."""

from functools import cache

import pygame

from sketch_analyzer.app.canvas.canvas import NAME, REACH, Canvas
from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.pointer import Pointer
from sketch_analyzer.render.ink import draw_box

ARROW = pygame.Cursor(pygame.SYSTEM_CURSOR_ARROW)
HAND = pygame.Cursor(pygame.SYSTEM_CURSOR_HAND)
PEN = pygame.Cursor(pygame.SYSTEM_CURSOR_CROSSHAIR)


def cursor_for(pointer: Pointer, canvas: Canvas) -> pygame.Cursor:
    target, at = pointer.target, pointer.at
    if target is None or at is None:
        return ARROW
    if target.name != NAME:
        return HAND if target.name and (target.on_click or target.on_press) else ARROW
    if canvas.tool == "Eraser":
        return _ring()
    return HAND if canvas.tag_at(at) and not canvas.inking else PEN


@cache
def _ring() -> pygame.Cursor:
    radius = REACH + 1
    ring = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    draw_box(ring, ring.get_rect(), radius, theme.CARD, theme.TEXT, 2)
    return pygame.Cursor((radius, radius), ring)
