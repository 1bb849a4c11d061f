"""The reduced-set method: an SVM with fewer support vectors that scores nearly the same."""

from dataclasses import replace

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.svm import BLOCK, STEP, Kernel, Svm, decide

RIDGE = 1e-3
ROUNDS = 3  # Of k-means.


def reduced(svm: Svm, count: int, plain: Array) -> Svm:
    """With `count` vectors, fitted to the scores of the support vectors and of some `plain` rows in STEPs."""
    kernel = svm.kernel
    sample = np.concatenate([svm.vectors, plain])
    blocks = np.array_split(sample, len(sample) // (4 * BLOCK) + 1)
    support = kernel.lift(svm.vectors * STEP)
    scores = [decide(kernel, support, svm.weights, kernel.lift(block * STEP)) + svm.bias for block in blocks]
    vectors = _merged(svm.vectors, support, kernel, count)
    del support
    weights, bias = _fitted(blocks, scores, kernel.lift(vectors * STEP), kernel)
    return replace(svm, vectors=vectors, weights=weights, bias=bias)


def _merged(vectors: Array, lifted: Array, kernel: Kernel, count: int) -> Array:
    """Fewer vectors, each the mean of some that are alike (k-means). Means cover more than a choice."""
    means = vectors[:count].astype(np.float32)
    for _ in range(ROUNDS):
        centres = kernel.lift(means * STEP)
        blocks = np.array_split(lifted, len(lifted) // BLOCK + 1)
        nearest = np.concatenate([(block @ centres.T).argmax(axis=1) for block in blocks])
        np.add.at(means, nearest, vectors)
        means /= np.bincount(nearest, minlength=count)[:, None] + 1
    return np.rint(means).astype(vectors.dtype)


def _fitted(blocks: list[Array], scores: list[Array], kept: Array, kernel: Kernel) -> tuple[Array, Array]:
    """The weights and bias with which the `kept` vectors come nearest the scores of each block of rows."""
    # In single precision, rounding can outweigh the ridge and make the weights wild.
    level = kernel(kept[:BLOCK], kept).mean(axis=0)
    products = np.diag(np.full(len(kept) + 1, RIDGE))
    wanted = np.zeros((len(kept) + 1, scores[0].shape[1]))
    for block, block_scores in zip(blocks, scores, strict=True):
        columns = np.c_[kernel(kernel.lift(block * STEP), kept) - level, np.ones(len(block))]
        products += columns.T @ columns
        wanted += columns.T @ block_scores
    weights, offset = np.split(np.linalg.solve(products, wanted).astype(np.float32), [len(kept)])
    return np.ascontiguousarray(weights.T), offset[0] - level @ weights
