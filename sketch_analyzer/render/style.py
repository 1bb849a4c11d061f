"""Colours for stroke styles, and for how far a questioned drawing strays. It needs no pygame."""

from collections.abc import Sequence
from colorsys import hsv_to_rgb

import numpy as np

from sketch_analyzer.authorship.dictionary import POSITIONS
from sketch_analyzer.ink import Array, Sketch, arc_lengths
from sketch_analyzer.render.colours import Colour, Run

STRAY_COLOURS: list[Colour] = [(0, 95, 218), (240, 160, 20), (200, 30, 45)]  # Close, doubtful, far.
STRAY_STEPS = (0.4, 0.8)  # Where one of those colours gives way to the next.


def _colour(position: float) -> Colour:
    red, green, blue = (round(255 * value) for value in hsv_to_rgb((0.68 - 0.88 * position) % 1, 0.82, 0.82))
    return red, green, blue


# Related elements stand together and have related hues.
ELEMENT_ORDER = np.argsort(POSITIONS)
ELEMENT_COLOURS = [_colour(position) for position in POSITIONS]


def element_runs(sketch: Sketch, elements: Sequence[tuple[Array, Array]]) -> list[Run]:
    """Each segment in its element's colour, as in the paper's figure 4. See `StyleReader.elements`."""
    runs = []
    for index, (stroke, (ends, leaves)) in enumerate(zip(sketch.strokes, elements, strict=True)):
        along = arc_lengths(stroke.points)
        lasts = np.searchsorted(along, ends * along[-1]).clip(max=len(stroke) - 1).tolist()
        for first, last, leaf in zip([0, *lasts], lasts, leaves, strict=False):
            runs.append(Run(index, first, last, ELEMENT_COLOURS[leaf]))
    return runs


def stray_runs(strays: Sequence[Array]) -> list[Run]:
    """Each stretch of ink in one of `STRAY_COLOURS`. See `Verdict.strays`."""
    runs = []
    for index, values in enumerate(strays):
        grades = np.digitize(values, STRAY_STEPS)
        firsts = [0, *(np.flatnonzero(np.diff(grades)) + 1).tolist()]
        for first, last in zip(firsts, [*firsts[1:], len(values) - 1], strict=True):
            runs.append(Run(index, first, last, STRAY_COLOURS[grades[first]]))
    return runs
