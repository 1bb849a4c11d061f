"""Solving one two-class SVM. This is the only module that imports libsvm."""

import ctypes

import numpy as np
from libsvm import svm as libsvm

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.svm import BLOCK, Kernel


def solve(
    rows: Array, signs: Array, kernel: Kernel, cost: float, tolerance: float
) -> tuple[Array, Array, float]:
    """Which of the lifted `rows` are support vectors, their weights, and the bias."""
    # numpy computes the kernel matrix some fifty times faster than libsvm would, and lays out its nodes
    # without the Python loop of `svm_problem`.
    count = len(rows)
    nodes = np.empty((count, count + 2), dtype=np.dtype(libsvm.svm_node))
    nodes["index"] = np.r_[: count + 1, -1]
    nodes["value"][:, 0] = np.arange(1, count + 1)
    matrix = nodes["value"][:, 1:-1]
    for start in range(0, count, BLOCK):
        block = kernel(rows[start : start + BLOCK], rows[start:])
        matrix[start : start + BLOCK, start:], matrix[start:, start : start + BLOCK] = block, block.T
    starts = (nodes.ctypes.data + nodes.strides[0] * np.arange(count)).astype(np.uintp)
    problem = libsvm.svm_problem([], [])
    problem.l = count
    problem.y = signs.ctypes.data_as(ctypes.POINTER(ctypes.c_double))
    problem.x = starts.ctypes.data_as(ctypes.POINTER(ctypes.POINTER(libsvm.svm_node)))
    parameters = libsvm.svm_parameter(f"-t 4 -c {cost} -e {tolerance} -h 0 -q")
    libsvm.libsvm.svm_set_print_string_function(parameters.print_func)
    model = libsvm.toPyModel(libsvm.libsvm.svm_train(problem, parameters))
    sign = model.label[0]  # libsvm scores the label that it met first.
    weights = np.array(model.sv_coef[0][: model.l], np.float32)
    return np.array(model.sv_indices[: model.l]) - 1, sign * weights, -sign * model.rho[0]
