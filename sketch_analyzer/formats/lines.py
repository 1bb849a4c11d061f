"""Small operations on lines of (x, y) points that several readers share."""

from collections.abc import Sequence

import numpy as np
import shapely

from sketch_analyzer.ink import Array


def linestrings(lines: Sequence[Array]) -> Array:
    """Each line as a shapely geometry. A dot becomes a line of no length."""
    return np.array([shapely.linestrings(line if len(line) > 1 else line[[0, 0]]) for line in lines], object)


def true_runs(mask: Array) -> Array:
    """The start and stop of each run of true values, shaped (runs, 2)."""
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)
