"""The colours of a picture, given to the strokes that were traced from it."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import ndimage
from skimage.measure import find_contours

from sketch_analyzer.formats.colouring import Fill, fill_within, hex_colour, pen_colour
from sketch_analyzer.formats.picture.masks import eroded, without_holes
from sketch_analyzer.formats.picture.separation import Colouring
from sketch_analyzer.ink import Array

LEAST_CHROMA = 35  # Of 255. A line whose channels differ by less is the plain pen's.
ENOUGH_BARE = 0.2  # The share of a line that must lie on bare paper for its colour to be taken there.
NEARLY_PEN = 0.6  # Of the pen's blackness. A line in colouring that is as dark has the pen's colour...
PALE_PEN = 200  # ...unless that bound is brighter than this, of 255.
MOST_FILLS = 20
# In pixels of the small copy on which colouring is found.
LOOSE = 30  # How far short of its outline colouring may stop...
TIGHT = 5  # ...and how far from its outline a bare shape's edge may be.
SMALLEST = 40  # The least area of a fill.


def line_colours(lines: Sequence[Array], colours: Array, colouring: Colouring) -> list[str | None]:
    """Each line's "#rrggbb", or None if it is black or grey. `colours` is shaped (rows, columns, 3)."""
    found = []
    for line in lines:
        rows, columns = _pixels(line, colours.shape)
        seen = colours[rows, columns]
        # Colouring shows through a line, so bare paper tells its colour better.
        bare = ~colouring.zone[rows // colouring.step, columns // colouring.step]
        if bare.mean() > ENOUGH_BARE:
            seen = seen[bare]
        elif np.median(seen.max(axis=1)) < 255 * (1 - NEARLY_PEN * colouring.pen.min()) < PALE_PEN:
            seen = 255 * (1 - colouring.pen[None])
        colour = np.median(seen, axis=0)
        found.append(pen_colour(hex_colour(colour)) if np.ptp(colour) >= LEAST_CHROMA else None)
    return found


def fills_of(lines: Sequence[Array], colours: Array, colouring: Colouring) -> Iterator[Fill | None]:
    """The colouring, largest first, with the shapes that were left bare in it. Ids are the lines' indices."""
    step = colouring.step
    small = colours[::step, ::step]
    areas = []
    for patch, painted in sorted(colouring.patches, key=lambda pair: -pair[0].sum())[:MOST_FILLS]:
        whole = without_holes(patch)
        areas.append((whole, painted, LOOSE))
        holes, _ = ndimage.label(whole & ~patch)
        for hole in (holes == number for number in np.flatnonzero(np.bincount(holes.ravel()) > SMALLEST)[1:]):
            if (bare := hole & ~colouring.covered).sum() > hole.sum() / 2:
                areas.append((hole, bare, TIGHT))
    for area, sample, reach in sorted(areas, key=lambda area: -area[0].sum())[:MOST_FILLS]:
        if sample.any() and area.sum() > SMALLEST:
            edge = max(find_contours(np.pad(area, 1), 0.5), key=len)[:, ::-1] - 0.5
            inner = eroded(area, TIGHT)
            around = {
                id: line for id, line in enumerate(lines) if not inner[_pixels(line / step, area.shape)].all()
            }
            yield fill_within(around, edge * step, hex_colour(np.median(small[sample], axis=0)), reach * step)


def _pixels(line: Array, shape: tuple[int, ...]) -> tuple[Array, Array]:
    """The rows and columns of the line's points, in a picture of this shape."""
    return line[:, 1].astype(int).clip(0, shape[0] - 1), line[:, 0].astype(int).clip(0, shape[1] - 1)
