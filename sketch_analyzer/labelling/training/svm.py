"""Training an SVM on more rows than libsvm could hold: it only ever sees some that are hard."""

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.svm import BLOCK, STEP, Kernel, Svm, decide
from sketch_analyzer.labelling.training.reduction import reduced
from sketch_analyzer.labelling.training.rows import standard_scale
from sketch_analyzer.labelling.training.solver import solve

MOST_ROWS = 10_000  # More are shared among several SVMs, whose mean is as good and much quicker to train.
MOST_HARD_ROWS = 2800  # libsvm gets their kernel matrix, at 16 bytes an entry: 125 MB. Fewer cost accuracy.
USUAL_ROWS = 2000  # Rows that are only nearly hard do not take the matrix far beyond this.
FIRST_ROWS = 600
SWEEPS = 3  # Over all rows, at the most.
NEARLY_HARD = 1.1  # In margins. These rows are kept in, or the next solution would swing across them.
TOLERANCE = 0.05  # Of the margin. Solving more exactly changes no label.
PLAIN_ROWS = 4000  # Beside the support vectors, for a reduced set to be fitted to.

Solution = tuple[Array, float]  # A weight for each row, and the bias.


def train_svm(
    rows: Array,
    targets: Array,
    labels: int,
    kernel: Kernel,
    cost: float,
    rng: np.random.Generator,
    scale: Array | None = None,
    most_vectors: int | None = None,
) -> Svm:
    """An SVM for each of `labels` against the rest. `targets` holds each row's label, by number.

    `scale` multiplies the centred attributes; by default it gives each a deviation of one.
    """
    mean = rows.mean(axis=0, dtype=np.float64).astype(np.float32)
    scale = (standard_scale(rows) if scale is None else scale).astype(np.float32)
    order = rng.permutation(len(rows))
    steps = np.empty(rows.shape, np.min_scalar_type(int(-kernel.limit / STEP) - 1))
    for start in range(0, len(rows), BLOCK):
        scaled = (rows[order[start : start + BLOCK]] - mean) * scale
        steps[start : start + BLOCK] = np.rint(np.clip(scaled, -kernel.limit, kernel.limit) / STEP)
    solutions = [_one_against_rest(steps, targets[order] == label, kernel, cost) for label in range(labels)]
    weights, bias = (np.array(values, np.float32) for values in zip(*solutions, strict=True))
    support = np.abs(weights).max(axis=0) > 0
    svm = Svm(kernel, mean, scale, steps[support], weights[:, support], bias)
    if most_vectors is None or len(svm.vectors) <= most_vectors:
        return svm
    plain = steps[:PLAIN_ROWS][~support[:PLAIN_ROWS]]
    del steps
    return reduced(svm, most_vectors, plain)


def _one_against_rest(steps: Array, wanted: Array, kernel: Kernel, cost: float) -> Solution:
    """One SVM or, with too many rows or too many hard ones, the mean of several that share them."""
    if wanted.all() or not wanted.any():
        return np.zeros(len(steps), np.float32), 1.0 if wanted.any() else -2.0
    if len(steps) <= MOST_ROWS and (
        solution := _from_hard_rows(kernel.lift(steps * STEP), wanted, kernel, cost)
    ):
        return solution
    shares = max(2, -(-len(steps) // MOST_ROWS))
    pairs = zip(np.array_split(steps, shares), np.array_split(wanted, shares), strict=True)
    weights, biases = zip(*(_one_against_rest(*pair, kernel, cost) for pair in pairs), strict=True)
    return np.concatenate(weights) / shares, sum(biases) / shares


def _from_hard_rows(rows: Array, wanted: Array, kernel: Kernel, cost: float) -> Solution | None:
    """None if too many of the lifted `rows` are hard: an SVM trained on only the hardest would be wrong.

    Only rows within the margin shape an SVM. So it is trained on a few rows, then again on its support
    vectors and those of ever more rows that it finds hard: libsvm never sees the easy majority.
    """
    signs = np.where(wanted, 1.0, -1.0)
    working = np.union1d(*(np.flatnonzero(side)[: FIRST_ROWS // 2] for side in (wanted, ~wanted)))
    glance = [4 * FIRST_ROWS] if len(rows) > 8 * FIRST_ROWS else []
    for seen in (*glance, *[len(rows)] * SWEEPS, 0):
        chosen, signed, bias = solve(rows[working], signs[working], kernel, cost, TOLERANCE)
        support = working[chosen]
        scores = decide(kernel, rows[support], signed[None], rows[:seen])[:, 0] + bias
        margins = np.full(len(rows), np.inf)
        margins[:seen] = scores * signs[:seen]
        missed = (margins < 1 - TOLERANCE).sum() - (margins[working] < 1 - TOLERANCE).sum()
        if seen == len(rows) and missed <= TOLERANCE * len(support):
            break
        if missed + len(support) > MOST_HARD_ROWS:
            return None
        margins[support] = -np.inf
        room = min(max(USUAL_ROWS, (missed + len(support)) * 6 // 5), MOST_HARD_ROWS)
        working = np.argsort(margins, kind="stable")[: min((margins < NEARLY_HARD).sum(), room)]
    weights = np.zeros(len(rows), np.float32)
    weights[support] = signed
    return weights, bias
