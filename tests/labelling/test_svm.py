import numpy as np
import pytest
from libsvm import svmutil

from sketch_analyzer.labelling.svm import BLOCK, Kernel
from sketch_analyzer.labelling.training import reduction
from sketch_analyzer.labelling.training import svm as svm_training
from sketch_analyzer.labelling.training.svm import SvmProblem
from sketch_analyzer.threads import one_thread


def rings(count, seed):
    """Rows in whole sixteenths, so that storing them rounds nothing; label 0 inside a circle."""
    rows = np.random.default_rng(seed).integers(-32, 33, (count, 2)).astype(np.float32) / 16
    return np.concatenate([rows, -rows]), np.tile(np.hypot(*rows.T) > 1.5, 2).astype(int)


@one_thread()
def trained(rows, targets, kernel, most=None):
    return SvmProblem.of(rows, targets, kernel, np.random.default_rng(0), np.ones(2)).solve(2, 2.0, most)


@pytest.mark.parametrize("kernel", [Kernel(8, 2.0), Kernel(3, 1.0, length=2.0)])
def test_scores_are_the_decision_values_of_libsvms_own_polynomial_kernel(kernel, monkeypatch):
    monkeypatch.setattr(svm_training, "TOLERANCE", 1e-4)
    rows, targets = rings(350, 0)
    unseen, _ = rings(50, 1)
    options = f"-t 1 -d {kernel.degree} -g 1 -r 0 -c 2 -e 1e-4 -q"
    with one_thread():
        model = svmutil.svm_train(np.where(targets == 0, 1, -1), kernel.lift(rows).astype(float), options)
        _, _, values = svmutil.svm_predict([], kernel.lift(unseen).astype(float), model, "-q")
    assert trained(rows, targets, kernel).scores(unseen)[:, 0] == pytest.approx(np.ravel(values), abs=0.02)


def test_a_reduced_set_scores_like_the_whole():
    rows, targets = rings(1000, 0)
    unseen, _ = rings(100, 1)
    whole, reduced = trained(rows, targets, Kernel(8, 2.0)), trained(rows, targets, Kernel(8, 2.0), most=60)
    assert len(reduced.vectors) == 60 < len(whole.vectors)
    assert np.abs(reduced.scores(unseen) - whole.scores(unseen)).mean() < 0.1


def test_a_reduced_set_of_several_blocks_scores_almost_exactly_like_the_whole(monkeypatch):
    monkeypatch.setattr(reduction, "VECTORS_AT_ONCE", BLOCK)
    rows, targets = rings(1000, 0)
    noisy = targets ^ (np.random.default_rng(5).random(len(targets)) < 0.2)
    whole, reduced = trained(rows, noisy, Kernel(8, 2.0)), trained(rows, noisy, Kernel(8, 2.0), most=600)
    assert len(reduced.vectors) == 600 < len(whole.vectors)
    assert reduced.scores(rows) == pytest.approx(whole.scores(rows), abs=0.05)


def test_more_hard_rows_than_libsvm_may_hold_are_still_learned(monkeypatch):
    monkeypatch.setattr(svm_training, "FIRST_ROWS", 100)
    monkeypatch.setattr(svm_training, "MOST_HARD_ROWS", 300)
    rows, targets = rings(1000, 0)
    noisy = targets ^ (np.random.default_rng(5).random(len(targets)) < 0.2)
    unseen, expected = rings(100, 1)
    assert (trained(rows, noisy, Kernel(8, 2.0)).scores(unseen).argmax(axis=1) == expected).mean() > 0.9
