"""The sheet that shows how each template is drawn."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame

from sketch_analyzer.app.ui import Box, Grid, Painter, Picture, Text, Widget, theme
from sketch_analyzer.expression.templates import Template, Templates
from sketch_analyzer.render.ink import draw_ink

HEADINGS = {"mouth": "Mouths", "eye": "Eyes", "brow": "Eyebrows, over the eye on your right"}
SHOWN_WIDTH = {"mouth": 170, "eye": 100, "brow": 120}  # Of a picture, in hundredths of the eye distance.
COLUMNS = 10
NAME_HEIGHT = 22  # Layout units.
PEN = 1 / 32  # Of a picture's width.
_EYE = 13 * np.array([[np.sin(turn), 1 - np.cos(turn)] for turn in np.linspace(0, 2 * np.pi, 25)])
# Crying has no drawing of its own, since it is any eye with a tear under it.
_EYE_AND_TEAR = [_EYE, np.array([[0, 34], [-5, 48], [0, 54], [5, 48], [0, 34]])]


@lru_cache(1)
def template_chart(templates: Templates) -> list[Widget]:
    widgets: list[Widget] = [Text("A deeper, larger or steeper shape is stronger. The head is optional.")]
    for kind, heading in HEADINGS.items():
        cells = [_TemplateCell(template) for template in templates.of_kind(kind).values()]
        widgets += [Text(heading, theme.TEXT, theme.BODY, bold=True)]
        widgets += [Grid(len(cells), cells.__getitem__, COLUMNS)]
    return widgets


@dataclass
class _TemplateCell:
    """A template's first drawing, over its name."""

    template: Template

    def __post_init__(self) -> None:
        self._picture = Picture(lru_cache(1)(self._draw))

    def measure(self, painter: Painter, width: float) -> float:
        return width

    def paint(self, painter: Painter, box: Box) -> None:
        painter.box(box, theme.BACKGROUND)
        self._picture.paint(painter, box.move_to(height=box.height - NAME_HEIGHT))
        name = Box(box.left + 2, box.bottom - NAME_HEIGHT - 2, box.width - 4, NAME_HEIGHT)
        painter.text(self.template.name, name, theme.TEXT, theme.SMALL, align="centre")

    def _draw(self, size: tuple[int, int]) -> pygame.Surface:
        """All of one kind are at one scale, since size tells some of them apart."""
        kind, surface = self.template.kind, pygame.Surface(size, pygame.SRCALPHA)
        drawings = self.template.drawings
        lines = [np.transpose(stroke) for stroke in drawings[0]] if drawings else _EYE_AND_TEAR
        eye = [_EYE] if kind == "brow" else []
        points = np.concatenate(lines + eye)
        middle = (points.min(axis=0) + points.max(axis=0)) / 2
        zoom = min(size[0] / SHOWN_WIDTH[kind], 0.85 * min(size / np.ptp(points, axis=0).clip(1)))
        for some, colour in ((eye, theme.FAINT), (lines, theme.TEXT)):
            placed = [(line - middle) * zoom + surface.get_rect().center for line in some]
            draw_ink(surface, placed, colour, PEN * size[0])
        return surface
