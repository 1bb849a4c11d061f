"""What the second pass sees: the first pass's view of each stroke, of its neighbours and of its groups."""

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.attributes.neighbours import shares
from sketch_analyzer.labelling.grouping.wholes import Wholes

_REACH = np.array([4, 4, 0.7], np.float32)[:, None, None, None]


def context_rows(described: Described, chances: Array, wholes: Wholes) -> Array:
    """Each stroke's attributes and context, given the first pass's `chances` of each label."""
    layout = described.layout
    neighbours = np.concatenate([shares(list(described.relations.values())), wholes.weights]) @ chances
    # Where the other strokes put each label, as seen from this stroke.
    others = 1 - np.eye(layout.count, dtype=np.float32)
    ink = chances * (layout.length[..., None] + 0.05)
    places = np.array([*layout.centroid, described.columns["log size"]])[..., None]
    total = others @ ink
    elsewhere = np.minimum(others @ chances, 2)
    bearings = np.tanh((others @ (places * ink) - places * total) * (_REACH / (total + 0.02)))
    by_label = np.concatenate([[chances, elsewhere], bearings, neighbours])
    blocks = (
        block.transpose(1, 2, 0, 3).reshape(*layout.size.shape, -1) for block in (wholes.outlines, by_label)
    )
    return np.concatenate([described.rows, *blocks], axis=2)


def context_scale(standard: Array, described: Described, wholes: Wholes) -> Array:
    """Attributes are standardised. Chances are not, or the noise in a rare label's would be blown up."""
    scale = standard * 0.7
    scale[described.rows.shape[2] + len(wholes.outlines) * wholes.outlines.shape[3] :] = 3
    return scale
