"""The reduced-set method: an SVM with fewer support vectors that scores nearly the same."""

from dataclasses import replace

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.svm import BLOCK, Kernel, Svm
from sketch_analyzer.labelling.training.rows import blocks, lifted

RIDGE = 1e-3
ROUNDS = 3  # Of k-means.
VECTORS_AT_ONCE = 8 * BLOCK  # Lifted, and in memory.


def reduced(svm: Svm, count: int, plain: Array) -> Svm:
    """With `count` vectors, fitted to the scores of the support vectors and of some `plain` rows in STEPs."""
    kernel, sample = svm.kernel, np.concatenate([svm.vectors, plain])
    vectors = _merged(svm.vectors, kernel, count)
    weights, bias = _fitted(sample, _own_scores(sample, svm), lifted(vectors, kernel), kernel)
    return replace(svm, vectors=vectors, weights=weights, bias=bias)


def _own_scores(sample: Array, svm: Svm) -> Array:
    """The scores of rows in STEPs, of which the first are the support vectors.

    The kernel is symmetric, so each block of it beyond the diagonal serves twice.
    """
    kernel, scores = svm.kernel, np.tile(svm.bias, (len(sample), 1))
    weights = np.pad(svm.weights.T, [(0, len(sample) - len(svm.vectors)), (0, 0)])
    for these in blocks(len(svm.vectors), VECTORS_AT_ONCE):
        vectors = lifted(sample[these], kernel)
        for those in blocks(len(sample))[these.start // BLOCK :]:
            between = kernel(vectors, lifted(sample[those], kernel))
            scores[those] += between.T @ weights[these]
            if those.start >= these.stop:
                scores[these] += between @ weights[those]
    return scores


def _merged(vectors: Array, kernel: Kernel, count: int) -> Array:
    """Fewer vectors, each the mean of some that are alike (k-means), which does better than any choice."""
    means = vectors[:count].astype(np.float32)
    for _ in range(ROUNDS):
        centres = lifted(means, kernel)
        likenesses = (lifted(vectors[block], kernel) @ centres.T for block in blocks(len(vectors)))
        nearest = np.concatenate([likeness.argmax(axis=1) for likeness in likenesses])
        for centre, vector in zip(nearest.tolist(), vectors, strict=True):
            means[centre] += vector
        means /= np.bincount(nearest, minlength=count)[:, None] + 1
    return np.rint(means).astype(vectors.dtype)


def _fitted(sample: Array, scores: Array, kept: Array, kernel: Kernel) -> tuple[Array, Array]:
    """Ridge regression: the weights and bias with which the `kept` vectors give the sample its scores.

    It is done in double precision: in single, rounding can outweigh the ridge and make the weights wild.
    """
    level = kernel(kept[:BLOCK], kept).mean(axis=0)
    unknowns, parts = len(kept) + 1, blocks(len(kept) + 1)
    width = unknowns + scores.shape[1]
    bands = [RIDGE * np.eye(min(BLOCK, unknowns - part.start), width - part.start) for part in parts]
    for block in blocks(len(sample)):
        centred = kernel(lifted(sample[block], kernel), kept) - level
        terms = np.column_stack([centred, np.ones(len(centred)), scores[block]])
        for part, band in zip(parts, bands, strict=True):
            band += terms[:, :unknowns][:, part].T @ terms[:, part.start :]
    weights, offset = np.split(_solved(bands).astype(np.float32), [len(kept)])
    return np.ascontiguousarray(weights.T), offset[0] - level @ weights


def _solved(bands: list[Array]) -> Array:
    """Solves symmetric equations by block elimination, in a quarter of the memory that numpy would take.

    Each band holds some rows of the matrix from the diagonal on, followed by their right-hand sides.
    """
    for place, band in enumerate(bands):
        pivot, rest = np.hsplit(band, [len(band)])
        bands[place] = solved = np.linalg.solve(pivot, rest)
        for later in bands[place + 1 :]:
            start = rest.shape[1] - later.shape[1]
            later -= rest[:, start : start + len(later)].T @ solved[:, start:]
    solution = bands[-1]
    for band in reversed(bands[:-1]):
        known, sides = np.hsplit(band, [len(solution)])
        solution = np.vstack([sides - known @ solution, solution])
    return solution
