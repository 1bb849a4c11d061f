"""How a set's accuracy grows with the number of sketches learned from."""

from statistics import fmean

import numpy as np

from sketch_analyzer.ink import Sketch
from sketch_analyzer.ink.copies import families
from sketch_analyzer.labelling import measures
from sketch_analyzer.library.cross_validation import CrossValidation, quick_answers
from sketch_analyzer.library.learning import chosen_sketches
from sketch_analyzer.library.training_set import TrainingSet

SIZES = (1, 3, 10, 30)  # Sketches learned from.
NEAR_THE_END = 0.8  # A size above this share of the curve's last is left out.
MOST_READ = 500  # Sketches.
MOST_TESTED = 80  # Sketches, for each draw.
# Few sketches give an uneven figure, so a point is the mean of several draws, until one of these is reached.
MOST_DRAWS = 3
ENOUGH_STROKES = 60


def learning_curve(training_set: TrainingSet, whole: CrossValidation) -> dict[int, float]:
    """The accuracy on unseen sketches, by the number learned from. It ends at that of the `whole` set."""
    if whole.accuracy is None:
        return {}
    sketches = list(chosen_sketches(training_set, MOST_READ).values())
    groups = [[sketches[index] for index in family] for family in families(sketches)]
    most = whole.learned
    sizes = (size for size in SIZES if size < NEAR_THE_END * min(most, len(groups)))
    return {size: _accuracy_from(size, groups, training_set) for size in sizes} | {most: whole.accuracy}


def _accuracy_from(size: int, groups: list[list[Sketch]], training_set: TrainingSet) -> float:
    """The mean over draws of `size` sketches to learn from. `groups` holds each sketch with its copies."""
    rng, strokes = np.random.default_rng(size), 0
    shares: list[float] = []
    while len(shares) < MOST_DRAWS and strokes < ENOUGH_STROKES:
        drawn = [groups[index] for index in rng.permutation(len(groups))]
        learned = [group[0] for group in drawn[:size]]
        unseen = [sketch for group in drawn[size:] for sketch in group][:MOST_TESTED]
        shares.append(measures.accuracy(unseen, quick_answers(training_set, learned, unseen)))
        strokes += sum(len(sketch.strokes) for sketch in learned)
    return fmean(shares)
