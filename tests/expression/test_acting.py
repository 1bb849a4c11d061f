"""Pairs, the head's turn, the wider range, and overrides."""

import re
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from sketch_analyzer import Sketch, Stroke, read_expression, read_sketches, write_sketches
from sketch_analyzer.app.services.files import example
from sketch_analyzer.expression import Control, read_expressions, read_labelled, templates_with
from sketch_analyzer.expression.faces import drawn_face
from sketch_analyzer.expression.overrides import Overrides, with_stroke_ids
from sketch_analyzer.expression.records import template_record
from sketch_analyzer.expression.templates import Template
from sketch_analyzer.expression.upright import as_ink, centre
from sketch_analyzer.formats import iter_sketches
from sketch_analyzer.labelling import Labelling, Piece, Thing
from tests.expression.faces import EYE, FROWN, SHUT, SMILE, brow, curve, face, read, ring

DOT, TICK, WIDE = [ring(5, 5)], [curve(26, 0) * 1j], [ring(62, 66), ring(8, 8)]
FLAT, WORRIED = [curve(80, 0)], (brow(-28), brow(-28))
ACROSS = np.linspace(-1, 1, 25)
WAIL = [
    50 * np.cos(np.linspace(0, np.pi, 17)) - 66j * np.sin(np.linspace(0, np.pi, 17)) + 35j,
    ACROSS * 50 + 35j,
]


def line(*points):
    return np.array(points, complex)


def box(width, height):
    return (
        line(-width - 1j * height, width - 1j * height, width + 1j * height, -width + 1j * height)[
            [0, 1, 2, 3, 0]
        ]
        / 2
    )


def templates(expression, *labels):
    return [expression.controls[label].template for label in labels]


def eye_gap(weights):
    return max(
        abs(weights[f"eye{shape}Left"] - weights[f"eye{shape}Right"]) for shape in ("Blink", "Wide", "Squint")
    )


@pytest.mark.parametrize(
    "eyes", [([ring(44, 46)], [ring(60, 64)]), (DOT, [line(-5, 5)]), ([ring(36, 24)], [ring(40, 15)])]
)
def test_two_open_eyes_drawn_unlike_are_one_pair(eyes):
    weights = read(face(eyes=eyes)).weights
    assert eye_gap(weights) == 0 and weights["eyeBlinkLeft"] < 0.2


@pytest.mark.parametrize("other", [EYE, DOT, TICK, WIDE])
@pytest.mark.parametrize("lid", [SHUT, [curve(22, 0)], [curve(34, -14)], [line(-14 - 11j, 14, -14 + 11j)]])
def test_every_drawn_wink_is_a_wink(lid, other):
    weights = read(face(eyes=(lid, other))).weights
    assert (weights["eyeBlinkRight"], weights["eyeBlinkLeft"]) == (1, 0)


def test_a_wink_that_was_labelled_as_a_brow_is_still_a_wink():
    weights = read(face(eyes=([], EYE), brows=(brow(height=0, arch=12), []))).weights
    assert (weights["eyeBlinkRight"], weights["eyeBlinkLeft"]) == (1, 0)


def test_two_matching_high_brows_are_read_alike():
    for height in range(36, 60, 2):
        controls = read(face(brows=(brow(height=height, arch=8), brow(2, height + 5, 9)))).controls
        assert controls["left eyebrow"] == controls["right eyebrow"]


def test_an_arch_well_above_the_other_brow_rises_alone():
    weights = read(face(brows=(brow(), brow(height=55, arch=12)))).weights
    assert weights["browOuterUpLeft"] > 0.8 and weights["browOuterUpRight"] == 0


def test_one_v_over_both_eyes_is_two_angry_brows():
    scowl = read(face(FROWN, brows=([], [line(-120 - 55j, -50 - 20j, 20 - 55j)])))
    assert templates(scowl, "left eyebrow", "right eyebrow") == ["angry", "angry"]


def test_real_eyes_are_pairs_and_real_heads_face_the_viewer(data):
    sketches = [Sketch(each.strokes) for each in read_sketches(data / "parts/face.train.ndjson")[:200]]
    faces = list(read_expressions(sketches))
    assert np.mean([eye_gap(each.weights) <= 0.3 for each in faces]) >= 0.95
    assert np.mean([abs(each.yaw) < 10 for each in faces]) >= 0.9


@pytest.mark.parametrize("roll", [0, 25])
def test_features_to_one_side_turn_the_head_that_way(roll):
    right, left, up, down = (read(face(roll=roll, shift=by)) for by in (32.5, -32.5, -60j, 30j))
    assert right.yaw == pytest.approx(-left.yaw, abs=0.5) and 15 < right.yaw < 20
    assert up.pitch > 10 and down.pitch < -10 and abs(up.yaw) < 1
    assert right.mirrored().yaw == -right.yaw and up.mirrored().pitch == up.pitch


def test_a_face_with_no_head_looks_ahead():
    assert read(face(head=False, shift=40)).turn == (0, 0, 0)


@pytest.mark.parametrize(
    ("parts", "emotion", "feeling"),
    [
        (
            {"mouth": [line(-44 + 9j, -29 - 11j, -15 + 11j, -11j, 15 + 11j, 29 - 11j, 44 + 9j)]},
            "angry",
            "disgusted",
        ),
        ({"mouth": [ACROSS * 48 + 6j * np.sin(3 * np.pi * ACROSS)], "eyes": (WIDE, WIDE)}, "sad", "afraid"),
        ({"mouth": [ring(50, 60)], "eyes": (WIDE, WIDE), "brows": WORRIED}, "sad", "afraid"),
        ({"mouth": FROWN, "marks": [ring(11, 20) + 55 + 18j]}, "sad", "crying"),
        ({"mouth": FROWN, "eyes": [[curve(38, 0), curve(40, 0) * 1j + 22j]] * 2}, "sad", "crying"),
        ({"mouth": WAIL, "eyes": (SHUT, SHUT)}, "sad", "crying"),
        (
            {"mouth": [box(92, 34), curve(92, 0), *(curve(34, 0) * 1j + x for x in (-22, 0, 22))]},
            "angry",
            "strained",
        ),
        ({"mouth": [line(-42, 38 - 27j, 43 + 2j, -42)]}, "angry", "scornful"),
        ({"mouth": FLAT, "eyes": [[ring(40, 38), curve(40, 0), ring(6, 6) + 9j]] * 2}, "neutral", "sleepy"),
        ({"mouth": [curve(120, 50), curve(120, 0) - 25j], "eyes": (SHUT, SHUT)}, "happy", "laughing"),
        ({"mouth": SMILE, "marks": [ring(11, 20) + 55 + 18j]}, "happy", "happy"),
        ({"mouth": FROWN, "brows": WORRIED}, "sad", "sad"),
    ],
)
def test_the_finer_name_stands_beside_one_of_the_five_emotions(parts, emotion, feeling):
    expression = read(face(**parts))
    assert (expression.emotion, expression.feeling) == (emotion, feeling)


@pytest.mark.parametrize(
    ("sound", "mouth"),
    [
        ("A", [ring(60, 70), curve(52, 0) - 17j]),
        ("E", [box(90, 28)]),
        ("O", [ring(44, 50), ring(18, 22)]),
        ("M", [curve(80, 0), curve(18, 0) * 1j - 40, curve(18, 0) * 1j + 40]),
        ("F", [curve(86, 0), line(-20, -20 + 15j, 20 + 15j, 20)]),
    ],
)
def test_the_mouths_of_speech_can_be_drawn(sound, mouth):
    assert templates(read(face(mouth)), "mouth") == [f"say {sound}"]


def test_the_first_drawing_of_each_mouth_is_read_as_that_mouth_with_no_labels_given():
    mouths = templates_with().of_kind("mouth")
    faces = []
    for template in mouths.values():
        ink = as_ink([np.transpose(stroke) for stroke in template.drawings[0]])
        faces.append(Sketch(face(list(ink - centre(ink))).strokes))
    assert [expression.controls["mouth"].template for expression in read_expressions(faces)] == list(mouths)


def test_a_users_template_keeps_its_weights_when_a_bundled_one_takes_its_name():
    own = template_record(Template("mouth", "sneer", [[([0, 1], [0, 1])]], {"cheekPuff": 0.8}))
    assert templates_with([own]).of_kind("mouth")["sneer"].weights == {"cheekPuff": 0.8}


def test_teeth_and_a_piece_of_a_stroke_are_read_with_the_mouth():
    sketch = face([line(-60 - 40j, -50 + 15j, *FROWN[0]), curve(100, 0) + 16j])
    labels = [*sketch.labels[:-1], "teeth"]
    pieces = [Piece(len(labels) - 2, 0, 0.3, "nose"), Piece(len(labels) - 2, 0.3, 1, "mouth")]
    lines = drawn_face(sketch, Labelling("face", labels, [], [], pieces=pieces)).lines
    assert len(lines["mouth"]) == 2 and np.ptp(lines["mouth"][0], axis=0) == pytest.approx([100, 32], abs=3)


def moved(sketch, scale, by):
    return [stroke.points * scale + by for stroke in sketch.strokes]


def test_the_face_last_drawn_is_taken_out_of_a_scene_even_with_no_head():
    house, sad = moved(example("house"), 1, (-900, 0)), moved(face(FROWN), 1, 0)
    assert read_expression(Sketch([*sad, *house])).emotion == "sad"
    assert read_expression(Sketch([*house, *sad, *moved(face(), 0.7, (600, 50))])).emotion == "happy"
    assert read_expression(Sketch(moved(face(eyes=(TICK, TICK), head=False), 1, 0))).emotion == "happy"
    assert read_expression(Sketch(house)).emotion is None


def test_a_persons_face_is_read():
    sketch = face(FROWN, eyes=(SHUT, DOT))
    labels = [label.split()[-1] for label in sketch.labels]
    person = Labelling("person", labels, [], [], things=[Thing("person", 1.0, [], [0, 1, 2, 3])])
    expression = read_labelled(sketch, person, templates_with())
    assert (expression.emotion, expression.weights["eyeBlinkRight"]) == ("sad", 1)


def test_a_person_with_a_face_wins_over_a_scrap_that_was_called_a_face():
    sketch = face(FROWN, eyes=(DOT, DOT), marks=[])
    scrap = moved(face(), 0.1, (900, 0))[:2]
    labels = [label.split()[-1] for label in sketch.labels] + ["head", "left eye"]
    things = [Thing("person", 1.0, [], [0, 1, 2, 3]), Thing("face", 0.5, [], [4, 5])]
    scene = Sketch([*moved(sketch, 1, 0), *scrap])
    assert (
        read_labelled(scene, Labelling("person", labels, [], [], things=things), templates_with()).emotion
        == "sad"
    )


def test_real_scenes_with_nobody_in_them_pose_no_face(data):
    scenes = list(islice(iter_sketches(data / "scenes/friss.train.ndjson"), 49))
    streets_a_table_and_fruit = [Sketch(scenes[index].strokes) for index in (16, 21, 25, 47, 48)]
    assert not any(expression.is_face for expression in read_expressions(streets_a_table_and_fruit))


def test_an_expression_is_one_short_line_and_a_picture_in_a_notebook():
    expression = read(face(roll=10))
    assert re.fullmatch(
        r"<Expression 'happy': 4 weights above 0, yaw \S+°, pitch \S+°, roll 10°>", repr(expression)
    )
    assert expression._repr_png_()[0].startswith(b"\x89PNG")
    assert repr(read_expression(Sketch(example("house").strokes))) == "<Expression: no face>"


@pytest.mark.parametrize(
    ("file", "least", "most"), [("pig", 0, 0.05), ("alarm_clock", 0, 0.05), ("face", 0.95, 1)]
)
def test_real_clocks_and_pigs_are_no_faces_and_real_faces_are(data, file, least, most):
    sketches = islice(iter_sketches(data / f"spg/{file}.train.ndjson"), 60)
    assert (
        least <= np.mean([e.is_face for e in read_expressions(Sketch(s.strokes) for s in sketches)]) <= most
    )


def overridden(sketch):
    drawn = drawn_face(sketch, Labelling("face", sketch.labels, [], []))
    return Overrides().setting("mouth", Control("frown"), drawn).pointing("head", 0.5, 0, drawn).onto(sketch)


def test_saved_overrides_apply_until_their_part_is_redrawn_however_it_is_moved(tmp_path):
    sketch = overridden(face().select([5, 0, 1, 2, 3, 4]))
    larger = replace(sketch, strokes=[replace(stroke, points=stroke.points * 2) for stroke in sketch.strokes])
    write_sketches([larger], tmp_path / "face.ndjson")
    expression = read_expression(read_sketches(tmp_path / "face.ndjson")[0])
    assert (expression.emotion, expression.yaw) == ("sad", 22.5)
    redrawn = replace(sketch, strokes=[Stroke(sketch.strokes[0].points, id=99), *sketch.strokes[1:]])
    assert (read_expression(redrawn).emotion, read_expression(redrawn).yaw) == ("happy", 22.5)


def test_overrides_saved_by_version_1_apply_and_get_stroke_ids():
    """That release's window wrote the file: a smile set to a frown, and a brow that is not drawn to angry."""
    (saved,) = read_sketches(Path(__file__).with_name("version_1") / "overrides.ndjson")
    for sketch in (saved, saved.with_labels([None] * len(saved.strokes))):
        assert templates(read_expression(sketch), "mouth", "right eyebrow") == ["frown", "angry"]
        assert Overrides.of(with_stroke_ids(sketch)).parts["mouth"].strokes == (saved.labels.index("mouth"),)
    smile = saved.strokes[-1].points + 1
    assert read_expression(replace(saved, strokes=[*saved.strokes[:-1], smile])).emotion == "happy"
