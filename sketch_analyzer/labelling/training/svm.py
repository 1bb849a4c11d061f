"""Training an SVM on more rows than libsvm could hold: it only ever sees those near the margin."""

from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.svm import STEP, Kernel, Svm, decide
from sketch_analyzer.labelling.training.reduction import reduced
from sketch_analyzer.labelling.training.rows import blocks, lifted, standard_scale
from sketch_analyzer.labelling.training.solver import solve

MOST_ROWS = 10_000  # More are shared among several SVMs, whose mean is as good and much quicker to train.
MOST_HARD_ROWS = 2800  # libsvm gets their kernel matrix, at 8 bytes an entry: 63 MB. Fewer cost accuracy.
FIRST_ROWS = 400
GROWTH = 3  # Each round looks at this many times as many rows as the last.
MOST_ROUNDS = 10
PLAIN_ROWS = 4000  # Beside the support vectors, for a reduced set to be fitted to.

# In margins: a row that scores 1 lies on the margin, and one that scores less is hard.
TOLERANCE = 0.05  # Solving more exactly changes no label.
NEARLY_HARD = 1.1  # libsvm gets these rows too, or the next solution would swing across them.
SETTLED = 1.35  # A row that once scores more is not looked at again.

Solution = tuple[Array, float]  # A weight for each row, and the bias.


@dataclass
class SvmProblem:
    """What an SVM is to learn: shuffled rows, scaled and in STEPs, and each one's label by number.

    They take half the memory of the rows that they came from, which can be freed before it is solved.
    """

    kernel: Kernel
    mean: Array
    scale: Array
    steps: Array
    targets: Array

    @classmethod
    def of(
        cls, rows: Array, targets: Array, kernel: Kernel, rng: np.random.Generator, scale: Array | None = None
    ) -> "SvmProblem":
        """`scale` multiplies the centred attributes; by default it gives each a deviation of one."""
        mean = rows.mean(axis=0, dtype=np.float64).astype(np.float32)
        scale = (standard_scale(rows) if scale is None else scale).astype(np.float32)
        order = rng.permutation(len(rows))
        steps = np.empty(rows.shape, np.min_scalar_type(int(-kernel.limit / STEP) - 1))
        for block in blocks(len(rows)):
            scaled = (rows[order[block]] - mean) * scale
            steps[block] = np.rint(np.clip(scaled, -kernel.limit, kernel.limit) / STEP)
        return cls(kernel, mean, scale, steps, targets[order])

    def solve(self, labels: int, cost: float, most_vectors: int | None = None) -> Svm:
        """An SVM for each of `labels` against the rest."""
        count = -(-len(self.steps) // MOST_ROWS)
        shares = zip(np.array_split(self.steps, count), np.array_split(self.targets, count), strict=True)
        parts, biases = zip(
            *(_each_label(*share, labels, self.kernel, cost) for share in shares), strict=True
        )
        weights, bias = np.hstack(parts) / count, np.mean(biases, axis=0)
        support = weights.any(axis=0)
        svm = Svm(self.kernel, self.mean, self.scale, self.steps[support], weights[:, support], bias)
        if most_vectors is None or len(svm.vectors) <= most_vectors:
            return svm
        return reduced(svm, most_vectors, self.steps[:PLAIN_ROWS][~support[:PLAIN_ROWS]])


def _each_label(
    steps: Array, targets: Array, labels: int, kernel: Kernel, cost: float
) -> tuple[Array, Array]:
    """The weights, shaped (labels, rows), and each label's bias."""
    rows = lifted(steps, kernel)
    solutions = (_one_against_rest(rows, targets == label, kernel, cost) for label in range(labels))
    weights, biases = zip(*solutions, strict=True)
    return np.array(weights, np.float32), np.array(biases, np.float32)


def _one_against_rest(rows: Array, wanted: Array, kernel: Kernel, cost: float) -> Solution:
    """One SVM or, if too many of the lifted `rows` are hard, the mean of one for each half of them."""
    if wanted.all() or not wanted.any():
        return np.zeros(len(rows), np.float32), 1.0 if wanted.any() else -2.0
    if solution := _from_hard_rows(rows, wanted, kernel, cost):
        return solution
    halves = zip(np.array_split(rows, 2), np.array_split(wanted, 2), strict=True)
    weights, biases = zip(*(_one_against_rest(*half, kernel, cost) for half in halves), strict=True)
    return np.concatenate(weights) / 2, sum(biases) / 2


def _from_hard_rows(rows: Array, wanted: Array, kernel: Kernel, cost: float) -> Solution | None:
    """None if too many rows are hard: an SVM trained on only the hardest would be wrong.

    Only rows within the margin shape an SVM. So it is trained on a few rows, then again on its support
    vectors and the hardest of ever more rows, until it finds hardly any hard row that it was not given.
    """
    signs = np.where(wanted, 1.0, -1.0)
    given = np.union1d(*(np.flatnonzero(side)[: FIRST_ROWS // 2] for side in (wanted, ~wanted)))
    margins, seen = np.zeros(len(rows)), FIRST_ROWS
    for _ in range(MOST_ROUNDS):
        chosen, signed, bias = solve(rows[given], signs[given], kernel, cost, TOLERANCE)
        support, seen = given[chosen], seen * GROWTH
        vectors, watched = rows[support], np.flatnonzero(margins[:seen] < SETTLED)
        for some in (watched[block] for block in blocks(len(watched))):
            margins[some] = (decide(kernel, vectors, signed[None], rows[some])[:, 0] + bias) * signs[some]
        missed = (margins[np.setdiff1d(watched, given, assume_unique=True)] < 1 - TOLERANCE).sum()
        if seen >= len(rows) and missed <= TOLERANCE * len(support):
            break
        if missed + len(support) > MOST_HARD_ROWS:
            return None
        near = np.setdiff1d(watched[margins[watched] < NEARLY_HARD], support, assume_unique=True)
        room = min(FIRST_ROWS + len(support), MOST_HARD_ROWS - len(support))
        given = np.union1d(support, near[np.argsort(margins[near], kind="stable")[:room]])
    weights = np.zeros(len(rows), np.float32)
    weights[support] = signed
    return weights, bias
