"""Which pixels of a picture are the lines of its drawing.

Lengths are shares of the picture's longer side. Darkness runs from 0, the paper, to 1, black.
"""

import numpy as np
from scipy import ndimage

from sketch_analyzer.formats.picture.masks import EIGHT_WAY, dilated, enlarged, eroded, rim_of, window_size
from sketch_analyzer.formats.picture.paper import RIM, WIDEST_INK, Paper
from sketch_analyzer.formats.picture.ruling import wipe_ruling
from sketch_analyzer.formats.picture.separation import Colouring, separate
from sketch_analyzer.ink import Array

GRAIN = 1 / 400  # Of the drawing's size. Blurring by this joins the grains of a pencil line.
PENCIL = 0.42  # Darkness. Lines that are nearly all paler are taken to be grainy.
NEARLY_ALL = 90  # The percentile that is meant by that.
CRUMBS = 33  # Crayon has more pieces and holes than this in a length of the drawing's size.
THROUGH_WAX = 0.55  # Of the pen's darkness. A mark in colouring that is all paler is a streak of it.
FAINTEST = 0.035  # Darkness.
LEAST_HEADROOM = 0.12  # Darkness. Even the darkest ground is taken to leave this much for a line.
BESIDE = 4  # Pixels of the small copy: how near a patch's edge its faint outline is...
OUTLINED = 0.8  # ...and along what share of it.
INWARD = 0.25  # The share of a mark that must be clear of the page's rim.

# The page is cut into tiles, whose darkest pixels tell the darkness of the ink and that of bare paper.
TILES = 14  # Along the longer side.
INKED_TILE = 0.4  # Of the darkest tile. A tile this dark holds ink.
BARE_PERCENTILE, USUAL_PERCENTILE = 25, 60
CLEAR_INK = 0.25  # Darkness. Paper is never as dark, so a drawing fills the page if the bare tiles are...
FULL_PAGE = 0.7  # ...this share of the ink's darkness.
# As shares of the ink's darkness.
DARKEST_PAPER = 0.3
DARKEST_GRAIN = 0.35
WEAK = 0.1  # The threshold for a mark's edge...
STRONG = 0.22  # ...for its core...
STRONG_DOT = 0.5  # ...and for the core of a small one.
# As multiples of the paper's darkness.
WEAK_OVER_PAPER, STRONG_OVER_PAPER = 1.05, 1.5
LINE_WIDTH = 0.005  # A pixel is compared with the darkest in a window of this width.
DUST = 0.008  # The side of the largest speck.


def find_ink(paper: Paper) -> tuple[Array, Colouring]:
    """The mask of the lines, and the colouring around them. It changes the paper's tints."""
    tints, page = paper.tints, paper.page
    ruling = wipe_ruling(tints, page)
    darkness = _darkness(tints, paper.is_photo)
    colouring = separate(tints, darkness, page)
    if colouring.patches or not paper.is_photo:
        darkness = _above_ground(darkness)
    ink = _marks(darkness * page, page, float(_darkness(ruling, paper.is_photo)))
    if colouring.patches:
        ink = _without_streaks(
            ink, darkness > THROUGH_WAX * _darkness(colouring.pen, paper.is_photo), colouring
        )
    if paper.is_photo:
        ink = _off_the_rim(ink, page)
    if colouring.edges.any():  # They are not needed where a faint outline was found after all.
        ink |= enlarged(colouring.edges, colouring.step, ink.shape) & ~_outline_beside(ink, colouring)
    return ink, colouring


def _without_streaks(ink: Array, dark: Array, colouring: Colouring) -> Array:
    """The marks that are somewhere dark, or somewhere clear of the colouring."""
    sure = ink & (dark | ~enlarged(colouring.zone, colouring.step, ink.shape))
    marks, count = ndimage.label(ink, EIGHT_WAY)
    return (np.bincount(marks[sure], minlength=count + 1) > 0)[marks]


def _outline_beside(ink: Array, colouring: Colouring) -> Array:
    """Those of the colouring's edges that have ink along nearly all of their length."""
    step = colouring.step
    edges, count = ndimage.label(colouring.edges, EIGHT_WAY)
    beside = dilated(ink, BESIDE * step)[::step, ::step]
    shares = np.bincount(edges.ravel(), beside.ravel(), count + 1) / np.bincount(edges.ravel()).clip(1)
    return enlarged((shares > OUTLINED)[edges], step, ink.shape)


def _darkness(tints: Array, is_photo: bool) -> Array:
    """A camera's noise is mostly in the colour, so in a photo one channel counts for less."""
    return (tints.max(axis=0) + 2 * tints.mean(axis=0)) / 3 if is_photo else tints.max(axis=0)


def _above_ground(darkness: Array) -> Array:
    """The darkness without any wide, even ground that the lines are on."""
    reach = window_size(darkness, WIDEST_INK) // 2
    if (least := eroded(darkness, reach)).max() < FAINTEST / 2:
        return darkness
    ground = dilated(least, reach)
    return (darkness - ground) / np.maximum(1 - ground, LEAST_HEADROOM)


def _off_the_rim(ink: Array, page: Array) -> Array:
    """Leaves out the marks that keep to the rim of the page: its edge, its binding and its shadow."""
    middle = page & ~rim_of(page, window_size(page, RIM))
    marks, count = ndimage.label(ink, EIGHT_WAY)
    inward = np.bincount(marks[ink], middle[ink] - INWARD, count + 1) > 0
    return inward[marks] if inward.any() else ink


def _marks(darkness: Array, page: Array, ruling: float) -> Array:
    """The mask of the ink. Pencil, which is pale, and crayon, which is in crumbs, are blurred first."""
    ink = _threshold(darkness, page, ruling)
    if not ink.any():
        return ink
    size = max(np.ptp(np.nonzero(ink), axis=1))
    length = (ink[1:] != ink[:-1]).sum() + 1
    crumbs = (ndimage.label(ink)[1] + ndimage.label(~ink)[1]) * size / length
    pale = np.percentile(darkness[ink], NEARLY_ALL) < PENCIL
    blur = GRAIN if pale else 2 * GRAIN if crumbs > CRUMBS else 0
    return _threshold(ndimage.gaussian_filter(darkness, blur * size), page, 0) if blur else ink


def _threshold(darkness: Array, page: Array, ruling: float) -> Array:
    """Marks that are somewhere clearly darker than bare paper, each out to half its own darkness."""
    darkness = darkness * page
    size = max(darkness.shape) // TILES + 1
    peaks = _tiles(darkness, size, np.maximum)[_tiles(page, size, np.minimum)]
    peaks = peaks if peaks.size else darkness.max(keepdims=True)
    ink = float(np.percentile(peaks[peaks >= INKED_TILE * peaks.max()], USUAL_PERCENTILE))
    weak, strong = _levels(peaks, ink, ruling)
    nearby = dilated(darkness, max(window_size(darkness, LINE_WIDTH) // 2, 2))
    marks, count = ndimage.label(darkness > np.maximum(nearby / 2, weak), EIGHT_WAY)
    inked = marks > 0
    owners = marks[inked]
    peak = np.zeros(count + 1, darkness.dtype)
    np.maximum.at(peak, owners, darkness[inked])
    # Dust is small and pale. A dot of ink is as dark as the lines.
    small = np.bincount(owners, minlength=count + 1) < (DUST * max(darkness.shape)) ** 2
    return (peak > np.where(small, max(strong, STRONG_DOT * ink), strong))[marks]


def _levels(peaks: Array, ink: float, ruling: float) -> tuple[float, float]:
    """The two thresholds of hysteresis, from each tile's darkest pixel."""
    bare, usual = np.percentile(peaks, [BARE_PERCENTILE, USUAL_PERCENTILE])
    if bare > FULL_PAGE * ink and ink > CLEAR_INK:
        bare = DARKEST_PAPER * ink
    bare = max(bare, min(ruling, DARKEST_PAPER * ink))
    grain = usual if usual < min(DARKEST_GRAIN * ink, 2 * bare) else bare
    weak = max(WEAK_OVER_PAPER * bare, WEAK * ink, FAINTEST / 2)
    return weak, max(STRONG_OVER_PAPER * grain, STRONG * ink, FAINTEST)


def _tiles(values: Array, size: int, combine: np.ufunc) -> Array:
    """One value for each square tile of this side."""
    for axis in (0, 1):
        values = combine.reduceat(values, np.arange(0, values.shape[axis], size), axis)
    return values
