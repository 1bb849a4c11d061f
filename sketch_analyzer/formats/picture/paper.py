"""A picture as tints: how far each pixel is from bare paper, whatever the light and the desk around it.

Lengths are shares of the picture's longer side.
"""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter, ImageOps
from scipy import ndimage

from sketch_analyzer.formats.picture.masks import enlarged, filled, grown, shrunk, window, without_marks
from sketch_analyzer.formats.picture.page import (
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
RIM = 0.03
LID = 0.1  # Tint. An edge that is mostly darker shows the scanner, not the page.
OVERVIEW = 200  # Pixels on the longer side of the small copy on which the page is found.
SAME_COLOUR = 8  # Of 255.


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
        page = filled(overview.max(axis=0) > 0)  # All but a corner that was out of the picture.
        page[[0, -1]] = page[:, [0, -1]] = False
    page = shrunk(page, 2)
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(max(NOISE * max(image.size), 0.6))))
    tints = _evenly_lit(pixels, page, hue, step)
    colours = None if chalk else (255 - 255 * tints).astype(np.uint8).transpose(1, 2, 0)
    return Paper(tints, enlarged(page, step, tints.shape[1:]), colours, is_photo=True)


def _overview(image: Image.Image) -> tuple[Array, int]:
    step = -(-max(image.size) // OVERVIEW)
    return np.asarray(image.reduce(step), np.float32).transpose(2, 0, 1), step


def _even_ground(overview: Array) -> Array | None:
    """The paper's colour, if it is the same from edge to edge, as in a scan or a program's export."""
    values, counts = np.unique((overview.reshape(3, -1).T // 4) @ [4096, 64, 1], return_counts=True)
    commonest = values[counts.argsort()[::-1][:3]].astype(int)
    flat = (
        (np.abs(np.diff(overview, axis=2)).max(axis=0, initial=0) == 0).mean() > 0.6
        if overview.shape[2] > 1
        else True
    )
    for code in commonest:
        rough = 4 * np.array([code >> 12, code >> 6 & 63, code & 63]) + 1.5
        bare = np.abs(overview - rough[:, None, None]).max(axis=0) <= SAME_COLOUR
        solid = ndimage.minimum_filter(~bare, window(bare, 1.5 * WIDEST_LINE))
        rim = np.concatenate([solid[[0, -1]].ravel(), solid[:, [0, -1]].ravel()])
        if (bare.mean() > 0.55 and not rim.any()) or (
            flat and rim.mean() < 0.6 and not _is_grey(overview[:, solid])
        ):
            ground = np.median(overview[:, bare], axis=1)
            # A plain desk is even too, but then a paler sheet lies on it.
            paler = overview.min(axis=0) > ground.min() + 5 * SAME_COLOUR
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
    tables = (
        np.where(levels < level, (level - levels) / max(level, 128), (levels - level) / max(255 - level, 200))
        for level in ground
    )
    tints = np.array([table[pixels[..., channel]] for channel, table in enumerate(tables)], np.float32)
    return Paper(tints, _scanned_page(tints.max(axis=0)), pixels, is_photo=False)


def _scanned_page(darkness: Array) -> Array:
    """All but the dark strips that a scanner leaves along the edges."""
    levels = {edge: np.median(darkness[edge]) for edge in ((0, ...), (-1, ...), (..., 0), (..., -1))}
    dark = [edge for edge, level in levels.items() if level > LID]
    if not dark:
        return np.ones(darkness.shape, bool)
    marks, _ = ndimage.label(darkness > 0.7 * min(levels[edge] for edge in dark))
    rim = window(darkness, RIM)
    inward = marks[rim:-rim, rim:-rim]
    if len(dark) == 4 and inward.any():  # A frame in the drawing's own ink, cropped closely.
        return np.ones(darkness.shape, bool)
    strips = np.setdiff1d(np.concatenate([marks[edge] for edge in dark]), np.append(inward, 0))
    return ndimage.minimum_filter(~np.isin(marks, strips), window(darkness, 0.005))


def _is_light_on_dark(light: Array) -> bool:
    """Whether thin light marks outweigh thin dark ones. The edge of a page or a shadow is neither."""
    rows, columns = light.shape
    middle = np.s_[rows // 8 : rows - rows // 8, columns // 8 : columns - columns // 8]
    usual = np.median(light[middle])
    if usual >= 150:
        return False
    size = window(light, WIDEST_LINE)
    ground, surround = ndimage.grey_opening(light, size), ndimage.uniform_filter(light, size)
    if (ground[middle] > max(1.4 * usual, 150)).mean() > 0.1:  # Dark crayon, with white paper around it.
        return False
    lighter = np.minimum(light - ground, light - surround).clip(0)[middle]
    darker = np.minimum(ndimage.black_tophat(light, size), surround - light).clip(0)[middle]
    return bool((lighter**3).sum() > 2 * (darker**3).sum())


def _evenly_lit(pixels: Array, page: Array, hue: Array, step: int) -> Array:
    """How much darker each pixel is than the paper near it, in whatever light that paper is."""
    shape = pixels.shape[:2]
    papers = [without_marks(pixels[..., channel], WIDEST_LINE) for channel in range(3)]
    small = np.array([paper[::step, ::step] for paper in papers], np.float32) + 10
    light = small.sum(axis=0)
    # A wider patch is a shadow, unless it is coloured, or so dark that it must have been filled in.
    coloured = np.abs(small / light - hue[:, None, None]).max(axis=0) > 0.6 * COLOUR_CAST
    hidden = grown((coloured | (light < FILLED * without_marks(light, WIDEST_INK))) & page, 2)
    bare = page & ~hidden if (page & ~hidden).any() else page | ~page.any()
    nearest = tuple(ndimage.distance_transform_edt(~bare, return_distances=False, return_indices=True))
    covered = enlarged(hidden, step, shape)
    tints = np.empty((3, *shape), np.float32)
    for channel, paper in enumerate(papers):
        if hidden.any():
            guess = ndimage.gaussian_filter(small[channel][nearest] - 10, 2)
            paper = np.where(covered, enlarged(guess, step, shape), paper)
        tint = 1 - pixels[..., channel] / np.maximum(paper, 30, dtype=np.float32)
        # That paper is as bright as its brightest grain, so even bare paper is a little dark.
        sample = tint[::step, ::step]
        grain = ndimage.percentile_filter(sample[::3, ::3], 30, 9)
        usual = np.percentile(sample[bare], 30)
        tints[channel] = tint - enlarged(grain.clip(0, min(max(2 * usual, 0) + 0.02, 0.25)), step, shape)
    return tints.clip(0, 1, out=tints)
