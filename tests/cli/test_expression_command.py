import json

import pytest
from click.testing import CliRunner
from PIL import Image

from sketch_analyzer import Sketch, read_expression, read_sketches, write_sketches
from sketch_analyzer.cli import main
from sketch_analyzer.expression import read_expressions
from tests.avatar.maker import make, read, write
from tests.expression.faces import EYE, FROWN, SHUT, brow, face

HOUSE = Sketch(
    [
        [(0, 100), (0, 300), (300, 300), (300, 100), (0, 100)],
        [(-20, 100), (150, -20), (320, 100)],
        [(120, 300), (120, 200), (180, 200), (180, 300)],
    ]
)


def run(*arguments):
    return CliRunner().invoke(main, ["expression", *map(str, arguments)])


@pytest.fixture
def faces(tmp_path):
    path = tmp_path / "faces.ndjson"
    drawings = [face(eyes=(SHUT, EYE), roll=15), face(FROWN), HOUSE, Sketch()]
    write_sketches([Sketch(each.strokes) for each in drawings], path)
    return path


def test_a_tag_corrected_in_the_window_stands_but_labels_of_another_scheme_do_not(tmp_path):
    *upper, _ = face().labels
    sketches = [
        face().with_labels([*upper, "moustache"]),
        face().with_labels(["thing"] * len(upper) + ["nose"]),
    ]
    write_sketches([*sketches, HOUSE.with_labels(["mouth"] * 3)], tmp_path / "labelled.ndjson")
    lines = run(tmp_path / "labelled.ndjson", "--json").stdout.splitlines()
    assert [json.loads(line)["emotion"] for line in lines] == ["neutral", "happy", None]


def test_json_has_a_line_a_sketch_and_agrees_with_the_api(faces):
    lines = [json.loads(line) for line in run(faces, "--json").stdout.splitlines()]
    assert [line["emotion"] for line in lines] == ["happy", "sad", None, None]
    assert list(lines[0]) == ["id", "emotion", "weights", "roll", "yaw", "pitch", "feeling"]
    assert lines[0]["id"] == f"{faces}:1"
    assert lines[0]["weights"] == pytest.approx(read_expression(read_sketches(faces)[0]).weights, abs=1e-4)
    assert lines[0]["weights"]["eyeBlinkRight"] == 1 and lines[0]["roll"] == pytest.approx(15, abs=2)
    assert not any(lines[2]["weights"].values())


def test_mirror_swaps_the_sides(faces):
    wink = json.loads(run(faces, "--json", "--mirror").stdout.splitlines()[0])
    assert wink["weights"]["eyeBlinkLeft"] == 1 and wink["roll"] < -10


def test_a_drawing_that_is_no_face_says_so(faces):
    assert run(faces).stdout.splitlines()[2].endswith(":3: not a face")


def test_a_picture_is_traced_and_read(tmp_path):
    write_sketches([face(FROWN, brows=(brow(30), brow(30)))], tmp_path / "face.png")
    assert json.loads(run(tmp_path / "face.png", "--json").stdout)["emotion"] == "angry"


def test_out_writes_a_picture_or_a_table_and_replaces_nothing_unasked(faces, tmp_path):
    assert run(faces, "--out", tmp_path / "sheet.png").exit_code == 0
    with Image.open(tmp_path / "sheet.png") as sheet:
        assert len(sheet.getcolors(10**6)) > 1000
    take = tmp_path / "take.csv"
    run(faces, "--out", take, "--fps", 10, "--hold", 0.5)
    refused = run(faces, "--out", take)
    assert refused.exit_code == 1 and "take.csv" in refused.stderr
    assert len(take.read_text().splitlines()) == 1 + 4 * 5 + 3 * 3


def test_a_take_is_written_and_then_animates_a_character(faces, tmp_path):
    take, character = tmp_path / "a.take", write(tmp_path / "own.glb", *make())
    assert run(faces, "--out", take, "--hold", 0.2, "--transition", 0.1, "--easing", "snap").exit_code == 0
    result = run(take, "--character", character, "--out", tmp_path / "a.glb", "--fps", 10, "--json")
    assert [json.loads(line)["emotion"] for line in result.stdout.splitlines()] == [
        "happy",
        "sad",
        None,
        None,
    ]
    gltf, _ = read(tmp_path / "a.glb")
    assert gltf["accessors"][gltf["animations"][0]["samplers"][0]["input"]]["max"] == [pytest.approx(1)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--out", "a.glb"], "needs a 3D character"),
        (["--out", "a.png", "--character", "gone.glb"], "gone.glb: cannot be read"),
        (["--out", "a.gif", "--size", "huge"], "such as 720"),
    ],
)
def test_an_export_that_cannot_be_made_says_why_and_writes_nothing(
    faces, tmp_path, monkeypatch, options, cause
):
    monkeypatch.chdir(tmp_path)
    result = run(faces, *options)
    assert result.exit_code == 1 and cause in result.stderr and not (tmp_path / options[1]).exists()


def test_too_many_faces_for_a_picture_are_refused_before_the_rest_are_read(tmp_path):
    write_sketches([Sketch()] * 150, tmp_path / "many.ndjson")
    result = run(tmp_path / "many.ndjson", "--out", tmp_path / "all.png")
    assert "holds up to 100 poses" in result.stderr and len(result.stdout.splitlines()) <= 101


def test_a_bad_file_costs_one_line_and_the_rest_are_read(faces, tmp_path):
    result = run(tmp_path / "missing.png", faces, "--json")
    assert (result.exit_code, len(result.stdout.splitlines()), len(result.stderr.splitlines())) == (1, 4, 1)


def test_a_hold_that_is_no_number_is_refused(faces, tmp_path):
    result = run(faces, "--out", tmp_path / "take.csv", "--hold", "nan")
    assert result.exit_code and "hold" in result.stderr


def test_real_pictures_get_their_emotion(data):
    right = []
    for emotion in ("happy", "sad", "angry", "surprised"):
        files = sorted((data / "expressions/train" / emotion).iterdir())[:12]
        right += [e.emotion == emotion for e in read_expressions(read_sketches(file)[0] for file in files)]
    assert sum(right) >= 0.8 * len(right)
