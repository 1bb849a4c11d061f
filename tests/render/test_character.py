import csv
from itertools import combinations
from math import radians

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from sketch_analyzer import SketchError
from sketch_analyzer.expression import Expression, Pose, Take
from sketch_analyzer.expression.arkit import NAMES
from sketch_analyzer.render.character import BACKDROP, draw_character
from sketch_analyzer.render.character.exports import Export
from tests.expression.faces import FROWN, face, read


def picture(roll=0.0, yaw=0.0, pitch=0.0, **weights):
    expression = Expression(dict.fromkeys(NAMES, 0.0) | weights, roll, yaw=yaw, pitch=pitch)
    return pygame.surfarray.array3d(draw_character(expression, (160, 160))).astype(int)


def iris_columns(pixels):
    return np.nonzero(pixels[..., 1] - pixels[..., 0] > 50)[0]


def test_a_lid_closes_over_its_own_iris():
    assert iris_columns(picture(eyeBlinkRight=1)).min() > 80
    assert iris_columns(picture(eyeBlinkLeft=1)).max() < 80
    assert not len(iris_columns(picture(eyeBlinkLeft=1, eyeBlinkRight=1)))


def test_irises_follow_the_gaze():
    assert (
        iris_columns(picture(eyeLookOutLeft=1, eyeLookInRight=1)).mean() > iris_columns(picture()).mean() + 2
    )


def test_a_positive_roll_is_clockwise():
    pixels = picture(roll=25)
    x, y = np.nonzero(pixels[..., 1] - pixels[..., 0] > 50)
    assert np.polyfit(x, y, 1)[0] == pytest.approx(np.tan(radians(25)), abs=0.1)


def test_the_main_shapes_all_look_different():
    shapes = [
        "jawOpen",
        "mouthSmileLeft",
        "mouthFrownLeft",
        "mouthPucker",
        "browDownLeft",
        "browInnerUp",
        "eyeWideLeft",
    ]
    pictures = [picture(), *(picture(**{shape: 1}) for shape in shapes)]
    assert all((np.abs(a - b).max(axis=2) > 40).sum() > 40 for a, b in combinations(pictures, 2))


@pytest.mark.filterwarnings("error")
def test_any_mix_of_weights_stays_a_face():
    for weights in np.random.default_rng(0).choice([0, 0.5, 1], (20, 52)):
        surface = draw_character(Expression(dict(zip(NAMES, weights, strict=True))), (100, 100))
        figure = (pygame.surfarray.array3d(surface) != BACKDROP).any(axis=2)
        assert figure[50, 50] and figure.any(axis=1).sum() < 80


def test_the_face_turns_to_the_viewers_right_and_upwards():
    def irises(**turn):
        pixels = picture(**turn)
        return np.argwhere(pixels[..., 1] - pixels[..., 0] > 50).mean(axis=0)

    assert irises(yaw=25)[0] > irises()[0] + 5 and irises(pitch=20)[1] < irises()[1] - 4


def write_poses(poses, path, rate=None, size=None):
    Export(path, rate=rate, size=size).write(Take(tuple(poses)))


@pytest.fixture
def poses():
    smile, frown = face(), face(FROWN, roll=10)
    return [Pose(smile, read(smile), hold=1.0), Pose(frown, read(frown), hold=0.4)]


@pytest.mark.parametrize("rate", [24, 25, 60])
def test_csv_has_live_link_faces_layout_at_the_chosen_rate(poses, rate, tmp_path):
    write_poses(poses, tmp_path / "take.csv", rate)
    header, *rows = csv.reader((tmp_path / "take.csv").read_text().splitlines())
    assert header[:4] == ["Timecode", "BlendShapeCount", "EyeBlinkLeft", "EyeLookDownLeft"]
    assert [header[i] for i in (19, 25, 45, 53, 56, 62)] == [
        *("JawOpen", "MouthSmileLeft", "BrowInnerUp", "TongueOut", "HeadRoll", "RightEyeRoll")
    ]
    assert len(rows) == round(1.7 * rate) and all(len(row) == 63 and row[1] == "61" for row in rows)
    assert rows[0][0] == "00:00:00:00.000" and rows[rate + 1][0] == f"00:00:01:0{60 / rate:.3f}"
    # Unreal's importer counts sixtieths when any timecode has over 30 of them.
    times = [int(row[0][6:8]) + float(row[0][9:]) / 60 for row in rows]
    assert max(float(row[0][9:]) for row in rows) > 30
    assert times == pytest.approx(np.arange(len(rows)) / rate, abs=1e-4)
    smiles = np.array([row[25] for row in rows], float)
    assert smiles[: rate + 1] == pytest.approx(poses[0].expression.weights["mouthSmileLeft"], abs=1e-6)
    assert smiles[-1] == 0 and -5 / rate < np.diff(smiles).min() < np.diff(smiles).max() == 0
    assert float(rows[-1][56]) == pytest.approx(radians(10), abs=0.01)


def test_a_gif_loops_and_holds_each_pose(poses, tmp_path):
    write_poses(poses, tmp_path / "take.gif", size=(160, 120))
    with Image.open(tmp_path / "take.gif") as gif:
        assert gif.info["loop"] == 0 and gif.size == (160, 120)
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert sum(durations) == 2000 and durations[0] >= 1000 and len(durations) > 10


def test_an_unknown_suffix_is_refused(poses, tmp_path):
    with pytest.raises(SketchError, match=r"\.png, \.gif, \.mp4"):
        write_poses(poses, tmp_path / "take.avi")
    assert not (tmp_path / "take.avi").exists()
