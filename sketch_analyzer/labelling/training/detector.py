"""Learning to tell a user's subject from others."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.detector import sketch_rows
from sketch_analyzer.labelling.layout import batches
from sketch_analyzer.labelling.model import MODELS, OTHER_SUBJECTS, unpack
from sketch_analyzer.labelling.svm import Kernel, Svm
from sketch_analyzer.labelling.training.copies import Copier
from sketch_analyzer.labelling.training.rows import standard_scale
from sketch_analyzer.labelling.training.sketch import TrainingSketch
from sketch_analyzer.labelling.training.svm import train_svm

MOST_STROKES = 3000  # In the copies that it learns from.
MOST_OWN = 15  # Sketches.


def own_rows(sketches: Sequence[TrainingSketch]) -> Array:
    """A few sketches of a set, by which `Auto` sees whether a bundled subject would claim them."""
    some = [sketch.lines for sketch in sketches[:: len(sketches) // MOST_OWN + 1]]
    return np.concatenate([sketch_rows(Described(layout)) for _, layout in batches(some)])


def train_detector(copier: Copier, rng: np.random.Generator) -> Svm:
    """Tells the set's sketches from stored ones of other subjects. From few, linear does best."""
    copies = np.concatenate([sketch_rows(batch.described) for batch in copier.batches(MOST_STROKES)])
    main, others = unpack((MODELS / OTHER_SUBJECTS).read_bytes(), tuple[np.ndarray, np.ndarray])
    stored = np.concatenate([main, others], dtype=np.float32)
    middle, scale = stored.mean(axis=0), standard_scale(stored)
    # The stored sketches most like the set's may well be of the very same subject.
    offsets = (others - middle) * scale
    likeness = offsets @ ((copies.mean(axis=0) - middle) * scale) / np.linalg.norm(offsets, axis=1)
    rows = np.concatenate([copies, main, others[likeness < np.quantile(likeness, 0.85)]], dtype=np.float32)
    targets = (np.arange(len(rows)) >= len(copies)).astype(int)
    svm = train_svm(rows, targets, 1, Kernel(1, constant=5), 1.0, rng, scale)
    return replace(svm, bias=svm.bias + np.float32(settings.BENEFIT_OF_DOUBT))
