"""Where the pen was lifted does not matter."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sketch_analyzer import Labeller, Sketch
from sketch_analyzer.ink import Group, Span, resample
from sketch_analyzer.labelling import bundled, parts_of
from sketch_analyzer.labelling.pipeline import label_parts
from training_sets.generator import generate

WALLS = [(0, 0), (0, 220), (300, 220), (300, 0), (0, 0)]
ROOF = [(-20, 0), (150, -160), (320, 0)]
SILHOUETTE = [(0, 220), (0, 0), (150, -160), (300, 0), (300, 220), (0, 220)]
DOOR = [(190, 220), (190, 110), (250, 110), (250, 220)]
WINDOW = [(40, 50), (110, 50), (110, 115), (40, 115), (40, 50)]


def arc(x, y, radius, start=0, end=360):
    angles = np.radians(np.linspace(start, end, 40))
    return np.c_[x + radius * np.cos(angles), y + radius * np.sin(angles)]


FEATURES = [arc(-38, -25, 10), arc(38, -25, 10), arc(0, 10, 55, 30, 150)]
ARCS = [arc(2 * (k % 2), 2 * (k % 3 - 1), 100, 45 * k, 45 * k + 62) for k in range(8)]


def label(subject, strokes):
    return bundled(subject).label(Sketch(strokes))


def test_one_stroke_for_walls_and_roof_is_cut_at_the_eaves():
    answer = label("house", [SILHOUETTE, DOOR])
    assert [piece.label for piece in answer.pieces] == ["wall", "roof", "wall"]
    assert [piece.end for piece in answer.pieces] == pytest.approx([0.187, 0.559, 1], abs=0.02)
    assert answer.labels == ["wall", "door"]
    assert [(part.label, len(part.pieces)) for part in answer.parts] == [
        ("wall", 2),
        ("roof", 1),
        ("door", 0),
    ]


def test_strokes_of_one_part_each_are_left_whole():
    answer = label("house", [WALLS, ROOF, DOOR, WINDOW])
    assert (answer.labels, answer.pieces) == (["wall", "roof", "door", "window"], [])


def test_an_older_set_goes_on_calling_that_stroke_by_one_name():
    model = replace(bundled("house").model, uncut={"walls and roof": ("wall", "roof")})
    answer = Labeller.from_model(model).label(Sketch([SILHOUETTE, DOOR]))
    assert (answer.labels, answer.pieces) == (["walls and roof", "door"], [])


def test_pieces_whose_labels_were_merged_are_one_again():
    answer = (
        bundled("house").renamed("hut", {"wall": "shell", "roof": "shell"}).label(Sketch([SILHOUETTE, DOOR]))
    )
    assert (answer.labels, answer.pieces) == (["shell", "door"], [])


@pytest.mark.parametrize("order", [range(8), [5, 2, 7, 0, 3, 6, 1, 4]])
def test_a_head_drawn_as_overlapping_arcs_is_one_head(order):
    arcs = [ARCS[index][:: -1 if index % 3 == 0 else 1] for index in order]
    parts = label("face", arcs + FEATURES).parts
    assert [part.label for part in parts] == ["head", "left eye", "right eye", "mouth"]
    assert parts[0].strokes == list(range(8))


@pytest.mark.parametrize("count", [8, 200])
def test_hatching_belongs_to_the_wall_that_it_fills(count):
    hatching = [[(x, 130), (x + 25, 210)] for x in np.linspace(15, 145, count)]
    (answer,) = label_parts(bundled("house").model, [Sketch([WALLS, ROOF, DOOR, WINDOW, *hatching])])
    assert answer.labels[3:] == ["window"] + ["wall"] * count


def test_colouring_in_belongs_to_the_roof_that_it_fills():
    zigzag = [(150 + (-1) ** row * (12 + row * 11), -135 + row * 11) for row in range(12)]
    parts = label("house", [WALLS, ROOF, DOOR, zigzag]).parts
    assert (parts[1].label, parts[1].strokes) == ("roof", [1, 3])


def test_scribbled_hair_is_not_colouring_in():
    hair = [(x, -72 - 45 * (k % 2) + x * x / 200) for k, x in enumerate(np.linspace(-70, 70, 24))]
    assert label("face", [arc(0, 0, 100), *FEATURES, hair]).labels[-1] == "hair"


def test_a_stick_figure_has_two_arms_and_two_legs():
    limbs = [[(0, 150), (-50, 240)], [(0, 150), (50, 240)], [(0, 70), (-70, 45)], [(0, 70), (70, 45)]]
    parts = label("person", [arc(0, 0, 35), [(0, 35), (0, 150)], *limbs]).parts
    assert [part.label for part in parts] == ["head", "body", "leg", "leg", "arm", "arm"]


def test_a_persons_own_cut_holds_and_the_rest_of_the_stroke_is_still_named():
    sketch = Sketch([SILHOUETTE, DOOR], spans=[Span(0, 0.187, 0.559, "thatch")])
    answer = bundled("house").analyse(sketch)
    assert [(piece.start, piece.label) for piece in answer.pieces] == [
        (0, "wall"),
        (0.187, "thatch"),
        (0.559, "wall"),
    ]


def test_a_stroke_that_a_person_has_named_is_not_cut():
    answer = bundled("house").label(Sketch([SILHOUETTE, DOOR]), fixed={0: "wall"})
    assert (answer.labels, answer.pieces) == (["wall", "door"], [])


def test_parts_that_a_person_joined_or_split_stay_so():
    strokes = [WALLS, ROOF, WINDOW, np.add(WINDOW, (150, 0)), [(75, 50), (75, 115)]]
    sketch = Sketch(strokes, ["wall", "roof", *["window"] * 3], parts=[Group((2, 3))])
    for parts in (bundled("house").analyse(sketch).parts, parts_of(sketch)):
        assert [part.strokes for part in parts] == [[0], [1], [2, 3], [4]]


def test_cuts_are_learned_from_spans():
    houses = generate("house", 6, kinds={"walls": "silhouette", "detail": "bare", "view": "front"})
    names = {"roof": "lid", "wall": "box"}
    taught = Labeller().fit(house.relabelled(lambda name: names.get(name, name)) for house in houses)
    assert [piece.label for piece in taught.label(Sketch([SILHOUETTE, DOOR])).pieces] == ["box", "lid", "box"]


point = st.tuples(st.integers(0, 6), st.integers(0, 6))


@pytest.mark.filterwarnings("error")
@given(st.lists(st.lists(point, min_size=1, max_size=7), min_size=1, max_size=7), st.booleans())
def test_the_pieces_of_any_stroke_cover_it_from_end_to_end(strokes, traced):
    answer = bundled("house").label(Sketch(strokes, traced=traced))
    for stroke in {piece.stroke for piece in answer.pieces}:
        pieces = [piece for piece in answer.pieces if piece.stroke == stroke]
        assert [0, *(piece.end for piece in pieces)] == [*(piece.start for piece in pieces), 1]
        assert answer.labels[stroke] in {piece.label for piece in pieces}


def test_a_face_that_is_coloured_all_over_has_no_more_hair():
    rows = np.linspace(-88, 88, 20)
    zigzag = np.c_[np.sqrt(94**2 - rows**2) * (-1) ** np.arange(len(rows)), rows]
    assert label("face", [arc(0, 0, 100), *FEATURES, zigzag]).labels[-2:] == ["mouth", "head"]


def test_overlapping_arcs_around_walls_and_roof_are_joined_and_then_cut():
    (outline,) = resample([np.array(SILHOUETTE)], 240)
    arcs = [outline[start : start + 42] + np.array([start % 4, start % 3]) for start in range(0, 210, 29)]
    answer = label("house", [*arcs, DOOR])
    assert [(piece.stroke, piece.label) for piece in answer.pieces[:2]] == [(1, "wall"), (1, "roof")]
    assert [part.label for part in answer.parts] == ["wall", "roof", "door"]
