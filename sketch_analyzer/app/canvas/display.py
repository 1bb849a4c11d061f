"""Shows the latest painting, and asks for the next. No frame waits for one."""

from functools import partial

import numpy as np
import pygame

from sketch_analyzer.app.canvas.painting import InkPainter, Painting, PaintJob, ink_width
from sketch_analyzer.app.services import Background
from sketch_analyzer.app.ui.pointer import Point
from sketch_analyzer.app.workspace import Ink
from sketch_analyzer.app.workspace.camera import View
from sketch_analyzer.app.workspace.selection import ink_of, ink_of_part
from sketch_analyzer.formats.raster import FAR
from sketch_analyzer.ink import Array
from sketch_analyzer.render.annotation import Annotation
from sketch_analyzer.render.colours import PAPER, Colour
from sketch_analyzer.render.ink import draw_ink


class Display:
    """While the camera moves, the last painting is shifted and scaled to match, and its words follow it."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self._painter = InkPainter()
        self._painting = Painting()
        self._asked: PaintJob | None = None
        self._generation = 0  # Paintings asked for in an earlier one are not shown.
        self.words = Annotation()  # Where they now are, in the canvas's pixels.
        self.inked = 0  # How many points of the pen's stroke have been added to the painting.

    @property
    def is_current(self) -> bool:
        """Whether the painting that was last asked for has come."""
        return self._painting.job is self._asked

    def ask(self, job: PaintJob, in_motion: bool) -> None:
        """A zoom that is still `in_motion` is not painted: that would be out of date, and slow the frames."""
        zooming = in_motion and self._asked is not None and job.view.zoom != self._asked.view.zoom
        if not zooming and job != self._asked:
            self._asked = job
            self._background.paint(partial(self._painter.paint, job), partial(self._take, self._generation))
        self._place_words(job.view)

    def add_ink(self, points: Array, colour: Colour, width: float | None) -> None:
        """Adds what is new of the pen's stroke, whose points and width are in the drawing's units."""
        job = self._painting.job
        if len(points) > self.inked:
            line = job.view.to_pixels(points[max(self.inked - 1, 0) :])
            draw_ink(self._painting.surface, [line], colour, ink_width(width, job))
            self.inked = len(points)

    def lift_pen(self) -> None:
        """Its ink stays until a painting comes that was asked for after this."""
        self._asked, self.inked = None, 0
        self._generation += 1

    def show(self, surface: pygame.Surface, view: View) -> None:
        """`surface` is the canvas."""
        picture, painted = self._painting.surface, self._painting.job.view
        move = view.after(painted)
        if view != painted:
            surface.fill(PAPER)
        if view.zoom == painted.zoom:
            surface.blit(picture, np.clip((move.shift.real, move.shift.imag), -FAR, FAR).round())
        else:
            corners = move.inverse()(np.array([(0, 0), view.size])).clip(0, picture.get_size()).astype(int)
            seen, placed = (pygame.Rect(low, high - low) for low, high in (corners, move(corners).round()))
            if seen and (placed := placed.clip(surface.get_rect())):
                pygame.transform.scale(picture.subsurface(seen), placed.size, surface.subsurface(placed))
        self.words.draw(surface, self._painting.job.scale)

    def word_at(self, at: Point) -> tuple[Ink, pygame.Rect, bool] | None:
        """The ink that the word at this pixel names, where the word is, and whether it is a tag."""
        job = self._painting.job
        for tag in self.words.tags:
            if tag.rect.collidepoint(at):
                return ink_of_part(job.sketch, tag.part), tag.rect, True
        for caption in self.words.captions:
            if caption.rect.collidepoint(at) and job.look.labelling:
                thing = job.look.labelling.things[caption.thing]
                return ink_of(job.sketch, thing.strokes), caption.rect, False
        return None

    def _take(self, generation: int, painting: Painting) -> None:
        if generation == self._generation:
            self._painting, self.inked = painting, 0
            self._place_words((self._asked or painting.job).view)

    def _place_words(self, view: View) -> None:
        words, painted = self._painting.words, self._painting.job.view
        self.words = words if view == painted else words.following(view.after(painted).of)
