"""Writing a take to a file, of whichever kind its name says."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression import Take, takes, write_live_link
from sketch_analyzer.formats import atomic_write
from sketch_analyzer.render.character import BACKDROP, built_in_picture
from sketch_analyzer.render.character.sheet import draw_sheet
from sketch_analyzer.render.character.video import Draw, Size, write_gif, write_mp4

if TYPE_CHECKING:
    from sketch_analyzer.avatar.character import Character

SUFFIXES = (".png", ".gif", ".mp4", ".csv", ".glb", takes.SUFFIX)
_SHOWN = (".png", ".gif", ".mp4", ".glb")  # These hold the character.
_LIMITED = (".png", ".gif", takes.SUFFIX)  # These hold no more poses than a take.
SIZES = {".gif": (480, 480), ".mp4": (720, 720)}  # Pixels.
RATES = {".csv": 60, ".mp4": 30, ".glb": 30}  # Frames a second.
SMALLEST_SIDE, LARGEST_SIDE = 32, 4096  # Pixels.


def parse_size(text: str) -> Size:
    """The width and the height in `720`, which is a square, or in `1280x720`."""
    if found := re.fullmatch(r"\s*(\d{1,5})\s*(?:[xX×]\s*(\d{1,5})\s*)?", text):
        size = int(found[1]), int(found[2] or found[1])
        if min(size) >= SMALLEST_SIDE and max(size) <= LARGEST_SIDE:
            return size
    raise SketchError(f"give a size such as 720 or 1280x720, from {SMALLEST_SIDE} to {LARGEST_SIDE} pixels")


@dataclass(frozen=True)
class Export:
    """How a take is written to `path`. With no `size` or `rate`, those usual for the kind of file are taken.

    `character` is the file of a 3D character, and `corrections` the matches of its shapes that the user set.
    """

    path: Path
    overwrite: bool = False
    size: Size | None = None
    rate: int | None = None
    character: Path | None = None
    corrections: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.path.suffix.lower() not in SUFFIXES:
            raise SketchError(f"{self.path}: poses are written as {', '.join(SUFFIXES)}")
        if self.path.suffix.lower() == ".glb" and not self.character:
            raise SketchError(f"{self.path}: a .glb needs a 3D character to animate")
        with suppress(OSError):
            if self.character and self.path.samefile(self.character):
                raise SketchError(f"{self.path}: is the character itself; choose another name")

    def check_count(self, poses: int) -> None:
        """Refuses more poses than this kind of file holds."""
        if poses > takes.MOST_POSES and (suffix := self.path.suffix.lower()) in _LIMITED:
            raise SketchError(
                f"{self.path}: a {suffix} holds up to {takes.MOST_POSES} poses; .mp4 and .csv hold any number"
            )

    def write(self, take: Take) -> None:
        """Writes the whole file or, after any error, nothing."""
        if not take.poses:
            raise SketchError(f"{self.path}: there is no pose to write")
        self.check_count(len(take.poses))
        suffix = self.path.suffix.lower()
        rate = self.rate or RATES.get(suffix, 0)
        character = None
        if self.character and suffix in _SHOWN:
            from sketch_analyzer.avatar.character import open_character

            character = open_character(self.character, self.corrections)
        with atomic_write(self.path, self.overwrite) as file:
            if suffix == takes.SUFFIX:
                takes.save_take(take, file)
            elif suffix == ".csv":
                write_live_link(take.animation().frames(rate), rate, file)
            elif character and suffix == ".glb":
                from sketch_analyzer.avatar.export import write_glb

                write_glb(character, take.animation().frames(rate), rate, take.name or self.path.stem, file)
            else:
                with _drawing(character) as draw:
                    if suffix == ".mp4":
                        write_mp4(take, draw, self.size or SIZES[suffix], rate, file)
                    elif suffix == ".gif":
                        write_gif(take, draw, self.size or SIZES[suffix], file)
                    else:
                        pygame.image.save(draw_sheet(take.poses, draw), file, "png")


@contextmanager
def _drawing(character: "Character | None") -> Iterator[Draw]:
    if character is None:
        yield built_in_picture
    else:
        from sketch_analyzer.avatar.renderer import Renderer

        with closing(Renderer(character, BACKDROP)) as renderer:
            yield renderer.draw
