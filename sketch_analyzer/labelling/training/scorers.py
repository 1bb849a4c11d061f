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
from sketch_analyzer.labelling.training.rows import Rows, blocks, deviations, standard_scale
from sketch_analyzer.labelling.training.svm import SvmProblem
from sketch_analyzer.things.network import softmax

# How many rows an SVM learns from: a share of the second pass's, but no fewer than a least number.
LEAST_FIRST_ROWS, FIRST_SHARE = 2600, 0.45
LEAST_QUICK_ROWS, QUICK_SHARE = 1100, 0.2  # If it only serves to score a fold.
SURE = 0.3  # The score from which the base is sure of a label.
INVERSE_TEMPERATURES = np.linspace(1, 4, 31)  # To choose from.


@dataclass
class ScorerTrainer:
    """`labels` counts the subject's labels. If `embedded`, the SVMs also see the learned features."""

    copies: Copies
    labels: int
    kernel: str
    embedded: bool
    rng: np.random.Generator

    def two_pass(self) -> tuple[TwoPassScorer, float]:
        """A scorer, and the inverse temperature that makes its scores probabilities."""
        rows, targets, folds, attributes = self._second_pass_rows()
        some = self.rng.permutation(len(rows))[: max(LEAST_FIRST_ROWS, int(len(rows) * FIRST_SHARE))]
        first = self._problem(rows[some, :attributes], targets[some])
        scale = context_scale(standard_scale(rows), attributes)
        held_out = self._held_out(rows, targets, folds, scale)
        second = self._problem(rows, targets, scale)
        # The second pass takes most memory to solve, so it comes last, when all else has been freed.
        del rows
        inverse_temperature = self._inverse_temperature(*held_out)
        first_pass = self._solved(first, settings.FIRST_VECTORS)
        del held_out, first
        second_pass = self._solved(second, settings.SECOND_VECTORS)
        return TwoPassScorer(first_pass, second_pass, self._segments(), self.embedded), inverse_temperature

    def extended(self, base: Model) -> ExtendedScorer:
        """SVMs on top of a frozen base, which see its rows and scores."""
        scorer = base.scorer
        assert isinstance(scorer, TwoPassScorer)
        given = np.concatenate([sketch.labels for sketch in self.copies.originals])
        svm = self._solved(self._extension(scorer, base.names, given), settings.SECOND_VECTORS)
        taught = np.isin(np.arange(len(base.names)), given)
        own_weight = np.where(taught, settings.OWN_WEIGHT, 0).astype(np.float32)
        return ExtendedScorer(scorer, svm, self._segments(), own_weight)

    def _extension(self, base: TwoPassScorer, names: list[str | None], given: Array) -> SvmProblem:
        """What the user's own SVM learns. `names` are the base's labels; `given` has each example's label."""
        lines, known, scored = Rows(), len(names), Rows()
        for batch in self.copies.batches(base.embedded):
            rows = base.rows(batch.features)
            scores = base.second.scores(rows)
            lines.add(batch.taught, np.concatenate([rows, scores], axis=-1), batch.labels)
            scored.add(batch.taught, scores, batch.labels)
        scores, targets = scored.arrays()
        replaced = np.setdiff1d(self._plainly_named(scores, targets, known), given)
        # The base's own hardest examples keep a new label from spreading over old ones. Its strays, its lines
        # of several parts and any label that a new one plainly replaces do not: the user now names those.
        remembered = base.second.support_rows()[: settings.REMEMBERED]
        scores = base.second.scores(remembered)
        best = scores.argmax(axis=1)
        lines.add(~np.isin(best, [stray_label(names), known, *replaced]), np.c_[remembered, scores], best)
        rows, targets = lines.arrays()
        return self._problem(rows, targets, np.append(base.second.scale, np.ones(known + 1, np.float32)))

    def _plainly_named(self, scores: Array, targets: Array, known: int) -> list[int]:
        """The labels that the base, by these `scores`, is sure of for most examples of some new label."""
        new = (scores[targets == label] for label in np.unique(targets) if known <= label < self.labels)
        return [int(label) for some in new for label in np.flatnonzero(np.median(some, axis=0) > SURE)]

    def _segments(self) -> Svm:
        rows, targets = self.copies.segments()
        return self._problem(rows, targets).solve(self.labels, settings.COST, settings.SEGMENT_VECTORS)

    def _second_pass_rows(self) -> tuple[Array, Array, Array, int]:
        """Rows, their labels and folds, and how many of their columns the first pass sees."""
        # The second pass must learn from scores as doubtful as those that new sketches will get.
        unseen, lines = self._first_passes_by_fold(), Rows()
        for batch in self.copies.batches(self.embedded):
            scores = np.empty((*batch.labels.shape, self.labels + 1), np.float32)
            for fold in np.unique(batch.folds):
                held = batch.folds[:, 0] == fold
                scores[held] = unseen[fold].scores(batch.features.rows[held])
            lines.add(batch.taught, context_rows(batch.features, scores), batch.labels, batch.folds)
        rows, targets, folds = lines.arrays()
        return rows, targets, folds, len(unseen[0].mean)

    def _first_passes_by_fold(self) -> list[Svm]:
        """For each fold, a quick first pass that has not seen it."""
        lines = Rows()
        wanted = _quick_rows(self.copies.lines) * settings.FOLDS / (settings.FOLDS - 1)
        for batch in self.copies.batches(self.embedded, wanted):
            lines.add(batch.taught, batch.features.rows, batch.labels, batch.folds)
        rows, targets, folds = lines.arrays()
        rests = (folds != fold if (folds != fold).any() else folds == fold for fold in range(settings.FOLDS))
        return [
            self._solved(self._problem(rows[rest], targets[rest]), settings.FIRST_VECTORS) for rest in rests
        ]

    def _held_out(
        self, rows: Array, targets: Array, folds: Array, scale: Array
    ) -> tuple[SvmProblem, Array, Array]:
        """A quick second pass without the first fold, and some of that fold's rows and labels."""
        rest = self.rng.permutation(np.flatnonzero(folds != 0))[: _quick_rows(len(rows) // 2)]
        held = np.flatnonzero((folds == 0) & (targets < self.labels))
        held = self.rng.permutation(held)[: settings.FOLD_ROWS]
        return self._problem(rows[rest], targets[rest], scale), rows[held], targets[held]

    def _inverse_temperature(self, problem: SvmProblem, rows: Array, targets: Array) -> float:
        """The factor under which held-out rows' scores are, on average, as confident as they are right."""
        svm = problem.solve(self.labels, settings.COST)
        scores = np.concatenate([svm.scores(rows[block]) for block in blocks(len(rows))])
        right = (scores.argmax(axis=1) == targets).sum() / (len(rows) + 1)
        errors = [abs(softmax(scores * factor).max(axis=1).mean() - right) for factor in INVERSE_TEMPERATURES]
        return float(INVERSE_TEMPERATURES[np.argmin(errors)])

    def _problem(self, rows: Array, targets: Array, scale: Array | None = None) -> SvmProblem:
        scale = standard_scale(rows) if scale is None else scale
        kernel = settings.kernel_for(self.kernel, float(np.linalg.norm(deviations(rows) * scale)))
        return SvmProblem.of(rows, targets, kernel, self.rng, scale)

    def _solved(self, problem: SvmProblem, most_vectors: int) -> Svm:
        """An SVM of lines, which has one more label for a line that draws several parts."""
        return problem.solve(self.labels + 1, settings.COST, most_vectors)


def _quick_rows(available: int) -> int:
    """How many rows an SVM learns from, if it only serves to score a fold."""
    return min(settings.FOLD_ROWS, max(LEAST_QUICK_ROWS, int(available * QUICK_SHARE)))
