import numpy as np
import pytest

from training_sets.train.precision import as_float16


def test_weights_that_fit_are_kept():
    exported = as_float16(np.array([[0.5, -65504]]))
    assert (exported.dtype, exported.tolist()) == (np.float16, [[0.5, -65504]])


@pytest.mark.parametrize("weight", [7e4, -7e4, np.inf, np.nan])
def test_a_weight_beyond_float16_stops_the_export(weight):
    with pytest.raises(OverflowError, match="cannot export"):
        as_float16(np.array([[1, weight]]))
