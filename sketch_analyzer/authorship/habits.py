"""How near a drawing is to someone's style, and in words, where it differs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.authorship.hand import Detail
from sketch_analyzer.authorship.hand_model import OWN_ANCHOR
from sketch_analyzer.authorship.plda import Plda
from sketch_analyzer.authorship.prior import shipped
from sketch_analyzer.authorship.style import Style
from sketch_analyzer.threads import one_thread

# The features that a person can act on: what to call each, and what less and more of it is.
_HABITS = {
    "stroke length": ("Strokes", "shorter", "longer"),
    "strokes": ("Number of strokes", "lower", "higher"),
    "ink": ("Detail", "sparser", "denser"),
    "wobble of lines 4": ("Lines", "steadier", "wobblier"),
    "wobble of curves 4": ("Curves", "smoother", "bumpier"),
    "curves": ("Shapes", "straighter", "rounder"),
    "corners": ("Corners", "rarer", "more frequent"),
    "upright slant": ("Uprights", "lean more to the left", "lean more to the right"),
    "level slant": ("Level lines", "rise more to the right", "fall more to the right"),
    "clockwise loops": ("Loops", "more often anticlockwise", "more often clockwise"),
    "lines rightward": ("Level lines", "more often right to left", "more often left to right"),
    "lines downward": ("Uprights", "more often drawn upward", "more often drawn downward"),
    "end overshoot": ("Stroke ends", "stop shorter", "overshoot more"),
    "end gap to ends": ("Joins", "tighter", "looser"),
    "speed": ("Pen", "slower", "faster"),
}
_NOTICEABLE = 1.0  # In deviations of one person's drawings.
_SCORE_SCALE = 12  # Spreads PLDA's scores over the range from 0 to 1.


@dataclass(frozen=True)
class Difference:
    """For example "Strokes", "longer", and by how many deviations of one person's drawings."""

    habit: str
    way: str
    size: float

    def __str__(self) -> str:
        return f"{self.habit.lower()} {self.way}"


@dataclass(frozen=True)
class Likeness:
    """`similarity` runs from 0 to 1; at one half the target and a stranger are equally likely."""

    similarity: float
    differences: list[Difference]


@one_thread()
def likeness(style: Style, target: Sequence[Style]) -> Likeness:
    """Similarity leaves out spacing and timing, which belong to the device as much as to the hand."""
    detail = min(style.detail, max(each.detail for each in target), Detail.ORDER)
    metric = shipped().metric(detail)
    theirs = metric.embed([each.features for each in target if each.detail >= detail], metric.centre)
    model = Plda(theirs, np.zeros(len(theirs), dtype=int), metric.between, OWN_ANCHOR)
    score = model.scores(metric.embed([style.features], metric.centre))[0, 0]
    return Likeness(float(1 + np.tanh(score / _SCORE_SCALE / 2)) / 2, differences(style, target))


def differences(style: Style, target: Sequence[Style]) -> list[Difference]:
    """The habits that both record and in which the drawing noticeably differs, the largest first."""
    prior = shipped()
    spreads = np.sqrt(prior.metric(Detail.SPACING).noise)
    found = []
    for name, (habit, less, more) in _HABITS.items():
        column = prior.names.index(name)
        theirs = [each.features[column] for each in target if column < len(each.features)]
        if theirs and column < len(style.features):
            size = float((style.features[column] - np.mean(theirs)) / spreads[column])
            if abs(size) >= _NOTICEABLE:
                found.append(Difference(habit, more if size > 0 else less, abs(size)))
    return sorted(found, key=lambda difference: -difference.size)
