"""Which character the tab shows: the built-in one, or a 3D one of the user's, which is remembered."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from sketch_analyzer.app.services import Services
from sketch_analyzer.avatar.names import Matches, match_names, setting_for, summary
from sketch_analyzer.expression import Expression
from sketch_analyzer.render.character import BACKDROP, draw_character

if TYPE_CHECKING:
    from sketch_analyzer.avatar.remote import RemoteCharacter

SETTING = "character"
MOST_MOVING = 480 * 480  # Pixels. A larger picture is drawn with this many while it moves, and enlarged.


@dataclass(frozen=True)
class Appearance:
    """A 3D character with the user's `corrections` to its matches or, with no `remote`, the built-in one."""

    remote: "RemoteCharacter | None" = None
    corrections: Matches = field(default_factory=dict)

    def draw(self, expression: Expression, size: tuple[int, int], moving: bool) -> pygame.Surface:
        """A picture of `size` pixels. It takes longer than a frame, so call it in the background."""
        width, height = size
        scale = min((MOST_MOVING / (width * height)) ** 0.5, 1) if moving else 1
        drawn = round(width * scale), round(height * scale)
        if self.remote:
            pixels = self.remote.draw(expression, self.corrections, drawn, quick=moving)
            picture = pygame.image.frombuffer(pixels, drawn, "RGB").convert(pygame.Surface((1, 1), depth=32))
        else:
            picture = draw_character(expression, drawn)
        return picture if drawn == size else pygame.transform.smoothscale(picture, size)


class ShownCharacter:
    """`path` is None while the built-in character is shown, and `last_path` is of the last 3D one.

    `matches` has the `shapes` that each channel drives. `drawer` is the thread that draws all pictures.
    """

    def __init__(self, services: Services) -> None:
        self._services = services
        self.drawer = ThreadPoolExecutor(1, "character")
        self.appearance = Appearance()
        self.matches: Matches = {}
        self.last_path: Path | None = None

    @property
    def path(self) -> Path | None:
        return self.appearance.remote.path if self.appearance.remote else None

    @property
    def shapes(self) -> list[str]:
        return self.appearance.remote.shapes if self.appearance.remote else []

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

    def use_built_in(self) -> None:
        """Goes back to the built-in character, for later runs too."""
        self.close()
        self._keep(SETTING, None)

    def close(self) -> None:
        if self.appearance.remote:
            self.appearance.remote.close()
        self.appearance = Appearance()

    def correct_matches(self, corrections: Matches) -> None:
        """Keeps these matches by hand, for this character's file."""
        if self.path:
            self._show(replace(self.appearance, corrections=corrections))
            self._keep(setting_for(self.path), corrections)

    def _show(self, appearance: Appearance) -> None:
        self.appearance = appearance
        self.matches = match_names(self.shapes, appearance.corrections)

    def _start(self, path: Path, chosen: bool) -> None:
        services = self._services

        def job() -> Appearance:
            from sketch_analyzer.avatar.remote import RemoteCharacter

            corrections = services.library.settings.get(setting_for(path), {})
            return Appearance(RemoteCharacter(path, BACKDROP), corrections)

        def done(appearance: Appearance) -> None:
            self.close()
            self._show(appearance)
            self.last_path = path
            if chosen:
                self._keep(SETTING, str(path))
                services.messages.show(f"Opened {path.name}. {summary(self.matches)}")

        services.background.run_slow(object(), job, done)

    def _keep(self, setting: str, value: object) -> None:
        self._services.background.store(
            object(), partial(self._services.library.settings.put, setting, value)
        )
