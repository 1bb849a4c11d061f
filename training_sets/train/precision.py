"""Shipped weights have half precision, which halves the models' size."""

import numpy as np


def as_float16(weights: np.ndarray) -> np.ndarray:
    """Refuses weights that would become infinite, and those of a training that has diverged."""
    largest, limit = np.abs(weights).max(), np.finfo(np.float16).max
    if not largest <= limit:
        raise OverflowError(
            f"cannot export the model: a weight is {largest:g}, and float16 ends at {limit:g}"
        )
    return weights.astype(np.float16, order="C")
