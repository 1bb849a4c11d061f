import json
import wave
from dataclasses import replace
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pytest

from sketch_analyzer import SketchError
from sketch_analyzer.expression import Animation, Pose, Take
from sketch_analyzer.expression.sound import Sound
from sketch_analyzer.expression.takes import read_take
from sketch_analyzer.render.character.exports import Export
from tests.expression.faces import FROWN, face, read

KEPT = Path(__file__).with_name("version_1") / "hello.take"


def pose(sketch, **timing):
    return Pose(sketch, read(sketch), **timing)


def yaws(easing, transition):
    poses = [pose(face()), pose(face(shift=30), transition=transition, easing=easing)]
    animation = Animation(poses)
    assert animation.seconds == pytest.approx(2 + transition)
    return np.array([animation.at(1 + t).yaw for t in np.linspace(0, 0.5, 11)]) / poses[1].expression.yaw


def test_each_pose_is_reached_in_its_own_time_and_way():
    smooth, snap, overshoot = (yaws(easing, 0.5) for easing in ("smooth", "snap", "overshoot"))
    assert smooth[[0, 5, 10]] == pytest.approx([0, 0.5, 1], abs=1e-6) and snap[3] > 0.85
    assert 1.1 < overshoot.max() < 1.3 and overshoot[[0, 10]] == pytest.approx([0, 1], abs=1e-6)
    assert yaws("smooth", 0)[1] == 1


def test_an_overshoot_keeps_every_weight_in_range():
    frames = Animation([pose(face()), pose(face(FROWN), easing="overshoot")], loop=True).frames(60)
    assert all(0 <= weight <= 1 for frame in frames for weight in frame.weights.values())


@pytest.mark.parametrize("rate", [24, 60])
def test_blinks_shut_both_eyes_now_and_then_only_if_asked_for(rate):
    take = Take((pose(face(), hold=10),))
    assert not any(frame.weights["eyeBlinkLeft"] for frame in take.animation().frames(rate))
    frames = replace(take, blinks=True).animation().frames(rate)
    shut = np.array(
        [frame.weights["eyeBlinkLeft"] == frame.weights["eyeBlinkRight"] == 1 for frame in frames]
    )
    assert (np.diff(shut.astype(int)) == 1).sum() == 3 and shut.mean() < 0.05


def test_a_take_of_version_1_opens_whole_and_is_saved_again_the_same(tmp_path):
    """Every later version must open this file, which the program wrote. Never write it again."""
    take = read_take(KEPT)
    assert (take.name, take.blinks, take.sound.name) == ("Привет, take 1", True, "tone.wav")
    assert [
        (p.expression.emotion, p.hold, p.transition, p.easing, len(p.sketch.strokes)) for p in take.poses
    ] == [
        ("happy", 0.5, 0.3, "smooth", 6),
        ("sad", 0.25, 0.1, "overshoot", 6),
    ]
    assert take.poses[1].expression.yaw == pytest.approx(15, abs=1) and len(take.sound.samples()) == 4410
    Export(tmp_path / "again.take").write(take)
    assert read_take(tmp_path / "again.take") == take


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda saved: saved.update(version=2), "newer"),
        (lambda saved: saved.update(format="other"), "not a take"),
        (lambda saved: saved.update(poses=[]), "1 to 100"),
        (lambda saved: saved["poses"][0]["pose"].update(easing="bounce"), "no easing"),
        (lambda saved: saved["poses"][0]["pose"]["expression"]["weights"].pop("jawOpen"), "damaged"),
        (lambda saved: saved["poses"][0]["pose"]["expression"]["weights"].update(jawOpen=7), "damaged"),
        (lambda saved: saved["poses"][0].update(sketch=3), ""),
    ],
)
def test_a_bad_take_is_a_clear_error(tmp_path, change, cause):
    saved = json.loads(KEPT.read_bytes())
    change(saved)
    (tmp_path / "bad.take").write_text(json.dumps(saved))
    with pytest.raises(SketchError, match=rf"bad\.take: .*{cause}"):
        read_take(tmp_path / "bad.take")


def test_a_take_opens_after_another_program_wrote_its_whole_numbers_as_decimals(tmp_path):
    (tmp_path / "a.take").write_text(json.dumps(json.loads(KEPT.read_bytes(), parse_int=float)))
    assert read_take(tmp_path / "a.take") == read_take(KEPT)


def test_an_mp4_has_the_chosen_size_every_frame_and_the_sound(tmp_path):
    Export(tmp_path / "take.mp4", size=(95, 64), rate=20).write(read_take(KEPT))
    about, *frames = imageio_ffmpeg.read_frames(tmp_path / "take.mp4")
    assert (about["size"], about["fps"], about["audio_codec"], len(frames)) == ((96, 64), 20, "aac", 17)
    assert frames[0] != frames[-1]


def test_a_playlist_is_no_sound(tmp_path):
    with wave.open(str(tmp_path / "tone.wav"), "wb") as tone:
        tone.setparams((1, 2, 8000, 0, "NONE", ""))
        tone.writeframes(bytes(1600))
    assert len(Sound.read(tmp_path / "tone.wav").samples()) == 4410
    with pytest.raises(SketchError, match=r"list\.wav: is no sound"):
        Sound("list.wav", f"ffconcat version 1.0\nfile '{tmp_path / 'tone.wav'}'\n".encode()).samples()
