"""Where the drawing lies on the screen.

One unit of a drawing made here is one step of the pointer, whatever the window's size, so that a person's
point spacing stays their own. The view departs from that only to keep all the ink in sight.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.app.document import shares
from sketch_analyzer.ink import Array, Stroke, bounds

FILL = 0.72  # The share of the canvas that an opened drawing takes, which leaves room for its tags.
FIT = 0.96  # The share that a drawing too large for the canvas is shrunk to.
ORIGIN = (640.0, 480.0)  # The middle of an empty canvas, so that coordinates are seldom negative.


@dataclass(frozen=True)
class View:
    """Shows the drawing's point `centre` in the middle of `size` pixels, at `zoom` pixels a unit."""

    size: tuple[int, int]
    zoom: float
    centre: tuple[float, float] = ORIGIN

    def to_pixels(self, points: Array) -> Array:
        return (points - self.centre) * self.zoom + (self.size[0] // 2, self.size[1] // 2)

    def to_drawing(self, pixels: Array) -> Array:
        return (pixels - (self.size[0] // 2, self.size[1] // 2)) / self.zoom + self.centre

    def showing(self, strokes: Sequence[Stroke], *, fill: bool = False) -> "View":
        """This view if it shows all of `strokes`, else the nearest that does. `fill` also enlarges them."""
        if not strokes:
            return self
        low, high = bounds(strokes)
        corners = self.to_pixels(np.array([low, high]))
        if not fill and (corners >= 0).all() and (corners <= self.size).all():
            return self
        x, y = np.round((low + high) / 2) if (high - low).max() > 100 else (low + high) / 2
        crowding = float(((high - low) / self.size).max())
        if crowding < 1e-12:
            return View(self.size, self.zoom, (x, y))
        return View(self.size, FILL / crowding if fill else min(self.zoom, FIT / crowding), (x, y))


class Framing:
    """Chooses the view anew only when the canvas changes size or another drawing arrives."""

    def __init__(self) -> None:
        self.view = View((1, 1), 1)
        self._strokes: Sequence[Stroke] = ()
        self._opened: Sequence[Stroke] = ()

    def enlarge(self, strokes: Sequence[Stroke]) -> None:
        """These come from a file, whose units are not ours: they fill the canvas."""
        self._opened = strokes

    def keep(self, strokes: Sequence[Stroke]) -> None:
        """These were drawn in the present view, which therefore stays."""
        self._strokes = strokes

    def update(self, strokes: Sequence[Stroke], size: tuple[int, int], density: float) -> None:
        if size != self.view.size or (strokes is not self._strokes and not shares(strokes, self._strokes)):
            fill = shares(strokes, self._opened) or _is_miniature(strokes)
            self.view = View(size, density).showing(strokes, fill=fill)
        self._strokes = strokes


def _is_miniature(strokes: Sequence[Stroke]) -> bool:
    """Whether they are in units, such as centimetres, in which no pointer could have drawn them."""
    if not strokes:
        return False
    low, high = bounds(strokes)
    return bool((high - low).max() < 60 and (strokes[0].points % 1).any())
