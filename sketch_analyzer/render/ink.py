"""Anti-aliased ink and boxes on a pygame surface."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import pygame

from sketch_analyzer.formats.raster import FAR, PEN_WIDTH, patches
from sketch_analyzer.ink import Array
from sketch_analyzer.render.colours import Colour


def draw_ink(
    surface: pygame.Surface, lines: Sequence[Array], colour: Colour, width: float = PEN_WIDTH
) -> pygame.Rect:
    """Draws lines of (x, y) pixels as smooth strokes with round ends; one point is a dot.

    Keeps to the surface's clip, and returns the rectangle that changed.
    """
    changed = [_paint(surface, *patch, colour) for patch in patches(lines, width, tuple(surface.get_clip()))]
    return changed[0].unionall(changed[1:]) if changed else pygame.Rect()


def draw_strokes(
    surface: pygame.Surface,
    lines: Sequence[Array],
    colours: Sequence[Colour],
    width: float | Sequence[float] = PEN_WIDTH,
) -> None:
    """Draws each line in its own colour, and perhaps `width`, much faster than one at a time.

    Lines of one pen are drawn together, so where two cross, the one whose pen was used first lies below.
    """
    by_pen = defaultdict(list)
    for line, colour, wide in zip(lines, colours, np.broadcast_to(width, len(lines)).tolist(), strict=True):
        by_pen[colour, wide].append(line)
    for (colour, wide), alike in by_pen.items():
        draw_ink(surface, alike, colour, wide)


def draw_fills(surface: pygame.Surface, shapes: Iterable[tuple[str, Array]]) -> None:
    """Each shape is a "#rrggbb" and an outline in pixels. Its hard edge is for a stroke to cover."""
    for colour, outline in shapes:
        if len(outline) > 2:
            pygame.draw.polygon(surface, colour, outline.clip(-FAR, FAR).tolist())


def draw_box(
    surface: pygame.Surface,
    rect: pygame.typing.RectLike,
    radius: float,
    fill: Colour | None,
    border: Colour | None = None,
    border_width: int = 1,
) -> None:
    """Draws a box with smooth round corners. Only the corners are blended, so any size is fast."""
    box = pygame.Rect(rect)
    r = int(min(max(radius, border_width), box.width / 2, box.height / 2))
    if r < 1:
        if colour := border or fill:
            pygame.draw.rect(surface, colour, box)
        return
    edge = border_width if border else 0
    if fill:
        pygame.draw.rect(surface, fill, box.inflate(-2 * r, -2 * edge))
        for x in (box.left + edge, box.right - r):
            pygame.draw.rect(surface, fill, (x, box.top + r, r - edge, box.height - 2 * r))
    if border:
        for y in (box.top, box.bottom - edge):
            pygame.draw.rect(surface, border, (box.left + r, y, box.width - 2 * r, edge))
        for x in (box.left, box.right - edge):
            pygame.draw.rect(surface, border, (x, box.top + r, edge, box.height - 2 * r))
    _blit_corners(surface, box, _disc(r, fill, border, edge))


def round_corners(surface: pygame.Surface, box: pygame.Rect, radius: int, behind: Colour) -> None:
    """Rounds a picture that lies in the box, by painting the colour `behind` it over its corners."""
    _blit_corners(surface, box, _around_disc(radius, behind))


def _blit_corners(surface: pygame.Surface, box: pygame.Rect, square: pygame.Surface) -> None:
    """Puts each quarter of the square in its corner of the box."""
    r = square.width // 2
    for x, left in ((0, box.left), (r, box.right - r)):
        for y, top in ((0, box.top), (r, box.bottom - r)):
            surface.blit(square, (left, top), (x, y, r, r))


def _depths(radius: int) -> Array:
    """How far each pixel of a square lies inside the disc that fills it."""
    return radius + 0.5 - np.hypot(*(np.indices((2 * radius, 2 * radius)) + 0.5 - radius))


@lru_cache(16)
def _around_disc(radius: int, colour: Colour) -> pygame.Surface:
    square = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    _paint(square, (0, 0), (255 - 255 * _depths(radius).clip(0, 1)).astype(np.uint8), colour)
    return square


@lru_cache(256)
def _disc(radius: int, fill: Colour | None, border: Colour | None, edge: int) -> pygame.Surface:
    inside = _depths(radius)
    outer, inner = inside.clip(0, 1), (inside - edge).clip(0, 1)
    disc = pygame.Surface(inside.shape, pygame.SRCALPHA)
    if fill:
        _paint(disc, (0, 0), ((inner > 0 if border else inner) * 255).astype(np.uint8), fill)
    if border:
        _paint(disc, (0, 0), ((outer - inner) * 255).astype(np.uint8), border)
    return disc


def _paint(surface: pygame.Surface, corner: tuple[int, int], alpha: Array, colour: Colour) -> pygame.Rect:
    pixels = np.left_shift(alpha, 24, dtype="<u4")
    pixels |= colour[0] << 16 | colour[1] << 8 | colour[2]
    return surface.blit(pygame.image.frombuffer(pixels.data, (alpha.shape[1], len(alpha)), "BGRA"), corner)
