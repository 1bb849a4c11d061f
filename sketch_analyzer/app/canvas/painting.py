"""Paints the drawing with its colours, highlight and tags. It runs on the painting thread."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pygame

from sketch_analyzer.app.tab import Look
from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.workspace.camera import View
from sketch_analyzer.ink import Array, Stroke
from sketch_analyzer.render.colours import INK, PAPER, Colour, stroke_colours, tint
from sketch_analyzer.render.ink import PEN_WIDTH, draw_ink, draw_strokes
from sketch_analyzer.render.tags import Tag, draw_tags, place_tags

HALO = 3.6  # Pen widths.

Mark = tuple[Stroke, int, int, Colour]  # A stroke, its first and last point, and their colour.


@dataclass(frozen=True)
class Scene:
    """All that decides what the canvas shows."""

    strokes: tuple[Stroke, ...]
    look: Look
    view: View
    scale: float
    highlighted: tuple[int, ...] = ()


@dataclass(frozen=True)
class Painting:
    surface: pygame.Surface
    tags: list[Tag] = field(default_factory=list)


class Studio:
    """Keeps the ink from one painting to the next, and repaints only where it has changed."""

    def __init__(self) -> None:
        self._scene: Scene | None = None
        self._ink = pygame.Surface((1, 1))
        self._lines: dict[Mark, tuple[Array, pygame.Rect]] = {}
        self._tags: list[Tag] = []

    def paint(self, scene: Scene) -> Painting:
        old, self._scene = self._scene, None  # After a failure, start again from nothing.
        if old is None or (old.view, old.scale) != (scene.view, scene.scale):
            old, self._lines, self._tags = None, {}, []
            self._ink = pygame.Surface(scene.view.size)
            self._ink.fill(PAPER)
        colours = _part_colours(scene)
        if old is None or (old.strokes, old.look) != (scene.strokes, scene.look):
            self._update_ink(scene, _marks(scene, colours))
            self._update_tags(scene)
        surface = self._ink.copy()
        _highlight(surface, scene, colours)
        draw_tags(surface, self._tags, scene.scale)
        self._scene = scene
        return Painting(surface, self._tags)

    def _update_ink(self, scene: Scene, marks: Sequence[Mark]) -> None:
        old, width = self._lines, PEN_WIDTH * scene.scale
        self._lines = new = {mark: old.get(mark) or _line(mark, scene.view, width) for mark in marks}
        if changed := [(old.get(mark) or new[mark])[1] for mark in old.keys() ^ new.keys()]:
            damage = changed[0].unionall(changed[1:])
            touched = [mark for mark, (_, rect) in new.items() if rect.colliderect(damage)]
            self._ink.set_clip(damage)
            self._ink.fill(PAPER)
            draw_strokes(self._ink, [new[mark][0] for mark in touched], [mark[3] for mark in touched], width)
            self._ink.set_clip(None)

    def _update_tags(self, scene: Scene) -> None:
        look = scene.look
        lines = [scene.view.to_pixels(stroke.points) for stroke in scene.strokes]
        area = self._ink.get_rect().inflate(-8, -8)
        parts, names = (
            (look.labelling.parts, look.labelling.names) if look.tags and look.labelling else ((), ())
        )
        self._tags = place_tags(parts, lines, area, scene.scale, names, self._tags)


def _part_colours(scene: Scene) -> list[Colour]:
    return stroke_colours(scene.look.labelling) if scene.look.labelling else [INK] * len(scene.strokes)


def _marks(scene: Scene, colours: Sequence[Colour]) -> list[Mark]:
    if scene.look.runs is None:
        return [
            (stroke, 0, len(stroke), colour) for stroke, colour in zip(scene.strokes, colours, strict=True)
        ]
    runs = defaultdict(list)
    for index, first, last, colour in scene.look.runs:
        if index < len(scene.strokes) and first <= last < len(scene.strokes[index]):
            runs[index].append((scene.strokes[index], first, last, colour))
    return [
        mark for i, stroke in enumerate(scene.strokes) for mark in runs[i] or [(stroke, 0, len(stroke), INK)]
    ]


def _line(mark: Mark, view: View, width: float) -> tuple[Array, pygame.Rect]:
    """A mark's pixels, and a rectangle that holds its ink however the smoothing bends it."""
    stroke, first, last, _ = mark
    line = view.to_pixels(stroke.points[first : last + 1])
    margin = 2 * width + np.abs(np.diff(line, axis=0)).max(initial=0) / 4
    low, high = np.clip([line.min(axis=0) - margin, line.max(axis=0) + margin], -1, view.size)
    return line, pygame.Rect(*low, *(high - low + 2))


def _highlight(surface: pygame.Surface, scene: Scene, colours: Sequence[Colour]) -> None:
    chosen = [index for index in scene.highlighted if index < len(scene.strokes)]
    if chosen:
        lines = [scene.view.to_pixels(scene.strokes[index].points) for index in chosen]
        colour, width = colours[chosen[0]], PEN_WIDTH * scene.scale
        draw_ink(surface, lines, tint(theme.ACCENT if colour == INK else colour, 0.24), HALO * width)
        draw_strokes(surface, lines, [colours[index] for index in chosen], width)
