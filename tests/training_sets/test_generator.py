from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from sketch_analyzer.formats import read_sketches
from sketch_analyzer.ink import bounds
from training_sets.generator import generate
from training_sets.generator.__main__ import write

ROOT = Path(__file__).parents[2]
LABELS = {
    "face": {"head", "left eye", "right eye", "left eyebrow", "right eyebrow", "nose", "mouth", "ear"}
    | {"hair", "moustache", "glasses", "hat", "neck", "teeth", "tongue", "other"},
    "house": {"wall", "roof", "window", "door", "chimney", "smoke", "path", "step", "other"},
    "person": {"head", "eye", "nose", "mouth", "hair", "body", "arm", "leg"},
    "car": {"body", "wheel", "window", "door", "light", "other"},
    "flower": {"centre", "petal", "stem", "leaf"},
    "fish": {"body", "tail", "eye", "mouth", "fin"},
    "boat": {"hull", "mast", "sail", "flag", "water"},
}
RARE = {"glasses", "hat", "neck", "teeth", "tongue", "smoke", "path", "step", "other"}


@cache
def many(subject):
    return generate(subject, 250 if subject in ("face", "house", "car") else 20, seed=1)


def strokes_of(sketch, label):
    return [stroke for stroke, name in zip(sketch.strokes, sketch.labels, strict=True) if name == label]


def centre(sketch, label):
    return np.mean(bounds(strokes_of(sketch, label)), axis=0)


def test_a_seed_gives_the_same_drawings_whatever_the_count():
    assert generate("face", 3, seed=1) == many("face")[:3]
    assert generate("face", 1, seed=2)[0].strokes != many("face")[0].strokes


@pytest.mark.parametrize("subject", LABELS)
def test_every_label_is_used_and_every_sketch_is_marked_as_generated(subject):
    assert {label for sketch in many(subject) for label in sketch.labels} == LABELS[subject]
    assert all(sketch.extra["generated"] is True and sketch.word == subject for sketch in many(subject))


@pytest.mark.parametrize("subject", LABELS)
def test_ink_is_whole_pixels_on_the_page_and_time_runs_forward(subject):
    for sketch in many(subject):
        points = np.concatenate([stroke.points for stroke in sketch.strokes])
        assert (points == points.round()).all()
        assert 0 < points.min() < points.max() < 800
        assert (np.diff(np.concatenate([stroke.times for stroke in sketch.strokes])) > 0).all()


def test_left_and_right_are_as_the_viewer_sees_them():
    for face in many("face"):
        left, right, mouth = (centre(face, label) for label in ("left eye", "right eye", "mouth"))
        assert left[0] < right[0]
        assert (left[1] + right[1]) / 2 < mouth[1]
        if "left eyebrow" in face.labels:
            assert centre(face, "left eyebrow")[0] < centre(face, "right eyebrow")[0]


def test_faces_show_every_emotion_and_about_a_quarter_have_no_outline():
    emotions = Counter(face.extra["emotion"] for face in many("face"))
    assert min(emotions[name] for name in ("happy", "sad", "angry", "surprised", "neutral")) >= 25
    assert 0.15 < np.mean(["head" not in face.labels for face in many("face")]) < 0.35


@pytest.mark.parametrize(("emotion", "mouth", "way"), [("happy", "smile", 1), ("sad", "frown", -1)])
def test_a_mouth_that_is_asked_for_curves_its_way(emotion, mouth, way):
    for face in generate("face", 20, kinds={"emotion": emotion, "mouth": mouth}):
        (stroke,) = strokes_of(face, "mouth")
        heights = stroke.points[:, 1]
        assert face.extra["emotion"] == emotion
        assert way * (heights.mean() - heights[[0, -1]].mean()) > 0


def test_roll_is_the_clockwise_slope_of_the_eyes():
    for face in generate("face", 20, kinds={"tilt": "yes", "hand": "neat", "eyes": "dot", "wink": "none"}):
        across, down = centre(face, "right eye") - centre(face, "left eye")
        assert np.degrees(np.arctan2(down, across)) == pytest.approx(face.extra["roll"], abs=5)


def test_houses_range_from_a_few_strokes_to_over_sixty():
    sizes = [len(house.strokes) for house in many("house")]
    assert min(sizes) <= 3
    assert max(sizes) > 60


def test_a_stroke_for_walls_and_roof_has_a_span_for_each():
    (house,) = generate("house", 1, kinds={"walls": "silhouette"})
    assert [span.label for span in house.spans] == ["wall", "roof", "wall"]
    assert (house.spans[0].start, house.spans[-1].end) == (0, 1)


def test_a_face_from_the_side_shows_the_eye_that_is_away_from_its_nose():
    for facing, eye in (("right", "left eye"), ("left", "right eye")):
        (face,) = generate("profile", 1, kinds={"facing": facing})
        assert {label for label in face.labels if label.endswith("eye")} == {eye}


def test_a_flower_has_six_petals():
    assert {flower.labels.count("petal") for flower in many("flower")} == {6}


def test_the_committed_files_are_what_the_script_writes(tmp_path):
    for folder in ("training_sets", "sketch_analyzer/examples"):
        (tmp_path / folder).mkdir(parents=True)
    write(tmp_path)
    files = list(tmp_path.rglob("*.ndjson"))
    assert len(files) == 7
    for file in files:
        committed = read_sketches(ROOT / file.relative_to(tmp_path))
        assert committed == read_sketches(file), "run: python -m training_sets.generator"


@pytest.mark.parametrize("subject", ["face", "house", "car"])
def test_a_starter_set_has_several_examples_of_every_label(subject):
    sketches = read_sketches(ROOT / f"training_sets/{subject}.ndjson")
    examples = Counter(label for sketch in sketches for label in set(sketch.labels))
    assert min(examples[label] for label in LABELS[subject] - RARE) >= 3
