import numpy as np
import pytest

from sketch_analyzer import Sketch, SketchError, Stroke
from sketch_analyzer.ink import resample


def test_a_sketch_is_made_from_arrays_and_keeps_its_own_copy():
    points = np.array([[0.0, 0.0], [3.0, 4.0]])
    sketch = Sketch([points, [(1, 1)]])
    points[0] = 9
    assert sketch.strokes[0] == Stroke([(0, 0), (3, 4)])
    assert sketch.labels == [None, None]
    assert not sketch.strokes[0].points.flags.writeable


@pytest.mark.parametrize(
    "points", [[], [(0, np.nan)], [(np.inf, 0)], [(1e300, 0)], [(1, 2, 3)], [("a", "b")]]
)
def test_bad_points_are_refused(points):
    with pytest.raises(SketchError, match="points"):
        Stroke(points)


def test_times_and_labels_of_the_wrong_length_are_refused():
    with pytest.raises(SketchError, match="1 points but 2 times"):
        Stroke([(0, 0)], [1, 2])
    with pytest.raises(SketchError, match="2 labels for 1 strokes"):
        Sketch([[(0, 0)]], ["a", "b"])


def test_resampling_spaces_points_evenly_and_leaves_a_dot_a_dot():
    corner, dot, line = resample([np.array([(0, 0), (2, 0), (2, 2)]), np.array([(7, 7)]), np.eye(2)], 5)
    assert corner.tolist() == [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2]]
    assert dot.tolist() == [[7, 7]] * 5
    assert line[2].tolist() == [0.5, 0.5]
