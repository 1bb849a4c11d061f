"""A set's sketches and random copies of them: many copies of a few, and few of very many."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.layout import batches
from sketch_analyzer.labelling.training.changes import beginning, varied
from sketch_analyzer.labelling.training.mirror import mirror_labels
from sketch_analyzer.labelling.training.sketch import TrainingSketch

COPIES = 48  # Of a set of one stroke.
MADE_SHARE = 0.2  # Copies of a generated or traced sketch for each of a drawn one, which has more to teach.
MOST_COPIED = 100_000  # Strokes in all copies together.
BEGINNINGS = 3  # Further copies that stop at each stroke.
LONGEST_BEGINNING = 25  # Strokes.
AT_ONCE = 1000  # Copies in memory.


@dataclass
class Batch:
    """Copies with the same number of strokes. The arrays have an entry a stroke."""

    described: Described
    labels: Array
    taught: Array
    folds: Array


class Copier:
    def __init__(
        self, originals: list[TrainingSketch], labels: int, stray: int, rng: np.random.Generator
    ) -> None:
        self._originals, self._stray, self._rng = originals, stray, rng
        self._mirrored = mirror_labels(originals, labels)
        strokes = np.array([len(sketch.lines) for sketch in originals])
        shares = np.array([1 if sketch.by_hand else MADE_SHARE for sketch in originals])
        self._shares = shares / shares.mean()
        copies = min(COPIES * strokes.sum() ** -0.18, MOST_COPIED / strokes.sum())
        # A sketch of many strokes is many examples already.
        self._counts = (copies * self._shares * strokes**-0.5 / (strokes**-0.5).mean()).astype(int)
        self.labels_given = np.concatenate([sketch.labels for sketch in originals])
        known = np.array([sketch.taught.sum() for sketch in originals])
        # About how many strokes the copies teach. Unfinished ones teach fewer than they were copied from.
        self.strokes = int(known @ (1 + 0.85 * self._counts + BEGINNINGS * np.minimum(self._shares, 1)))

    def batches(self, most_strokes: float = np.inf) -> Iterator[Batch]:
        """New copies each time, of which about `most_strokes` strokes are taught."""
        stream = self._copies(most_strokes / self.strokes)
        # All copies of a sketch share a fold, unless there are too few sketches to go round.
        by_original = len(self._originals) >= settings.FOLDS
        while copies := list(islice(stream, AT_ONCE)):
            for indices, layout in batches([copy.lines for copy in copies]):
                folds = np.array([copies[index].original if by_original else index for index in indices])
                yield Batch(
                    Described(layout),
                    np.array([copies[index].labels for index in indices]),
                    np.array([copies[index].taught for index in indices]),
                    folds[:, None].repeat(layout.count, axis=1) % settings.FOLDS,
                )

    def _copies(self, kept: float) -> Iterator[TrainingSketch]:
        rng = self._rng
        for sketch, count, share in zip(self._originals, self._counts, self._shares, strict=True):
            if rng.random() < kept:
                yield sketch
            for _ in range(rng.binomial(count, min(kept, 1))):
                yield varied(sketch, self._mirrored, self._stray, rng)
            steps = np.arange(1, min(len(sketch.lines), LONGEST_BEGINNING)).repeat(BEGINNINGS)
            for step in steps[rng.random(len(steps)) < min(share, 1) * kept]:
                yield beginning(sketch, step, self._mirrored, rng)
