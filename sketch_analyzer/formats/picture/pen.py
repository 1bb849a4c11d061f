"""Which of a picture's tints is that of its outlines."""

import numpy as np
from scipy import ndimage

from sketch_analyzer.formats.picture.masks import window_size
from sketch_analyzer.ink import Array

WIDEST_PEN = 0.03  # Of the picture's longer side.
SAMPLE = 500  # Pixels on the longer side of the copy that is looked at.
THIN_LINE = 0.35  # Of the strongest ridge: the least by which a line stands out from its ground...
FAINTEST = 0.02  # ...and the same as a tint.


def blackness(tints: Array) -> Array:
    """How much of a tint is in all three channels. Pens have much of it, and crayons little."""
    return tints.min(axis=0)


def darkest_ink(tints: Array, where: Array) -> Array:
    """The tint of the blackest thin lines in this part of the picture; zeros if it has none."""
    step = -(-max(where.shape) // SAMPLE)
    small = tints[:, ::step, ::step]
    weight = blackness(small) + small.mean(axis=0) / 2
    ridges = ndimage.white_tophat(weight, window_size(weight, WIDEST_PEN)) * where[::step, ::step]
    thin = ridges > max(THIN_LINE * ridges.max(), FAINTEST)
    if not thin.any():
        return np.zeros(3, np.float32)
    darkest = np.argsort(-weight[thin])[: max(weight.shape) // 3]  # The pixels of one short line.
    return np.median(small[:, thin][:, darkest], axis=1)
