from itertools import pairwise

import pytest

from sketch_analyzer import read_sketches
from training_sets.labels import SUBJECTS, labelled, read_labels

FACE = (
    "head, left eye, right eye, left eyebrow, right eyebrow, nose, mouth, ear, hair, moustache, "
    "glasses, hat, beard, teeth, tongue, neck"
)
NAMES = {
    "person": "head, eye, nose, mouth, hair, body, arm, leg",
    "cat": "head, ear, eye, nose, mouth, whisker, body, leg, tail",
    "flower": "petal, centre, stem, leaf",
    "tree": "trunk, branch, crown",
    "fish": "body, tail, fin, eye, mouth",
    "sun": "disc, ray",
    "house": "wall, roof, window, door, chimney, smoke, path, step",
    "face": FACE,
    "beard": FACE,
}


@pytest.mark.parametrize("subject", NAMES)
def test_labels_are_the_subjects_own_and_pieces_cover_their_stroke(subject):
    train, test = read_labels(subject, "train"), read_labels(subject, "test")
    assert not train.keys() & test.keys()
    if subject in SUBJECTS:
        assert len(train) >= 150
        assert len(test) == 40
    for strokes in (train | test).values():
        for label in strokes.values():
            pieces = label if isinstance(label, list) else [(0, 1, label)]
            assert {name for *_, name in pieces} <= {*NAMES[subject].split(", "), "other", None}
            assert (pieces[0][0], pieces[-1][1]) == (0, 1)
            assert all(a[0] < a[1] == b[0] < b[1] and a[2] != b[2] for a, b in pairwise(pieces))


def test_a_fish_in_one_stroke_is_cut_and_takes_the_label_of_most_of_its_length(data):
    fish = labelled(data, "fish")
    assert [len(sketch.strokes) for sketch in fish] == list(map(len, read_labels("fish", "train").values()))
    assert [span.label for span in fish[0].spans] == ["body", "tail", "body"]
    assert fish[0].labels == ["body"]


def test_houses_keep_their_own_labels_where_ours_are_no_finer(data):
    given = read_sketches(data / "parts/house.test.ndjson")
    changes = {
        pair
        for before, after in zip(given, labelled(data, "house", "test"), strict=True)
        for pair in zip(before.labels, after.labels, strict=True)
        if pair[0] != pair[1] or pair[0] == "walls and roof"
    }
    assert changes == {
        ("walls and roof", "wall"),
        ("walls and roof", "roof"),
        ("chimney", "smoke"),
        ("other", "path"),
    }


def test_a_person_taken_from_a_larger_drawing_has_only_the_listed_strokes(data):
    listed = read_labels("person", "train")
    people = labelled(data, "person")
    assert any(max(strokes) >= len(strokes) for strokes in listed.values())
    for person in people:
        cut = {index for index, label in enumerate(listed[person.id].values()) if isinstance(label, list)}
        assert len(person.strokes) == len(listed[person.id])
        assert {span.stroke_id for span in person.spans} == cut
