"""Finding the drawings that are copies of each other, even moved, resized or saved as a picture."""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.authorship.hand.trajectory import STEPS, Trajectory
from sketch_analyzer.ink import Array

_CELLS = 32  # Along each side of a map, which is as wide as the drawing's diagonal.
_BLUR = 0.6  # Cells.
_SAME = 0.96  # The cosine between two maps from which one is a copy. Real repeats of a figure stay below.


def ink_map(pen: Trajectory) -> Array:
    """Where the ink lies: a blurred picture, as a vector of length 1."""
    places = pen.points / (STEPS * pen.zoom) * _CELLS
    cells = np.arange(_CELLS) - (_CELLS - 1) / 2
    across, down = (
        np.exp(-(((axis[:, None] - cells) / _BLUR) ** 2) / 2) for axis in (places.real, places.imag)
    )
    density = np.minimum(
        down.T @ across, 2 * STEPS * pen.zoom / _CELLS * _BLUR
    )  # Ink drawn twice shows once.
    return (density / np.linalg.norm(density)).ravel().astype(np.float16)


def are_copies(maps: Sequence[Array], others: Sequence[Array]) -> Array:
    """For each pair of ink maps, whether the drawings are the same; shaped (maps, others)."""
    return np.array(maps, dtype=np.float32) @ np.array(others, dtype=np.float32).T >= _SAME
