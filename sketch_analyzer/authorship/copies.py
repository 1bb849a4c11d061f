"""Finding the drawings that are copies of each other, even moved, resized or saved as a picture."""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.authorship.hand.trajectory import STEPS, Trajectory
from sketch_analyzer.ink import Array

_CELLS = 32  # Along each side of a map, which is as wide as the drawing's diagonal.
_CENTRES = np.arange(_CELLS) - (_CELLS - 1) / 2
_FINE, _COARSE = 0.5, 1.2  # Widths of blur, in cells.
_SAME = 0.96  # The cosine between two maps from which one is a copy. Real repeats of a figure stay below.


def ink_map(pen: Trajectory) -> Array:
    """Where the ink lies: the fine detail of a small picture, as a vector of length 1."""
    places = pen.points / (STEPS * pen.zoom) * _CELLS
    # The root keeps ink that was drawn twice, which a picture shows once, from counting for much more.
    density = np.sqrt(_blur(places.imag, _FINE).T @ _blur(places.real, _FINE))
    # Without its coarse shape, one page full of ink is not like every other.
    wide = _blur(_CENTRES, _COARSE)
    wide /= wide.sum(axis=1, keepdims=True)
    detail = density - wide @ density @ wide.T
    return (detail / np.linalg.norm(detail)).ravel().astype(np.float16)


def _blur(places: Array, width: float) -> Array:
    """The Gaussian weight of each place in each cell along one side, shaped (places, cells)."""
    return np.exp(-(((places[:, None] - _CENTRES) / width) ** 2) / 2)


def are_copies(maps: Sequence[Array], others: Sequence[Array]) -> Array:
    """For each pair of ink maps, whether the drawings are the same; shaped (maps, others)."""
    return np.array(maps, dtype=np.float32) @ np.array(others, dtype=np.float32).T >= _SAME
