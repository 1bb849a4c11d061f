"""The character on the screen. Its pictures are drawn on another thread, so that no frame waits for one."""

from concurrent.futures import Future
from dataclasses import dataclass

import pygame

from sketch_analyzer.app.rig.character import Appearance, ShownCharacter
from sketch_analyzer.app.ui import Box, Painter, theme
from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression import Expression
from sketch_analyzer.expression.poses import Follower
from sketch_analyzer.render.character import BACKDROP
from sketch_analyzer.render.ink import round_corners


@dataclass(frozen=True)
class _PictureRequest:
    appearance: Appearance
    expression: Expression
    size: tuple[int, int]
    moving: bool


class CharacterPicture:
    """One picture of the character. `surface` is the latest that was drawn, and None before the first."""

    def __init__(self, character: ShownCharacter) -> None:
        self._character = character
        self._asked: _PictureRequest | None = None
        self._drawing: Future[pygame.Surface] | None = None
        self.surface: pygame.Surface | None = None

    @property
    def busy(self) -> bool:
        """Whether a picture is on its way."""
        return self._drawing is not None

    def want(self, expression: Expression, size: tuple[int, int], moving: bool = False) -> None:
        """Asks for a picture of `size` pixels, unless one is on its way. A `moving` one may be rougher."""
        appearance = self._character.appearance
        wanted = _PictureRequest(appearance, expression, size, moving)
        if wanted != self._asked and not self._drawing:
            self._asked = wanted
            self._drawing = self._character.drawer.submit(appearance.draw, expression, size, moving)

    def tick(self) -> bool:
        """Whether the picture that was on its way has come."""
        if not (self._drawing and self._asked and self._drawing.done()):
            return False
        drawing, self._drawing = self._drawing, None
        try:
            self.surface = drawing.result()
        except SketchError:
            # A character that has been closed meanwhile cannot answer, and that is no news.
            if self._asked.appearance.remote is self._character.appearance.remote:
                self._character.close()
                raise
        return True


class CharacterView:
    """The character with the expression that is `shown`. `behind` is the colour around its round corners."""

    def __init__(self, character: ShownCharacter, behind: theme.Colour) -> None:
        self.picture = CharacterPicture(character)
        self.shown = Expression()
        self._behind = behind
        self._follower = Follower()
        self._moving = False

    def ease(self, target: Expression, seconds: float, steer: bool) -> bool:
        """Moves towards the target, as `Follower.step` does, and says whether that needs a repaint."""
        before, was_moving = self.shown, self._moving
        self.shown = self._follower.step(target, seconds, steer)
        self._moving = self.shown != before
        return self._moving or was_moving

    def measure(self, painter: Painter, width: float) -> float:
        return width

    def paint(self, painter: Painter, box: Box) -> None:
        rect = painter.pixels(box)
        self.picture.want(self.shown, rect.size, self._moving)
        surface = self.picture.surface
        if not surface or surface.size != rect.size:
            painter.fill(box, BACKDROP)
        if surface:
            with painter.clipped(box):
                painter.surface.blit(surface, surface.get_rect(midbottom=rect.midbottom))
        round_corners(painter.surface, rect, round(theme.CARD_RADIUS * painter.scale), self._behind)
