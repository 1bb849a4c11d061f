from collections import Counter
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from benchmarks.changes import hatched
from sketch_analyzer import Labeller, Sketch, Stroke, read_sketches
from sketch_analyzer.ink import Group
from sketch_analyzer.labelling import BUNDLED, Auto
from sketch_analyzer.labelling.measures import accuracy, main_thing, scene_scores, thing_scores
from sketch_analyzer.labelling.picture.regrouping import NEARBY
from sketch_analyzer.things import known_subjects
from training_sets.augment.arranging import arranged, in_rows
from training_sets.generator import generate


def lone(subject, seed=0, **kinds):
    (sketch,) = generate(subject, 1, seed, kinds)
    return sketch.select(index for index, label in enumerate(sketch.labels) if label != "other")


def sun():
    turns = np.linspace(0, 2 * np.pi, 30)
    rays = [np.outer([1.25, 1.9], [np.cos(turn), np.sin(turn)]) * 50 for turn in np.arange(9) * 0.7]
    return Sketch([np.c_[np.cos(turns), np.sin(turns)] * 50, *rays])


HOUSE, CAR = lone("house", 4, detail="usual"), lone("car", 4)
FACE, OTHER_FACE = lone("face", 4, head="oval"), lone("face", 5, head="oval")
STREET = arranged([(HOUSE, 0, 0, 400), (CAR, 450, 250, 300), (sun(), 520, -120, 160), (FACE, 820, 100, 200)])
IN_THE_STREET = ["house", "car", "sun", "face"]


def subjects(answer):
    return [thing.subject for thing in answer.things]


def ids(sketch, indices):
    return tuple(sketch.strokes[index].id for index in indices)


def test_each_thing_is_named_and_gets_its_own_parts():
    answer = Labeller.load("auto").label(STREET)
    assert subjects(answer) == IN_THE_STREET
    assert sorted(i for thing in answer.things for i in thing.strokes) == list(range(len(STREET.strokes)))
    assert all(len(set(thing.guesses)) == 5 and thing.guesses[0] == thing.subject for thing in answer.things)
    parts = {(answer.things[part.thing].subject, part.label) for part in answer.parts}
    assert parts >= {("house", "door"), ("car", "wheel"), ("face", "mouth")}
    assert ("house", "wheel") not in parts
    assert accuracy([STREET], [answer]) > 0.9


def test_things_are_found_with_no_order_as_in_a_photo():
    shuffled = STREET.select(np.random.default_rng(0).permutation(len(STREET.strokes)).tolist())
    assert Counter(subjects(Auto().label(shuffled))) == Counter(IN_THE_STREET)


@pytest.mark.parametrize("subject", ["auto", "face"])
def test_two_faces_are_two(subject):
    answer = Labeller.load(subject).label(arranged([(FACE, 0, 0, 300), (OTHER_FACE, 340, 40, 220)]))
    assert subjects(answer) == ["face", "face"]
    assert [part.thing for part in answer.parts if part.label == "mouth"] == [0, 1]


def test_with_a_subject_named_the_ink_of_anything_else_is_other():
    answer = Labeller.load("house").label(STREET)
    assert answer.subject == "house"
    assert set(answer.labels[len(HOUSE.strokes) :]) == {"other"}
    assert {part.thing for part in answer.parts} == {0}


def test_finished_things_stay_as_they_are_while_another_is_drawn():
    auto, answer, count = Auto(), None, len(HOUSE.strokes)
    for drawn in range(1, len(STREET.strokes) + 1):
        answer = auto.label(STREET.select(range(drawn)), previous=answer)
        if drawn == count:
            house, labels = answer.things[0], answer.labels
        elif drawn > count:
            assert (answer.things[0], answer.labels[:count]) == (house, labels)
    assert subjects(answer) == IN_THE_STREET


def test_a_window_added_later_joins_the_first_house():
    windows = [index for index, label in enumerate(HOUSE.labels) if label == "window"]
    rest = [index for index in range(len(STREET.strokes)) if index not in windows]
    answer = Auto().label(STREET.select(rest))
    for count in range(1, len(windows) + 1):
        answer = Auto().label(STREET.select(rest + windows[:count]), previous=answer)
    assert subjects(answer) == IN_THE_STREET
    assert answer.labels[len(rest)] == "window"


def test_erasing_and_moving_things_leaves_the_others_named():
    before = Auto().analyse(bare := Sketch(STREET.strokes))
    kept = bare.select(range(len(HOUSE.strokes), len(bare.strokes)))
    moved = [replace(stroke, points=stroke.points - (400, 0)) for stroke in kept.strokes[: len(CAR.strokes)]]
    after = Auto().analyse(replace(kept, strokes=(*moved, *kept.strokes[len(moved) :])), before)
    assert subjects(after) == IN_THE_STREET[1:]
    assert after.labels[len(moved) :] == before.labels[len(HOUSE.strokes) + len(moved) :]


def test_what_a_person_says_of_things_holds_and_only_analyse_hears_it():
    count, sketch = len(HOUSE.strokes), Sketch(STREET.strokes)
    caravan = Group(ids(sketch, range(2, count + len(CAR.strokes))), "caravan")
    said = replace(sketch, things=(Group(ids(sketch, [0, 1]), "tent"), caravan))
    answer = Auto().analyse(said, Auto().analyse(sketch))
    assert subjects(answer) == ["tent", "caravan", "sun", "face"]
    assert answer.things[0].strokes == [0, 1]
    assert subjects(Auto().label(said)) == IN_THE_STREET


def test_two_declared_things_stay_apart_though_later_strokes_link_them():
    sketch = Sketch(lone("house", 1).strokes)
    for other in range(1, 6):
        declared = replace(sketch, things=(Group(ids(sketch, [0])), Group(ids(sketch, [other]))))
        assert other not in Auto().analyse(declared).things[0].strokes


def test_edits_to_a_large_picture_leave_the_things_elsewhere_as_they_were():
    crowd = Sketch(in_rows([HOUSE, FACE, CAR] * 6, 400).strokes)
    before, count = Auto().analyse(crowd), len(crowd.strokes)
    assert count - len(HOUSE.strokes) > NEARBY
    moved = replace(crowd.strokes[0], points=crowd.strokes[0].points + 5)
    for edited in (
        crowd.select(range(1, count)),
        replace(crowd, strokes=(moved, *crowd.strokes[1:])),
        replace(crowd, labels=["door", *crowd.labels[1:]]),
    ):
        after, rest = Auto().analyse(edited, before), count - len(HOUSE.strokes)
        assert sorted(i for thing in after.things for i in thing.strokes) == list(range(len(edited.strokes)))
        assert after.labels[-rest:] == before.labels[-rest:]
    assert after.labels[0] == "door"


def test_a_thing_with_no_labeller_has_only_the_parts_that_a_person_names():
    turns = np.arange(6) * 4 * np.pi / 5
    star = Sketch([Stroke(np.c_[np.sin(turns), -np.cos(turns)] * 100)])
    answer = Auto().label(star)
    assert (answer.subject, answer.labels, answer.parts) == ("star", [None], [])
    assert [part.label for part in Auto().label(star, fixed={0: "outline"}).parts] == ["outline"]


def test_a_crowd_of_things_is_not_one_jumble():
    crowd = in_rows([HOUSE, FACE, CAR] * 12, 400)
    named = subjects(Auto().label(crowd))
    assert fmean(a == b for a, b in zip(named[:-1], ["house", "face", "car"] * 12, strict=False)) > 0.9


def test_a_taught_subject_is_found_beside_others_and_leaves_them_alone():
    auto = Auto([Labeller().fit(generate("boat", 8), subject="dinghy")])
    answer = auto.label(
        arranged([(lone("boat", 1), 0, 0, 300), (HOUSE, 380, 0, 300), (sun(), 250, -220, 150)])
    )
    assert subjects(answer) == ["dinghy", "house", "sun"]


def test_the_recogniser_knows_every_bundled_subject():
    assert len(known_subjects()) == 344  # Quick, Draw!'s 345, with the smiley as a face.
    assert set(BUNDLED) <= set(known_subjects())


def test_real_writing_gets_no_subject_and_no_parts(data):
    answers = Auto().label_many(read_sketches(data.parent / "cases/handwriting.ndjson"))
    assert all(answer.subject is None and not answer.parts for answer in answers)
    assert all(main_thing(answer).writing for answer in answers)


def test_real_lone_drawings_are_named_or_left_unnamed(data):
    drawings = read_sketches(data / "things/test.ndjson.gz")[::20]
    scores = thing_scores(drawings, Auto().label_many(drawings))
    assert scores.first_guess > 0.7
    assert scores.named > 0.6
    assert scores.right_when_named > 0.83


def test_real_scenes_are_divided_into_their_things(data):
    scenes = read_sketches(data / "scenes/cbsc.test.ndjson")[::3]
    scores = scene_scores(scenes, Auto().label_many(scenes), known_subjects())
    assert scores.overlap > 0.8
    assert scores.strokes_named > 0.4


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("sketch", "label"), [(FACE, "head"), (HOUSE, "wall")], ids=["face", "house"])
def test_a_thing_that_is_coloured_in_with_the_pen_keeps_its_name(sketch, label, seed):
    sketch = sketch.with_labels("wall" if own == "walls and roof" else own for own in sketch.labels)
    assert subjects(Auto().label(hatched(sketch, label, np.random.default_rng(seed)))) == [sketch.word]


def test_a_thing_drawn_into_a_large_picture_is_found_and_leaves_the_rest_alone():
    crowd = in_rows([HOUSE, FACE, CAR] * 12, 300)
    picture = arranged([(crowd, 0, 0, 2000), (OTHER_FACE, 2100, 0, 300)])
    auto, count = Auto(), len(crowd.strokes)
    answer = before = auto.label(picture.select(range(count)))
    for drawn in range(count + 1, len(picture.strokes) + 1):
        answer = auto.label(picture.select(range(drawn)), previous=answer)
    assert answer.things[:-1] == before.things
    assert (answer.things[-1].subject, len(answer.things[-1].strokes)) == ("face", len(OTHER_FACE.strokes))


@pytest.mark.parametrize("stride", [20, 30, 40])
@pytest.mark.parametrize("subject", ["auto", "person"])
def test_a_stick_figures_legs_in_one_stroke_are_no_mountain(subject, stride):
    turns = np.linspace(0, 2 * np.pi, 40)
    head, legs = 20 * np.c_[np.cos(turns), np.sin(turns) - 1], [(-stride, 140), (0, 80), (stride, 140)]
    answer = Labeller.load(subject).label(Sketch([head, [(0, 0), (0, 80)], [(-45, 30), (45, 30)], legs]))
    assert subjects(answer) == ["person"]
    assert answer.labels == ["head", "body", "arm", "leg"]
