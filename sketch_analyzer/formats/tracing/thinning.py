"""Thinning ink to lines one pixel wide."""

import numpy as np
from scipy import ndimage
from skimage.morphology import skeletonize

from sketch_analyzer.formats.limits import check_limit
from sketch_analyzer.ink import Array

MAX_LINE_PIXELS = 250_000
SCRIBBLED = 0.4  # A mark whose several holes come to less than this share of its ink was meant to be solid.
PINHOLE, SPECK = 0.15, 0.2  # The area of each, as a share of the line's width squared.
SMALLEST_HOLE = 3  # Pixels.
EDGE_OFFSET = 0.25  # Pixels, from the ink's edge to the middle of the nearest blank pixel.
FILLED = 2.2  # Ink this many pens wide was filled in...
COMPACT = 9.0  # ...unless its area is more than this many times its radius squared: that is a bold line.


def thin(ink: Array) -> tuple[Array, Array, float]:
    """The skeleton, the ink's half width at each of its pixels in reading order, and the pen's width.

    A filled patch, such as a pupil, becomes its outline. The picture must have a blank border.
    """
    edge = np.hypot((ink[1:] != ink[:-1]).sum(), (ink[:, 1:] != ink[:, :-1]).sum())
    usual_width = 2 * ink.sum() / edge
    ink = _tidy(ink, usual_width)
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
    depth[rows, columns] = np.hypot(*(nearest[:, rows, columns] - [rows, columns])) - EDGE_OFFSET
    return depth


def _tidy(ink: Array, width: float) -> Array:
    """The ink without specks, and with pinholes and the gaps in scribbled patches filled."""
    marks, _ = ndimage.label(ink, np.ones((3, 3)))
    holes, count = ndimage.label(~ink)
    mark_areas, hole_areas = np.bincount(marks[ink]), np.bincount(holes.ravel())
    # The first pixel of a hole, in reading order, has its surrounding mark just above it.
    below_ink = ink[:-1] & ~ink[1:]
    found, first = np.unique(holes[1:][below_ink], return_index=True)
    around = np.zeros(count + 1, int)
    around[found] = marks[:-1][below_ink][first]
    around[holes[0, 0]] = 0
    several = np.bincount(around, minlength=len(mark_areas)) > 1
    scribbled = several & (np.bincount(around, hole_areas, len(mark_areas)) < SCRIBBLED * mark_areas)
    filled = (around > 0) & (scribbled[around] | (hole_areas < max(PINHOLE * width**2, SMALLEST_HOLE)))
    return (mark_areas >= SPECK * min(width**2, mark_areas.max()))[marks] | filled[holes]
