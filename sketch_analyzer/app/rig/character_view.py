"""The character, easing towards the expression that it is given."""

import pygame

from sketch_analyzer.app.rig.own_character import OwnCharacter
from sketch_analyzer.app.ui import Box, Painter, theme
from sketch_analyzer.expression import Expression
from sketch_analyzer.expression.poses import Follower
from sketch_analyzer.render.character import BACKDROP, draw_character

# Pixels. A larger character is drawn at half size while it moves, to keep 60 frames a second.
LARGEST_MOVING = 540


class CharacterView:
    """Shows the user's own 3D `character` while one is open, and otherwise the built-in one."""

    def __init__(self, character: OwnCharacter | None = None) -> None:
        self._character = character
        self.target = self.shown = Expression()
        self._follower = Follower()
        self._moving = False
        self._drawn: tuple[Expression, int, bool] | None = None
        self._picture = pygame.Surface((0, 0))

    def tick(self, seconds: float, target: Expression, steer: bool = False) -> bool:
        """Moves on, and says whether that needs a repaint. With `steer`, the target is already in motion."""
        before, was_moving = self.shown, self._moving
        self.target = target
        self.shown = self._follower.step(target, seconds, steer)
        self._moving = self.shown != before
        return self._moving or was_moving

    def measure(self, painter: Painter, width: float) -> float:
        return width

    def paint(self, painter: Painter, box: Box) -> None:
        painter.box(box, BACKDROP, radius=theme.CARD_RADIUS)
        rect = painter.pixels(box)
        if self._character and self._character.path:
            self._character.want(
                self.shown, rect.size, round(theme.CARD_RADIUS * painter.scale), self._moving
            )
            if picture := self._character.picture:
                with painter.clipped(box):
                    painter.surface.blit(picture, picture.get_rect(center=rect.center))
            return
        size = min(rect.height, round(rect.width * 1.08))  # The picture has air at its sides.
        rough = self._moving and size > LARGEST_MOVING
        if self._drawn != (self.shown, size, rough):
            self._drawn = self.shown, size, rough
            self._picture = draw_character(self.shown, size // 2 if rough else size)
            if rough:
                self._picture = pygame.transform.smoothscale(self._picture, (size, size))
        with painter.clipped(box):
            painter.surface.blit(self._picture, self._picture.get_rect(midbottom=rect.midbottom))
