"""Solving one two-class SVM. This is the only module that imports libsvm."""

import ctypes

import numpy as np
from libsvm import svm as libsvm

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.svm import BLOCK, Kernel
from sketch_analyzer.labelling.training.rows import blocks

CACHE = 4  # MB, for libsvm's own copies of the kernel's columns.


def solve(
    rows: Array, signs: Array, kernel: Kernel, cost: float, tolerance: float
) -> tuple[Array, Array, float]:
    """Which of the lifted `rows` are support vectors, their weights, and the bias."""
    bands = _kernel_matrix(rows, kernel)
    starts = np.concatenate([band.ctypes.data + band.strides[0] * np.arange(len(band)) for band in bands])
    nodes = (starts - libsvm.svm_node.value.offset).astype(np.uintp)
    problem = libsvm.svm_problem([], [])
    problem.l = len(rows)
    problem.y = signs.ctypes.data_as(ctypes.POINTER(ctypes.c_double))
    problem.x = nodes.ctypes.data_as(ctypes.POINTER(ctypes.POINTER(libsvm.svm_node)))
    parameters = libsvm.svm_parameter(f"-t 4 -c {cost} -e {tolerance} -m {CACHE} -h 0 -q")
    libsvm.libsvm.svm_set_print_string_function(parameters.print_func)
    model = libsvm.toPyModel(libsvm.libsvm.svm_train(problem, parameters))
    sign = model.label[0]  # libsvm scores the label that it met first.
    weights = np.array(model.sv_coef[0][: model.l], np.float32)
    return np.array(model.sv_indices[: model.l]) - 1, sign * weights, -sign * model.rho[0]


def _kernel_matrix(rows: Array, kernel: Kernel) -> list[Array]:
    """The matrix in bands of rows, laid out for libsvm, which would compute it some fifty times slower.

    libsvm takes a row as 16-byte nodes, each an index and a value, and the first value is the row's number.
    Of a precomputed kernel it reads only the values. So two bands interleave, each lying where the other's
    indices would, which halves the memory.
    """
    parts, numbers = blocks(len(rows)), np.arange(1, len(rows) + 1)
    bands: list[Array] = []
    for place, block in enumerate(parts):
        if place % 2 == 0:
            pair = np.empty((BLOCK, len(rows) + 1, 2))
        band = pair[: len(rows[block]), :, place % 2]
        band[:, 0] = numbers[block]
        entries = kernel(rows[block], rows[: block.stop])
        band[:, 1:][:, : block.stop] = entries
        for above, columns in zip(bands, parts, strict=False):  # The matrix is symmetric.
            above[:, 1:][:, block] = entries[:, columns].T
        bands.append(band)
    return bands
