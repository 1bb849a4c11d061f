"""The paper's nine attributes, on drawings small enough to work out by hand."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sketch_analyzer import Sketch, shape_attributes
from sketch_analyzer.labelling import PAPER_ATTRIBUTES, part_attributes
from training_sets.generator import generate


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


# A wall 200 by 100; a window with one bar on the left; a door on the right, lower down.
HOUSE = Sketch([box(0, 0, 200, 100), box(20, 10, 60, 50), [(30, 30), (50, 30)], box(140, 60, 160, 100)])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("box width", [1, 40 / 200, 20 / 200, 20 / 200]),
        ("box height", [1, 40 / 100, 0, 40 / 100]),
        ("box aspect", [200 / 300, 40 / 80, 1, 20 / 60]),
        ("centroid x", [0.5, 40 / 200, 40 / 200, 150 / 200]),
        ("centroid y", [0.5, 30 / 100, 30 / 100, 80 / 100]),
        ("stroke count", [4, 4, 4, 4]),
        ("depth", [0, 1, 2, 1]),
    ],
)
def test_attributes_of_a_house(name, expected):
    assert shape_attributes(HOUSE)[name] == pytest.approx(expected, abs=0.011)


def test_orderings_tell_left_from_right_and_eyes_from_mouth():
    eyes_nose_mouth = [box(0, 0, 20, 10), box(80, 2, 100, 12), [(48, 20), (52, 40)], [(30, 60), (70, 70)]]
    attributes = shape_attributes(Sketch(eyes_nose_mouth))
    assert attributes["horizontal ordering"].tolist() == [0, 2, 1, 1]
    assert attributes["vertical ordering"].tolist() == [0, 0, 1, 2]


def test_the_centroid_does_not_lean_to_where_the_hand_was_slow():
    slow_start = [(0, 0), (1, 1), (2, 2), (3, 3), (100, 100)]
    assert shape_attributes(Sketch([slow_start]))["centroid x"] == pytest.approx([0.5], abs=1e-3)


def test_a_part_is_measured_as_its_box():
    attributes = part_attributes(HOUSE, [1, 2])
    assert tuple(attributes) == PAPER_ATTRIBUTES
    assert (attributes["box width"], attributes["stroke count"], attributes["depth"]) == pytest.approx(
        (0.2, 3, 1), abs=0.01
    )


def test_a_circle_is_closed_and_round_and_a_line_is_neither():
    turn = np.linspace(0, 2 * np.pi, 100)
    attributes = shape_attributes(Sketch([np.c_[np.cos(turn), np.sin(turn)], [(2, 0), (4, 0)]]))
    assert attributes["straightness"] == pytest.approx([0, 1], abs=0.03)
    assert attributes["elongation"] == pytest.approx([0, 1], abs=0.05)
    assert np.expm1(attributes["net turning"]) == pytest.approx([2 * np.pi, 0], abs=0.15)


def test_moving_and_scaling_a_sketch_changes_no_attribute():
    (face,) = generate("face", 1)
    moved = shape_attributes(Sketch([stroke.points * 64 + 4096 for stroke in face.strokes]))
    for name, values in shape_attributes(face).items():
        assert moved[name] == pytest.approx(values, abs=1e-3), name


coordinate = st.sampled_from([0, 1, 1e-9, -1e12]) | st.floats(-1e6, 1e6)


@given(st.lists(st.lists(st.tuples(coordinate, coordinate), min_size=1, max_size=5), max_size=5))
def test_every_attribute_of_any_ink_is_finite(strokes):
    for name, values in shape_attributes(Sketch(strokes)).items():
        assert values.shape == (len(strokes),)
        assert np.isfinite(values).all(), name
