"""Training SVMs with libsvm. This is the only module that imports it."""

import ctypes
from functools import cache
from itertools import product

import numpy as np
from libsvm import svm as libsvm
from threadpoolctl import ThreadpoolController

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.svm import STEP, Kernel, Svm, decide

SHARD_ROWS = (
    10_000  # More rows are split among several SVMs, whose mean is as good and much quicker to train.
)
PLAIN_ROWS = 4000  # Beside the support vectors, for a reduced set to be fitted to.
RIDGE = 1e-3
FIRST_ROWS = 600
MOST_ROWS = 2800  # libsvm gets their kernel matrix, at 16 bytes an entry: 125 MB.
SWEEPS = 3  # Over all rows, at the most.
NEARLY_HARD = 1.1  # In margins. These rows are kept in, or the next solution would swing across them.
TOLERANCE = 0.05  # Of the margin. Solving more exactly changes no label.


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
    mean = rows.mean(axis=0)
    scale = standard_scale(rows) if scale is None else scale
    order = rng.permutation(len(rows))
    steps = np.rint(np.clip((rows[order] - mean) * scale, -kernel.limit, kernel.limit) / STEP)
    steps = steps.astype(np.min_scalar_type(int(-kernel.limit / STEP) - 1))
    lifted = kernel.lift(steps * STEP)
    weights, bias = np.zeros((labels, len(rows)), np.float32), np.zeros(labels, np.float32)
    # libsvm's threads are hundreds of times slower than one thread when the cores are busy.
    with _threads().limit(limits=1):
        shards = np.array_split(np.arange(len(rows)), -(-len(rows) // SHARD_ROWS))
        for shard, label in product(shards, range(labels)):
            support, signed, offset = _one_against_rest(
                lifted[shard], targets[order[shard]] == label, kernel, cost
            )
            weights[label, shard[support]] = signed / len(shards)
            bias[label] += offset / len(shards)
        support = np.flatnonzero(weights.any(axis=0))
        vectors, weights = steps[support], weights[:, support]
        if most_vectors is not None and len(support) > most_vectors:
            sample = lifted[np.union1d(support, np.arange(min(len(rows), PLAIN_ROWS)))]
            scores = decide(kernel, lifted[support], weights, sample) + bias
            vectors = _merged(vectors, kernel, most_vectors)
            weights, bias = _refit(sample, scores, kernel.lift(vectors * STEP), kernel)
    return Svm(kernel, mean, scale.astype(np.float32), vectors, weights, bias)


def standard_scale(rows: Array) -> Array:
    return 1 / (rows.std(axis=0) + 0.01)


@cache
def _threads() -> ThreadpoolController:
    return ThreadpoolController()


def _one_against_rest(rows: Array, wanted: Array, kernel: Kernel, cost: float) -> tuple[Array, Array, float]:
    """Support vectors, their weights and the bias.

    Only rows within the margin shape an SVM. So it is trained on a few rows, then again on its support
    vectors and those of ever more rows that it finds hard: libsvm never sees the easy majority.
    """
    if wanted.all() or not wanted.any():
        return np.empty(0, int), np.empty(0), 1.0 if wanted.any() else -2.0
    signs = np.where(wanted, 1.0, -1.0)
    working = np.union1d(
        np.flatnonzero(wanted)[: FIRST_ROWS // 2], np.flatnonzero(~wanted)[: FIRST_ROWS // 2]
    )
    sweeps = [size for size in (FIRST_ROWS * 4**k for k in range(1, 8)) if size < len(rows) / 2]
    for seen in (*sweeps, *[len(rows)] * SWEEPS, 0):
        chosen, weights, bias = _solve(kernel(rows[working], rows[working]), signs[working], cost)
        support = working[chosen]
        margins = (decide(kernel, rows[support], weights[None], rows[:seen])[:, 0] + bias) * signs[:seen]
        missed = np.setdiff1d(np.flatnonzero(margins < 1 - TOLERANCE), working)
        if seen == len(rows) and len(missed) <= TOLERANCE * len(support):
            break
        hard = np.setdiff1d(np.flatnonzero(margins < NEARLY_HARD), support)
        if len(missed) + len(support) > MOST_ROWS:
            return _by_halves(rows, wanted, kernel, cost)
        working = np.concatenate([support, hard[np.argsort(margins[hard], kind="stable")]])[:MOST_ROWS]
    return support, weights, bias


def _by_halves(rows: Array, wanted: Array, kernel: Kernel, cost: float) -> tuple[Array, Array, float]:
    """The mean of two SVMs, where too many rows are hard: one trained on only the hardest would be wrong."""
    even, odd = (_one_against_rest(rows[start::2], wanted[start::2], kernel, cost) for start in (0, 1))
    return np.r_[2 * even[0], 2 * odd[0] + 1], np.r_[even[1], odd[1]] / 2, (even[2] + odd[2]) / 2


def _solve(gram: Array, signs: Array, cost: float) -> tuple[Array, Array, float]:
    # numpy computes the kernel matrix some fifty times faster than libsvm would, and lays out its nodes
    # without the Python loop of `svm_problem`.
    count = len(gram)
    nodes = np.empty((count, count + 2), dtype=np.dtype(libsvm.svm_node))
    nodes["index"] = [*range(count + 1), -1]
    nodes["value"][:, 0] = np.arange(1, count + 1)
    nodes["value"][:, 1:-1] = gram
    starts = (nodes.ctypes.data + nodes.strides[0] * np.arange(count)).astype(np.uintp)
    problem = libsvm.svm_problem([], [])
    problem.l = count
    problem.y = signs.ctypes.data_as(ctypes.POINTER(ctypes.c_double))
    problem.x = starts.ctypes.data_as(ctypes.POINTER(ctypes.POINTER(libsvm.svm_node)))
    parameters = libsvm.svm_parameter(f"-t 4 -c {cost} -e {TOLERANCE} -h 0 -q")
    libsvm.libsvm.svm_set_print_string_function(parameters.print_func)
    model = libsvm.toPyModel(libsvm.libsvm.svm_train(problem, parameters))
    sign = model.label[0]  # libsvm scores the label that it met first.
    weights = np.array(model.sv_coef[0][: model.l], np.float32)
    return np.array(model.sv_indices[: model.l]) - 1, sign * weights, -sign * model.rho[0]


def _merged(vectors: Array, kernel: Kernel, count: int) -> Array:
    """Fewer vectors, each the mean of some that are alike (k-means). Means cover more than a choice."""
    lifted, means = kernel.lift(vectors * STEP), vectors[:count].astype(np.float32)
    for _ in range(3):
        nearest = (lifted @ kernel.lift(means * STEP).T).argmax(axis=1)
        np.add.at(means, nearest, vectors)
        means /= np.bincount(nearest, minlength=count)[:, None] + 1
    return np.rint(means).astype(vectors.dtype)


def _refit(rows: Array, scores: Array, kept: Array, kernel: Kernel) -> tuple[Array, Array]:
    """The reduced-set method: the weights and bias with which the `kept` vectors come nearest the scores."""
    gram = np.concatenate([kernel(block, kept) for block in np.array_split(rows, 32)])
    mean, level = gram.mean(axis=0), scores.mean(axis=0)
    gram -= mean  # Without their common level, single precision is enough for the columns' products.
    weights = np.linalg.solve(gram.T @ gram + RIDGE * np.eye(len(kept)), gram.T @ (scores - level))
    return np.ascontiguousarray(weights.T, np.float32), (level - mean @ weights).astype(np.float32)
