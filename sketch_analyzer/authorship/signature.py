"""One figure that a person repeats, such as a signature, and whether a copy is theirs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.authorship.alignment import MOMENTS, Motion, distances, local_costs
from sketch_analyzer.authorship.prior import shipped
from sketch_analyzer.ink import Array, Sketch

MOST_EXAMPLES = 30  # Of each kind, the latest.

# Alignment distances. Different figures lie further apart than the first. The weights were learned on
# signers within the range; a steadier or a looser hand is judged in proportion to its own looseness.
_SAME_FIGURE = 0.9
_LOOSENESS_RANGE = (0.3, 0.52)
_USUAL = 0.45  # The looseness assumed of a lone example.
_IDENTICAL = 0.02  # The distance up to which two examples are one.
_SMOOTHING = 7  # Moments over which the cost of an alignment is averaged, to show where it strays.
_TOLERATED = 0.8  # The cost, in loosenesses, from which ink starts to stray.
_DELAY_RANGE = (-0.25, 1.5)  # In the logarithm of the duration. Forgers are slow, but haste proves little.
_MOST_CREDIT = 5.0  # The log odds that known forgeries can add to a score.


@dataclass(frozen=True)
class SignatureModel:
    """`looseness` is the mean distance from a genuine example to its nearest fellow."""

    genuine: Sequence[Motion]
    forged: Sequence[Motion]
    looseness: float

    @classmethod
    def of(cls, genuine: Sequence[Motion], forged: Sequence[Motion]) -> "SignatureModel | None":
        """None unless the genuine examples are all alike."""
        # A known "forgery" of some other figure shows nothing of how this one is copied.
        forged = [each for each in forged if distances(each, genuine).min() <= _SAME_FIGURE]
        if len(genuine) == 1:
            return cls(genuine, forged, _USUAL)
        apart = np.array([distances(each, genuine) for each in genuine])
        np.fill_diagonal(apart, np.nan)
        if np.nanmedian(apart) > _SAME_FIGURE:
            return None
        # An example given twice must not make the hand look perfect.
        nearest = np.where(apart > _IDENTICAL, apart, np.inf).min(axis=1)
        return cls(genuine, forged, float(nearest.mean()) if np.isfinite(nearest).all() else _USUAL)

    def features(self, motion: Motion) -> tuple[Array, Array]:
        """The terms that the learned weights multiply, and the distance to each genuine example."""
        apart = distances(motion, [*self.genuine, *self.forged])
        genuine, forged = np.split(apart, [len(self.genuine)])
        allowance = self.looseness / np.clip(self.looseness, *_LOOSENESS_RANGE)
        durations = [each.duration for each in self.genuine if each.duration]
        delay = np.log(motion.duration / np.median(durations)) if motion.duration and durations else 0
        sizes = [genuine.min(), self.looseness, *([forged.min()] if len(forged) else [])]
        logs = np.log(np.maximum(sizes, _IDENTICAL) / allowance)
        return np.array([1, np.clip(delay, *_DELAY_RANGE), *logs]), genuine

    def align(self, sketch: Sketch) -> tuple[float, int, list[Array]] | None:
        """The log odds that it is genuine, the index of the nearest example, and how far each point strays.

        None if a lone example, which may be any drawing, is not what this one copies.
        """
        motion = Motion.of(sketch)
        features, apart = self.features(motion)
        if len(self.genuine) == 1 and apart[0] > _SAME_FIGURE:
            return None
        weights = shipped().signature_weights
        score = features[:4] @ weights[0, :4]
        if self.forged:
            # A drawing that is far from the known forgeries too is not genuine for that.
            score = min(features @ weights[1], score + _MOST_CREDIT)
        nearest = int(apart.argmin())
        costs = np.convolve(
            local_costs(motion, self.genuine[nearest]), np.ones(_SMOOTHING) / _SMOOTHING, "same"
        )
        sizes = np.cumsum([len(stroke) for stroke in sketch.strokes])
        costs = np.interp(np.linspace(0, MOMENTS - 1, sizes[-1]), np.arange(MOMENTS), costs)
        strays = np.clip(costs / self.looseness - _TOLERATED, 0, 1)
        return float(score), nearest, np.split(strays, sizes[:-1])
