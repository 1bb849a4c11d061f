"""The labeller's tuning values. One set serves every subject."""

from sketch_analyzer.labelling.svm import Kernel

METHODS = ("default", "paper")
KERNELS = ("polynomial", "linear")
GROUPINGS = ("structural", "overlap", "semantic")

# SVMs. Scores are decision values: 1 at a label's margin, -1 at the margin of the rest.
DEGREE = 8
SMOOTHNESS = 1.6  # The kernel's constant, in lengths of a typical standardised row.
COST = 2.5
# The most support vectors in each SVM. They bound the time to label and the size of a model.
FIRST_VECTORS = 1300
SECOND_VECTORS = 2400
SEGMENT_VECTORS = 700
FOLDS = 3  # For the first-pass scores that the second pass learns from.
FOLD_ROWS = 9000  # The most that an SVM learns from, if it only serves to score a fold.
PAPER_COST = 10.0

# Grouping, in scores.
MARGIN = 0.05  # A grouping competes on rank only if its score is this close to the best.
DUPLICATE_MARGIN = 0.2  # The same, for giving a duplicate another label.
HYSTERESIS = 0.3  # What a new label must win by to replace the one on the screen.
UNKNOWN_BELOW = -0.8  # A line that scores less for every label is no part of the subject.

# A set based on a bundled subject.
OWN_WEIGHT = 0.2  # The user's SVM's share of the score of an old label.
REMEMBERED = 1400  # How many of the base's support vectors it learns from too.


def kernel_for(kernel: str, typical_length: float) -> Kernel:
    return Kernel(DEGREE if kernel == "polynomial" else 1, SMOOTHNESS * max(typical_length, 1))
