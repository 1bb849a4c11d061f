import io
import json
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from sketch_analyzer import SketchError, Stroke, read_sketches
from sketch_analyzer.lessons.example import example_from_file, example_picture
from sketch_analyzer.lessons.file import decode_lesson, encode_lesson, read_lesson, ready_lessons
from sketch_analyzer.lessons.hand_in import HandIn, write_hand_in
from sketch_analyzer.lessons.lesson import Requirement
from sketch_analyzer.lessons.making import LessonSubject
from sketch_analyzer.library import Library, SetContents
from training_sets.generator import generate

VERSION_1 = Path(__file__).with_name("version_1")
HOUSE = read_lesson(ready_lessons()["house"])


def test_a_lesson_and_a_hand_in_of_version_1_open_whole():
    lesson = read_lesson(VERSION_1 / "boat.lesson")
    assert (lesson.title, lesson.subject, lesson.hints) == ("A boat", "boats", False)
    assert lesson.task == "Draw a boat with a hull, a mast and a sail."
    assert lesson.requirements == (Requirement("hull"), Requirement("mast"), Requirement("sail"))
    assert len(lesson.taught.sketches) == 8
    assert {"hull", "mast", "sail"} <= set(lesson.taught.learned())
    assert example_picture(lesson.example).size == (640, 640)
    hand_in = HandIn.of("", *read_sketches(VERSION_1 / "A boat - Pupil A.ndjson"))
    assert (hand_in.pupil, hand_in.lesson_key, hand_in.time) == ("Pupil A", lesson.key, 1800000000.5)


def test_a_lesson_holds_a_sets_ink_and_labels_but_nothing_about_who_drew():
    boats = [
        replace(
            boat,
            strokes=[
                Stroke(one.points, range(len(one)), id=987654321 + i) for i, one in enumerate(boat.strokes)
            ],
            author="Secret Name",
            id=f"secret-{number}",
            extra={"school": "Secret School"},
        )
        for number, boat in enumerate(generate("boat", 3))
    ]
    library = Library()
    library.sets.merge("boats", SetContents(boats))
    data = encode_lesson(LessonSubject.named("Boats", library).lesson("Boats", "Draw a boat", []))
    assert b"secret" not in data.lower()
    assert b"98765432" not in data
    carried = decode_lesson(data).taught.sketches
    assert [sketch.labels for sketch in carried] == [boat.labels for boat in boats]
    assert all(stroke.times is None for sketch in carried for stroke in sketch.strokes)


def test_a_photo_as_the_example_is_upright_and_small_and_loses_its_camera(tmp_path):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "SecretCamera"
    Image.new("RGB", (2000, 1000), "green").save(tmp_path / "photo.jpg", exif=exif)
    example = example_from_file(tmp_path / "photo.jpg")
    assert Image.open(io.BytesIO(example)).size == (320, 640)
    assert b"SecretCamera" not in example


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"sketch_analyzer_lesson": 2, "require": "otherwise"}, "newer Sketch Analyzer"),
        ({"require": []}, "1 to 20"),
        ({"require": [{"name": "door", "count": 0}]}, "from 1 to 99"),
        ({"require": [{"name": "door"}, {"name": "Door"}]}, "twice"),
        ({"task": "x" * 301}, "at most 300"),
        ({"task": "\x1b[2J"}, "not text"),
        ({"title": 5}, "damaged"),
        ({"subject": None}, "needs a subject"),
        ({"example": "AAAA"}, "not a PNG"),
        ({"set": {"base": None, "labels": {}, "sketches": [{}] * 2001}}, "2,000 sketches"),
    ],
)
def test_a_faulty_lesson_is_refused_with_the_cause(change, cause):
    with pytest.raises(SketchError, match=cause):
        decode_lesson(json.dumps(json.loads(encode_lesson(HOUSE)) | change).encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lesson_that_notepad_saved_again_is_the_same(encoding):
    text = json.dumps(json.loads(encode_lesson(HOUSE)), indent=2).replace("\n", "\r\n")
    assert decode_lesson(text.encode(encoding)) == HOUSE


def test_handing_in_replaces_a_pupils_own_file_and_never_anothers(tmp_path):
    first, second, third = generate("house", 3)
    (tmp_path / "A house - Ana.ndjson").write_text("someone's notes")
    one = write_hand_in(HOUSE, "Ana", "a", first, 1, tmp_path)
    other = write_hand_in(HOUSE, "Ana", "b", second, 2, tmp_path)
    assert write_hand_in(HOUSE, "Ana", "a", third, 3, tmp_path) == one
    assert (one.name, other.name) == ("A house - Ana (2).ndjson", "A house - Ana (3).ndjson")
    assert (tmp_path / "A house - Ana.ndjson").read_text() == "someone's notes"
    assert [read_sketches(path)[0].strokes for path in (one, other)] == [third.strokes, second.strokes]


@pytest.mark.parametrize("name", ["../../up", 'a:b*c?"<>|\\', "...", "李" * 200])
def test_any_name_makes_a_file_in_the_folder_and_comes_back_intact(tmp_path, name):
    path = write_hand_in(HOUSE, name, "a", generate("house", 1)[0], 1, tmp_path)
    assert path.parent == tmp_path
    assert not set(path.name) & set('\\/:*?"<>|')
    assert HandIn.of("", *read_sketches(path)).pupil == name


def test_a_part_asked_for_without_a_subject_says_whose_it_is():
    with pytest.raises(SketchError, match='needs a subject, such as "house"'):
        LessonSubject().requirement("roof")
