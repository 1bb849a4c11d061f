"""Learning the default method's SVMs from copies of a set."""

from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.context import context_rows, context_scale
from sketch_analyzer.labelling.model import Model, stray_label
from sketch_analyzer.labelling.scorers import ExtendedScorer, TwoPassScorer
from sketch_analyzer.labelling.svm import Svm
from sketch_analyzer.labelling.training.copies import Copies
from sketch_analyzer.labelling.training.rows import Rows, deviations, standard_scale
from sketch_analyzer.labelling.training.svm import train_svm
from sketch_analyzer.things.network import softmax

# How many rows an SVM learns from: a least number, and a share of the lines that the second pass does.
LEAST_FIRST_ROWS, FIRST_SHARE = 1500, 0.45
LEAST_QUICK_ROWS, QUICK_SHARE = 500, 0.3  # If it only serves to score a fold.
SURE = 0.3  # A score.
INVERSE_TEMPERATURES = np.linspace(1, 4, 31)  # To choose from.


@dataclass
class ScorerTrainer:
    copies: Copies
    labels: int
    kernel: str
    embedded: bool
    rng: np.random.Generator

    def two_pass(self) -> tuple[TwoPassScorer, float]:
        """A scorer, and the inverse temperature that makes its scores probabilities."""
        # The second pass must learn from scores as doubtful as those that new sketches will get.
        unseen = self._first_passes_by_fold()
        lines = Rows()
        for batch in self.copies.batches(self.embedded):
            scores = np.empty((*batch.labels.shape, self.labels + 1), np.float32)
            for fold in np.unique(batch.folds):
                held = batch.folds[:, 0] == fold
                scores[held] = unseen[fold].scores(batch.features.rows[held])
            lines.add(batch.taught, context_rows(batch.features, scores), batch.labels, batch.folds)
        rows, targets, folds = lines.arrays()
        attributes = batch.features.rows.shape[2]
        some = self.rng.permutation(len(rows))[: LEAST_FIRST_ROWS + int(len(rows) * FIRST_SHARE)]
        first = self._svm(rows[some, :attributes], targets[some], settings.FIRST_VECTORS)
        scale = context_scale(standard_scale(rows), attributes)
        second = self._svm(rows, targets, settings.SECOND_VECTORS, scale)
        scorer = TwoPassScorer(first, second, self._segments(), self.embedded)
        return scorer, self._inverse_temperature(rows, targets, folds, scale)

    def extended(self, base: Model) -> ExtendedScorer:
        """SVMs on top of a frozen base, which see its rows and scores."""
        scorer, known = base.scorer, len(base.names)
        assert isinstance(scorer, TwoPassScorer)
        lines = Rows()
        for batch in self.copies.batches(scorer.embedded):
            rows = scorer.rows(batch.features)
            lines.add(batch.taught, np.concatenate([rows, scorer.second.scores(rows)], axis=-1), batch.labels)
        rows, targets = lines.arrays()
        given = np.concatenate([sketch.labels for sketch in self.copies.originals])
        # The base's own hardest examples keep a new label from spreading over old ones. Its strays, its lines
        # of several parts and any label that a new one plainly replaces do not: the user now names those.
        remembered = scorer.second.support_rows()[: settings.REMEMBERED]
        scores = scorer.second.scores(remembered)
        best = scores.argmax(axis=1)
        replaced = np.setdiff1d(self._plainly_named(rows[:, -known - 1 :], targets, known), given)
        kept = ~np.isin(best, [stray_label(base.names), known, *replaced])
        rows = np.concatenate([rows, np.c_[remembered, scores][kept]], dtype=rows.dtype)
        scale = np.concatenate([scorer.second.scale, np.ones(known + 1, np.float32)])
        svm = self._svm(rows, np.append(targets, best[kept]), settings.SECOND_VECTORS, scale)
        own_weight = np.where(np.isin(np.arange(known), given), settings.OWN_WEIGHT, 0).astype(np.float32)
        return ExtendedScorer(scorer, svm, self._segments(), own_weight)

    def _plainly_named(self, scores: Array, targets: Array, known: int) -> list[int]:
        """The labels that the base, by these `scores`, is sure of for most examples of some new label."""
        new = (scores[targets == label] for label in np.unique(targets) if known <= label < self.labels)
        return [int(label) for some in new for label in np.flatnonzero(np.median(some, axis=0) > SURE)]

    def _segments(self) -> Svm:
        rows, targets = self.copies.segments()
        return self._svm(rows, targets, most=settings.SEGMENT_VECTORS, several=False)

    def _first_passes_by_fold(self) -> list[Svm]:
        """For each fold, a quick first pass that has not seen it."""
        lines = Rows()
        wanted = _quick_rows(self.copies.lines) * settings.FOLDS / (settings.FOLDS - 1)
        for batch in self.copies.batches(self.embedded, wanted):
            lines.add(batch.taught, batch.features.rows, batch.labels, batch.folds)
        rows, targets, folds = lines.arrays()
        rests = (folds != fold if (folds != fold).any() else folds == fold for fold in range(settings.FOLDS))
        return [self._svm(rows[rest], targets[rest], settings.FIRST_VECTORS) for rest in rests]

    def _inverse_temperature(self, rows: Array, targets: Array, folds: Array, scale: Array) -> float:
        """The factor under which a held-out fold's scores are, on average, as confident as they are right."""
        rest = self.rng.permutation(np.flatnonzero(folds != 0))[: _quick_rows(len(rows) // 2)]
        held = self.rng.permutation(np.flatnonzero((folds == 0) & (targets < self.labels)))[
            : settings.FOLD_ROWS
        ]
        scores = self._svm(rows[rest], targets[rest], scale=scale, several=False).scores(rows[held])
        right = (scores.argmax(axis=1) == targets[held]).sum() / (len(held) + 1)
        errors = [abs(softmax(scores * factor).max(axis=1).mean() - right) for factor in INVERSE_TEMPERATURES]
        return float(INVERSE_TEMPERATURES[np.argmin(errors)])

    def _svm(
        self,
        rows: Array,
        targets: Array,
        most: int | None = None,
        scale: Array | None = None,
        several: bool = True,
    ) -> Svm:
        scale = standard_scale(rows) if scale is None else scale
        kernel = settings.kernel_for(self.kernel, float(np.linalg.norm(deviations(rows) * scale)))
        return train_svm(rows, targets, self.labels + several, kernel, settings.COST, self.rng, scale, most)


def _quick_rows(available: int) -> int:
    """How many rows an SVM learns from, if it only serves to score a fold."""
    return min(settings.FOLD_ROWS, LEAST_QUICK_ROWS + int(available * QUICK_SHARE))
