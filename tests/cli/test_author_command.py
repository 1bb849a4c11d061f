import json
from dataclasses import replace

import pytest
from click.testing import CliRunner
from PIL import Image

from demos.authorship import HANDS, STRANGER
from sketch_analyzer import Sketch, write_sketches
from sketch_analyzer.cli import main
from sketch_analyzer.library import Library
from training_sets.augment.device_noise import resized

PEOPLE = [each for seed, hand in enumerate(HANDS) for each in hand.draw("house", "fish", "car", seed=seed)]
FACES = [replace(hand.draw("face", seed=9)[0], author=None) for hand in (*HANDS, STRANGER)]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sketch_analyzer.authorship.evaluation._MOST_HALVINGS", 1)
    write_sketches(PEOPLE, "people.ndjson")
    write_sketches(FACES, "faces.ndjson")
    write_sketches(FACES[:1], "face.ndjson")


def author(*words):
    result = CliRunner().invoke(main, ["author", *words], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def as_json(*words):
    return [json.loads(line) for line in author(*words, "--json").splitlines()]


def error(*words):
    result = CliRunner().invoke(main, ["author", *words], catch_exceptions=False)
    assert result.exit_code
    assert len(result.stderr.splitlines()) == 1
    return result.stderr


def test_import_then_identify():
    assert "nobody is enrolled" in error("identify", "faces.ndjson")
    author("import", "people.ndjson")
    found = as_json("identify", "faces.ndjson")
    assert [each["author"] for each in found] == ["Author A", "Author B", "Author C", None]
    assert len(found[0]["ranking"]) == 3
    lines = author("identify", "faces.ndjson")
    assert "faces.ndjson:4: someone new" in lines
    assert "99%" in lines and "100%" not in lines


def test_identifying_among_a_file_enrols_nobody(home):
    assert as_json("identify", "face.ndjson", "--among", "people.ndjson")[0]["author"] == "Author A"
    assert not home.exists()


def test_a_folder_for_each_person_with_pictures_too(tmp_path):
    for name, file in (("Author A", "one.png"), ("Author A", "two.ndjson"), ("Author B", "one.ndjson")):
        (tmp_path / "class" / name).mkdir(parents=True, exist_ok=True)
        write_sketches(FACES[:1], tmp_path / "class" / name / file)
    author("import", "class")
    assert [(each["name"], each["drawings"]) for each in as_json("list")] == [
        ("Author A", 2),
        ("Author B", 1),
    ]
    assert "face.ndjson:1 names no author" in error("import", "face.ndjson")


def test_enrolling_takes_neither_other_peoples_drawings_nor_forgeries():
    assert "Enrolled 3 drawings" in author("enrol", "author b", "people.ndjson")
    assert "Enrolled 0 drawings" in author("enrol", "Author B", "people.ndjson")
    assert "several authors" in error("enrol", "Author D", "people.ndjson")
    write_sketches([FACES[0], replace(FACES[1], extra={"forged": True})], "mixed.ndjson")
    assert "Enrolled 1 drawing " in author("enrol", "Author D", "mixed.ndjson")


def test_enrolling_minds_signatures_and_subfolders(tmp_path):
    for name, face in zip(("a01", "a02"), FACES, strict=False):
        (tmp_path / "class" / name).mkdir(parents=True)
        write_sketches([face], tmp_path / "class" / name / "face.ndjson")
    assert "Enrolled 1 drawing " in author("enrol", "a01", "class")
    assert "Enrolled 1 drawing " in author("enrol", "Bob", "class/a02")
    assert 'none is by "a03"' in error("enrol", "a03", "class")
    write_sketches(PEOPLE[:3], "signed.ndjson")
    assert 'by "Author A"' in error("enrol", "Bob", "signed.ndjson", "face.ndjson")
    assert [each["drawings"] for each in as_json("list")] == [1, 1]


def test_forgetting_asks_about_sets_and_leaves_no_trace_of_the_name(home):
    author("import", "people.ndjson")
    author("rename", "Author A", "Author Zqx")
    Library().sets.create("faces").add(replace(FACES[0], author="Author Zqx"))
    assert "--keep-sketches" in error("forget", "Author Zqx")
    author("forget", "Author Zqx", "--keep-sketches")
    assert not any(b"zqx" in file.read_bytes().lower() for file in home.rglob("*") if file.is_file())
    assert len(Library().sets.get("faces").ids()) == 1
    assert "Zqx" not in author("identify", "face.ndjson")


def test_verify_says_what_it_is_worth_and_draws_the_evidence():
    author("import", "people.ndjson")
    found = as_json("verify", "faces.ndjson", "--author", "author a")
    assert [each["genuine"] for each in found] == [True, False, False, False]
    write_sketches(PEOPLE[:3], "genuine.ndjson")
    alone = author("verify", "face.ndjson", "--genuine", "genuine.ndjson", "--out", "why.png")
    assert "Cannot tell" in alone and "would help" in alone and "not proof" in alone
    assert len(Image.open("why.png").getcolors(10**6)) > 50
    assert "one drawing" in error("verify", "faces.ndjson", "--author", "Author A", "--out", "many.png")
    assert "either" in error("verify", "face.ndjson")
    assert "several authors" in error("verify", "face.ndjson", "--genuine", "people.ndjson")


def test_progress_is_kept_once_and_charted():
    author("import", "people.ndjson")
    assert "no attempt" in error("progress", "Author A")
    write_sketches(FACES[2:3], "first.ndjson")
    author("progress", "Author A", "first.ndjson")
    first, second = as_json("progress", "Author A", "first.ndjson", "face.ndjson", "--out", "chart.png")
    assert first["similarity"] < 0.5 < second["similarity"]
    assert {"habit": "Lines", "way": "wobblier"}.items() <= next(
        each for each in first["differences"] if each["habit"] == "Lines"
    ).items()
    assert Image.open("chart.png").size == (960, 480)
    write_sketches([Sketch([[(0, 0), (5, 5)]])], "line.ndjson")
    assert "too little ink" in error("progress", "Author A", "line.ndjson")


def test_evaluate_finds_real_differences():
    (real,) = as_json("evaluate", "people.ndjson")
    assert real["leave_one_out"]["accuracy"] == real["two_fold"]["accuracy"] == 1
    assert real["leave_one_out"]["chance"] == pytest.approx(1 / 3)
    assert real["leave_one_out"]["p_value"] < 0.01
    write_sketches(PEOPLE[:4], "few.ndjson")
    assert "two or more authors" in error("evaluate", "few.ndjson")


def test_evaluate_finds_no_false_differences_even_with_a_copy_of_the_file():
    mixed = [replace(each, author=f"Author {i % 3}") for i, each in enumerate(PEOPLE)]
    write_sketches(mixed, "mixed.ndjson")
    write_sketches([resized(each, 1.5) for each in mixed], "copy.ndjson")
    (alone,) = as_json("evaluate", "mixed.ndjson")
    assert alone["leave_one_out"]["p_value"] > 0.3
    assert as_json("evaluate", "mixed.ndjson", "copy.ndjson") == [alone | {"copies": 9}]
    assert as_json("synthesis", "mixed.ndjson", "copy.ndjson")[0]["real_synthetic"] < 0.5


def test_evaluate_runs_the_papers_studies():
    write_sketches([*PEOPLE[:2], *PEOPLE[6:8]], "two.ndjson")
    (report,) = as_json("evaluate", "two.ndjson", "--method", "paper", "--studies")
    assert {row["study"] for row in report["studies"]} == {"Features", "Strokes", "Segmentation", "Smoothing"}
    assert len({row["accuracy"] for row in report["studies"]}) > 1
    assert report["similarity"].keys() == {"same_author", "same_subject"}


def test_a_synthesiser_that_mixes_up_the_styles_loses_accuracy():
    faithful = [each for hand in HANDS for each in hand.draw("face", "boat", "flower", seed=4)]
    write_sketches(faithful, "faithful.ndjson")
    write_sketches(
        [replace(each, author=PEOPLE[i - 3].author) for i, each in enumerate(faithful)], "mixed.ndjson"
    )
    assert as_json("synthesis", "people.ndjson", "faithful.ndjson")[0]["drops"] == [0, 0]
    assert as_json("synthesis", "people.ndjson", "mixed.ndjson")[0]["drops"] == [1, 1]
    write_sketches(faithful[:6], "short.ndjson")
    assert "Author C needs" in error("synthesis", "people.ndjson", "short.ndjson")


def test_drawings_that_other_processes_measure_give_the_same_answers(monkeypatch):
    alone = as_json("identify", "people.ndjson", "--among", "people.ndjson")
    monkeypatch.setattr("sketch_analyzer.cli.workers.ALONE_SECONDS", -1)
    assert as_json("identify", "people.ndjson", "--among", "people.ndjson") == alone
