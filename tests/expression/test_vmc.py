from contextlib import closing
from dataclasses import replace
from math import cos, radians, sin

import pytest
from scipy.spatial.transform import Rotation

from sketch_analyzer import SketchError
from sketch_analyzer.expression import Expression
from sketch_analyzer.expression.vmc import VmcSender, parse_address
from tests.expression.faces import EYE, FROWN, SHUT, brow, curve, face, read, ring
from tests.expression.listener import Listener


@pytest.fixture
def listener():
    with Listener() as receiver:
        yield receiver


def bones(frame):
    return {arguments[0]: arguments[4:] for address, arguments in frame if address == "/VMC/Ext/Bone/Pos"}


def test_the_head_and_both_eyes_turn_by_their_bones(listener):
    aside = [EYE[0], EYE[1] + 11]
    with closing(VmcSender(listener.address)) as sender:
        sender.send(replace(read(face(eyes=(aside, aside))), yaw=30, pitch=20))
    # In Unity the avatar looks along +z, and its left, which is the viewer's right, is -x.
    ahead = {name: Rotation.from_quat(q).apply([0, 0, 1]) for name, q in bones(listener.frame()).items()}
    assert ahead["Head"][:2] == pytest.approx([-sin(radians(30)) * cos(radians(20)), sin(radians(20))])
    assert ahead["LeftEye"] == pytest.approx(ahead["RightEye"]) and ahead["LeftEye"][0] < -0.15


def test_a_neutral_face_speaks_no_vowel(listener):
    with closing(VmcSender(listener.address)) as sender:
        sender.send(read(face([curve(80, 0)])))
    assert not any(listener.values().values())


def test_a_frame_has_every_arkit_weight_and_the_roll_and_ends_with_apply(listener):
    wink = read(face(eyes=(SHUT, EYE), roll=20, head=False))
    with closing(VmcSender(listener.address, arkit=True)) as sender:
        sender.send(wink)
    frame = listener.frame()
    values = dict(arguments for address, arguments in frame if address == "/VMC/Ext/Blend/Val")
    capitalised = {name[0].upper() + name[1:]: weight for name, weight in wink.weights.items()}
    assert values == pytest.approx(wink.weights | capitalised)
    assert all(type(value) is float for value in values.values())
    assert bones(frame)["Head"] == pytest.approx([0, 0, sin(radians(10)), cos(radians(10))], abs=0.02)
    assert frame[0] == ("/VMC/Ext/OK", [1]) and frame[-1] == ("/VMC/Ext/Blend/Apply", [])
    assert max(map(len, listener.packets)) <= 1472


@pytest.mark.parametrize(
    ("sketch", "strong"),
    [
        (face(eyes=(SHUT, EYE)), {"Fun", "Blink_R"}),
        (face(eyes=(SHUT, SHUT)), {"Joy"}),
        (face(FROWN), {"Sorrow"}),
        (face(FROWN, brows=(brow(30), brow(30))), {"Angry"}),
        (face([ring(55, 65)]), {"Surprised", "A"}),
    ],
)
def test_vrm_presets_follow_the_face(listener, sketch, strong):
    with closing(VmcSender(listener.address)) as sender:
        sender.send(read(sketch))
    values = listener.values()
    assert {name for name, value in values.items() if value > 0.5} == strong
    assert {"Joy", "Angry", "Sorrow", "Fun", "A", "I", "U", "E", "O", "Blink_L", "Blink_R"} <= set(values)


def test_switching_names_zeroes_the_old_ones_once(listener):
    with closing(VmcSender(listener.address)) as sender:
        sender.send(read(face()))
        sender.arkit = True
        sender.send(read(face()))
        sender.send(Expression())
    assert listener.values()["Fun"] > 0.5
    assert listener.values()["Fun"] == 0
    assert "Fun" not in listener.values()


def test_the_port_may_be_left_out():
    assert parse_address("localhost") == ("localhost", 39539)
    assert parse_address(" [::1]:39540 ") == ("::1", 39540)


@pytest.mark.parametrize(
    "text", ["", ":1", "39539", "localhost:0", "localhost:70000", "localhost:x", "udp://localhost:1"]
)
def test_a_bad_address_is_a_clear_error(text):
    with pytest.raises(SketchError, match="HOST:PORT"):
        parse_address(text)
