"""Poses one after another, and the animation that they make."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from math import pi, sin

from sketch_analyzer.errors import SketchError, check_choice
from sketch_analyzer.expression.result import Expression
from sketch_analyzer.ink import Sketch

TRANSITION = 0.3  # Seconds into a pose, unless it has a time of its own.
SHORTEST_HOLD = 0.01  # Seconds.
LONGEST_HOLD = 60  # Seconds. No transition is longer either.
FASTEST_RATE = 240  # Frames a second.
BLINK = 0.2  # Seconds.
BLINK_STARTS = (1.3, 4.6, 7.0, 11.1)  # Seconds. They are uneven, as a person's are, and repeat.
BLINK_CYCLE = 13.0  # Seconds.

# How much of a change is made, by the share of its time that has passed.
EASINGS: dict[str, Callable[[float], float]] = {
    "smooth": lambda time: time * time * (3 - 2 * time),
    "snap": lambda time: 1 - (1 - time) ** 6,
    "overshoot": lambda time: 1 + 3.6 * (time - 1) ** 3 + 2.6 * (time - 1) ** 2,
}


@dataclass(frozen=True)
class Pose:
    """An expression, with the sketch that gave it.

    The face moves into it for `transition` seconds, by one of the EASINGS, and holds it for `hold` seconds.
    """

    sketch: Sketch
    expression: Expression
    hold: float = 1.0
    transition: float = TRANSITION
    easing: str = "smooth"

    def __post_init__(self) -> None:
        if not 0 < self.hold <= LONGEST_HOLD:
            raise SketchError(f"a pose's hold must be above 0 and at most {LONGEST_HOLD} seconds")
        if not 0 <= self.transition <= LONGEST_HOLD:
            raise SketchError(f"a pose's transition must be from 0 to {LONGEST_HOLD} seconds")
        check_choice("easing", self.easing, list(EASINGS))


class Follower:
    """A face that follows a changing target, live."""

    def __init__(self, start: Expression | None = None) -> None:
        self._shown = self._start = self._target = start or Expression()
        self._seconds = 0.0

    def step(self, target: Expression, seconds: float, steer: bool = False) -> Expression:
        """The face after so many more seconds.

        A new target starts a new transition. With `steer` it does not, since the target is moving smoothly.
        """
        if target != self._target and not steer:
            self._start, self._seconds = self._shown, 0.0
        self._target = target
        self._seconds += seconds
        self._shown = self._start.towards(target, EASINGS["smooth"](min(self._seconds / TRANSITION, 1)))
        return self._shown


class Animation:
    """Holds each pose, then moves into the next. A loop moves from its last pose back into its first.

    `starts` has the second at which each pose is reached, and `seconds` is the length of the whole.
    """

    def __init__(self, poses: Sequence[Pose], loop: bool = False, blinks: bool = False) -> None:
        self.poses, self._blinks = poses, blinks
        steps = (pose.hold + self._after(index).transition for index, pose in enumerate(poses))
        *self.starts, end = accumulate(steps, initial=0.0)
        self.seconds = end if loop else end - poses[0].transition

    def index_at(self, seconds: float) -> int:
        """Of the pose that was last reached."""
        return max(bisect_right(self.starts, seconds) - 1, 0)

    def at(self, seconds: float) -> Expression:
        """The face at this time."""
        index = self.index_at(seconds)
        face, following = self.poses[index].expression, self._after(index)
        moving = min(seconds, self.seconds) - self.starts[index] - self.poses[index].hold
        if moving > 1e-9 and following.transition:
            share = EASINGS[following.easing](min(moving / following.transition, 1))
            face = face.towards(following.expression, share)
        return self._blinking(face, seconds) if self._blinks else face

    def frames(self, rate: int) -> Iterator[Expression]:
        """The face in each frame, at `rate` frames a second."""
        return (self.at(frame / rate) for frame in range(max(round(self.seconds * rate), 1)))

    def _after(self, index: int) -> Pose:
        return self.poses[(index + 1) % len(self.poses)]

    def _blinking(self, face: Expression, seconds: float) -> Expression:
        since = min((seconds - start) % BLINK_CYCLE for start in BLINK_STARTS)
        if since >= BLINK or seconds - since + BLINK > self.seconds:  # No take ends on half a blink.
            return face
        shut = min(1.2 * sin(pi * since / BLINK), 1)
        weights = dict(face.weights)
        for side in ("Left", "Right"):
            weights["eyeBlink" + side] = max(weights["eyeBlink" + side], shut)
            weights["eyeWide" + side] *= 1 - shut
        return replace(face, weights=weights)
