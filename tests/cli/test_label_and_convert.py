import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from benchmarks.photos import photo
from sketch_analyzer import Sketch, read_sketches, write_sketches
from sketch_analyzer.cli import main
from sketch_analyzer.render.colours import label_colour


def arc(x, y, radius, start=0.0, stop=2 * np.pi):
    angles = np.linspace(start, stop, 30)
    return np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)]).round()


FACE = Sketch([arc(100, 100, 100), arc(65, 70, 12), arc(135, 70, 12), arc(100, 100, 60, 0.6, 2.5)])
LABELS = ["head", "left eye", "right eye", "mouth"]
COMMAND = [sys.executable, "-m", "sketch_analyzer", "label", "--subject", "face", "--json"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_sketches([FACE], "face.ndjson")


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def answers(*arguments):
    return [json.loads(line) for line in run("label", "--json", *arguments).stdout.splitlines()]


def write_faces(count):
    write_sketches((replace(FACE, id=str(number)) for number in range(count)), "many.ndjson")


def test_the_table_names_each_part():
    result = run("label", "face.ndjson")
    title, _, *rows = result.stdout.strip().splitlines()
    assert (result.exit_code, title) == (0, "face.ndjson:1: face, 4 strokes")
    assert sorted((row[:18].strip(), row[-1]) for row in rows) == sorted(zip(LABELS, "1234", strict=True))


def test_json_is_one_line_a_sketch_even_for_an_empty_one_or_a_dot():
    write_sketches([Sketch(id="empty"), Sketch([[[1, 1]]], id="dot")], "odd.ndjson")
    face, empty, dot = answers("face.ndjson", "odd.ndjson")
    assert list(face) == ["id", "subject", "labels", "confidence", "parts"]
    assert (face["id"], face["subject"], face["labels"]) == ("face.ndjson:1", "face", LABELS)
    assert {"label": "mouth", "strokes": [3]} in face["parts"]
    assert (empty["id"], empty["labels"], len(dot["labels"])) == ("empty", [], 1)


@pytest.mark.parametrize("name", ["face.svg", "face.inkml", "face.json"])
def test_a_converted_drawing_gets_the_same_answer(name):
    assert run("convert", "face.ndjson", name).exit_code == 0
    first, second = answers("face.ndjson", name)
    assert first | {"id": ""} == second | {"id": ""}


def test_a_photo_of_a_face_gets_its_parts_labelled():
    photo(FACE, 600)[0].save("photo.JPG")
    (answer,) = answers("photo.JPG")
    assert sorted(answer["labels"]) == sorted(LABELS)


def test_out_writes_a_coloured_picture_or_the_labels():
    for name in ("out.png", "out.svg", "out.ndjson"):
        assert run("label", "face.ndjson", "--out", name).exit_code == 0
    shown = {colour for _, colour in Image.open("out.png").convert("RGB").getcolors(100_000)}
    assert shown >= {label_colour(label) for label in LABELS}
    assert read_sketches("out.svg") == read_sketches("out.ndjson") == [FACE.with_labels(LABELS)]


def test_bad_files_cost_a_line_each_and_the_good_are_still_done():
    Path("bad.ndjson").write_text('{"drawing": [[[1], []]]}')
    result = run("label", "--json", "bad.ndjson", "gone\n.svg", "face.ndjson")
    assert (result.exit_code, len(result.stdout.splitlines()), len(result.stderr.splitlines())) == (1, 1, 2)
    assert result.stderr.startswith("Error: bad.ndjson, line 1: stroke 1")
    assert run("convert", "bad.ndjson", "face.ndjson", "out.svg").exit_code == 1
    assert read_sketches("out.svg") == [FACE]


@pytest.mark.parametrize("command", [("convert", "{}", "{}"), ("label", "{}", "--out", "{}")])
def test_nothing_is_replaced_unasked_nor_an_input_ever_nor_anything_by_nothing(command):
    def attempt(source, out, *options):
        return run(*" ".join(command).format(source, out).split(), *options)

    Path("kept.svg").write_text("precious")
    assert "already exists" in attempt("face.ndjson", "kept.svg").stderr
    assert "also an input" in attempt(".", "face.ndjson", "--overwrite").stderr
    assert len(attempt("gone.ndjson", "kept.svg", "--overwrite").stderr.splitlines()) == 1
    assert (Path("kept.svg").read_text(), read_sketches("face.ndjson")) == ("precious", [FACE])
    assert attempt("face.ndjson", "kept.svg", "--overwrite").exit_code == 0
    assert read_sketches("kept.svg")[0].strokes == FACE.strokes


def test_a_name_in_a_file_cannot_steer_the_terminal():
    write_sketches([replace(FACE, id="a\x1b[2J\nb")], "named.ndjson")
    assert run("label", "named.ndjson").stdout.startswith(r"a\x1b[2J\nb: face")


def test_several_processes_give_the_same_lines_in_the_same_order():
    write_faces(600)
    result = subprocess.run([*COMMAND, "--jobs", "2", "many.ndjson"], capture_output=True, check=True)
    assert [json.loads(line) for line in result.stdout.splitlines()] == answers(
        "--subject", "face", "many.ndjson"
    )
    assert not result.stderr


def test_a_closed_pipe_is_quiet():
    write_faces(600)
    with subprocess.Popen(
        [*COMMAND, "many.ndjson"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert json.loads(process.stdout.readline())["id"] == "0"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_terminal_gets_a_progress_bar_and_standard_output_only_json():
    screen, terminal = pytest.importorskip("pty").openpty()
    at_once = "from sketch_analyzer.cli import batch, main; batch.QUIET_SECONDS = 0; main()"
    command = [sys.executable, "-c", at_once, *COMMAND[3:], "face.ndjson", "--out", "face.png"]
    result = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=terminal, env=os.environ | {"TERM": "xterm"}
    )
    os.close(terminal)
    assert b"100%" in os.read(screen, 10_000)
    os.close(screen)
    assert json.loads(result.stdout)["labels"] == LABELS
