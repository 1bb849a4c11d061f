"""A trained polynomial-kernel SVM, one label against the rest, scored with numpy alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sketch_analyzer.ink import Array

STEP = np.float32(1 / 16)  # Scaled attributes are stored as whole numbers of these, mostly in a byte.
BLOCK = 256  # Rows scored at once.


@dataclass(frozen=True)
class Kernel:
    """(u·v)^degree, of rows extended by a constant and divided by `length`, or else by their own.

    Unit length keeps the kernel between -1 and 1: a drawing unlike all others gets low scores, not wild ones.
    """

    degree: int
    constant: float
    length: float | None = None
    limit: float = 4.0  # Attributes are cut off here, so that no odd one outweighs the rest.

    def lift(self, rows: Array) -> Array:
        """The vectors u whose dot products the kernel raises to its degree."""
        lifted = np.empty((len(rows), rows.shape[1] + 1), np.float32)
        np.minimum(np.maximum(rows, -self.limit), self.limit, out=lifted[:, :-1])
        lifted[:, -1] = self.constant
        lifted /= self.length or np.sqrt(np.vecdot(lifted, lifted))[:, None]
        return lifted

    def __call__(self, these: Array, those: Array) -> Array:
        """The kernel between two sets of lifted rows."""
        product = these @ those.T
        power = product
        for bit in bin(self.degree)[3:]:  # By squaring: many times faster than `**`.
            power = power * power if power is product else np.multiply(power, power, out=power)
            if bit == "1":
                power *= product
        return power


@dataclass
class Svm:
    """Scores rows of attributes: above zero for a label that a row has, below for one that it has not."""

    kernel: Kernel
    mean: Array
    scale: Array
    vectors: Array  # Support vectors, centred, scaled and in STEPs.
    weights: Array  # (labels, vectors)
    bias: Array

    @cached_property
    def _lifted(self) -> Array:
        return self.kernel.lift(self.vectors * STEP)

    def support_rows(self) -> Array:
        """The support vectors as rows of attributes again."""
        return self.vectors * STEP / self.scale + self.mean

    def scores(self, rows: Array) -> Array:
        """Decision values shaped (..., labels), for attributes shaped (..., attributes)."""
        lifted = self.kernel.lift((rows.reshape(-1, rows.shape[-1]) - self.mean) * self.scale)
        return (decide(self.kernel, self._lifted, self.weights, lifted) + self.bias).reshape(
            *rows.shape[:-1], -1
        )


def decide(kernel: Kernel, vectors: Array, weights: Array, rows: Array) -> Array:
    """The weighted sums of the kernel between lifted `rows` and lifted `vectors`, shaped (rows, labels)."""
    sums = np.empty((len(rows), len(weights)), np.float32)
    for start in range(0, len(rows), BLOCK):
        sums[start : start + BLOCK] = (weights @ kernel(vectors, rows[start : start + BLOCK])).T
    return sums
