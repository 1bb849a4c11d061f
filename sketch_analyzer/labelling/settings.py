"""Every tuning value of the labeller. One set serves every subject; all were chosen by cross-validation."""

from sketch_analyzer.labelling.svm import Kernel

METHODS = ("default", "paper")
KERNELS = ("polynomial", "linear")
GROUPINGS = ("structural", "overlap", "semantic")

# SVMs. Scores are decision values: 1 at a label's margin, -1 at the margin of the rest.
DEGREE = 8
SMOOTHNESS = 1.6  # The kernel's constant, in lengths of a typical standardised row.
COST = 1.5
MOST_VECTORS = 1500  # In one SVM. Bounds the time to label and the size of a model.
MOST_WHOLES = 600  # The same, in the SVM that scores groups.
FOLDS = 3  # For the first-pass scores that the second pass learns from.
SHARPNESS = 3.0  # Log-odds for each unit of score; calibrates confidence.
CONTEXT_SHARPNESS = 2.0  # The same, for first-pass scores as the second pass sees them.

# Grouping, in scores.
WHOLE_WEIGHT = 0.12  # How much a group's score counts for each of its strokes.
MARGIN = 0.1  # A grouping competes on rank only if its evidence is this close to the best.
LOYALTY = 0.3  # What a new label must win by to replace the one on the screen.

SHIFTED_BELOW = (
    0.9  # Strays are left out of a second reading if the rest spans less than this share of the box.
)
OWN_SAY = 0.3  # In a set based on a bundled subject, the user's SVM's share of the score of an old label.
PAPER_COST = 10.0

# Auto, in scores.
KNOWN_ABOVE = -0.4  # What a subject must score for a drawing to be called one.
SUBJECT_LOYALTY = 0.3  # What another answer must win by to replace the subject on the screen.

MOST_STROKES = 150  # In a larger sketch, the shorter strokes take the label of the nearest of these.


def kernel_for(kernel: str, typical_length: float) -> Kernel:
    return Kernel(DEGREE if kernel == "polynomial" else 1, SMOOTHNESS * max(typical_length, 1))
