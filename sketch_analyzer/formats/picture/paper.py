"""Telling ink from paper, whatever the light, the ruling and the desk around it.

Lengths are shares of the picture's longer side. Darkness runs from 0, the paper, to 1, black.
"""

import numpy as np
from PIL import Image
from scipy import ndimage

from sketch_analyzer.ink import Array

WIDEST_INK = 1 / 6  # A dark patch wider than this is shadow, or a coloured ground.
WIDEST_LINE = 0.04
NOISE = 1 / 2000  # Blurring by this calms a camera's noise.
GRAIN = 1 / 400  # Of the drawing's size. Blurring by this joins the grains of a pencil line.
PENCIL = 0.42  # Darkness. Lines that are nearly all paler are taken to be grainy.
CRUMBS = 33  # Crayon has more pieces and holes than this in a length of the drawing's size.
FILLED = 0.42  # Of the paper's brightness. A wide patch darker than this is ink.
RIM = 0.03
LID = 0.1  # Darkness. An edge that is mostly darker shows the scanner, not the page.
FEWEST_RULES = 8  # Fewer lines across the whole picture may be the ground, or the walls of a cropped drawing.
TILES = 14  # Along the longer side. The emptier ones show what bare paper looks like.
FAINTEST = 0.035  # Darkness.
DEEPEST_SHADOW = 0.33  # Of the paper's brightness. What is darker is not the page.
COLOUR_CAST = 0.07  # How far a channel's share of the light may differ across the page.
STEP = 0.72  # A sudden fall to this share of the brightness is the edge of the page, or of a hard shadow.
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
        ground = ndimage.grey_closing(light, _window(light, WIDEST_INK))
        darkness = 1 - light / np.maximum(ground, 30)
        page = _scanned_page(darkness)
        return _marks(_without_ruling(darkness) * page, page)

    light = np.asarray(image.convert("L"), np.float32)
    if _is_light_on_dark(light[::2, ::2]):
        light, overview = 255 - light, 255 - overview
    page = _find_page(overview)
    middle = ndimage.minimum_filter(page, _window(page, 2 * RIM), mode="constant")
    page, middle = (
        mask.repeat(step, 0).repeat(step, 1)[: len(light), : light.shape[1]] for mask in (page, middle)
    )
    light = ndimage.gaussian_filter(light, max(NOISE * side, 0.6))
    ink = _marks(_photo_darkness(light), page)
    # What keeps to the rim of the page is its edge, its binding or its shadow.
    marks, count = ndimage.label(ink, np.ones((3, 3)))
    inward = np.bincount(marks[ink], middle[ink] - 0.25, count + 1) > 0
    return inward[marks] if inward.any() else ink


def _is_clean(overview: Array, paper: Array) -> bool:
    """Whether the paper is of one colour from edge to edge, as in a scan or a program's export."""
    marked = np.abs(overview - paper).max(axis=2) > 8
    solid = ndimage.minimum_filter(marked, _window(marked, 1.5 * WIDEST_LINE))
    return bool(marked.mean() < 0.45 and not (solid[[0, -1]].any() or solid[:, [0, -1]].any()))


def _scanned_page(darkness: Array) -> Array:
    """All but the dark strips that a scanner leaves along the edges."""
    levels = {edge: np.median(darkness[edge]) for edge in ((0, ...), (-1, ...), (..., 0), (..., -1))}
    dark = [edge for edge, level in levels.items() if level > LID]
    if not dark:
        return np.ones(darkness.shape, bool)
    marks, _ = ndimage.label(darkness > 0.7 * min(levels[edge] for edge in dark))
    rim = _window(darkness, RIM)
    inward = marks[rim:-rim, rim:-rim]
    if len(dark) == 4 and inward.any():  # A frame in the drawing's own ink, cropped closely.
        return np.ones(darkness.shape, bool)
    strips = np.setdiff1d(np.concatenate([marks[edge] for edge in dark]), np.append(inward, 0))
    return ndimage.minimum_filter(~np.isin(marks, strips), _window(darkness, 0.005))


def _without_ruling(darkness: Array) -> Array:
    """Wipes off a note app's lines, which run straight across the page. Darker ink stays where it crosses."""
    across = np.percentile(darkness[:, ::8], 5, axis=1, keepdims=True)
    down = np.percentile(darkness[::8], 5, axis=0, keepdims=True)
    if sum(ndimage.label(levels > FAINTEST)[1] for levels in (across, down)) < FEWEST_RULES:
        return darkness
    return darkness * (darkness > 1 - (1 - across) * (1 - down) + FAINTEST)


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
    """The sheet of paper: what is joined to the centre of the picture, and of its colour."""
    window = _window(overview[..., 0], WIDEST_LINE)
    bare = np.dstack([_without_marks(channel, WIDEST_LINE) for channel in overview.transpose(2, 0, 1)]) + 10
    light = bare.sum(axis=2)
    hue = bare / light[..., None]
    rows, columns = light.shape
    middle = np.s_[rows // 4 : rows - rows // 4, columns // 4 : columns - columns // 4]
    bright = light[middle] >= np.percentile(light[middle], 60)
    alike = np.abs(hue - np.median(hue[middle][bright], axis=0)).max(axis=2) < COLOUR_CAST
    alike &= light > DEEPEST_SHADOW * np.median(light[middle][bright])
    alike &= ndimage.minimum_filter(light, 3) > STEP * light
    regions, _ = ndimage.label(ndimage.grey_opening(alike, window))
    # A hard shadow parts the page into several regions, which all reach its centre.
    centre = regions[rows // 3 : rows - rows // 3, columns // 3 : columns - columns // 3]
    shares = np.bincount(centre.ravel(), centre.ravel() > 0, regions.max() + 1)
    page = ndimage.grey_closing((shares > 0.05 * shares.max())[regions] | (not shares.any()), window)
    return ndimage.minimum_filter(ndimage.binary_fill_holes(page), 5)


def _photo_darkness(light: Array) -> Array:
    """How much darker each pixel is than the paper near it, in whatever light that paper is."""
    paper = _without_marks(light, WIDEST_LINE)
    # A wider patch is a shadow, unless it is so dark that it must have been filled in.
    lit = _enlarged(_without_marks(paper[::4, ::4], WIDEST_INK), light)
    darkness = 1 - light / np.maximum(np.where(paper < FILLED * lit, lit, paper), 30)
    # That paper is as bright as its brightest grain, so even bare paper is a little dark.
    step = max(light.shape) // 70 + 1
    return darkness - _enlarged(
        ndimage.percentile_filter(darkness[::step, ::step], 30, 9).clip(0, 0.25), light
    )


def _without_marks(light: Array, width: float) -> Array:
    """The picture with dark marks narrower than this wiped off. A strip of desk along its edge stays."""
    window = _window(light, width)
    padded = np.pad(light, window // 2, "edge")
    return ndimage.grey_closing(padded, window)[(np.s_[window // 2 : -(window // 2)],) * 2]


def _enlarged(small: Array, like: Array) -> Array:
    return np.asarray(Image.fromarray(small).resize(like.shape[::-1], Image.Resampling.BILINEAR))


def _marks(darkness: Array, page: Array) -> Array:
    """The ink; that of a pencil or crayon, which is pale or all in crumbs, after blurring."""
    ink = _threshold(darkness, page)
    if not ink.any():
        return ink
    size = max(np.ptp(np.nonzero(ink), axis=1))
    length = (ink[1:] != ink[:-1]).sum() + 1
    crumbs = (ndimage.label(ink)[1] + ndimage.label(~ink)[1]) * size / length
    blur = GRAIN if np.percentile(darkness[ink], 90) < PENCIL else 2 * GRAIN if crumbs > CRUMBS else 0
    return _threshold(ndimage.gaussian_filter(darkness, blur * size), page) if blur else ink


def _threshold(darkness: Array, page: Array) -> Array:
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
    weak = max(1.05 * bare, 0.1 * ink, FAINTEST / 2)
    strong = max(1.5 * (usual if usual < min(0.35 * ink, 2 * bare) else bare), 0.22 * ink, FAINTEST)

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
