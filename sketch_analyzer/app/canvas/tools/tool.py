"""What a tool is, and what it is given."""

from collections.abc import Callable
from dataclasses import dataclass
from math import dist
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import ArrayLike

from sketch_analyzer.app.canvas.display import Display
from sketch_analyzer.app.tab import Tab
from sketch_analyzer.app.ui import Painter
from sketch_analyzer.app.ui.pointer import Point, Pointer
from sketch_analyzer.app.workspace import Ink, Workspace
from sketch_analyzer.app.workspace.hit_testing import share_at
from sketch_analyzer.app.workspace.selection import bounds_of, piece_at
from sketch_analyzer.ink import Array
from sketch_analyzer.ink.provenance import Similarity

REACH = 8  # Layout units within which the pointer is on a stroke.
SLACK = 4  # Layout units that a tap may wander.


class Word(NamedTuple):
    """A tag or a thing's name on the canvas."""

    ink: Ink
    rect: pygame.Rect  # In the window's pixels.
    is_tag: bool


@dataclass(frozen=True)
class ToolContext:
    """The canvas as it was last painted. Positions are in the window's pixels."""

    tab: Tab
    display: Display
    pointer: Pointer
    rect: pygame.Rect
    scale: float  # Pixels for each layout unit.
    name: Callable[[Ink, bool], object] | None  # Asks what some ink is; True takes it for a part.

    @property
    def workspace(self) -> Workspace:
        return self.tab.workspace

    def to_drawing(self, pixels: ArrayLike) -> Array:
        return self.workspace.camera.view.to_drawing(np.subtract(pixels, self.rect.topleft))

    def to_pixels(self, points: Array) -> Array:
        return self.workspace.camera.view.to_pixels(points) + self.rect.topleft

    def units(self, length: float) -> float:
        """A length in layout units, in those of the drawing."""
        return length * self.scale / self.workspace.camera.view.zoom

    def strokes_near(self, path: ArrayLike, reach: float = REACH) -> list[int]:
        workspace = self.workspace
        return workspace.stroke_index.near(workspace.sketch.strokes, self.to_drawing(path), self.units(reach))

    def piece_at(self, at: Point, reach: float = REACH) -> Ink:
        """The nearest stroke or, if it draws several parts, its nearest piece. Empty if none is near."""
        sketch = self.workspace.sketch
        for stroke in self.strokes_near([at], reach):
            share = share_at(sketch.strokes[stroke], self.to_drawing(at))
            return piece_at(sketch, self.workspace.labelling, stroke, share)
        return ()

    def word_at(self, at: Point) -> Word | None:
        """The painting may be a moment behind the drawing, so its word may name ink that is gone."""
        if found := self.display.word_at((at[0] - self.rect.left, at[1] - self.rect.top)):
            ink, rect, is_tag = found
            ids = self.workspace.sketch.index_by_id()
            return Word(
                tuple(span for span in ink if span.stroke_id in ids), rect.move(self.rect.topleft), is_tag
            )
        return None

    def ask_name(self, ink: Ink, place: pygame.Rect, as_part: bool) -> None:
        """Opens the menu of names beside `place`, where it does not hide the ink."""
        if self.name and ink:
            low, high = self.to_pixels(np.array(bounds_of(self.workspace.sketch, ink))).clip(
                self.rect.topleft, self.rect.bottomright
            )
            self.pointer.anchor = place.union(low, high - low)
            self.name(ink, as_part)


class CanvasGesture:
    """Follows a press on the canvas until it is let go. It is a tap until it strays from where it began."""

    move_of_selection: Similarity | None = None  # Where the selected ink is shown meanwhile.

    def __init__(self, context: ToolContext, at: Point) -> None:
        self.context = context
        self.start = self.at = at
        self.tapping = True

    def move(self, at: Point, time: float) -> None:
        self.at = at
        self.tapping = self.tapping and dist(at, self.start) <= SLACK * self.context.scale

    def end(self) -> None:
        """It was let go."""

    def paint(self, painter: Painter) -> None:
        """Paints over the drawing."""


class Tool:
    name = ""  # Also that of its icon.
    key = ""
    about = ""

    def press(self, context: ToolContext, at: Point, time: float) -> CanvasGesture:
        raise NotImplementedError

    def pointed(self, context: ToolContext, at: Point) -> Ink:
        """What to highlight while the pointer rests here."""
        return ()

    def cursor(self, context: ToolContext, at: Point) -> pygame.Cursor:
        raise NotImplementedError
