"""Strokes that lie within others: a pupil in its eye, a grille in its window."""

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.layout import Layout


def enclosure(layout: Layout) -> Array:
    """Whether stroke i lies within stroke j."""
    return layout.inside > 0.55


def overlap(layout: Layout) -> Array:
    """Links a stroke with one that encloses it snugly: an eye's pupil, but not a head's eye."""
    snug = enclosure(layout) & (layout.size[:, None] < np.maximum(1.8 * layout.size[..., None], 0.4))
    return snug | snug.swapaxes(1, 2)
