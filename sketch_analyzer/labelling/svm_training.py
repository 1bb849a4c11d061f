"""Training SVMs with libsvm. This is the only module that imports it."""

import ctypes
from functools import cache

import numpy as np
from libsvm import svm as libsvm
from threadpoolctl import ThreadpoolController

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.svm import STEP, Kernel, Svm, decide

FIRST_ROWS = 600
MOST_ROWS = 2800  # libsvm gets their kernel matrix, at 16 bytes an entry: 125 MB.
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
        for label in range(labels):
            support, signed, bias[label] = _one_against_rest(lifted, targets[order] == label, kernel, cost)
            weights[label, support] = signed
        support = np.flatnonzero(weights.any(axis=0))
        weights = weights[:, support]
        if most_vectors is not None and len(support) > most_vectors:
            kept, weights = _reduce(lifted[support], weights, kernel, most_vectors)
            support = support[kept]
    return Svm(kernel, mean, scale.astype(np.float32), steps[support], weights, bias)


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
    for seen in (*sweeps, len(rows), len(rows), 0):
        chosen, weights, bias = _solve(kernel(rows[working], rows[working]), signs[working], cost)
        support = working[chosen]
        margins = (decide(kernel, rows[support], weights[None], rows[:seen])[:, 0] + bias) * signs[:seen]
        hard = np.setdiff1d(np.flatnonzero(margins < 1 - TOLERANCE), support, assume_unique=True)
        if seen == len(rows) and not len(hard):
            break
        hardest = hard[np.argsort(margins[hard], kind="stable")]
        working = np.concatenate([support, hardest])[:MOST_ROWS]
    return support, weights, bias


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


def _reduce(vectors: Array, weights: Array, kernel: Kernel, most: int) -> tuple[Array, Array]:
    """The reduced-set method: keeps the weightiest vectors, reweighted to give nearly the same scores."""
    kept = np.sort(np.argsort(-np.square(weights).sum(axis=0), kind="stable")[:most])
    gram = kernel(vectors[kept], vectors[kept]).astype(np.float64) + 1e-4 * np.eye(most)
    refitted = np.linalg.solve(gram, decide(kernel, vectors, weights, vectors[kept]))
    return kept, np.ascontiguousarray(refitted.T, np.float32)
