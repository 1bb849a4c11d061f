"""Learning the default method's SVMs from copies of a set."""

from dataclasses import dataclass, replace

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.context import context_rows, context_scale
from sketch_analyzer.labelling.grouping.wholes import Wholes
from sketch_analyzer.labelling.model import Model, stray_label
from sketch_analyzer.labelling.passes import Extension, Passes
from sketch_analyzer.labelling.svm import Svm, softmax
from sketch_analyzer.labelling.training.copies import Copier
from sketch_analyzer.labelling.training.rows import Rows, deviations, standard_scale
from sketch_analyzer.labelling.training.svm import train_svm


@dataclass
class PassTrainer:
    copier: Copier
    labels: int
    kernel: str
    rng: np.random.Generator

    def passes(self, groupings: tuple[str, ...]) -> tuple[Passes, float]:
        """Both passes, and the sharpness that makes their scores probabilities."""
        # The second pass must learn from scores as doubtful as those that new sketches will get.
        unseen = self._first_passes_by_fold()
        strokes, groups = Rows(), Rows()
        for batch in self.copier.batches():
            scores = np.empty((*batch.labels.shape, self.labels), np.float32)
            for fold in np.unique(batch.folds):
                held = batch.folds[:, 0] == fold
                scores[held] = unseen[fold].scores(batch.described.rows[held])
            chances = softmax(scores * settings.CONTEXT_SHARPNESS)
            wholes = Wholes(batch.described, chances, groupings)
            context = context_rows(batch.described, chances, wholes)
            strokes.add(batch.taught, context, batch.labels, batch.folds)
            shared = wholes.targets(batch.labels, mixed=self.labels)
            groups.add(shared >= 0, wholes.rows(), shared)
        whole = self._wholes(*groups.arrays())
        rows, targets, folds = strokes.arrays()
        first = self._svm(rows[:, : batch.described.rows.shape[2]], targets, settings.FIRST_VECTORS)
        scale = context_scale(standard_scale(rows), batch.described, wholes)
        second = self._svm(rows, targets, settings.SECOND_VECTORS, scale)
        return Passes(groupings, first, second, whole), self._sharpness(rows, targets, folds, scale)

    def extension(self, base: Model) -> Extension:
        """One more SVM, on the frozen base's rows and scores."""
        passes = base.passes
        assert passes is not None
        strokes = Rows()
        for batch in self.copier.batches():
            seen = np.concatenate(passes.rows_and_evidence(batch.described), axis=-1)
            strokes.add(batch.taught, seen, batch.labels)
        # The base's own hardest examples keep a new label from spreading over old ones. Its strays do
        # not, as they may be just what the user now names.
        remembered = passes.second.support_rows()[: settings.REMEMBERED]
        scores = passes.second.scores(remembered)
        best = scores.argmax(axis=1)
        strokes.add(best != stray_label(base.names), np.concatenate([remembered, scores], axis=1), best)
        scale = np.concatenate([passes.second.scale, np.ones(len(base.names), np.float32)])
        rows, targets = strokes.arrays()
        taught = np.isin(np.arange(len(base.names)), self.copier.labels_given)
        say = np.where(taught, settings.OWN_SAY, 0).astype(np.float32)
        return Extension(passes, self._svm(rows, targets, settings.SECOND_VECTORS, scale), say)

    def _first_passes_by_fold(self) -> list[Svm]:
        """For each fold, a quick first pass that has not seen it."""
        strokes = Rows()
        wanted = _quick_rows(self.copier.strokes) * settings.FOLDS / (settings.FOLDS - 1)
        for batch in self.copier.batches(wanted):
            strokes.add(batch.taught, batch.described.rows, batch.labels, batch.folds)
        rows, targets, folds = strokes.arrays()
        return [self._svm(rows[folds != fold], targets[folds != fold]) for fold in range(settings.FOLDS)]

    def _wholes(self, rows: Array, targets: Array) -> Svm | None:
        """Its one further label is for groups that are not one part."""
        trainer = replace(self, labels=self.labels + 1)
        return trainer._svm(rows, targets, settings.WHOLE_VECTORS) if len(rows) else None

    def _sharpness(self, rows: Array, targets: Array, folds: Array, scale: Array) -> float:
        """The factor under which a held-out fold's scores are, on average, as confident as they are right."""
        rest = self.rng.permutation(np.flatnonzero(folds != 0))[: _quick_rows(len(rows) // 2)]
        held = self.rng.permutation(np.flatnonzero(folds == 0))[: settings.FOLD_ROWS]
        scores = self._svm(rows[rest], targets[rest], scale=scale).scores(rows[held])
        right = (scores.argmax(axis=1) == targets[held]).sum() / (len(held) + 1)
        factors = np.linspace(1, 4, 31)
        return float(
            min(factors, key=lambda factor: abs(softmax(scores * factor).max(axis=1).mean() - right))
        )

    def _svm(self, rows: Array, targets: Array, most: int | None = None, scale: Array | None = None) -> Svm:
        scale = standard_scale(rows) if scale is None else scale
        kernel = settings.kernel_for(self.kernel, float(np.linalg.norm(deviations(rows) * scale)))
        return train_svm(rows, targets, self.labels, kernel, settings.COST, self.rng, scale, most)


def _quick_rows(available: int) -> int:
    """How many rows an SVM learns from, if it only serves to score a fold."""
    return min(settings.FOLD_ROWS, 500 + available // 3)
