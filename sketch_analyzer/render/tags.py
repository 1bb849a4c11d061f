"""The tags that name the parts of a drawing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pygame

from sketch_analyzer.formats.raster import pieces
from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.result import OTHER, Part
from sketch_analyzer.render.colours import PAPER, Colour, label_colour, tint
from sketch_analyzer.render.fonts import render_text, text_width
from sketch_analyzer.render.ink import draw_box, draw_ink
from sketch_analyzer.render.placement import Box, Room

# Pixels, at a scale of 1.
TEXT_SIZE = 14
HEIGHT = 26
PADDING = 12
LEADER_WIDTH = 1.2
LEADER_GAP = 2.5  # Between a leader's end and the middle of the line that it points at.
LONGEST_TEXT = 28  # Characters.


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
    area: pygame.typing.RectLike,
    scale: float = 1.0,
    names: Iterable[str] = (),
    previous: Sequence[Tag] = (),
) -> list[Tag]:
    """A tag for each part, inside `area`, clear of the others and, where there is room, of the ink.

    `lines` are all the strokes, in pixels; `names` are the subject's labels, for the colours. A tag
    of `previous` stays put while its ink is there and nothing is drawn over it. If tags fill the
    whole area, the remaining parts get none.
    """
    parts, names = [part for part in parts if part.label != OTHER and part.strokes], tuple(names)
    if not parts:
        return []
    room = Room(lines, tuple(pygame.Rect(area)), scale)
    points = [_points([lines[index] for index in part.strokes]) for part in parts]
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
        tags[index] = Tag(part, texts[index], label_colour(part.label, names), rect, anchor)

    for old in previous:
        under = [int(index) for index in owners[everywhere == old.anchor] if index not in tags]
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
    for colour in dict.fromkeys(tag.leader_colour for tag in tags):
        leaders = [tag.leader for tag in tags if tag.leader_colour == colour]
        draw_ink(surface, leaders, colour, LEADER_WIDTH * scale)
    for tag in tags:
        draw_box(surface, tag.rect, tag.rect.height / 2, tag.fill, tag.colour, max(round(scale), 1))
        text = render_text(tag.text, round(TEXT_SIZE * scale), tag.text_colour, bold=True)
        surface.blit(text, text.get_rect(center=tag.rect.center))


def _points(lines: Sequence[Array]) -> Array:
    return pieces(lines, 6.0)[0]


def _text(part: Part) -> str:
    text = " ".join(part.label.split())
    if len(text) > LONGEST_TEXT:
        text = text[: LONGEST_TEXT - 1] + "…"
    return text + "?" if part.unsure else text


def _size(text: str, scale: float) -> tuple[int, int]:
    width = text_width(text, round(TEXT_SIZE * scale), bold=True) + round(2 * PADDING * scale)
    return width, round(HEIGHT * scale)
