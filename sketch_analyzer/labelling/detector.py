"""Telling whether a whole sketch shows a subject."""

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.layout import TINY, planes

_CELLS = np.linspace(-0.45, 0.45, 5, dtype=np.float32)[:, None]
# Doubled angles: level, falling, upright, rising.
_SLOPES = np.array([1, 1j, -1, -1j], np.complex64)[:, None]


def sketch_rows(described: Described) -> Array:
    """A row a sketch: its strokes' mean attributes, and how much ink of each slope lies in each region."""
    layout = described.layout
    weights = np.sqrt(layout.length + 0.02)
    means = (weights / weights.sum(axis=1, keepdims=True))[:, None] @ described.rows

    corners = layout.points[..., ::2]
    steps = (corners[..., 1:] - corners[..., :-1]).reshape(len(corners), 1, -1)
    middles = planes(layout.points[..., 1::2]).reshape(2, len(corners), 1, -1)
    across, down = np.exp(np.square(middles / (layout.extent[..., None] + 0.05) - _CELLS) * -40)
    lengths = np.abs(steps)
    ink = np.maximum((steps * steps * _SLOPES.conj()).real / (lengths + TINY), 0)
    grid = (ink[:, :, None] * down[:, None]) @ across.swapaxes(1, 2)[:, None]
    return np.concatenate([means[:, 0], np.sqrt(grid).reshape(len(corners), -1)], axis=1)
