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
SECOND_VECTORS = 2300
WHOLE_VECTORS = 300
FOLDS = 3  # For the first-pass scores that the second pass learns from.
FOLD_ROWS = 9000  # The most that an SVM learns from, if it only serves to score a fold.
CONTEXT_SHARPNESS = 2.0  # Log-odds for each unit of first-pass score, as the second pass sees it.
PAPER_COST = 10.0

# Grouping, in scores.
WHOLE_WEIGHT = 0.12  # How much a group's score counts for each of its strokes.
MARGIN = 0.1  # A grouping competes on rank only if its evidence is this close to the best.
DUPLICATE_MARGIN = 0.5  # The same, for giving a duplicate another label.
LOYALTY = 0.3  # What a new label must win by to replace the one on the screen.

# Scoring a sketch again.
CHANCE_SEAM = 0.55  # The share of the evidence left to the sketch as drawn for each seam that is mended.
PLAINLY_APART = 0.7  # Strokes that meet at a corner, and score this for different labels, are not mended.
SHIFTED_BELOW = 0.9  # If the rest spans less than this share of the box, it is scored without the strays.
MOST_SCORED_AGAIN = 70  # Strokes. With more, it would take too long.

# A set based on a bundled subject.
OWN_SAY = 0.2  # The user's SVM's share of the score of an old label.
REMEMBERED = 1400  # How many of the base's support vectors it learns from too.

MOST_STROKES = 150  # In a larger sketch, the shorter strokes take the label of the nearest of these.


def kernel_for(kernel: str, typical_length: float) -> Kernel:
    return Kernel(DEGREE if kernel == "polynomial" else 1, SMOOTHNESS * max(typical_length, 1))
