import numpy as np
import pytest

from sketch_analyzer import Labeller, Sketch
from sketch_analyzer.labelling import parts_of
from sketch_analyzer.labelling.grouping.parts import Cluster
from sketch_analyzer.labelling.grouping.ranking import best_grouping, rank


def ring(x, y, radius, start=0, end=360):
    angles = np.radians(np.linspace(start, end, 40))
    return np.c_[x + radius * np.cos(angles), y + radius * np.sin(angles)]


def window(x, y):
    frame = [(x, y), (x + 50, y), (x + 50, y + 50), (x, y + 50), (x, y)]
    return [frame, [(x + 25, y), (x + 25, y + 50)], [(x, y + 25), (x + 50, y + 25)]]


FACE = [
    ring(0, 0, 100),
    ring(-38, -25, 15),
    ring(-38, -25, 4),
    ring(38, -25, 15),
    ring(38, -25, 4),
    ring(0, 10, 55, 30, 150),
]
WALL = [[(0, 0), (0, 200)], [(0, 200), (300, 200)], [(300, 200), (300, 0)], [(300, 0), (300, 0.1), (0, 0)]]
HOUSE = [
    *WALL,
    [(-15, 0), (150, -130), (315, 0)],
    *window(35, 40),
    *window(215, 40),
    [(125, 200), (125, 110), (175, 110), (175, 200)],
]


def parts(subject, strokes):
    return {tuple(part.strokes): part for part in Labeller.load(subject).label(Sketch(strokes)).parts}


def test_an_eye_with_its_pupil_is_one_part():
    found = parts("face", FACE)
    assert [part.label for part in found.values()] == ["head", "left eye", "right eye", "mouth"]
    assert found[1, 2].formed_by == found[3, 4].formed_by == ("overlap",)


def test_two_windows_with_grilles_are_two_parts_and_a_wall_in_four_strokes_is_one():
    found = parts("house", HOUSE)
    assert found[5, 6, 7].label == found[8, 9, 10].label == "window"
    (wall,) = [part for part in found.values() if part.label == "wall"]
    assert wall.strokes in ([0, 1, 2], [0, 1, 2, 3])  # The top line is also the foot of the roof.
    assert "continuity" in wall.formed_by


def test_two_lips_that_do_not_touch_are_one_mouth():
    found = parts("face", [*FACE, ring(0, -8, 55, 50, 130)])
    assert found[5, 6].label == "mouth"


def test_a_head_drawn_in_two_halves_is_one_head():
    found = parts("face", [ring(0, 0, 100, 180, 360), ring(0, 0, 100, 2, 180), *FACE[1:]])
    assert found[0, 1].label == "head"


def test_a_scribble_beside_a_face_is_in_no_part_and_changes_no_label():
    scribble = [(230, -40), (260, -10), (235, -5), (262, -38), (240, 5)]
    assert list(parts("face", [*FACE, scribble])) == list(parts("face", FACE))


def test_six_touching_petals_stay_six_parts():
    petals = [ring(40 * np.cos(angle), 40 * np.sin(angle), 21) for angle in np.radians(range(0, 360, 60))]
    assert len(parts_of(Sketch(petals, ["petal"] * 6))) == 6


def test_rank_is_distinct_labels_less_duplicates_and_windows_may_repeat():
    assert rank([0, 1, 2], [False] * 3) == 3
    assert rank([0, 1, 1], [False] * 3) == 1
    assert rank([0, 1, 1], [False, True, False]) == 2


@pytest.mark.parametrize(("loss", "expected"), [(0.05, [0, 1]), (1.5, [0, 0])])
def test_a_second_mouth_is_relabelled_only_within_the_margin(loss, expected):
    def apart(labels):
        return [Cluster(label, [index]) for index, label in enumerate(labels)]

    found = best_grouping(np.array([[0, 2], [0, loss]]), [0, 0], apart, [False, False])
    assert [part.label for part in found] == expected


def test_the_search_is_bounded_when_every_label_is_as_likely():
    tried = []
    best_grouping(np.zeros((100, 10)), [0] * 100, lambda labels: tried.append(labels) or [], [False] * 10)
    assert 1 < len(tried) <= 15
