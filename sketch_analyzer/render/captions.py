"""The captions that name the things in a drawing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pygame

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.result import Thing
from sketch_analyzer.render.colours import INK, MUTED, PAPER, Colour, thing_colour
from sketch_analyzer.render.fonts import brief, render_text, text_width
from sketch_analyzer.render.ink import draw_box
from sketch_analyzer.render.placement import FreeSpace
from sketch_analyzer.wording import spoken

LEAST_GUESS = 0.2  # A first guess of a lower probability is not shown.

# Pixels, at a scale of 1.
TEXT_SIZE = 15
HEIGHT = 22
PADDING = 5
CLEARANCES = (9, 16, 30)  # Between a thing and its name, tried in this order.


@dataclass(frozen=True, slots=True)
class Caption:
    """The name of the thing with this index, beside it. `anchor` is the nearest point of the thing's box."""

    thing: int
    text: str
    colour: Colour
    rect: pygame.Rect
    anchor: complex
    sure: bool


def name_of(thing: Thing) -> str:
    """What a thing is called on the screen: `sun`, `writing`, a fair guess as `butterfly?`, or `unknown`."""
    if thing.subject or thing.writing:
        return spoken(thing.subject or "writing")
    return f"{spoken(thing.guesses[0])}?" if thing.confidence >= LEAST_GUESS else "unknown"


def place_caption(
    index: int, thing: Thing, lines: Sequence[Array], room: FreeSpace, scale: float
) -> Caption | None:
    """Above the thing if there is room, else below or beside it, else over other ink. None out of sight.

    `lines` are all the strokes, in pixels.
    """
    points = np.concatenate([lines[stroke] for stroke in thing.strokes])
    area = pygame.Rect(room.area)
    seen = points[((points >= area.topleft) & (points <= area.bottomright)).all(axis=1)]
    if not len(seen):
        return None
    box = pygame.Rect(seen.min(axis=0), np.ptp(seen, axis=0) + 1)
    text, sure = brief(name_of(thing)), thing.subject is not None
    width = text_width(text, round(TEXT_SIZE * scale), sure) + round(2 * PADDING * scale)
    rect = pygame.Rect(0, 0, width, round(HEIGHT * scale))
    around = [box.inflate(2 * clearance * scale, 2 * clearance * scale) for clearance in CLEARANCES]
    places = [
        place.clamp(area)
        for outer in around
        for place in (
            rect.move_to(midbottom=outer.midtop),
            rect.move_to(midtop=outer.midbottom),
            rect.move_to(bottomleft=(box.left, outer.top)),
            rect.move_to(bottomright=(box.right, outer.top)),
            rect.move_to(midleft=outer.midright),
            rect.move_to(midright=outer.midleft),
        )
    ]
    rect = next((place for place in places if room.is_free(tuple(place))), None) or min(
        places, key=lambda place: room.crowding(tuple(place))
    )
    room.take(tuple(rect), complex(*rect.center))
    anchor = complex(*np.clip(rect.center, box.topleft, box.bottomright))
    colour = (INK if thing.names else thing_colour(thing)) if sure else MUTED
    return Caption(index, text, colour, rect, anchor, sure)


def draw_captions(surface: pygame.Surface, captions: Sequence[Caption], scale: float = 1.0) -> None:
    for caption in captions:
        draw_box(surface, caption.rect, caption.rect.height / 3, PAPER)
        text = render_text(caption.text, round(TEXT_SIZE * scale), caption.colour, bold=caption.sure)
        surface.blit(text, text.get_rect(center=caption.rect.center))
