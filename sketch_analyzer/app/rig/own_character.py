"""The user's own 3D character: opening it, remembering it, and fetching its pictures."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from sketch_analyzer.app.services import Services
from sketch_analyzer.avatar.names import Matches, match_names, setting_for, summary
from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression import Expression
from sketch_analyzer.expression.arkit import NAMES
from sketch_analyzer.render.character import BACKDROP

if TYPE_CHECKING:
    from sketch_analyzer.avatar.remote import RemoteCharacter

SETTING = "character"
MOST_MOVING = 480 * 480  # Pixels. A larger picture is drawn with this many while it moves, and enlarged.


@dataclass(frozen=True)
class PictureRequest:
    """A picture to draw: `size` pixels, with corners rounded by `radius`."""

    expression: Expression
    size: tuple[int, int]
    radius: int
    moving: bool
    corrections: Matches


class OwnCharacter:
    """`path` is None while the built-in character is shown. `picture` is the latest that was drawn.

    `matches` has the `shapes` that each channel drives, with the user's `corrections`.
    While `solo` names a channel, the picture shows that channel alone.
    """

    def __init__(self, services: Services) -> None:
        self._services = services
        self._remote: RemoteCharacter | None = None
        self._drawer = ThreadPoolExecutor(1, "character")
        self._wanted: PictureRequest | None = None
        self._asked: PictureRequest | None = None
        self._drawing: Future[pygame.Surface] | None = None
        self.picture: pygame.Surface | None = None
        self.corrections: Matches = {}
        self.matches: Matches = {}
        self.solo: str | None = None

    @property
    def path(self) -> Path | None:
        return self._remote.path if self._remote else None

    @property
    def shapes(self) -> list[str]:
        return self._remote.shapes if self._remote else []

    @property
    def busy(self) -> bool:
        """Whether a picture is on its way."""
        return self._drawing is not None

    def load(self) -> None:
        """Opens the character of the last run."""

        def reopen(kept: str | None) -> None:
            if kept:
                self._start(Path(kept), chosen=False)

        self._services.background.store(
            object(), partial(self._services.library.settings.get, SETTING), reopen
        )

    def open(self, path: Path) -> None:
        self._services.messages.show(f"Opening {path.name}…")
        self._start(path.absolute(), chosen=True)

    def put_away(self) -> None:
        """Goes back to the built-in character, for later runs too."""
        self.close()
        self._remember(None)

    def close(self) -> None:
        if self._remote:
            self._remote.close()
        self._remote = self._asked = self._drawing = self.picture = None

    def correct_matches(self, corrections: Matches) -> None:
        """Keeps these matches by hand, for this character's file."""
        if self.path:
            self.corrections, self.matches = corrections, match_names(self.shapes, corrections)
            keep = partial(self._services.library.settings.put, setting_for(self.path), corrections)
            self._services.background.store(object(), keep)

    def want(self, expression: Expression, size: tuple[int, int], radius: int, moving: bool) -> None:
        """Asks for a picture, which `tick` brings."""
        if self.solo:
            expression = Expression(dict.fromkeys(NAMES, 0.0) | {self.solo: 1.0})
        self._wanted = PictureRequest(expression, size, radius, moving, self.corrections)
        self._draw_next()

    def tick(self) -> bool:
        """Whether a new picture has come."""
        if not (self._drawing and self._drawing.done()):
            return False
        drawing, self._drawing = self._drawing, None
        try:
            self.picture = drawing.result()
        except SketchError:
            self.close()
            raise
        self._draw_next()
        return True

    def _draw_next(self) -> None:
        if self._remote and self._wanted and not self._drawing and self._wanted != self._asked:
            self._asked = self._wanted
            self._drawing = self._drawer.submit(_draw, self._remote, self._wanted)

    def _start(self, path: Path, chosen: bool) -> None:
        services = self._services

        def job() -> tuple["RemoteCharacter", Matches]:
            from sketch_analyzer.avatar.remote import RemoteCharacter

            corrections = services.library.settings.get(setting_for(path), {})
            return RemoteCharacter(path, BACKDROP), corrections

        def done(opened: tuple["RemoteCharacter", Matches]) -> None:
            self.close()
            self._remote, self.corrections = opened
            self.matches = match_names(self.shapes, self.corrections)
            if chosen:
                self._remember(str(path))
                services.messages.show(f"Opened {path.name}. {summary(self.matches)}")

        services.background.run_slow(object(), job, done)

    def _remember(self, path: str | None) -> None:
        self._services.background.store(object(), partial(self._services.library.settings.put, SETTING, path))


def _draw(remote: "RemoteCharacter", request: PictureRequest) -> pygame.Surface:
    width, height = request.size
    scale = min((MOST_MOVING / (width * height)) ** 0.5, 1) if request.moving else 1
    size = round(width * scale), round(height * scale)
    pixels = remote.draw(request.expression, request.corrections, size, quick=request.moving)
    drawn, picture = (
        pygame.image.frombuffer(pixels, size, "RGB"),
        _rounded(request.size, request.radius).copy(),
    )
    picture.blit(
        pygame.transform.smoothscale(drawn.convert(picture), request.size), special_flags=pygame.BLEND_RGB_MIN
    )
    return picture


@lru_cache(1)
def _rounded(size: tuple[int, int], radius: int) -> pygame.Surface:
    mask = pygame.Surface(size, pygame.SRCALPHA)
    mask.fill((255, 255, 255, 0))
    pygame.draw.rect(mask, (255, 255, 255, 255), mask.get_rect(), border_radius=radius)
    return mask
