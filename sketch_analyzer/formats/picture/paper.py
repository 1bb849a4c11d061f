"""Telling ink from paper, whatever the light, the ruling and the desk around it.

Lengths are shares of the picture's longer side. Darkness runs from 0, the paper, to 1, black.
"""

import numpy as np
from PIL import Image
from scipy import ndimage

from sketch_analyzer.ink import Array

WIDEST_INK = 1 / 6  # A dark patch wider than this is shadow, or a coloured ground.
WIDEST_LINE = 0.045
NOISE = 1 / 2000  # Blurring by this calms a camera's noise.
GRAIN = 1 / 400  # Of the drawing's size. Blurring by this joins the grains of a pencil line.
PENCIL = 0.42  # Darkness. Lines that are nearly all paler are taken to be grainy.
RIM = 0.03
TILES = 14  # Along the longer side. The emptier ones show what bare paper looks like.
FAINTEST = 0.035  # Darkness.
DEEPEST_SHADOW = 0.33  # Of the paper's brightness. What is darker is not the page.
COLOUR_CAST = 0.07  # How far a channel's share of the light may differ across the page.
OVERVIEW = 160  # Pixels on the longer side of the small copy on which the page is found.


def find_ink(image: Image.Image) -> Array:
    """Which pixels of a grey or RGB picture are ink."""
    side = max(image.size)
    pixels = np.atleast_3d(np.asarray(image))
    step = -(-side // OVERVIEW)
    overview = pixels[::step, ::step].astype(np.float32)
    paper = np.median(overview, axis=(0, 1))
    if _is_clean(overview, paper):
        # Any colour that is not the paper's is ink: yellow on white, or white on black.
        channels = [np.abs(pixels[..., i].astype(np.int16) - int(level)) for i, level in enumerate(paper)]
        light = 255 - np.maximum.reduce(channels).astype(np.float32)
        return _marks(_darkness(light, margin=1), np.ones(light.shape, bool))

    light = np.asarray(image.convert("L"), np.float32)
    if _is_light_on_dark(light[::2, ::2]):
        light, overview = 255 - light, 255 - overview
    page = _find_page(overview)
    middle = ndimage.minimum_filter(page, _window(page, 2 * RIM), mode="constant")
    page, middle = (
        mask.repeat(step, 0).repeat(step, 1)[: len(light), : light.shape[1]] for mask in (page, middle)
    )
    light = ndimage.gaussian_filter(light, max(NOISE * side, 0.6))
    ink = _marks(_darkness(light, margin=_window(light, WIDEST_INK) // 2), page)
    # What keeps to the rim of the page is its edge, its binding or its shadow.
    marks, count = ndimage.label(ink, np.ones((3, 3)))
    inward = np.bincount(marks[ink], middle[ink] - 0.25, count + 1) > 0
    return inward[marks] if inward.any() else ink


def _is_clean(overview: Array, paper: Array) -> bool:
    """Whether the paper is of one colour from edge to edge, as in a scan or a program's export."""
    marked = np.abs(overview - paper).max(axis=2) > 8
    solid = ndimage.minimum_filter(marked, _window(marked, 1.5 * WIDEST_LINE))
    return bool(marked.mean() < 0.45 and not (solid[[0, -1]].any() or solid[:, [0, -1]].any()))


def _is_light_on_dark(light: Array) -> bool:
    """Whether thin light marks outweigh thin dark ones. The edge of a page or a shadow is neither."""
    window = _window(light, WIDEST_LINE)
    rows, columns = light.shape
    middle = np.s_[rows // 8 : rows - rows // 8, columns // 8 : columns - columns // 8]
    surround = ndimage.uniform_filter(light, window)
    lighter = np.minimum(ndimage.white_tophat(light, window), light - surround).clip(0)[middle]
    darker = np.minimum(ndimage.black_tophat(light, window), surround - light).clip(0)[middle]
    return bool((lighter**3).sum() > 2 * (darker**3).sum() and np.median(light[middle]) < 150)


def _find_page(overview: Array) -> Array:
    """The sheet of paper: the largest stretch of the colour that the bright middle of the picture has."""
    window = _window(overview[..., 0], WIDEST_LINE)
    padded = np.pad(overview, [(window, window), (window, window), (0, 0)], "edge")
    bare = ndimage.grey_closing(padded, (window, window, 1))[window:-window, window:-window] + 10
    light = bare.sum(axis=2)
    hue = bare / light[..., None]
    rows, columns = light.shape
    middle = np.s_[rows // 4 : rows - rows // 4, columns // 4 : columns - columns // 4]
    bright = light[middle] >= np.percentile(light[middle], 60)
    alike = np.abs(hue - np.median(hue[middle][bright], axis=0)).max(axis=2) < COLOUR_CAST
    alike &= light > DEEPEST_SHADOW * np.median(light[middle][bright])
    # A shadow fades in, but the page ends at a step.
    alike &= ndimage.minimum_filter(light, 3) > 0.72 * light
    regions, _ = ndimage.label(ndimage.grey_opening(alike, window))
    page = regions == np.bincount(regions.ravel(), regions.ravel() > 0).argmax()
    return ndimage.minimum_filter(ndimage.binary_fill_holes(page), 5)


def _darkness(light: Array, margin: int) -> Array:
    """How much darker each pixel is than the paper near it.

    The picture's edge is continued for `margin` pixels, so that a strip of desk there is not a line.
    """
    window = _window(light, WIDEST_INK)
    inner = np.s_[margin:-margin, margin:-margin]
    paper = ndimage.grey_closing(np.pad(light.astype(np.uint8), margin, "edge"), window)[inner]
    darkness = 1 - light / np.maximum(paper, 30)
    # Closing follows the brightest grain, and fills gentle hollows in the light: take off what is left.
    step = max(window // 12, 1)
    rest = ndimage.percentile_filter(darkness[::step, ::step], 30, 9).clip(0, 0.25)
    return darkness - np.asarray(Image.fromarray(rest).resize(light.shape[::-1], Image.Resampling.BILINEAR))


def _marks(darkness: Array, page: Array) -> Array:
    ink = _threshold(darkness, page)
    if ink.any() and np.percentile(darkness[ink], 90) < PENCIL:
        size = max(np.ptp(np.nonzero(ink), axis=1))
        return _threshold(ndimage.gaussian_filter(darkness, GRAIN * size), page)
    return ink


def _threshold(darkness: Array, page: Array) -> Array:
    """Marks that are somewhere clearly darker than bare paper, each out to half its own darkness."""
    darkness = darkness * page
    size = max(darkness.shape) // TILES + 1
    peaks = _tiles(darkness, size, np.maximum)[_tiles(page, size, np.minimum)]
    peaks = peaks if peaks.size else darkness.max(keepdims=True)
    ink = float(np.percentile(peaks[peaks >= 0.4 * peaks.max()], 60)) if peaks.max() > 0 else 0.0
    # Grain and printed ruling are on every tile; if a drawing is too, it is not to be taken for them.
    bare = float(np.percentile(peaks, 25))
    if bare > 0.7 * ink and ink > 0.25:
        bare = 0.3 * ink
    weak = max(1.05 * bare, 0.1 * ink, FAINTEST / 2)
    strong = max(1.5 * bare, 0.22 * ink, FAINTEST)

    nearby = ndimage.maximum_filter(darkness, max(_window(darkness, 0.005), 5))
    marks, count = ndimage.label(darkness > np.maximum(0.5 * nearby, weak), np.ones((3, 3)))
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


def _window(values: Array, share: float) -> int:
    return int(max(values.shape) * share) // 2 * 2 + 3
