"""The tags that name the parts of a drawing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pygame

from sketch_analyzer.formats.raster import pieces
from sketch_analyzer.ink import Array, Stroke, stretch
from sketch_analyzer.labelling.result import OTHER, Part
from sketch_analyzer.render.colours import PAPER, Colour, label_colour, tint
from sketch_analyzer.render.fonts import brief, render_text, text_width
from sketch_analyzer.render.ink import draw_box
from sketch_analyzer.render.placement import Box, FreeSpace
from sketch_analyzer.render.stretches import stretches_of

# Pixels, at a scale of 1.
TEXT_SIZE = 14
HEIGHT = 26
PADDING = 12
LEADER_WIDTH = 1.2
LEADER_GAP = 2.5  # Between a leader's end and the middle of the line that it points at.
POINT_STEP = 6.0  # Between the points of a part's ink that a leader may end on.


@dataclass(frozen=True, slots=True)
class Tag:
    """A part's name in a box, with a leader line to `anchor`, a point on the part's ink."""

    part: Part
    text: str
    colour: Colour
    rect: pygame.Rect
    anchor: complex

    @property
    def fill(self) -> Colour:
        return PAPER if self.part.unsure else self.colour

    @property
    def text_colour(self) -> Colour:
        return self.colour if self.part.unsure else PAPER

    @property
    def leader_colour(self) -> Colour:
        return tint(self.colour, 0.4)

    @property
    def leader(self) -> Array:
        """The two ends of the leader line."""
        away = complex(*self.rect.center) - self.anchor
        end = self.anchor + away * LEADER_GAP * self.rect.height / HEIGHT / max(abs(away), 1)
        return np.array([self.rect.center, (end.real, end.imag)])


def place_tags(
    parts: Sequence[Part],
    lines: Sequence[Array],
    room: FreeSpace,
    colour_of: Callable[[Part], Colour] = lambda part: label_colour(part.label),
    previous: Sequence[Tag] = (),
) -> list[Tag]:
    """A tag for each part in sight, clear of the others and, where there is `room`, of the ink.

    `lines` are all the strokes, in pixels. A tag of `previous` stays put while its ink is there and nothing
    is drawn over it. If tags fill the whole room, the remaining parts get none.
    """
    inked = ((part, _points(part, lines)) for part in parts if part.label != OTHER and part.strokes)
    in_sight = [(part, seen) for part, some in inked if len(seen := some[room.holds(some)])]
    if not in_sight:
        return []
    parts, points, scale = [part for part, _ in in_sight], [some for _, some in in_sight], room.scale
    texts = [_text(part) for part in parts]
    sizes = [_size(text, scale) for text in texts]
    everywhere, counts = np.concatenate(points), [len(some) for some in points]
    owners = np.arange(len(parts)).repeat(counts)
    unshared = np.split(room.unshared(everywhere, owners), np.cumsum(counts)[:-1])
    targets = [some[own] if own.any() else some for some, own in zip(points, unshared, strict=True)]
    tags: dict[int, Tag] = {}

    def put(index: int, box: Box) -> None:
        rect, part = pygame.Rect(box), parts[index]
        anchor = complex(targets[index][np.abs(targets[index] - complex(*rect.center)).argmin()])
        room.take(box, anchor)
        tags[index] = Tag(part, texts[index], colour_of(part), rect, anchor)

    for old in previous:
        under = [
            int(index)
            for index in owners[np.abs(everywhere - old.anchor) <= POINT_STEP / 2]
            if index not in tags
        ]
        if under:
            index = max(under, key=lambda index: parts[index].label == old.part.label)
            rect = pygame.Rect((0, 0), sizes[index]).move_to(center=old.rect.center)
            if room.is_free(box := (rect.x, rect.y, rect.w, rect.h)):
                put(index, box)
    # Small parts choose first: a long outline can be pointed at from anywhere.
    for index in sorted(set(range(len(parts))) - set(tags), key=lambda index: len(points[index])):
        if found := room.find(sizes[index], targets[index]):
            put(index, found)
    return [tags[index] for index in sorted(tags)]


def draw_tags(surface: pygame.Surface, tags: Sequence[Tag], scale: float = 1.0) -> None:
    """A sure tag is filled; an unsure one is hollow, with a question mark."""
    for tag in tags:
        start, end = tag.leader.tolist()
        pygame.draw.aaline(surface, tag.leader_colour, start, end, max(round(scale), 1))
    for tag in tags:
        draw_box(surface, tag.rect, tag.rect.height / 2, tag.fill, tag.colour, max(round(scale), 1))
        text = render_text(tag.text, round(TEXT_SIZE * scale), tag.text_colour, bold=True)
        surface.blit(text, text.get_rect(center=tag.rect.center))


def _points(part: Part, lines: Sequence[Array]) -> Array:
    own = [stretch(Stroke(lines[index]), start, end).points for index, start, end in stretches_of(part)]
    return pieces(own, POINT_STEP)[0]


def _text(part: Part) -> str:
    return brief(part.label) + "?" * part.unsure


def _size(text: str, scale: float) -> tuple[int, int]:
    width = text_width(text, round(TEXT_SIZE * scale), bold=True) + round(2 * PADDING * scale)
    return width, round(HEIGHT * scale)
