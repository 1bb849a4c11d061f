"""Attributes by name, each shaped (sketches, strokes)."""

import numpy as np

from sketch_analyzer.ink import Array

Columns = dict[str, Array]
DIRECTIONS = ("left", "up", "right", "down")
WIDEST_GAP = 0.5  # Sides. Wider gaps are all alike.


def xy(name: str, values: Array) -> Columns:
    """Two columns, from complex numbers or from an array whose first axis is x and y."""
    x, y = (values.real, values.imag) if values.dtype.kind == "c" else (values[0], values[1])
    return {name + " x": x, name + " y": y}


def four_ways(name: str, values: Array) -> Columns:
    return {f"{name} {direction}": values[k] for k, direction in enumerate(DIRECTIONS)}


def rows_of(columns: Columns) -> Array:
    """Shaped (..., attributes), as an SVM takes them."""
    stacked = np.array(list(columns.values()), np.float32)
    return stacked.transpose(*range(1, stacked.ndim), 0)


def nearness(distance: Array) -> Array:
    """Spreads out the small distances, where the difference between touching and not lies."""
    return np.sqrt(np.minimum(distance, WIDEST_GAP))
