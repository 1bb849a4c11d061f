import csv
import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from functools import partial
from operator import call, eq
from pathlib import Path

import click
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from benchmarks.photos import clean, photo
from sketch_analyzer import Sketch, read_sketches, write_sketches
from sketch_analyzer.cli import main, workers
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
    assert list(face) == ["id", "subject", "labels", "confidence", "parts", "things", "pieces"]
    assert (face["id"], face["subject"], face["labels"]) == ("face.ndjson:1", "face", LABELS)
    assert {"label": "mouth", "strokes": [3], "thing": 0} in face["parts"]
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


def test_a_pdf_is_read_page_by_page_as_it_is_whole():
    face = clean(FACE, 300)[0]
    face.save("class.pdf", save_all=True, append_images=[Image.new("L", face.size, 255), face.rotate(90)])
    result = run("convert", "class.pdf", "out.ndjson")
    assert result.stderr.splitlines() == [
        "Warning: class.pdf, page 2: left out as blank",
        "Wrote out.ndjson, from 2 drawings.",
    ]
    with pytest.warns(UserWarning, match="page 2"):
        assert read_sketches("out.ndjson") == read_sketches("class.pdf")
    Path("cut.pdf").write_bytes(Path("class.pdf").read_bytes()[:300])
    assert "cut.pdf: the PDF is cut off" in run("convert", "cut.pdf", "cut.ndjson").stderr


def test_out_writes_a_coloured_picture_or_the_labels():
    for name in ("out.png", "out.svg", "out.ndjson"):
        assert run("label", "face.ndjson", "--out", name).exit_code == 0
    shown = {colour for _, colour in Image.open("out.png").convert("RGB").getcolors(100_000)}
    assert shown >= {label_colour(label) for label in LABELS}
    assert read_sketches("out.svg") == read_sketches("out.ndjson")
    assert [(one.strokes, one.labels) for one in read_sketches("out.svg")] == [(FACE.strokes, LABELS)]


def test_a_picture_has_the_colours_that_were_chosen_for_a_sets_labels():
    run("sets", "add", "my faces", "--base", "face")
    assert run("sets", "colour", "my faces", "mouth", "#12ab34").exit_code == 0
    run("label", "face.ndjson", "--subject", "my faces", "--out", "out.svg")
    assert "#12ab34" in Path("out.svg").read_text()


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
    assert "left as it was" in attempt("face.ndjson gone.ndjson", "kept.svg", "--overwrite").stderr
    assert not list(Path().glob(".*"))
    assert (Path("kept.svg").read_text(), read_sketches("face.ndjson")) == ("precious", [FACE])
    assert attempt("face.ndjson", "kept.svg", "--overwrite").exit_code == 0
    assert read_sketches("kept.svg")[0].strokes == FACE.strokes


def test_a_name_in_a_file_cannot_steer_the_terminal():
    write_sketches([replace(FACE, id="a\x1b[2J\nb")], "named.ndjson")
    assert run("label", "named.ndjson").stdout.startswith(r"a\x1b[2J\nb: face")
    for arguments in (
        ["sets", "add", "a", "\x1b[2J.svg"],
        ["sets", "add", "\x1b[2J.svg"],
        ["sets", "remove", "\x1b[2J"],
    ):
        assert r"\x1b[2J" in run(*arguments).stderr


@pytest.mark.skipif(os.name != "posix", reason="on Windows, only an administrator may make links")
def test_a_folder_is_read_through_its_links_and_what_is_passed_over_is_said():
    for folder in ("class", "elsewhere"):
        Path(folder).mkdir()
        write_sketches(FACE, f"{folder}/a.ndjson")
    Path("class/b.docx").touch()
    Path("class/more").symlink_to("../elsewhere")
    Path("class/loop").symlink_to(".")
    result = run("convert", "class", "out.ndjson")
    assert (result.exit_code, len(read_sketches("out.ndjson"))) == (0, 2)
    assert "passed over" in result.stderr
    assert "b.docx" in result.stderr
    Path("class/lost.svg").symlink_to("unplugged")
    result = run("convert", "class", "out.svg")
    assert (result.exit_code, "lost.svg: cannot be read" in result.stderr) == (1, True)


def test_csv_has_a_row_a_stroke_whose_text_stays_text():
    write_sketches([replace(FACE, id="=1+1")], "named.ndjson")
    run("label", "named.ndjson", "--out", "t.csv")
    rows = list(csv.DictReader(Path("t.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["id"], row["stroke"], row["subject"], row["label"]) for row in rows] == [
        ("\t=1+1", str(index), "face", label) for index, label in enumerate(LABELS)
    ]


def test_a_long_job_goes_on_in_other_processes_by_itself(monkeypatch):
    monkeypatch.setattr(workers, "ALONE_SECONDS", -1)
    monkeypatch.setattr(workers, "START_METHOD", "spawn")
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    first, *rest = workers.in_order(call, [os.getpid] * 3, None)
    assert first == os.getpid() not in rest and len(rest) == 2


def test_a_worker_ignores_ctrl_c_before_it_loads_its_work(monkeypatch):
    class LoadedAsTheHandler:
        def __reduce__(self):
            return signal.getsignal, (signal.SIGINT,)

    monkeypatch.setattr(workers, "START_METHOD", "spawn")
    assert list(workers.in_order(partial(eq, LoadedAsTheHandler()), [signal.SIG_IGN], 2)) == [True]


def test_a_worker_that_dies_ends_the_job_with_one_line():
    with pytest.raises(click.ClickException, match="one of 2 processes was ended"):
        list(workers.in_order(os._exit, [1, 1], 2))


def test_several_processes_give_the_same_lines_in_the_same_order(monkeypatch):
    monkeypatch.setattr("sketch_analyzer.cli.batch.TASK_BYTES", 3000)
    monkeypatch.setattr("sketch_analyzer.cli.workers.START_METHOD", "spawn")
    write_faces(30)
    lines = Path("many.ndjson").read_text().splitlines()
    Path("bad.ndjson").write_text("\n".join([*lines[:9], '{"drawing": 7}', *lines]))
    files = ["face.ndjson", "bad.ndjson", "gone.svg", "many.ndjson"]
    one, two = (run("label", "--json", "--jobs", jobs, *files) for jobs in "12")
    ids = [json.loads(line)["id"] for line in two.stdout.splitlines()]
    assert ids == ["face.ndjson:1", *map(str, [*range(9), *range(30)])]
    assert (two.stdout, two.stderr, two.exit_code) == (one.stdout, one.stderr, 1)
    assert two.stderr.startswith("Error: bad.ndjson, line 10: ")


@pytest.mark.parametrize("warned", [True, False] if os.name == "posix" else [False])  # Windows never warns.
def test_a_stopped_command_leaves_no_worker_and_if_warned_no_file(warned):
    write_faces(300)  # Their answers overfill the pipe, so the command cannot end by itself.
    command = [*COMMAND, "many.ndjson", "--jobs", "2", "--out", "out.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        (process.terminate if warned else process.kill)()
        process.communicate(timeout=60)  # The pipe stays open for as long as any worker lives.
    assert process.returncode != 0
    assert not warned or {path.name for path in Path().iterdir()} == {"face.ndjson", "many.ndjson"}


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, and any bytes in a name")
def test_output_is_utf_8_whatever_the_locale_and_a_full_disk_gets_one_line():
    write_sketches([replace(FACE, id="Łukasz"), FACE], name := os.fsdecode(b"\xff.ndjson"))
    result = subprocess.run(
        [*COMMAND[:-1], name], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert result.stdout.decode().startswith("Łukasz: face")
    assert json.loads(run("expression", "--json", name).stdout.splitlines()[1])["id"] == r"\xff.ndjson:2"
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run([*COMMAND, name], stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.stderr == "Error: cannot write the output: No space left on device\n"


def test_a_closed_pipe_is_quiet():
    write_faces(300)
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
