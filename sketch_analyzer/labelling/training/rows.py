"""Training rows, kept small: a large set has a hundred thousand, of some hundred attributes each."""

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.svm import BLOCK, STEP, Kernel

MOST_MEASURED = 8000  # Rows. More would not change a deviation.
LEAST_DEVIATION = 0.01  # Keeps an attribute that hardly varies from being blown up.


class Rows:
    """Gathers rows in half precision, each with its target and whatever else is known of it."""

    def __init__(self) -> None:
        self._rows = bytearray()  # Grows in place: joining many arrays would leave as much memory in holes.
        self._width = 0
        self._known: list[list[Array]] = []

    def add(self, wanted: Array, rows: Array, *known: Array) -> None:
        """Keeps the rows that the mask `wanted` marks, and their entries in each of `known`."""
        self._rows += rows[wanted].astype(np.float16).tobytes()
        self._width = rows.shape[-1]
        self._known.append([values[wanted] for values in known])

    def arrays(self) -> list[Array]:
        """All the rows, then each thing that is known of them."""
        rows = np.frombuffer(self._rows, np.float16).reshape(-1, self._width)
        return [rows, *(np.concatenate(values) for values in zip(*self._known, strict=True))]


def blocks(count: int, size: int = BLOCK) -> list[slice]:
    """Slices that take `count` rows a few at a time, so that no temporary array is large."""
    return [slice(start, start + size) for start in range(0, count, size)]


def lifted(steps: Array, kernel: Kernel) -> Array:
    """Rows in STEPs, as the kernel takes them."""
    rows = np.empty((len(steps), steps.shape[1] + 1), np.float32)
    for block in blocks(len(steps)):
        rows[block] = kernel.lift(steps[block] * STEP)
    return rows


def deviations(rows: Array) -> Array:
    """Each attribute's standard deviation."""
    return rows[:: len(rows) // MOST_MEASURED + 1].astype(np.float32).std(axis=0)


def standard_scale(rows: Array) -> Array:
    """What gives each attribute a deviation of about one."""
    return 1 / (deviations(rows) + LEAST_DEVIATION)
