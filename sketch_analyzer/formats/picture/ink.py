"""Which pixels of a picture are the lines of its drawing.

Lengths are shares of the picture's longer side. Darkness runs from 0, the paper, to 1, black.
"""

import numpy as np
from scipy import ndimage

from sketch_analyzer.formats.picture.masks import AROUND, enlarged, grown, rim_of, shrunk, window
from sketch_analyzer.formats.picture.paper import RIM, WIDEST_INK, Paper
from sketch_analyzer.formats.picture.ruling import wipe_ruling
from sketch_analyzer.formats.picture.separation import Colouring, separate
from sketch_analyzer.ink import Array

GRAIN = 1 / 400  # Of the drawing's size. Blurring by this joins the grains of a pencil line.
PENCIL = 0.42  # Darkness. Lines that are nearly all paler are taken to be grainy.
CRUMBS = 33  # Crayon has more pieces and holes than this in a length of the drawing's size.
THROUGH_WAX = 0.55  # Of the pen's darkness. A mark in colouring that is all paler is a streak of it.
TILES = 14  # Along the longer side. The emptier ones show what bare paper looks like.
FAINTEST = 0.035  # Darkness.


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
    marks, count = ndimage.label(ink, AROUND)
    return (np.bincount(marks[sure], minlength=count + 1) > 0)[marks]


def _outline_beside(ink: Array, colouring: Colouring) -> Array:
    """Those of the colouring's edges that have ink along nearly all of their length."""
    step = colouring.step
    edges, count = ndimage.label(colouring.edges, AROUND)
    beside = grown(ink, 4 * step)[::step, ::step]
    shares = np.bincount(edges.ravel(), beside.ravel(), count + 1) / np.bincount(edges.ravel()).clip(1)
    return enlarged((shares > 0.8)[edges], step, ink.shape)


def _darkness(tints: Array, is_photo: bool) -> Array:
    """A camera's noise is mostly in the colour, so in a photo one channel counts for less."""
    return (tints.max(axis=0) + 2 * tints.mean(axis=0)) / 3 if is_photo else tints.max(axis=0)


def _above_ground(darkness: Array) -> Array:
    """The darkness without any wide, even ground that the lines are on."""
    reach = window(darkness, WIDEST_INK) // 2
    if (least := shrunk(darkness, reach)).max() < FAINTEST / 2:
        return darkness
    ground = grown(least, reach)
    return (darkness - ground) / np.maximum(1 - ground, 0.12)


def _off_the_rim(ink: Array, page: Array) -> Array:
    """What keeps to the rim of the page is its edge, its binding or its shadow."""
    middle = page & ~rim_of(page, window(page, RIM))
    marks, count = ndimage.label(ink, AROUND)
    inward = np.bincount(marks[ink], middle[ink] - 0.25, count + 1) > 0
    return inward[marks] if inward.any() else ink


def _marks(darkness: Array, page: Array, ruling: float) -> Array:
    """The ink; that of a pencil or crayon, which is pale or all in crumbs, after blurring."""
    ink = _threshold(darkness, page, ruling)
    if not ink.any():
        return ink
    size = max(np.ptp(np.nonzero(ink), axis=1))
    length = (ink[1:] != ink[:-1]).sum() + 1
    crumbs = (ndimage.label(ink)[1] + ndimage.label(~ink)[1]) * size / length
    blur = GRAIN if np.percentile(darkness[ink], 90) < PENCIL else 2 * GRAIN if crumbs > CRUMBS else 0
    return _threshold(ndimage.gaussian_filter(darkness, blur * size), page, 0) if blur else ink


def _threshold(darkness: Array, page: Array, ruling: float) -> Array:
    """Marks that are somewhere clearly darker than bare paper, each out to half its own darkness."""
    darkness = darkness * page
    size = max(darkness.shape) // TILES + 1
    peaks = _tiles(darkness, size, np.maximum)[_tiles(page, size, np.minimum)]
    peaks = peaks if peaks.size else darkness.max(keepdims=True)
    ink = float(np.percentile(peaks[peaks >= 0.4 * peaks.max()], 60)) if peaks.max() > 0 else 0.0
    # Grain and printed ruling are on every tile; if a drawing is too, it is not to be taken for them.
    bare, usual = np.percentile(peaks, [25, 60])
    if bare > 0.7 * ink and ink > 0.25:
        bare = 0.3 * ink
    bare = max(bare, min(ruling, 0.3 * ink))
    weak = max(1.05 * bare, 0.1 * ink, FAINTEST / 2)
    strong = max(1.5 * (usual if usual < min(0.35 * ink, 2 * bare) else bare), 0.22 * ink, FAINTEST)

    nearby = grown(darkness, max(window(darkness, 0.005) // 2, 2))
    marks, count = ndimage.label(darkness > np.maximum(0.5 * nearby, weak), AROUND)
    inked = marks > 0
    owners = marks[inked]
    peak = np.zeros(count + 1, darkness.dtype)
    np.maximum.at(peak, owners, darkness[inked])
    # Dust is small and pale. A dot of ink is as dark as the lines.
    small = np.bincount(owners, minlength=count + 1) < (0.008 * max(darkness.shape)) ** 2
    return (peak > np.where(small, max(strong, 0.5 * ink), strong))[marks]


def _tiles(values: Array, size: int, combine: np.ufunc) -> Array:
    for axis in (0, 1):
        values = combine.reduceat(values, np.arange(0, values.shape[axis], size), axis)
    return values
