import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sketch_analyzer import Sketch, SketchError
from sketch_analyzer.expression import templates_with
from sketch_analyzer.expression.arkit import NAMES
from sketch_analyzer.expression.records import template_record
from sketch_analyzer.expression.templates import Template, as_drawing
from sketch_analyzer.expression.upright import KINDS
from tests.expression.faces import EYE, FROWN, SHUT, SMILE, brow, curve, face, read, ring

HOOK = np.linspace(-40, 45, 21) - 26j * np.linspace(0, 1, 21) ** 4


@pytest.mark.parametrize(
    ("mouth", "template", "emotion"),
    [
        (SMILE, "smile", "happy"),
        ([curve(120, 50), curve(120, 0) - 25j], "grin", "happy"),
        (FROWN, "frown", "sad"),
        ([ring(50, 60)], "open", "surprised"),
        ([curve(80, 0)], "flat", "neutral"),
        ([HOOK], "smirk", "happy"),
        ([(curve(22, 16) * -1j) + 11j, (curve(22, 16) * -1j) - 11j], "pucker", "neutral"),
    ],
)
def test_each_mouth_finds_its_template(mouth, template, emotion):
    expression = read(face(mouth))
    assert (expression.controls["mouth"].template, expression.emotion) == (template, emotion)


@pytest.mark.parametrize(
    ("eye", "template"),
    [
        (EYE, "open"),
        ([ring(0, 0)], "open"),
        ([ring(60, 64)], "wide"),
        (SHUT, "closed"),
        ([ring(44, 13)], "squint"),
    ],
)
def test_each_eye_finds_its_template(eye, template):
    controls = read(face(eyes=(eye, eye))).controls
    assert controls["left eye"].template == controls["right eye"].template == template


@pytest.mark.parametrize(
    ("drawn", "template", "emotion"),
    [
        (brow(), "neutral", "neutral"),
        (brow(height=55, arch=13), "raised", "neutral"),
        (brow(30), "angry", "angry"),
        (brow(-30), "sad", "sad"),
    ],
)
def test_each_brow_finds_its_template(drawn, template, emotion):
    expression = read(face([curve(80, 0)], brows=(drawn, drawn)))
    assert {expression.controls[f"{side} eyebrow"].template for side in ("left", "right")} == {template}
    assert expression.emotion == emotion


@pytest.mark.parametrize(("sign", "shape"), [(1, "mouthSmileLeft"), (-1, "mouthFrownRight")])
def test_a_deeper_curve_is_stronger_by_small_steps(sign, shape):
    weights = [read(face([curve(110, sign * depth)])).weights[shape] for depth in range(0, 70)]
    steps = np.diff(weights)
    assert weights[0] == 0 and weights[-1] > 0.9
    assert steps.min() >= 0 and steps[6:].min() > 0 and steps.max() < 0.1


def test_the_eye_on_the_left_of_the_canvas_is_the_faces_right():
    wink = read(face(eyes=(SHUT, EYE), roll=10))
    assert (wink.weights["eyeBlinkRight"], wink.weights["eyeBlinkLeft"]) == (1, 0)
    assert (wink.mirrored().weights["eyeBlinkRight"], wink.mirrored().weights["eyeBlinkLeft"]) == (0, 1)
    assert wink.mirrored().roll == pytest.approx(-10, abs=0.5)


def test_one_brow_rises_alone():
    weights = read(face(brows=(brow(), brow(height=55)))).weights
    assert weights["browOuterUpLeft"] > 0.6 and weights["browOuterUpRight"] == 0


def test_a_smirk_lifts_the_corner_that_was_drawn_higher():
    right, left = read(face([HOOK])).weights, read(face([-HOOK.conj()])).weights
    assert right["mouthSmileLeft"] == pytest.approx(left["mouthSmileRight"])
    assert right["mouthSmileLeft"] > 0.6 and right["mouthSmileRight"] == left["mouthSmileLeft"] == 0


def test_pupils_give_the_gaze():
    aside, up = [EYE[0], EYE[1] + 11], [EYE[0], EYE[1] - 10j]
    looks = {
        name
        for name, weight in read(face(eyes=(aside, aside))).weights.items()
        if "Look" in name and weight > 0.01
    }
    assert looks == {"eyeLookOutLeft", "eyeLookInRight"}
    assert read(face(eyes=(up, up))).weights["eyeLookUpRight"] > 0.6


@pytest.mark.parametrize("roll", [-40, -15, 25])
def test_a_tilted_face_tilts_the_head_and_keeps_its_expression(roll):
    parts = {"mouth": FROWN, "brows": (brow(25), brow(25))}
    tilted = read(face(**parts, roll=roll))
    assert tilted.roll == pytest.approx(roll, abs=0.5)
    assert tilted.weights == pytest.approx(read(face(**parts)).weights, abs=0.02)


def test_size_place_and_stroke_order_do_not_matter():
    sketch = face(brows=(brow(25), brow(-25)))
    moved = Sketch(
        [stroke.points[::-1] * 0.01 + 5000 for stroke in sketch.strokes[::-1]], sketch.labels[::-1]
    )
    assert read(moved).weights == pytest.approx(read(sketch).weights, abs=0.01)


def test_a_part_not_drawn_stays_neutral():
    weights = read(face(mouth=[], eyes=(SHUT, []))).weights
    assert {name for name, weight in weights.items() if weight} == {"eyeBlinkRight"}


def test_the_users_template_wins_for_its_own_shape_alone():
    cat = [curve(50, 22) - 25, curve(50, 22) + 25]
    own = Template("mouth", "cat", [as_drawing(np.array(cat) / 100)], {"cheekPuff": 0.8})
    templates = templates_with([template_record(own)])
    assert read(face(cat), templates).weights["cheekPuff"] == 0.8
    assert read(face(SMILE), templates).controls["mouth"].template == "smile"


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"version": 2}, "newer"), ({"weights": {"grin": 1}}, "no ARKit weight"), ({"drawings": 3}, "damaged")],
)
def test_a_bad_stored_template_is_a_clear_error(change, cause):
    record = template_record(Template("mouth", "cat", [[([0, 1], [0, 1])]])) | change
    with pytest.raises(SketchError, match=cause):
        templates_with([record])


POINT = st.tuples(*[st.sampled_from([0, 1e-9, 1, 2, 50, -300, 1e15])] * 2)


@given(
    st.lists(
        st.tuples(st.lists(POINT, min_size=1, max_size=4), st.sampled_from([*KINDS, "head"])), max_size=7
    )
)
@pytest.mark.filterwarnings("error")
def test_any_ink_under_any_labels_gives_valid_weights(strokes):
    expression = read(Sketch([points for points, _ in strokes], [label for _, label in strokes]))
    assert tuple(expression.weights) == NAMES and len(set(NAMES)) == 52
    assert all(type(weight) is float and 0 <= weight <= 1 for weight in expression.weights.values())
    assert abs(expression.roll) <= 180
