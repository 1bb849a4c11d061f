"""Features learned from the bundled subjects, with which a new subject needs fewer examples."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.storage import MODELS, unpack

FILE = "embedding.model"


@dataclass
class Embedding:
    """Two layers. Weights are shaped (inputs, outputs)."""

    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array

    def __call__(self, rows: Array) -> Array:
        """Features between -1 and 1, for attributes shaped (rows, attributes)."""
        return np.tanh(np.maximum(rows @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias)


def with_embedding(rows: Array) -> Array:
    """Attributes shaped (..., attributes), followed by their learned features."""
    learned = _bundled()(rows.reshape(-1, rows.shape[-1]))
    return np.concatenate([rows, learned.reshape(*rows.shape[:-1], -1)], axis=-1)


@cache
def _bundled() -> Embedding:
    return unpack((MODELS / FILE).read_bytes(), Embedding)
