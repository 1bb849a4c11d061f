"""Telling the colouring of a drawing from its lines.

Each colour is taken in turn. Where it covers an area, flat or in streaks, or keeps within an outline, it is
colouring, and only what it does not explain is ink. Elsewhere it is a line of that colour.
Lengths are shares of the drawing's size.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import ndimage

from sketch_analyzer.formats.picture.crayons import Crayon, chroma_of
from sketch_analyzer.formats.picture.masks import (
    EIGHT_WAY,
    closed,
    dilated,
    enlarged,
    eroded,
    hull_of,
    opened,
    rim_of,
    without_holes,
)
from sketch_analyzer.formats.picture.pen import blackness, darkest_ink
from sketch_analyzer.ink import Array

SIZE = 300  # Pixels across the drawing in the small copy on which colouring is found.
FRINGE = 3  # Pixels of that copy, beside a line.
MOST_COLOURS = 10
MOST_PATCHES = 20  # Of one colour.
PALEST = 0.09  # Tint.
GAIN = 2.0  # On what shows through the colouring.
SAME_HUE = 0.9  # The cosine of the angle between two shades of one hue.
GAP = 0.015  # Half the gap between the streaks of a crayon...
WIDE = 0.035  # ...and half the width of the least area that they cover.
SPARSE_GAP, SPARSE_WIDE = 0.04, 0.1  # The same for loose hatching.
SOLID = 0.07  # Half the width of a patch in the pen's own colour that is too wide to be thinned.
HUGGING = 0.02  # Colour this near an outline is within it.
NEAR = 0.06  # Loose colouring stops this far from its outline...
STRAY = 0.2  # ...and its stray streaks are this far from the rest.
OUTLINED = 0.45  # Of a patch's edge.
ENCLOSED = 0.6  # The same, of a narrow patch.
FLAT = 0.93  # Of a patch's area. A crayon covers less...
DENSE = 0.6  # ...and close lines less than this.
MOST = 0.7  # Of a patch's area, where most of it must pass a test.
STREAKS = 0.4  # Close streaks cover more than this share of their patch...
CLEAR_OF_LINES = 0.3  # ...and more than this share of them is beyond the lines' fringe.
BODY = 0.55  # The level at which a blurred patch is cut to give its smooth edge.
SMALLEST_DRAWING = 0.35  # Of the picture's longer side. A smaller drawing is taken to have this size.
STRAY_PERCENT = 0.5  # Of the marked pixels, left out on each side of the drawing's box...
BOX_SAMPLES = 5000  # ...which is found from about this many.
PAGE_RIM = 5  # Pixels of the small copy.
# As shares of the pen's darkness.
NEARLY_PEN = 0.7
MARKED = 0.4  # What is darker belongs to the drawing.
PEN_HUE = 0.13  # How far the pen's own pixels are from its hue.
DARK_LINE = 0.65  # A thin mark of any hue is a line if it is this black...
LINE_CONTRAST = 0.3  # ...and this much blacker than its ground.
PALEST_LINE = 0.3  # The least blackness of such a line, whatever the pen's.


@dataclass(slots=True)
class Colouring:
    """Masks of every `step`th pixel: what is `covered` in colour, and the wider `zone` of its streaks.

    `edges` are the outlines of the patches that have none. Each of the `patches` is an area of one colour
    and the pixels in it that have that colour. `pen` is the tint of the drawing's outlines.
    """

    pen: Array
    step: int
    covered: Array
    zone: Array
    edges: Array
    patches: list[tuple[Array, Array]] = field(default_factory=list)


def separate(tints: Array, darkness: Array, page: Array) -> Colouring:
    """Finds the colouring among tints shaped (3, rows, columns), and takes it out of `darkness` in place."""
    pen = darkest_ink(tints, page)
    marked = (darkness > max(PALEST, MARKED * pen.max())) & page
    size = max(_extent(marked) if marked.any() else np.inf, SMALLEST_DRAWING * max(page.shape))
    step = max(round(min(size, max(page.shape)) / SIZE), 1)
    small, inside = np.ascontiguousarray(tints[:, ::step, ::step]), page[::step, ::step]
    found = Colouring(pen, step, *np.zeros((3, *inside.shape), bool))
    if not marked.any():
        return found
    finder = _ColouringFinder(small, inside, pen, size / step)
    for crayon, painted in _crayons(small, (small.max(axis=0) > PALEST) & inside, finder):
        zone = finder.colour_in(crayon, painted, found)
        if zone.any():
            found.zone |= zone
            where = enlarged(zone, step, page.shape) & (darkness > 0)
            darkness[where] = np.minimum(darkness[where], _beyond_noise(crayon.unexplained(tints[:, where])))
    # Of a wide area filled in with the pen itself, the rim is the outline.
    if (cores := eroded(finder.in_pen, SOLID * finder.size)).any():
        solid = dilated(cores, 3 * SOLID * finder.size) & eroded(closed(finder.in_pen, 2), 3)
        darkness[enlarged(solid, step, page.shape)] = 0
    return found


def _beyond_noise(darkness: Array) -> Array:
    """Wax dims a line unevenly, so whatever clearly shows through it is made to count in full."""
    return GAIN * (darkness - PALEST / 2).clip(0)


def _extent(marked: Array) -> float:
    """The longer side of the box around all but a few stray pixels."""
    places = np.argwhere(marked)
    low, high = np.percentile(
        places[:: len(places) // BOX_SAMPLES + 1], [STRAY_PERCENT, 100 - STRAY_PERCENT], axis=0
    )
    return float((high - low).max())


class _Regions:
    """The connected regions of a mask. Arrays with an entry a region start with one for the background."""

    def __init__(self, mask: Array) -> None:
        self.mask = mask
        self.numbers, self._count = ndimage.label(mask, EIGHT_WAY)
        self.edge = mask & ~eroded(without_holes(mask), 1)

    def count(self, pixels: Array) -> Array:
        return np.bincount(self.numbers[pixels], minlength=self._count + 1)

    def share(self, pixels: Array, of: Array | None = None) -> Array:
        """The share of each region, or of its pixels in `of`, that are these pixels."""
        of = self.mask if of is None else of
        return self.count(pixels & of) / self.count(of).clip(1)

    def around(self, chosen: Array, reach: float) -> Array:
        """The mask of what is within reach of the chosen regions."""
        return dilated(chosen[self.numbers], reach)


def _crayons(tints: Array, rest: Array, finder: "_ColouringFinder") -> Iterator[tuple[Crayon, Array]]:
    """Each colour other than the pen's, commonest first, with the pixels that have it."""
    rest = rest & ~dilated(finder.in_pen, 1)
    for _ in range(MOST_COLOURS):
        if rest.sum() < (GAP * finder.size) ** 2:
            return
        crayon = Crayon.commonest(tints[:, rest], finder.pen)
        painted = rest.copy()
        painted[rest] = crayon.unexplained(tints[:, rest]) < PALEST / 2
        if not painted.any():
            return
        rest &= ~painted
        yield crayon, painted


class _ColouringFinder:
    """Tells each crayon's areas from its lines, in the small copy. `size` is the drawing's, in pixels."""

    def __init__(self, tints: Array, page: Array, pen: Array, size: float) -> None:
        self.size, self.pen = size, pen
        strength = np.tensordot(pen, tints, 1) / max(pen @ pen, 1e-9)
        aside = np.abs(tints - strength * pen[:, None, None]).max(axis=0)
        self.in_pen = (strength > NEARLY_PEN) & (aside < PEN_HUE * strength * pen.max()) & page
        self._tints, self._page = tints, page
        chroma = chroma_of(pen)
        length = np.hypot(*chroma)
        self._hues = [chroma / length] if length > PALEST else []  # The pen's, then the colouring's so far.

    @cached_property
    def _lines(self) -> Array:
        black, reach = blackness(self._tints), GAP * self.size
        thin = black - opened(black, reach) > LINE_CONTRAST * self.pen.min()
        return self.in_pen | (thin & (black > max(DARK_LINE * self.pen.min(), PALEST_LINE)) & self._page)

    @cached_property
    def _from_lines(self) -> Array:
        if not self._lines.any():
            return np.ones(self._page.shape)
        return ndimage.distance_transform_edt(~self._lines) / self.size

    @cached_property
    def _hull(self) -> Array:
        return hull_of(self._lines)

    def colour_in(self, crayon: Crayon, painted: Array, found: Colouring) -> Array:
        """Adds the areas that this crayon coloured to `found`, and gives the zone that its streaks reach."""
        size = self.size
        # Grey, or a colour nearly as dark as the pen's, may well be lines, so it must plainly be an area.
        dark = not crayon.chroma or crayon.blackness + crayon.chroma / 2 > NEARLY_PEN * self.pen.mean()
        # So must a second shade of one hue, which may be the soft edge of the pen's line, or wax over it.
        shade = not dark and any(crayon.hue @ hue > SAME_HUE for hue in self._hues)
        plain = not (dark or shade)
        regions, wide = self._areas(painted, plain)
        if wide.any():
            self._hues.append(crayon.hue)
        hugging = regions.share(self._from_lines < HUGGING, regions.edge)
        narrow = ~wide & (hugging > ENCLOSED) & (plain or self._thick(regions, painted, shade))
        # A colour that is nowhere clear of the lines is only their fringe.
        inner = eroded(regions.mask, 2)
        clear = regions.count(painted & inner & (self._from_lines * size > FRINGE))
        narrow &= wide.any() or (clear[narrow] > (GAP * size) ** 2).any()
        flat = regions.share(painted) > FLAT
        near = regions.share(self._from_lines < NEAR, regions.edge) > OUTLINED
        outlined = wide & np.where(flat, hugging > OUTLINED, near | (regions.share(self._hull) > MOST))

        zone = regions.around(narrow, 2) | regions.around(outlined & flat, HUGGING * size)
        if (streaky := outlined & ~flat).any():
            strays = regions.share(regions.around(streaky, STRAY * size) & self._hull) > 0.5
            zone |= regions.around(streaky, NEAR * size) | regions.around(strays & plain, 2)
        large = (regions.count(regions.mask) > (2 * GAP * size) ** 2) & (regions.count(inner) > 0)
        for number in np.flatnonzero((narrow | wide) & large)[:MOST_PATCHES]:
            patch = regions.numbers == number
            if wide[number] and not outlined[number]:
                patch = _body(patch & without_holes(painted) if flat[number] else without_holes(patch), size)
                zone |= dilated(patch, HUGGING * size)
                if not (patch & rim_of(self._page, PAGE_RIM)).any():  # Else it is sky, grass or a finger.
                    found.edges |= dilated(patch, 1) & ~eroded(patch, 1)
            found.covered |= patch
            found.patches.append((patch, patch & painted))
        return zone

    def _areas(self, painted: Array, may_be_sparse: bool) -> tuple[_Regions, Array]:
        """The colour's regions, with the gaps between its streaks closed, and which of them are wide."""
        size = self.size
        covered = closed(painted, GAP * size)
        cores = eroded(covered, WIDE * size)
        if may_be_sparse and painted.sum() > (SPARSE_WIDE * size) ** 2 / 2:
            loose = eroded(closed(painted, SPARSE_GAP * size), SPARSE_WIDE * size) & self._hull
            cores |= loose
            covered |= dilated(loose, SPARSE_WIDE * size)
        regions = _Regions(covered)
        return regions, (regions.share(cores) > 0) & (may_be_sparse or regions.share(painted) > DENSE)

    def _thick(self, regions: _Regions, painted: Array, may_be_streaks: bool) -> Array:
        """Which regions are thicker than a line or its soft edge."""
        thick = regions.share(opened(painted, 2), painted) > MOST
        if may_be_streaks:
            close = regions.share(opened(regions.mask, GAP * self.size)) > MOST
            thick |= close & (regions.share(painted) > STREAKS)
            thick &= regions.share(self._from_lines * self.size > FRINGE, painted) > CLEAR_OF_LINES
        return thick


def _body(patch: Array, size: float) -> Array:
    """A patch with a smooth edge, and without the lines of its colour that leave it, such as a sun's rays."""
    return ndimage.gaussian_filter(patch.astype(np.float32), GAP * size) > BODY
