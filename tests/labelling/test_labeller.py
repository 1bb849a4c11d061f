import json
import zlib
from dataclasses import asdict, replace
from statistics import fmean

import msgspec
import numpy as np
import pytest

from sketch_analyzer import Labeller, Sketch, SketchError, read_sketches, write_sketches
from sketch_analyzer.labelling import BUNDLED, MAIN, Auto
from sketch_analyzer.labelling.evaluation import accuracy, evaluate
from training_sets.generator import generate
from training_sets.labels import SUBJECTS, real

AWKWARD = {
    "empty": [],
    "one dot": [[(5, 5)]],
    "dots in one place": [[(5, 5)], [(5, 5), (5, 5)]],
    "straight line": [[(0, 0), (100, 0)]],
    "identical strokes": [[(0, 0), (10, 30), (20, 0)]] * 6,
    "huge and tiny": [[(0, 0), (1e14, 1e14)], [(1, 1), (1 + 1e-9, 1)]],
    "very many": np.random.default_rng(0).random((400, 3, 2)),
}


@pytest.fixture(scope="module")
def flowers():
    return Labeller().fit(generate("flower", 10))


def score(labeller, sketches):
    return accuracy(sketches, labeller.label_many(sketches))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("strokes", AWKWARD.values(), ids=AWKWARD)
@pytest.mark.parametrize("subject", [("auto",), ("face",), ("house", "paper")], ids=" ".join)
def test_awkward_ink_gets_an_answer(subject, strokes):
    answer = Labeller.load(*subject).label(Sketch(strokes))
    assert len(answer.labels) == len(answer.confidence) == len(strokes)
    assert all(0 <= sure <= 1 for sure in answer.confidence)
    named = [index for index, label in enumerate(answer.labels) if label not in (None, "other")]
    assert sorted(index for part in answer.parts for index in part.strokes) == named
    json.dumps(asdict(answer), allow_nan=False)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", ["default", "paper"])
@pytest.mark.parametrize("name", ["one dot", "straight line", "identical strokes"])
def test_one_sketch_with_one_label_can_be_learned(name, method):
    sketch = Sketch(AWKWARD[name], ["mark"] * len(AWKWARD[name]))
    assert Labeller(method).fit([sketch]).label(sketch).labels == sketch.labels


@pytest.mark.parametrize("sketches", [[], [Sketch()], [Sketch([[(0, 0)]])]])
def test_nothing_labelled_is_nothing_to_learn_from(sketches):
    with pytest.raises(SketchError, match="no stroke has a label"):
        Labeller().fit(sketches)


def test_labels_that_differ_only_in_case_or_spacing_are_learned_as_one():
    sketches = [Sketch(AWKWARD["straight line"], [label]) for label in ("café", "CAFÉ ", "cafe\u0301")]
    assert Labeller("paper").fit(sketches).names == ("café",)


def test_ten_sketches_teach_a_subject(flowers):
    assert flowers.subject == "flower"
    assert score(flowers, generate("flower", 30, seed=1)) > 0.9


@pytest.mark.parametrize("options", [{"kernel": "linear"}, {"grouping": False}, {"grouping": ["overlap"]}])
def test_other_settings_learn_too(options):
    assert score(Labeller(**options).fit(generate("boat", 6)), generate("boat", 20, seed=1)) > 0.8


def test_training_is_repeatable_and_blind_to_what_labels_are_called(flowers):
    backwards = [
        sketch.with_labels(label[::-1] for label in sketch.labels) for sketch in generate("flower", 10)
    ]
    (sketch,) = generate("flower", 1, seed=1)
    assert Labeller().fit(backwards).label(sketch).confidence == flowers.label(sketch).confidence


def test_mirrored_copies_do_not_mix_up_left_and_right():
    plain = {"detail": "plain", "tilt": "no"}
    names = {"left eye": "a", "right eye": "b"}
    faces = [
        s.with_labels(names.get(label, label) for label in s.labels)
        for s in generate("face", 40, kinds=plain)
    ]
    answers = Labeller().fit(faces[:10]).label_many(faces[10:])
    pairs = [
        pair
        for face, answer in zip(faces[10:], answers, strict=True)
        for pair in zip(face.labels, answer.labels, strict=True)
    ]
    assert fmean({true, given} == {"a", "b"} for true, given in pairs if true in ("a", "b")) < 0.03


def test_labelling_many_is_labelling_each():
    sketches = [*(sketch for name in (*MAIN, "fish") for sketch in generate(name, 8, seed=2)), Sketch()]
    auto = Labeller.load("auto")
    for sketch, together in zip(sketches, auto.label_many(sketches), strict=True):
        alone = auto.label(sketch)
        assert (alone.subject, alone.labels) == (together.subject, together.labels)


@pytest.mark.parametrize("label", ["nose", "monocle"])
def test_a_correction_holds_even_with_a_label_that_the_model_lacks(label):
    (face,) = generate("face", 1)
    answer = Labeller.load("face").label(face, fixed={0: label})
    assert (answer.labels[0], answer.confidence[0]) == (label, 1)
    assert any(part.label == label and 0 in part.strokes for part in answer.parts)


def test_a_correction_to_a_small_stroke_of_a_crowded_sketch_holds():
    sketch = Sketch([*AWKWARD["very many"], [(0.5, 0.5)]])
    assert Labeller.load("house").label(sketch, fixed={400: "bell"}).parts[-1].strokes == [400]


def test_labels_flicker_less_when_the_last_answer_is_given():
    auto = Labeller.load("auto")
    changes = {True: 0, False: 0}
    for sketch in generate("house", 4, 3, {"detail": "usual"}) + generate("face", 4, seed=3):
        for loyal in changes:
            last = None
            for count in range(1, len(sketch.strokes) + 1):
                answer = auto.label(sketch.select(range(count)), previous=last if loyal else None)
                changes[loyal] += sum(
                    a != b for a, b in zip(last.labels if last else [], answer.labels, strict=False)
                )
                last = answer
    assert changes[True] < changes[False]


def test_a_model_survives_being_stored_and_a_damaged_one_is_refused(flowers):
    (sketch,) = generate("flower", 1, seed=1)
    stored = flowers.to_bytes()
    assert Labeller.from_bytes(stored).label(sketch) == flowers.label(sketch)
    with pytest.raises(SketchError, match="damaged"):
        Labeller.from_bytes(stored[:-20])
    with pytest.raises(SketchError, match="trained again"):
        Labeller.from_bytes(zlib.compress(msgspec.msgpack.encode((0, {}))))


def test_a_bundled_subject_may_be_spelled_as_the_window_shows_it():
    assert Labeller.load("Ice cream").subject == "ice_cream"


def test_a_folder_of_examples_wins_over_the_plural_of_a_bundled_subject(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Labeller.load("cars").subject == "car"
    (tmp_path / "cars").mkdir()
    write_sketches(generate("boat", 2), tmp_path / "cars" / "own.ndjson")
    assert "hull" in Labeller.load("cars").names


def test_a_subject_may_be_a_labelled_file(tmp_path):
    write_sketches(generate("boat", 5), tmp_path / "boats.ndjson")
    assert "hull" in Labeller.load(tmp_path / "boats.ndjson").names


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Labeller.load("fase"), 'no subject or file "fase"; did you mean face'),
        (lambda: Labeller.load("zzz"), 'no subject or file "zzz".*face, house'),
        (lambda: Labeller(method="neural"), "no method 'neural'"),
        (lambda: Labeller(grouping=["social"]), "no grouping 'social'"),
        (lambda: Labeller().label(Sketch([[(0, 0)]])), "learned nothing yet"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(SketchError, match=message):
        mistake()


@pytest.mark.parametrize(("subject", "least"), [("face", 0.975), ("house", 0.95), ("car", 0.915)])
def test_real_drawings_are_labelled_well_finished_and_live(data, subject, least):
    result = evaluate(Labeller.load(subject), read_sketches(data / f"parts/{subject}.test.ndjson"))
    assert result.accuracy >= least
    assert result.live_accuracy >= 0.89


@pytest.mark.parametrize("subject", BUNDLED[len(MAIN) :])
def test_every_other_bundled_model_fits_the_code(data, subject):
    sketches = real(data, subject, "test")[:30]
    assert score(Labeller.load(subject), sketches) > 0.85
    # Without the paper's grouping, which merges a crab's legs and claws whatever the model says.
    paper = Labeller.from_model(replace(Labeller.load(subject, "paper").model, groupings=()))
    assert score(paper, sketches) > (0.5 if subject in SUBJECTS else 0.7)


@pytest.mark.parametrize("closed", [True, False])
def test_a_roof_that_starts_where_the_walls_end_is_a_part_of_its_own(closed):
    walls = [(0, 0)] * closed + [(300, 0), (300, 220), (0, 220), (0, 0)]
    house = Sketch([walls, [(0, 0), (150, -160), (300, 0)], [(120, 220), (120, 110), (190, 110), (190, 220)]])
    assert Labeller.load("auto").label(house).labels == ["wall", "roof", "door"]


def test_a_face_may_have_a_square_head():
    head = [(0, 0), (300, 0), (300, 320), (0, 320), (0, 0)]
    eyes = [(100, 80), (100, 130)], [(205, 80), (205, 130)]
    frown = [(80, 245), (110, 222), (150, 214), (190, 222), (220, 245)]
    face = Sketch([head, *eyes, [(150, 140), (172, 185), (140, 190)], frown])
    assert Labeller.load("auto").label(face).labels == ["head", "left eye", "right eye", "nose", "mouth"]


@pytest.mark.parametrize("strokes", [[[(5, 5)]], [np.random.default_rng(0).normal(0, 50, (40, 2))]])
def test_a_dot_or_a_scribble_is_no_subject(strokes):
    assert Labeller.load("auto").label(Sketch(strokes)).subject is None


def test_a_users_houses_win_over_the_bundled_house_and_their_flowers_leave_faces_alone(flowers):
    huts = Labeller().fit(generate("house", 10), subject="huts")
    auto = Auto([huts, flowers])
    for drawn, subject in (("house", "huts"), ("face", "face"), ("flower", "flower")):
        sketches = generate(drawn, 30, seed=1)
        assert fmean(answer.subject == subject for answer in auto.label_many(sketches)) > 0.8


def test_auto_tells_faces_houses_and_cars_from_other_things(data):
    auto = Labeller.load("auto")
    found = [
        [
            answer.subject == name
            for answer in auto.label_many(read_sketches(data / f"parts/{name}.test.ndjson"))
        ]
        for name in MAIN
    ]
    assert fmean(each for subject in found for each in subject) >= 0.97
    assert min(map(fmean, found)) > 0.9
    canvas = read_sketches(data / "authors/canvas.test.ndjson")
    others = [sketch for sketch in canvas if sketch.word in ("fish", "tree", "guitar")]
    answers = auto.label_many(others)
    assert fmean(answer.subject in MAIN for answer in answers) < 0.05
    assert fmean(answer.subject == sketch.word for sketch, answer in zip(others, answers, strict=True)) > 0.7
