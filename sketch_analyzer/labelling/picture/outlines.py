"""Hatching and colouring-in hide a thing's shape from the recogniser, which learned from outlines."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from sketch_analyzer.ink import Array, Sketch, Stroke
from sketch_analyzer.labelling.lines.fills import find_fills
from sketch_analyzer.labelling.lines.line import StrokeBatch
from sketch_analyzer.labelling.picture.naming import has_parts
from sketch_analyzer.things.recogniser import Recogniser, features

COLOURED_ABOVE = 0.4  # The share of a thing's ink that looks like filling.
PLAIN_ABOVE = 0.85  # The probability that its outline alone needs, of a subject with parts.


def without_colouring(recogniser: Recogniser, things: Sequence[Sequence[Stroke]], rows: Array) -> Array:
    """The things' features: those of a coloured thing's outline, if that is plainer than the whole."""
    strokes, rows = StrokeBatch([Sketch(ink) for ink in things]), rows.copy()
    outline = np.array([fill is None for fill in find_fills(strokes)])
    starts = strokes.counts.cumsum() - strokes.counts
    bare, total = np.add.reduceat([strokes.lengths * outline, strokes.lengths], starts, axis=1)
    for index in np.flatnonzero((bare > 0) & (bare < (1 - COLOURED_ABOVE) * total)).tolist():
        (row,) = features([list(compress(things[index], outline[starts[index] :]))])
        whole, alone = recogniser.probabilities(np.array([rows[index], row]))
        if alone.max() > max(PLAIN_ABOVE, whole.max()) and has_parts(
            recogniser, recogniser.names[alone.argmax()]
        ):
            rows[index] = row
    return rows
