"""Where the drawing lies on the screen.

One unit of a drawing made here is one step of the pointer, whatever the window's size, so that a person's
point spacing stays their own. The view departs from that only to keep the ink and its tags in sight.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.app.workspace.undo import Page
from sketch_analyzer.ink import Array, Stroke, bounds

FILL = 0.72  # The share of the canvas that an opened drawing takes, which leaves room for its tags.
FIT = 0.82  # The most that one from a canvas of another size takes.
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

    def shows(self, strokes: Sequence[Stroke], share: float = 1) -> bool:
        """Whether all of `strokes` lie within this share of the canvas, around its middle."""
        if not strokes:
            return True
        reach = np.abs(np.array(bounds(strokes)) - self.centre) * self.zoom
        return bool((reach <= np.multiply(self.size, share / 2)).all())

    def around(self, strokes: Sequence[Stroke], enlarge: bool) -> "View":
        """The view with `strokes` in the middle, and room for their tags."""
        low, high = bounds(strokes)
        x, y = np.round((low + high) / 2) if (high - low).max() > 100 else (low + high) / 2
        crowding = float(((high - low) / self.size).max())
        if crowding < 1e-12:
            return View(self.size, self.zoom, (x, y))
        return View(self.size, FILL / crowding if enlarge else min(self.zoom, FIT / crowding), (x, y))


class Camera:
    """Chooses the view anew only when the canvas changes size, or ink arrives from elsewhere than the pen."""

    def __init__(self) -> None:
        self.view = View((1, 1), 1)
        self._page: Page | None = None
        self._strokes: Sequence[Stroke] = ()
        self._drawn: tuple[Page | None, Sequence[Stroke], View] = None, (), self.view

    def keep(self, page: Page, strokes: Sequence[Stroke]) -> None:
        """These were drawn in the present view, which stays, and comes back with a canvas of this size."""
        self._page, self._strokes, self._drawn = page, strokes, (page, strokes, self.view)

    def follow(self, page: Page, strokes: Sequence[Stroke], size: tuple[int, int], density: float) -> None:
        """`size` is the canvas's, in pixels, and `density` the pixels in a step of the pointer."""
        same, old = page is self._page, self._strokes
        self._page, self._strokes = page, strokes
        if same and size == self.view.size and (strokes is old or _holds(self.view, old, strokes)):
            return
        drawn_on, drawn, view = self._drawn
        if page is drawn_on and size == view.size and _holds(view, drawn, strokes):
            self.view = view
            return
        self.view = View(size, density, self.view.centre if same else ORIGIN)
        enlarge = bool(strokes) and (page.foreign or _is_miniature(strokes))
        if enlarge or not self.view.shows(strokes, FIT):
            self.view = self.view.around(strokes, enlarge)


def _holds(view: View, old: Sequence[Stroke], new: Sequence[Stroke]) -> bool:
    """Whether the view of the `old` strokes still serves: Undo may bring back some that lie outside it."""
    known = {stroke.id for stroke in old}
    return view.shows([stroke for stroke in new if stroke.id not in known])


def _is_miniature(strokes: Sequence[Stroke]) -> bool:
    """Whether they are in units, such as centimetres, in which no pointer could have drawn them."""
    if not strokes:
        return False
    low, high = bounds(strokes)
    return bool((high - low).max() < 60 and (strokes[0].points % 1).any())
