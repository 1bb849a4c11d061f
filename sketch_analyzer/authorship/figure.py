"""One figure that a person repeats, such as a signature, and the clues to whether a copy is theirs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.authorship.alignment import Course, distances
from sketch_analyzer.ink import Array

MOST_EXAMPLES = 30  # Of each kind, the latest.

# Alignment distances. Different figures lie further apart than the first. The weights were learned on
# signers within the range; a steadier or a looser hand is judged in proportion to its own looseness.
SAME_FIGURE = 0.9
_LOOSENESS_RANGE = (0.3, 0.52)
_USUAL = 0.45
_DELAY_RANGE = (-0.25, 1.5)  # In the logarithm of the duration. Forgers are slow, but haste proves little.


@dataclass(frozen=True)
class Figure:
    """`looseness` is the mean distance from a genuine example to its nearest fellow."""

    genuine: Sequence[Course]
    forged: Sequence[Course]
    looseness: float

    @classmethod
    def of(cls, genuine: Sequence[Course], forged: Sequence[Course]) -> "Figure | None":
        """None unless the genuine examples are all alike."""
        # A known "forgery" of some other figure shows nothing of how this one is copied.
        forged = [each for each in forged if distances(each, genuine).min() <= SAME_FIGURE]
        if len(genuine) == 1:
            return cls(genuine, forged, _USUAL)
        apart = np.array([distances(each, genuine) for each in genuine])
        np.fill_diagonal(apart, np.nan)
        if np.nanmedian(apart) > SAME_FIGURE:
            return None
        # An example given twice must not make the hand look perfect.
        nearest = np.where(apart > 0.02, apart, np.inf).min(axis=1)
        return cls(genuine, forged, float(nearest.mean()) if np.isfinite(nearest).all() else _USUAL)

    def clues(self, course: Course) -> tuple[Array, Array]:
        """The terms that the learned weights multiply, and the distance to each genuine example."""
        apart = distances(course, [*self.genuine, *self.forged])
        genuine, forged = np.split(apart, [len(self.genuine)])
        allowance = self.looseness / np.clip(self.looseness, *_LOOSENESS_RANGE)
        durations = [each.duration for each in self.genuine if each.duration]
        delay = np.log(course.duration / np.median(durations)) if course.duration and durations else 0
        sizes = [genuine.min(), self.looseness, *([forged.min()] if len(forged) else [])]
        logs = np.log(np.maximum(sizes, 0.02) / allowance)
        return np.array([1, np.clip(delay, *_DELAY_RANGE), *logs]), genuine
