import csv
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from sketch_analyzer import Sketch, read_sketches, write_sketches
from sketch_analyzer.cli import main
from sketch_analyzer.ink import stretch
from sketch_analyzer.lessons.file import read_lesson, ready_lessons
from sketch_analyzer.lessons.hand_in import write_hand_in
from sketch_analyzer.lessons.lesson import Requirement

EXAMPLES = Path(__file__).parents[2] / "sketch_analyzer/examples"
(HOUSE,), (FACE,) = read_sketches(EXAMPLES / "house.ndjson"), read_sketches(EXAMPLES / "face.ndjson")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lesson(*arguments, status=0):
    result = CliRunner().invoke(main, ["lesson", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def checked(*arguments):
    return [json.loads(line) for line in lesson("check", *arguments, "--json").stdout.splitlines()]


def without(sketch, label):
    """Less what a person would leave out with that part. The rest keeps no labels."""
    return Sketch(stroke for stroke, name in zip(sketch.strokes, sketch.labels, strict=True) if name != label)


def test_a_new_lesson_passes_a_whole_house_and_names_what_another_lacks(home):
    lesson(
        "new",
        "h.lesson",
        "--subject",
        "house",
        "--task",
        "Draw",
        "--require",
        "Door",
        "--require",
        "windows=2",
    )
    write_sketches([HOUSE, without(HOUSE, "door"), FACE, Sketch(), HOUSE], "drawn.ndjson")
    whole, doorless, face, empty, again = checked("h.lesson", "drawn.ndjson")
    assert (whole["verdict"], whole["pupil"]) == ("complete", None)
    assert whole["parts"] == {"door": {"wanted": 1, "found": 1}, "window": {"wanted": 2, "found": 2}}
    assert (doorless["id"], doorless["verdict"]) == ("drawn.ndjson:2", "incomplete")
    assert doorless["parts"]["door"]["found"] == 0
    assert face["verdict"] != "complete"
    assert empty["verdict"] == "incomplete"
    assert again == whole
    assert "incomplete  missing: door" in lesson("check", "h.lesson", "drawn.ndjson").stdout
    assert not home.exists()


def test_a_scrap_of_a_line_where_the_door_should_be_is_no_door():
    door = max(
        (one for one, label in zip(HOUSE.strokes, HOUSE.labels, strict=True) if label == "door"), key=len
    )
    write_sketches(Sketch([*without(HOUSE, "door").strokes, stretch(door, 0, 0.15).points]), "scrap.ndjson")
    (mark,) = checked("house", "scrap.ndjson")
    assert (mark["parts"]["door"]["found"], mark["parts"]["roof"]["found"]) == (0, 1)


def test_a_pupils_own_labels_tick_nothing():
    doorless = without(HOUSE, "door")
    write_sketches(doorless.with_labels(["door"] * len(doorless.strokes)), "cheat.ndjson")
    (mark,) = checked("house", "cheat.ndjson")
    assert (mark["verdict"], mark["parts"]["door"]["found"]) == ("incomplete", 0)


def test_the_later_hand_in_counts_and_two_pupils_of_one_name_stay_two():
    house = read_lesson(ready_lessons()["house"])
    for folder, token, sketch, time in [("a", "x", HOUSE, 9), ("b", "x", FACE, 1), ("c", "y", Sketch(), 5)]:
        Path(folder).mkdir()
        write_hand_in(house, "Ana", token, sketch, time, Path(folder))
    marks = checked("house", ".", "--out", "marks.csv")
    assert [(mark["pupil"], mark["verdict"]) for mark in marks] == [
        ("Ana", "complete"),
        ("Ana", "incomplete"),
    ]
    assert [row["Pupil"] for row in spreadsheet("marks.csv")] == ["Ana", "Ana (2)"]


def spreadsheet(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_any_name_stays_text_in_the_spreadsheet_and_on_the_page():
    misread = ["=1+1", "+1", "-1", "@SUM(A1)", "007", "TRUE", "May 5", "<script>alert(1)</script>"]
    plain = ['Zoë "Z" O\'Neil, Jr.', "李明", "Pupil 7"]
    write_sketches([replace(HOUSE, author=name) for name in misread + plain], "class.ndjson")
    for out in ("marks.csv", "marks.html"):
        lesson("check", "house", "class.ndjson", "--out", out)
    assert Path("marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert {row["Pupil"] for row in spreadsheet("marks.csv")} == {*plain, *(f"\t{name}" for name in misread)}
    page = Path("marks.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert page.count("&lt;script&gt;") == 2
    assert page.count("<svg") == len(misread + plain)


def test_a_lesson_on_a_taught_subject_is_checked_in_a_home_without_the_set():
    files = Path(__file__).with_name("version_1")
    (boat,) = read_sketches(files / "A boat - Pupil A.ndjson")
    write_sketches([boat, FACE], "drawn.ndjson")
    boat, face = checked(files / "boat.lesson", "drawn.ndjson")
    assert (boat["pupil"], boat["verdict"]) == ("Pupil A", "complete")
    assert face["verdict"] != "complete"


def test_a_scene_needs_each_thing_as_often_as_it_is_asked_for():
    lesson("new", "s.lesson", "--task", "Draw", "--require", "house", "--require", "faces=2")
    beside = [[stroke.points + np.array([900 * place, 0]) for stroke in FACE.strokes] for place in (1, 2)]
    write_sketches([Sketch([*HOUSE.strokes, *beside[0], *more]) for more in (beside[1], [])], "scenes.ndjson")
    both, one = checked("s.lesson", "scenes.ndjson")
    assert (both["verdict"], one["verdict"]) == ("complete", "incomplete")
    assert one["parts"] == {"house": {"wanted": 1, "found": 1}, "face": {"wanted": 2, "found": 1}}


def test_the_subject_must_be_there_though_only_other_things_are_asked_for():
    lesson("new", "s.lesson", "--subject", "bicycle", "--task", "Draw", "--require", "house")
    assert checked("s.lesson", EXAMPLES / "house.ndjson")[0]["verdict"] == "unsure"


def test_two_drawings_that_each_lack_a_part_do_not_add_up_to_one():
    moved = [stroke.points + np.array([900, 0]) for stroke in without(FACE, "nose").strokes]
    write_sketches(Sketch([*without(FACE, "mouth").strokes, *moved]), "two.ndjson")
    assert checked("face", "two.ndjson")[0]["verdict"] != "complete"


def test_an_eye_is_a_left_or_a_right_one_and_a_thing_can_be_asked_for_too():
    lesson("new", "f.lesson", "--subject", "face", "--task", "Draw", "--require", "eye=2", "--require", "car")
    assert read_lesson(Path("f.lesson")).requirements == (
        Requirement("eye", 2),
        Requirement("car", thing=True),
    )
    (mark,) = checked("f.lesson", EXAMPLES / "face.ndjson")
    assert mark["parts"] == {"eye": {"wanted": 2, "found": 2}, "car": {"wanted": 1, "found": 0}}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["x.lesson", "--subject", "hous"], "did you mean house"),
        (["x.lesson", "--subject", "house", "--require", "dor"], "the parts are "),
        (["x.lesson", "--subject", "house", "--require", "door=two"], "whole number"),
        (["x.lesson", "--subject", "house", "--require", "door=0"], "from 1 to 99"),
        (["x.lesson", "--subject", "dog", "--require", "legs=4"], "teach it"),
        (["x.lesson"], "must ask for"),
        (["x.txt", "--subject", "house"], "name in .lesson"),
    ],
)
def test_a_lesson_that_could_not_be_met_is_refused_in_one_line(arguments, cause):
    (line,) = lesson("new", *arguments, "--task", "Draw", status=1).stderr.splitlines()
    assert cause in line
    assert not list(Path().iterdir())


def test_a_bad_file_costs_one_line_and_the_rest_are_marked():
    Path("bad.ndjson").write_text("{")
    result = lesson("check", "house", "bad.ndjson", EXAMPLES / "house.ndjson", "--json", status=1)
    assert len(result.stdout.splitlines()) == len(result.stderr.splitlines()) == 1


def test_one_line_through_the_body_is_two_arms_and_one_that_ends_there_is_one():
    turn = np.linspace(0, 2 * np.pi, 30)
    head, body = 40 * np.column_stack([np.sin(turn), np.cos(turn)]), [(0, 40), (2, 160)]
    legs = [(-50, 260), (2, 160), (50, 260)]
    people = [Sketch([head, body, legs, [(left, 90), (70, 86)]]) for left in (-70, 0)]
    write_sketches(people, "people.ndjson")
    both, one = checked("person", "people.ndjson")
    assert both["verdict"] == "complete"
    assert (one["verdict"], one["parts"]["arm"]["found"], one["parts"]["leg"]["found"]) == (
        "incomplete",
        1,
        2,
    )
