"""Poses on a strip, and the animation that they make."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression.result import Expression
from sketch_analyzer.ink import Sketch

CHANGE = 0.3  # Seconds from one pose to the next.
LONGEST_HOLD = 60  # Seconds.
FASTEST_RATE = 240  # Frames a second.


@dataclass(frozen=True)
class Pose:
    """An expression, held for `hold` seconds, with the sketch that gave it."""

    sketch: Sketch
    expression: Expression
    hold: float = 1.0

    def __post_init__(self) -> None:
        if not 0 < self.hold <= LONGEST_HOLD:
            raise SketchError(f"a pose's hold must be above 0 and at most {LONGEST_HOLD} seconds")


def ease(before: Expression, after: Expression, seconds: float) -> Expression:
    """The face this long after it began to change: it starts and stops gently."""
    share = min(max(seconds / CHANGE, 0), 1)
    return before.towards(after, share * share * (3 - 2 * share))


class Easing:
    """A face that follows a changing target, live."""

    def __init__(self, start: Expression | None = None) -> None:
        self._shown = self._start = self._target = start or Expression()
        self._seconds = 0.0

    def step(self, target: Expression, seconds: float, steer: bool = False) -> Expression:
        """A new target starts a new change. A `steer`ed one moves in small steps, and is kept up with."""
        if target != self._target and not steer:
            self._start, self._seconds = self._shown, 0.0
        self._target = target
        self._seconds += seconds
        self._shown = ease(self._start, target, self._seconds)
        return self._shown


class Animation:
    """Holds each pose, then eases into the next. A loop eases from its last pose back to its first."""

    def __init__(self, poses: Sequence[Pose], loop: bool = False) -> None:
        self._poses = poses
        *self._starts, end = accumulate((pose.hold + CHANGE for pose in poses), initial=0.0)
        self.seconds = end if loop else end - CHANGE

    def index_at(self, seconds: float) -> int:
        return bisect_right(self._starts, seconds) - 1

    def at(self, seconds: float) -> Expression:
        index = self.index_at(seconds)
        pose, following = self._poses[index], self._poses[(index + 1) % len(self._poses)]
        changing = seconds - self._starts[index] - pose.hold
        return ease(pose.expression, following.expression, changing) if changing > 0 else pose.expression

    def frames(self, rate: int) -> Iterator[Expression]:
        """The face in each frame, at `rate` frames a second."""
        return (self.at(frame / rate) for frame in range(max(round(self.seconds * rate), 1)))
