"""The pointer's shape, which says what a press would do."""

from functools import cache
from typing import TYPE_CHECKING

import pygame

from sketch_analyzer.app import canvas
from sketch_analyzer.app.ui import theme
from sketch_analyzer.render.ink import draw_box

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window

ARROW = pygame.Cursor(pygame.SYSTEM_CURSOR_ARROW)
HAND = pygame.Cursor(pygame.SYSTEM_CURSOR_HAND)
PEN = pygame.Cursor(pygame.SYSTEM_CURSOR_CROSSHAIR)


def cursor_for(window: "Window") -> pygame.Cursor:
    target, at = window.pointer.target, window.pointer.at
    if target is None or at is None:
        return ARROW
    if target.name != canvas.NAME:
        return HAND if target.name and (target.on_click or target.on_press) else ARROW
    if window.canvas.tool == "Eraser":
        return _ring()
    return HAND if window.canvas.tag_at(at) and not window.canvas.inking else PEN


@cache
def _ring() -> pygame.Cursor:
    radius = canvas.REACH + 1
    ring = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    draw_box(ring, ring.get_rect(), radius, theme.CARD, theme.TEXT, 2)
    return pygame.Cursor((radius, radius), ring)
