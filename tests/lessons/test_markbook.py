from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from sketch_analyzer import Sketch, SketchError, read_sketches, write_sketches
from sketch_analyzer.cli import main
from sketch_analyzer.lessons.checking import Checker
from sketch_analyzer.lessons.file import read_lesson, ready_lessons
from sketch_analyzer.lessons.hand_in import HandIn, holds_hand_ins
from sketch_analyzer.lessons.lesson import Requirement
from sketch_analyzer.lessons.markbook import Markbook
from sketch_analyzer.lessons.marks import Finding, LessonVerdict, Mark, Presence
from sketch_analyzer.lessons.pupil_store import PupilStore
from sketch_analyzer.library import Library
from sketch_analyzer.library.classes import Pupil

LESSON = read_lesson(ready_lessons()["house"])
(HOUSE,) = read_sketches(Path(__file__).parents[2] / "sketch_analyzer/examples/house.ndjson")
BEGUN = HOUSE.select([0])


def marked(*pupils, folder="5B"):
    hand_ins = [HandIn("", name, sketch, name, time, LESSON.key) for name, sketch, time in pupils]
    book = Markbook.for_hand_ins(Library(), LESSON, Path(folder), hand_ins)
    book.take(hand_ins)
    return book


def test_a_later_drawing_is_marked_afresh_in_the_same_class_and_keeps_the_comment():
    book = marked(("Ana", BEGUN, 1))
    (row,) = book.table().rows
    book.save(replace(row, mark=replace(row.mark.with_verdict(LessonVerdict.INCOMPLETE), comment="Go on")))
    assert marked(("Ana", HOUSE, 2), ("Ana", BEGUN, 1), folder="late").id == book.id
    (row,) = book.table().rows
    assert (row.mark.verdict, row.mark.overruled, row.mark.comment) == (
        LessonVerdict.COMPLETE,
        False,
        "Go on",
    )


def test_a_mark_as_this_version_stores_it_is_read():
    book = marked()
    required = {"name": "door", "count": 1, "thing": False}
    finding = {"required": required, "found": 0, "possible": 1, "ink": [[0, 0.0, 0.5]], "ruling": False}
    stored = {"findings": [finding], "ruling": "complete", "comment": "Good"}
    Library().classes.put_pupils(book.id, [Pupil("a", "Ana", 1, stored, BEGUN)])
    (row,) = book.table().rows
    assert (row.mark.verdict, row.mark.comment, row.mark.findings[0].presence) == (
        "complete",
        "Good",
        "missing",
    )


def test_forgetting_someone_reaches_every_class_and_what_was_said_of_them():
    book = marked(("Wilhelmina", HOUSE, 1), ("Bo", BEGUN, 1))
    bo, wilhelmina = book.table().rows
    book.save(replace(bo, mark=replace(bo.mark, comment="Ask WILHELMINA for help")))
    store = PupilStore(Library(), LESSON, Path())
    store.save(store.newcomer("wilhelmina"), HOUSE)
    assert CliRunner().invoke(main, ["author", "forget", "Wilhelmina"]).exit_code == 0
    assert [(row.name, row.mark.comment) for row in book.table().rows] == [("Bo", "Ask … for help")]
    assert b"wilhelmina" not in Library().path.read_bytes().lower()
    with pytest.raises(SketchError, match="no longer"):
        book.save(wilhelmina)


def test_nothing_is_handed_in_to_the_folder_where_windows_unpacks_an_attachment():
    (folder := Path.home() / "AppData/Local/Temp/Temp1_lessons.zip").mkdir(parents=True)
    desk = PupilStore(Library(), LESSON, folder)
    with pytest.raises(SketchError, match="would be lost"):
        desk.hand_in(desk.newcomer("Ana"), HOUSE)
    assert not any(folder.iterdir())


def test_a_hand_in_with_much_ink_is_told_from_a_drawing(tmp_path):
    desk = PupilStore(Library(), LESSON, tmp_path)
    path = desk.hand_in(desk.newcomer("Ana"), HOUSE)
    assert path.stat().st_size > 10_000 and holds_hand_ins([path]) and holds_hand_ins([tmp_path])
    write_sketches(HOUSE, path, overwrite=True)
    assert not holds_hand_ins([path])


def test_a_pupil_whose_drawing_is_doubted_is_told_so_and_not_praised():
    ticked = (Finding(Requirement("head"), 1, 1),)
    assert Mark(ticked, "may not be a person").advice() == "Hmm, it may not be a person yet"
    assert "Well done" in Mark(ticked).advice()


def test_a_first_stroke_earns_its_tick_but_a_drawing_of_something_else_earns_none():
    lesson = read_lesson(ready_lessons()["person"])
    checker = Checker(lesson, Library())
    turn = np.linspace(0, 2 * np.pi, 40)
    circle = Sketch([np.column_stack([np.cos(turn), np.sin(turn)]) * 50])
    head, house = checker.check_many([circle, HOUSE], finished=False)
    assert [one.required.name for one in head.having(Presence.THERE)] == ["head"]
    assert not house.having(Presence.THERE)
