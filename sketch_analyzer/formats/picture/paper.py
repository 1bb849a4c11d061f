"""A picture as tints: how far each pixel is from bare paper, whatever the light and the desk around it.

Lengths are shares of the picture's longer side.
"""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter, ImageOps
from scipy import ndimage

from sketch_analyzer.formats.picture.masks import (
    dilated,
    enlarged,
    eroded,
    window_size,
    without_holes,
    without_marks,
)
from sketch_analyzer.formats.picture.page import (
    BLACK_LEVEL,
    COLOUR_CAST,
    WIDEST_LINE,
    corners_of,
    find_page,
    is_askew,
    straightened,
)
from sketch_analyzer.ink import Array

WIDEST_INK = 1 / 6  # A dark patch wider than this is shadow, or a coloured ground.
NOISE = 1 / 2000  # Blurring by this calms a camera's noise.
FILLED = 0.42  # Of the paper's brightness. A wide patch darker than this is ink.
RIM = 0.03  # Marks that keep within this of the page's edge are not drawn.
LID = 0.1  # Tint. An edge that is mostly darker shows the scanner, not the page.
OVERVIEW = 200  # Pixels on the longer side of the small copy on which the page is found.
SAME_COLOUR = 8  # Of 255.
LEAST_BLUR = 0.6  # Pixels.

# Scans and exports. Shares are of the picture's area, or of its rim.
SOLID = 1.5 * WIDEST_LINE  # The least width of an area of paint or shadow.
GROUNDS_TRIED = 3  # The commonest colours.
MOSTLY_BARE = 0.55  # A scan has this share in the paper's colour...
MOSTLY_FLAT = 0.6  # ...or, if painted in a program, this share exactly like the pixel beside it...
PAINTED_RIM = 0.6  # ...and paint along less than this share of its rim.
PALER_SHEET = 5 * SAME_COLOUR  # Of 255: how much paler a sheet is than the desk under it.
DARKER_RANGE, LIGHTER_RANGE = 128, 200  # Of 255: the least difference from the paper that is a full tint.
LID_STRIP = 0.7  # Of an edge's darkness. What is as dark and touches it is the scanner too...
LID_FRINGE = 0.005  # ...and so is a fringe of this width.

# Chalk on a board.
BOARD = 150  # Of 255. A board is darker, and paper brighter...
PAPER_CONTRAST = 1.4  # ...and at least this many times brighter than the colouring on it.
SOME_PAPER = 0.1  # Of the picture's middle. With this much paper it is no board.

# Evening out the light.
COLOURED = 0.6 * COLOUR_CAST  # A wide patch whose hue differs by more is colouring, and no shadow.
DARKEST_PAPER = 30  # Of 255.
GRAIN_PERCENTILE, GRAIN_WINDOW = 30, 9  # How bare paper's own tint is found, on a third of the overview.
GRAIN_SLACK, DARKEST_GRAIN = 0.02, 0.25  # Tints.


@dataclass(frozen=True, slots=True)
class Paper:
    """`tints` are shaped (3, rows, columns), from 0 for bare paper to 1. `page` is where the sheet is.

    `colours` is the picture in even light, shaped (rows, columns, 3); None for chalk on a board.
    """

    tints: Array
    page: Array
    colours: Array | None
    is_photo: bool


def paper_of(image: Image.Image) -> Paper:
    """The tints of an RGB picture. A sheet that was photographed at an angle is straightened first."""
    overview, step = _overview(image)
    if (ground := _even_ground(overview)) is not None:
        return _scanned(np.asarray(image), ground)
    if chalk := _is_light_on_dark(np.asarray(image.convert("L"), np.float32)[::2, ::2]):
        image, overview = ImageOps.invert(image), 255 - overview
    page, hue = find_page(overview)
    if (corners := corners_of(page)) is not None and is_askew(corners):
        image = straightened(image, corners * step)
        overview, step = _overview(image)
        page = without_holes(overview.max(axis=0) > 0)  # All but a corner that was out of the picture.
        page[[0, -1]] = page[:, [0, -1]] = False
    page = eroded(page, 2)
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(max(NOISE * max(image.size), LEAST_BLUR))))
    tints = _evenly_lit(pixels, page, hue, step)
    colours = None if chalk else (255 - 255 * tints).astype(np.uint8).transpose(1, 2, 0)
    return Paper(tints, enlarged(page, step, tints.shape[1:]), colours, is_photo=True)


def _overview(image: Image.Image) -> tuple[Array, int]:
    """A small copy, shaped (3, rows, columns), and how many pixels make one of its own."""
    step = -(-max(image.size) // OVERVIEW)
    return np.asarray(image.reduce(step), np.float32).transpose(2, 0, 1), step


def _even_ground(overview: Array) -> Array | None:
    """The paper's colour, if it is the same from edge to edge, as in a scan or a program's export."""
    # Colours are counted at 64 levels a channel, each packed into one number.
    values, counts = np.unique((overview.reshape(3, -1).T // 4) @ [4096, 64, 1], return_counts=True)
    steps = np.abs(np.diff(overview, axis=2)).max(axis=0, initial=0)
    flat = not steps.size or (steps == 0).mean() > MOSTLY_FLAT
    for code in values[counts.argsort()[::-1][:GROUNDS_TRIED]].astype(int):
        rough = 4 * np.array([code >> 12, code >> 6 & 63, code & 63]) + 1.5  # The middle of its levels.
        bare = np.abs(overview - rough[:, None, None]).max(axis=0) <= SAME_COLOUR
        solid = ndimage.minimum_filter(~bare, window_size(bare, SOLID))
        rim = np.concatenate([solid[[0, -1]].ravel(), solid[:, [0, -1]].ravel()])
        scanned = bare.mean() > MOSTLY_BARE and not rim.any()
        if scanned or (flat and rim.mean() < PAINTED_RIM and not _is_grey(overview[:, solid])):
            ground = np.median(overview[:, bare], axis=1)
            # A plain desk is even too, but then a paler sheet lies on it.
            paler = overview.min(axis=0) > ground.min() + PALER_SHEET
            if paler.any() and corners_of(find_page(overview)[0]) is not None:
                return None
            return ground
    return None


def _is_grey(pixels: Array) -> bool:
    """Whether most of these pixels are, as a shadow's are and a painted sky's are not."""
    return bool(pixels.size and np.median(np.ptp(pixels, axis=0)) < 2 * SAME_COLOUR)


def _scanned(pixels: Array, ground: Array) -> Paper:
    """Any colour that is not the paper's is a tint: yellow on white, or white on black."""
    levels = np.arange(256, dtype=np.float32)
    darker = ((level - levels) / max(level, DARKER_RANGE) for level in ground)
    lighter = ((levels - level) / max(255 - level, LIGHTER_RANGE) for level in ground)
    tables = map(np.maximum, darker, lighter)
    tints = np.array([table[pixels[..., channel]] for channel, table in enumerate(tables)], np.float32)
    return Paper(tints, _scanned_page(tints.max(axis=0)), pixels, is_photo=False)


def _scanned_page(darkness: Array) -> Array:
    """All but the dark strips that a scanner leaves along the edges."""
    levels = {edge: np.median(darkness[edge]) for edge in ((0, ...), (-1, ...), (..., 0), (..., -1))}
    dark = [edge for edge, level in levels.items() if level > LID]
    if not dark:
        return np.ones(darkness.shape, bool)
    marks, _ = ndimage.label(darkness > LID_STRIP * min(levels[edge] for edge in dark))
    rim = window_size(darkness, RIM)
    inward = marks[rim:-rim, rim:-rim]
    if len(dark) == 4 and inward.any():  # A frame in the drawing's own ink, cropped closely.
        return np.ones(darkness.shape, bool)
    strips = np.setdiff1d(np.concatenate([marks[edge] for edge in dark]), np.append(inward, [0]))
    return ndimage.minimum_filter(~np.isin(marks, strips), window_size(darkness, LID_FRINGE))


def _is_light_on_dark(light: Array) -> bool:
    """Whether thin light marks outweigh thin dark ones. The edge of a page or a shadow is neither."""
    rows, columns = light.shape
    middle = np.s_[rows // 8 : rows - rows // 8, columns // 8 : columns - columns // 8]
    usual = np.median(light[middle])
    if usual >= BOARD:
        return False
    size = window_size(light, WIDEST_LINE)
    ground, surround = ndimage.grey_opening(light, size), ndimage.uniform_filter(light, size)
    bright = ground[middle] > max(PAPER_CONTRAST * usual, BOARD)
    if bright.mean() > SOME_PAPER:  # Dark crayon on white paper.
        return False
    lighter = np.minimum(light - ground, light - surround).clip(0)[middle]
    darker = np.minimum(ndimage.black_tophat(light, size), surround - light).clip(0)[middle]
    return bool((lighter**3).sum() > 2 * (darker**3).sum())


def _evenly_lit(pixels: Array, page: Array, hue: Array, step: int) -> Array:
    """How much darker each pixel is than the paper near it, in whatever light that paper is."""
    shape = pixels.shape[:2]
    papers = [without_marks(pixels[..., channel], WIDEST_LINE) for channel in range(3)]
    small = np.array([paper[::step, ::step] for paper in papers], np.float32) + BLACK_LEVEL
    light = small.sum(axis=0)
    # A wider patch is a shadow, unless it is coloured, or so dark that it must have been filled in.
    coloured = np.abs(small / light - hue[:, None, None]).max(axis=0) > COLOURED
    hidden = dilated((coloured | (light < FILLED * without_marks(light, WIDEST_INK))) & page, 2)
    bare = page & ~hidden if (page & ~hidden).any() else page | ~page.any()
    nearest = tuple(ndimage.distance_transform_edt(~bare, return_distances=False, return_indices=True))
    covered = enlarged(hidden, step, shape)
    tints = np.empty((3, *shape), np.float32)
    for channel, paper in enumerate(papers):
        if hidden.any():
            guess = ndimage.gaussian_filter(small[channel][nearest] - BLACK_LEVEL, 2)
            paper = np.where(covered, enlarged(guess, step, shape), paper)
        tint = 1 - pixels[..., channel] / np.maximum(paper, DARKEST_PAPER, dtype=np.float32)
        # That paper is as bright as its brightest grain, so even bare paper is a little dark.
        sample = tint[::step, ::step]
        grain = ndimage.percentile_filter(sample[::3, ::3], GRAIN_PERCENTILE, GRAIN_WINDOW)
        usual = np.percentile(sample[bare], GRAIN_PERCENTILE)
        darkest = min(max(2 * usual, 0) + GRAIN_SLACK, DARKEST_GRAIN)
        tints[channel] = tint - enlarged(grain.clip(0, darkest), step, shape)
    return tints.clip(0, 1, out=tints)
