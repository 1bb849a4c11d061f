"""Thinning ink to lines one pixel wide."""

import numpy as np
from scipy import ndimage
from skimage.morphology import skeletonize

from sketch_analyzer.formats.limits import check_limit
from sketch_analyzer.ink import Array

MAX_LINE_PIXELS = 250_000
FILLED = 2.2  # Ink this many pens wide was filled in...
COMPACT = 9.0  # ...unless its area is more than this many times its radius squared: that is a bold line.


def thin(ink: Array) -> tuple[Array, Array, float]:
    """The skeleton, the ink's half width at each of its pixels in reading order, and the pen's width.

    A filled patch, such as a pupil, becomes its outline. The picture must have a blank border.
    """
    usual_width = 2 * ink.sum() / (ink[1:] != ink[:-1]).sum() / 1.5
    ink = ink | _specks(~ink, max(0.15 * usual_width**2, 3))
    ink &= ~_specks(ink, 0.25 * usual_width**2, np.ones((3, 3)))
    skeleton = skeletonize(ink)
    check_limit(skeleton.sum(), MAX_LINE_PIXELS, "pixels of line in a picture; is this a drawing?")
    if not skeleton.any():
        return skeleton, np.zeros(0), 1.0
    depth = _depth(ink)
    pen = float(2 * np.median(depth[skeleton]))

    patches, _ = ndimage.label(depth > pen + 0.5)
    hollowed = False
    for number, box in enumerate(ndimage.find_objects(patches), 1):
        core = patches[box] == number
        radius = depth[box][core].max()
        if radius > FILLED * pen / 2 + 1 and core.sum() < COMPACT * radius**2:
            ink[box] &= ~core
            hollowed = True
    if hollowed:
        skeleton, depth = skeletonize(ink), _depth(ink)
    return skeleton, depth[skeleton], pen


def _depth(ink: Array) -> Array:
    """How far each pixel is from the paper."""
    nearest = ndimage.distance_transform_edt(ink, return_distances=False, return_indices=True)
    rows, columns = np.nonzero(ink)
    depth = np.zeros(ink.shape, np.float32)
    depth[rows, columns] = np.hypot(*(nearest[:, rows, columns] - [rows, columns])) - 0.25
    return depth


def _specks(pixels: Array, area: float, structure: Array | None = None) -> Array:
    regions, _ = ndimage.label(pixels, structure)
    small = np.bincount(regions.ravel()) < area
    small[[0, regions[0, 0]]] = False
    return small[regions]
