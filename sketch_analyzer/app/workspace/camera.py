"""Where the drawing lies on the screen.

One unit of a drawing made here is one step of the pointer, whatever the window's size, so that a person's
point spacing stays their own. The view departs from that to keep the ink and its tags in sight, and when the
user zooms.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sketch_analyzer.app.workspace.undo import Page
from sketch_analyzer.ink import Array, Stroke, bounds
from sketch_analyzer.ink.provenance import Similarity

ZOOM_STEPS = (0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8)
LEAST_MAGNIFICATION, MOST_MAGNIFICATION = ZOOM_STEPS[0], ZOOM_STEPS[-1]
FILL = 0.72  # The share of the canvas that an opened drawing takes, which leaves room for its tags.
FIT = 0.82  # The most that one from a canvas of another size takes.
ROUNDED_FROM = 100  # Units. A larger drawing is centred on a whole unit, which keeps its ink crisp.
MINIATURE = 60  # Units. A smaller drawing with fractional points is in other units than pixels.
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

    def after(self, earlier: "View") -> Similarity:
        """Takes a point's pixel in an earlier view to its pixel in this one."""
        return Similarity(self.zoom / earlier.zoom, complex(*self.to_pixels(earlier.to_drawing(np.zeros(2)))))

    def shows(self, strokes: Sequence[Stroke], share: float = 1) -> bool:
        """Whether all of `strokes` lie within this share of the canvas, around its middle."""
        if not strokes:
            return True
        reach = np.abs(np.array(bounds(strokes)) - self.centre) * self.zoom
        return bool((reach <= np.multiply(self.size, share / 2)).all())

    def around(self, strokes: Sequence[Stroke], enlarge: bool) -> "View":
        """The view with `strokes` in the middle, and room for their tags."""
        low, high = bounds(strokes)
        x, y = np.round((low + high) / 2) if (high - low).max() > ROUNDED_FROM else (low + high) / 2
        share_of_view = float(((high - low) / self.size).max())
        if share_of_view < 1e-12:
            return View(self.size, self.zoom, (x, y))
        return View(
            self.size, FILL / share_of_view if enlarge else min(self.zoom, FIT / share_of_view), (x, y)
        )


class Camera:
    """Chooses the view anew when the canvas changes size, or ink arrives from elsewhere than the pen.

    Once the user has zoomed or panned, the view is theirs until another drawing is shown.
    """

    def __init__(self) -> None:
        self.view = View((1, 1), 1)
        self.natural_zoom = 1.0  # What counts as 100%: a step of the pointer a unit or, for a file, its fit.
        self._density = 1.0
        self._steered = False
        self._measured: tuple[Sequence[Stroke], Array] = (), np.zeros((2, 2))
        self._page: Page | None = None
        self._strokes: Sequence[Stroke] = ()
        self._drawn: tuple[Page | None, Sequence[Stroke], View] = None, (), self.view

    @property
    def magnification(self) -> float:
        return self.view.zoom / self.natural_zoom

    @property
    def from_pointer(self) -> Similarity:
        """Takes a stroke from steps of the pointer to the drawing's units, as it is now shown."""
        return Similarity.about(complex(*ORIGIN), self._density / self.view.zoom)

    @property
    def sees_ink(self) -> bool:
        """False if the user has moved the paper so far that the box around the drawing is out of sight."""
        if not (self._steered and self._strokes):
            return True
        if self._measured[0] is not self._strokes:
            self._measured = self._strokes, np.array(bounds(self._strokes))
        low, high = self.view.to_pixels(self._measured[1])
        return bool((high > 0).all() and (low < self.view.size).all())

    def pan(self, pixels: tuple[float, float]) -> None:
        """Moves the drawing across the screen."""
        x, y = np.subtract(self.view.centre, np.divide(pixels, self.view.zoom)).tolist()
        self._steer(replace(self.view, centre=(x, y)))

    def zoom_to(self, magnification: float, about: tuple[float, float] | None = None) -> None:
        """The pixel `about`, or else the middle of the canvas, goes on showing the same point."""
        view, least = self.view, min(LEAST_MAGNIFICATION, self.magnification)
        zoom = self.natural_zoom * min(max(magnification, least), MOST_MAGNIFICATION)
        fixed = view.to_drawing(np.array(about)) if about else np.array(view.centre)
        x, y = (fixed + (view.centre - fixed) * view.zoom / zoom).tolist()
        self._steer(View(view.size, zoom, (x, y)))

    def zoom_step(self, direction: int) -> None:
        """To the next of `ZOOM_STEPS`: in for 1, out for -1."""
        further = (step for step in ZOOM_STEPS[::direction] if (step - self.magnification) * direction > 0.01)
        self.zoom_to(next(further, self.magnification))

    def fit(self) -> None:
        """Shows all of the drawing, as large as leaves room for its tags."""
        view = View(self.view.size, self.natural_zoom)
        self._steer(view.around(self._strokes, enlarge=True) if self._strokes else view)
        self.zoom_to(self.magnification)

    def keep(self, page: Page, strokes: Sequence[Stroke]) -> None:
        """These were drawn in the present view, which stays, and comes back with a canvas of this size."""
        self._page, self._strokes, self._drawn = page, strokes, (page, strokes, self.view)

    def follow(self, page: Page, strokes: Sequence[Stroke], size: tuple[int, int], density: float) -> None:
        """`size` is the canvas's, in pixels, and `density` the pixels in a step of the pointer."""
        same, old = page is self._page, self._strokes
        self._page, self._strokes, self._density = page, strokes, density
        self._steered = self._steered and same
        if self._steered:
            self.view = replace(self.view, size=size)
        elif not (same and size == self.view.size and (strokes is old or _holds(self.view, old, strokes))):
            self._choose(page, strokes, View(size, density, self.view.centre if same else ORIGIN))

    def _choose(self, page: Page, strokes: Sequence[Stroke], plain: View) -> None:
        enlarge = bool(strokes) and (page.foreign or _is_miniature(strokes))
        drawn_on, drawn, view = self._drawn
        if page is drawn_on and plain.size == view.size and _holds(view, drawn, strokes):
            self.view = view
        else:
            self.view = plain.around(strokes, enlarge) if enlarge or not plain.shows(strokes, FIT) else plain
        self.natural_zoom = self.view.zoom if enlarge else plain.zoom

    def _steer(self, view: View) -> None:
        self.view, self._steered = view, True


def _holds(view: View, old: Sequence[Stroke], new: Sequence[Stroke]) -> bool:
    """Whether the view of the `old` strokes still serves: Undo may bring back some that lie outside it."""
    known = {stroke.id for stroke in old}
    return view.shows([stroke for stroke in new if stroke.id not in known])


def _is_miniature(strokes: Sequence[Stroke]) -> bool:
    """Whether their units, such as centimetres, are too large to be pixels."""
    if not strokes:
        return False
    low, high = bounds(strokes)
    return bool((high - low).max() < MINIATURE and (strokes[0].points % 1).any())
