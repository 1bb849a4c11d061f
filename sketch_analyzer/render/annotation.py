"""All the words on a drawing: its things' names and their parts' tags."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import fmean

import pygame

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.result import Labelling, Part
from sketch_analyzer.render.captions import Caption, draw_captions, place_caption
from sketch_analyzer.render.colours import ChosenColours, part_colour
from sketch_analyzer.render.placement import FreeSpace
from sketch_analyzer.render.tags import Tag, draw_tags, place_tags

FEW_PARTS = 8  # Up to so many, every thing's parts are shown at once.
MOST_ALIKE = 3  # More parts of one thing with one label share a tag, such as a sun's rays.


@dataclass(frozen=True)
class Annotation:
    captions: list[Caption] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)

    def draw(self, surface: pygame.Surface, scale: float) -> None:
        draw_tags(surface, self.tags, scale)
        draw_captions(surface, self.captions, scale)

    def following(self, move: Callable[[complex], complex]) -> "Annotation":
        """The same words at the same size, beside ink that has been moved, panned or zoomed."""

        def followed(word: Caption | Tag) -> dict:
            anchor = move(word.anchor)
            shift = anchor - word.anchor
            return {"anchor": anchor, "rect": word.rect.move(round(shift.real), round(shift.imag))}

        return Annotation(
            [replace(caption, **followed(caption)) for caption in self.captions],
            [replace(tag, **followed(tag)) for tag in self.tags],
        )


def annotate(
    labelling: Labelling,
    things: Collection[int],
    parts: Sequence[Part],
    lines: Sequence[Array],
    area: pygame.typing.RectLike,
    scale: float,
    chosen: ChosenColours,
    previous: Sequence[Tag] = (),
) -> Annotation:
    """Names the `things` with these indices and tags these `parts`, inside `area`. See `place_tags`."""
    if not (things or parts):
        return Annotation()
    room = FreeSpace(lines, tuple(pygame.Rect(area)), scale)
    captions = [place_caption(index, labelling.things[index], lines, room, scale) for index in things]
    tags = place_tags(parts, lines, room, partial(part_colour, labelling, chosen=chosen), previous)
    return Annotation([caption for caption in captions if caption], tags)


def gathered(parts: Sequence[Part]) -> list[tuple[Part, int]]:
    """The parts, with many alike made one, each with how many it stands for."""
    counts = Counter((part.thing, part.label) for part in parts)
    groups: dict[object, list[Part]] = {}
    for index, part in enumerate(parts):
        kind = part.thing, part.label
        groups.setdefault(kind if counts[kind] > MOST_ALIKE else index, []).append(part)
    return [(alike[0] if len(alike) == 1 else _as_one(alike), len(alike)) for alike in groups.values()]


def in_focus(labelling: Labelling, thing: int | None) -> list[tuple[Part, int]]:
    """The `gathered` parts to show: so that a busy picture stays readable, only those of one `thing`."""
    parts = gathered(labelling.parts)
    if len(parts) <= FEW_PARTS or len({part.thing for part, _ in parts}) == 1:
        return parts
    return [(part, count) for part, count in parts if part.thing == thing]


def _as_one(parts: Sequence[Part]) -> Part:
    return Part(
        parts[0].label,
        sorted({index for part in parts for index in part.strokes}),
        fmean(part.confidence for part in parts),
        thing=parts[0].thing,
        pieces=tuple(piece for part in parts for piece in part.pieces),
    )
