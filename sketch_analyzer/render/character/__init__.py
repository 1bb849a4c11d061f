"""The built-in character: a picture from ARKit weights and the head's turn, and from nothing else."""

from io import BytesIO

import pygame

from sketch_analyzer.expression import Expression
from sketch_analyzer.expression.arkit import SIDES
from sketch_analyzer.render.character import eyes, head, mouth
from sketch_analyzer.render.character.shapes import GLOW_GRADIENTS, group
from sketch_analyzer.render.character.viewpoint import Viewpoint

BACKDROP = (233, 235, 253)
MOST_ROLL = 50  # Degrees. Any further, and the head would leave the neck.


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


def draw_character(expression: Expression, size: int) -> pygame.Surface:
    """The character on a clear square of `size` pixels."""
    picture = pygame.image.load_sized_svg(BytesIO(_svg(expression).encode()), (size, size))
    # In pygame's usual order of colours it blits thirty times faster.
    return picture.convert(pygame.Surface((1, 1), pygame.SRCALPHA))
