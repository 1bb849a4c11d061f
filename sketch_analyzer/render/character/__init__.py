"""The built-in character: a picture from ARKit weights and the head's turn, and from nothing else."""

from io import BytesIO

import pygame
from PIL import Image

from sketch_analyzer.expression import Expression
from sketch_analyzer.expression.arkit import SIDES
from sketch_analyzer.expression.turns import MOST_ROLL
from sketch_analyzer.render.character import eyes, head, mouth
from sketch_analyzer.render.character.shapes import GLOW_GRADIENTS, group
from sketch_analyzer.render.character.viewpoint import Viewpoint

BACKDROP = (233, 235, 253)
WIDTH_USED = 0.93  # The share of its square that the character may fill from side to side.


def _svg(expression: Expression) -> str:
    weights, roll = expression.weights, min(max(expression.roll, -MOST_ROLL), MOST_ROLL)
    view = Viewpoint(expression.yaw, expression.pitch)
    face = group(
        f"translate({0.4 * roll:.1f} 0) rotate({roll:.2f} 0 20)",
        head.head(weights, view),
        mouth.lower_face(weights, view),
        *(eyes.eye_and_brow(weights, side, view) for side in SIDES),
        group(view.hair(), head.FRINGE),
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="500" height="500" viewBox="-250 -240 500 500">'
        f"<defs>{GLOW_GRADIENTS}{head.GRADIENTS}{eyes.GRADIENTS}</defs>{head.SHOULDERS}{face}</svg>"
    )


def draw_character(expression: Expression, size: tuple[int, int]) -> pygame.Surface:
    """The character before its backdrop, in a picture that is `size` pixels wide and high."""
    side = min(size[1], round(size[0] / WIDTH_USED))
    drawn = pygame.image.load_sized_svg(BytesIO(_svg(expression).encode()), (side, side))
    picture = pygame.Surface(size, depth=32)
    picture.fill(BACKDROP)
    # In pygame's usual order of colours it blits thirty times faster.
    drawn = drawn.convert(pygame.Surface((1, 1), pygame.SRCALPHA))
    picture.blit(drawn, drawn.get_rect(midbottom=picture.get_rect().midbottom))
    return picture


def built_in_picture(expression: Expression, size: tuple[int, int]) -> Image.Image:
    """The same as an RGB picture of Pillow's."""
    return Image.frombytes("RGB", size, pygame.image.tobytes(draw_character(expression, size), "RGB"))
