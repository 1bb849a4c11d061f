"""The few icons, as lines on a square of 20 units."""

from functools import lru_cache

import numpy as np
import pygame

from sketch_analyzer.app.ui.painter import Painter
from sketch_analyzer.app.ui.pointer import Point
from sketch_analyzer.app.ui.theme import Colour
from sketch_analyzer.render.ink import draw_ink

SIDE = 20
LINE_WIDTH = 1.6
OVERSAMPLING = 4  # Drawn this many times larger, so that the smoothing of ink leaves corners alone.

# Each line is "x,y x,y …", and lines are parted by "|".
_ICONS = {
    "Select": "4,2 4,16 8,12.6 10.6,18 13,16.8 10.4,11.6 15.5,11.2 4,2",
    "Pen": "3,17 4,12.5 14,2.5 17.5,6 7.5,16 3,17|11.8,4.8 15.2,8.2",
    "Eraser": "7,17 2,12 11.5,2.5 18,9 10,17 7,17|6.2,7.8 12.7,14.3|10,17 18,17",
    "Rubber": "1,17 4.5,17|15.5,17 19,17|9,15 5,11 13,3 18,8 11,15 9,15|8,8 13,13",
    "Pan": "10,2 10,18|2,10 18,10|7.5,4.5 10,2 12.5,4.5|7.5,15.5 10,18 12.5,15.5|4.5,7.5 2,10 4.5,12.5"
    "|15.5,7.5 18,10 15.5,12.5",
    "My colours": "10,2 5.3,8.5 4,12.3 5.6,16.3 10,18.2 14.4,16.3 16,12.3 14.7,8.5 10,2"
    "|7.2,12.4 8,14.2 10,15.1",
    "Zoom in": "10,4 10,16|4,10 16,10",
    "Zoom out": "4,10 16,10",
    "Fit": "3,7.5 3,3 7.5,3|12.5,3 17,3 17,7.5|17,12.5 17,17 12.5,17|7.5,17 3,17 3,12.5",
}


def paint_icon(painter: Painter, name: str, centre: Point, colour: Colour) -> None:
    image = _icon(name, round(SIDE * painter.scale), colour)
    painter.surface.blit(image, image.get_rect(center=(centre[0] * painter.scale, centre[1] * painter.scale)))


@lru_cache(64)
def _icon(name: str, side: int, colour: Colour) -> pygame.Surface:
    large = pygame.Surface((side * OVERSAMPLING, side * OVERSAMPLING), pygame.SRCALPHA)
    large.fill((*colour, 0))
    unit = side * OVERSAMPLING / SIDE
    lines = [
        np.array([point.split(",") for point in line.split()], float) for line in _ICONS[name].split("|")
    ]
    draw_ink(large, [line * unit for line in lines], colour, LINE_WIDTH * unit)
    return pygame.transform.smoothscale(large, (side, side))
