"""From inked pixels to the strokes that a person could have drawn them with."""

import numpy as np
from scipy import ndimage

from sketch_analyzer.formats.tracing.graph import SkeletonGraph
from sketch_analyzer.formats.tracing.joining import join
from sketch_analyzer.formats.tracing.thinning import thin
from sketch_analyzer.ink import Array, arc_lengths, resample

# How far along a stroke each level averages, as a share of the drawing's size.
SMOOTHING = {"low": 0.003, "medium": 0.009, "high": 0.02}
PIXEL_STEPS = 1.2  # Pixels. Even the least smoothing takes out the staircase.
SPACING = 2  # Pixels between the points of a stroke.
BORDER = 2  # Blank pixels around the ink while it is thinned.
MOST_SMOOTHING = 1 / 16  # Of a stroke's length. More would shrink a small loop to nothing.


def trace(ink: Array, smoothing: str = "low") -> list[Array]:
    """The centre lines of a boolean picture, as (x, y) points, largest first."""
    if not ink.any():
        return []
    rows, columns = ndimage.find_objects(ink.view(np.uint8))[0]
    ink = np.pad(ink[rows, columns], BORDER)
    size = max(ink.shape)
    skeleton, radii, pen = thin(ink)
    lines = join(SkeletonGraph.of(skeleton, radii), pen, size)
    reach = max(SMOOTHING[smoothing] * size, PIXEL_STEPS * SMOOTHING[smoothing] / SMOOTHING["low"])
    corner = np.array([columns.start, rows.start]) - BORDER + 0.5  # To the middle of a pixel.
    strokes = [_smooth(_as_drawn(line), reach) + corner for line in lines]
    return sorted(strokes, key=lambda points: -np.hypot(*np.ptp(points, axis=0)))


def _as_drawn(line: Array) -> Array:
    """The line as most hands run it: from the top left, and round a loop anticlockwise from its top."""
    if len(line) > 2 and line[0] == line[-1]:
        line = np.roll(line[:-1], -line[:-1].imag.argmin())
        line = np.append(line, line[0])
        backwards = (line[:-1].conj() * line[1:]).imag.sum() > 0
    else:
        backwards = line[0].real + line[0].imag > line[-1].real + line[-1].imag
    return np.column_stack([line.real, line.imag])[:: -1 if backwards else 1]


def _smooth(points: Array, reach: float) -> Array:
    """Evenly spaced points, averaged over `reach` pixels. Ends stay put, and loops stay closed."""
    length = arc_lengths(points)[-1]
    if length == 0:
        return points[:1]
    even = resample([points], SPACING * int(length / SPACING + 1) + 1)[0]
    reach = min(reach, MOST_SMOOTHING * len(even))
    if (points[0] == points[-1]).all():
        loop = ndimage.gaussian_filter1d(even[:-1], reach, axis=0, mode="wrap")[::SPACING]
        return np.vstack([loop, loop[0]])
    # Each end is continued by its own reflection, as far as the filter reaches.
    margin = int(4 * reach) + 1
    extended = np.vstack([2 * even[0] - even[margin:0:-1], even, 2 * even[-1] - even[-2 : -margin - 2 : -1]])
    return ndimage.gaussian_filter1d(extended, reach, axis=0)[margin:-margin:SPACING]
