"""What the second pass sees: the first pass's view of each line and of its neighbours."""

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.attributes import Features
from sketch_analyzer.labelling.attributes.neighbours import shares
from sketch_analyzer.labelling.layout import DOT_LENGTH
from sketch_analyzer.things.network import softmax

INVERSE_TEMPERATURE = 2.0  # Log-odds for each unit of first-pass score.
BEARING_GAINS = np.array([4, 4, 0.7], np.float32)[:, None, None, None]  # For x, y and log size.
LEAST_INK = 0.02  # Sides. A label with less ink has no bearing.
ATTRIBUTE_SCALE = 0.7  # Deviations.
PROBABILITY_SCALE = 3.0


def context_rows(features: Features, scores: Array) -> Array:
    """Each line's attributes and context, given the first pass's `scores` for it."""
    layout, probabilities = features.layout, softmax(scores * INVERSE_TEMPERATURE)
    neighbours = shares(list(features.relations.values())) @ probabilities
    # Where the other lines put each label, as seen from this line.
    others = 1 - np.eye(layout.count, dtype=np.float32)
    ink = probabilities * (layout.length[..., None] + DOT_LENGTH)
    places = np.array([*layout.centroid, features.columns["log size"]])[..., None]
    total = others @ ink
    elsewhere = np.minimum(others @ probabilities, 2)
    bearings = np.tanh((others @ (places * ink) - places * total) * (BEARING_GAINS / (total + LEAST_INK)))
    by_label = np.concatenate([[probabilities, elsewhere], bearings, neighbours]).transpose(1, 2, 0, 3)
    return np.concatenate([features.rows, by_label.reshape(*layout.size.shape, -1)], axis=2)


def context_scale(standard: Array, attributes: int) -> Array:
    """Attributes are standardised. Probabilities are not, or a rare label's noise would be blown up."""
    scale = standard * ATTRIBUTE_SCALE
    scale[attributes:] = PROBABILITY_SCALE
    return scale
