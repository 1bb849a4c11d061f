import csv
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sketch_analyzer import Sketch, write_sketches
from sketch_analyzer.app.driver import Driver
from sketch_analyzer.app.launch import usual_tabs
from sketch_analyzer.app.lessons import LessonsTab
from sketch_analyzer.formats import read_sketches
from sketch_analyzer.ink import bounds
from sketch_analyzer.lessons import game
from sketch_analyzer.lessons.colouring import coloured_stretches
from sketch_analyzer.lessons.file import read_lesson, ready_lessons, write_lesson
from sketch_analyzer.lessons.hand_in import write_hand_in
from sketch_analyzer.lessons.lesson import Requirement
from sketch_analyzer.lessons.marks import Finding, Mark
from sketch_analyzer.library import Library
from sketch_analyzer.render.colours import INK

EXAMPLES = Path(__file__).parents[2] / "sketch_analyzer/examples"
(HOUSE,), (FACE,) = read_sketches(EXAMPLES / "house.ndjson"), read_sketches(EXAMPLES / "face.ndjson")
DOOR = [index for index, label in enumerate(HOUSE.labels) if label == "door"]
REST = [index for index, label in enumerate(HOUSE.labels) if label != "door"]


def lessons_alone(services):
    lessons = LessonsTab(services)
    lessons.pupil.resume()
    return [lessons, lessons.pupil, lessons.play]


@pytest.fixture
def at(tmp_path, monkeypatch):
    """Starts the smallest window in someone's home."""

    def start(home, tabs=lessons_alone):
        monkeypatch.setenv("SKETCH_ANALYZER_HOME", str(tmp_path / home))
        return Driver(tabs, size=(1024, 640))

    return start


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "5B").mkdir()
    return tmp_path / "5B"


def draw_house(driver, strokes):
    """With few points a stroke, since each is an event."""
    lines = driver.lines_of(HOUSE)
    for index in strokes:
        driver.stroke([*lines[index][::3], lines[index][-1]])
    driver.settle()


def test_a_lesson_goes_from_the_teacher_to_two_laptops_and_back(at, folder, tmp_path):
    with at("teacher") as teacher:
        for name in ("New lesson", "Choose a subject", "house", "window", "at least 1", "2", "roof", "door"):
            teacher.click(name)
        assert teacher.shows("Draw a house with 2 windows, a roof and a door.")
        teacher.click("Save for the class…")
        teacher.answer(str(folder / "Our houses"))
    lesson = folder / "Our houses.lesson"

    with at("shared laptop") as pupil:
        pupil.drop(lesson)
        pupil.answer("Annabel")
        assert not {"Lessons", "Open", "Save"} & set(pupil.texts)
        draw_house(pupil, REST)
        assert pupil.shows("Now the door")
        pupil.click("Hand in")
        pupil.click("Next pupil")
        pupil.answer("=1+1")
        assert not pupil.window.tab.workspace.history.can_undo
        draw_house(pupil, REST)
    with at("shared laptop") as pupil:  # The lid was closed on an unfinished drawing.
        assert pupil.shows("=1+1")
        assert pupil.shows("Now the door")
        draw_house(pupil, DOOR)
        assert pupil.shows("That is everything")
        pupil.click("Hand in")
        library = Library()
        assert (library.sets.all(), library.authors.all(), library.draft.load().strokes) == ([], [], ())

    with at("own laptop") as pupil:
        pupil.drop(lesson)
        pupil.answer("Annabel")
        draw_house(pupil, REST)
        pupil.click("Hand in")
        shutil.copy(folder / "Our houses - Annabel (2).ndjson", folder / "z earlier.ndjson")
        pupil.click("Keep drawing")
        draw_house(pupil, DOOR)
        pupil.click("Hand in")
    lesson.unlink()
    assert len(list(folder.glob("Our houses - *.ndjson"))) == 3

    with at("teacher", usual_tabs) as teacher:
        teacher.drop(folder)
        assert teacher.shows("3 drawings: 2 complete, 1 incomplete")
        assert teacher.shows("Most often missed 1 of 3 door")
        teacher.click("Table")
        teacher.click("Annabel (2)")
        assert teacher.shows("Incomplete")
        teacher.click("Replay position")
        assert teacher.shows("50%")
        teacher.click("door")
        teacher.click("Write a comment…")
        teacher.answer("The door is at the back")
        teacher.press("right")
        teacher.press("2")
        assert teacher.shows("=1+1") and teacher.shows("Incomplete, by your ruling")
        teacher.click("Take my ruling back")
        teacher.click("‹  Back to the class")
        assert teacher.shows("3 drawings: 3 complete")
    with at("teacher") as teacher:
        teacher.drop(folder)
        assert teacher.shows("3 drawings: 3 complete")
        teacher.click("Spreadsheet…")
        teacher.answer(str(tmp_path / "marks"))
        with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = [(row["Pupil"], row["door"], row["Comment"]) for row in csv.DictReader(file)]
        assert rows == [
            ("\t=1+1", "1", ""),
            ("Annabel", "1", ""),
            ("Annabel (2)", "1", "The door is at the back"),
        ]
        library = Library()
        assert (library.sets.all(), library.authors.all()) == ([], [])
        assert b"Annabel" in library.path.read_bytes()
        for name in ("More", "Delete the class…", "Delete"):
            teacher.click(name)
        assert not teacher.shows("5B")
        assert not any(b"Annabel" in file.read_bytes() for file in library.path.parent.iterdir())


def test_a_scene_is_asked_for_by_typing_its_things(at):
    with at("teacher") as teacher:
        for name in ("New lesson", "Choose a subject", "A scene of several things", "sun"):
            teacher.click(name)
        teacher.click("Add a whole thing, such as a sun or a tree…")
        teacher.type("butt")
        for name in ("butterfly", "at least 1", "3"):
            teacher.click(name)
        assert teacher.shows("Draw a picture with a sun and 3 butterflies.")
        teacher.click("‹  All lessons")
        assert teacher.shows("Save this lesson?")


def test_quitting_asks_about_an_unsaved_lesson(at):
    with at("teacher") as teacher:
        for name in ("New lesson", "Choose a subject", "A scene of several things", "sun"):
            teacher.click(name)
        teacher.press("ctrl+q")
        assert teacher.window.running and teacher.shows("Save this lesson?")
        teacher.click("Discard it")
        assert not teacher.window.running


def test_a_pupil_who_comes_back_is_asked_and_gets_their_drawing(at, folder):
    with at("laptop") as pupil:
        pupil.drop(shutil.copy(ready_lessons()["house"], folder))
        pupil.answer("Bo")
        draw_house(pupil, REST[:2])
        pupil.drop(EXAMPLES / "house.ndjson")
        assert len(pupil.window.tab.workspace.sketch.strokes) == 2
        pupil.click("Next pupil")
        pupil.click("Not now")
        pupil.answer("bo")
        pupil.click("Yes, carry on with it")
        assert len(pupil.window.tab.workspace.sketch.strokes) == 2


def test_a_pupil_can_hand_in_where_the_library_cannot_be_written(at, folder, tmp_path):
    (tmp_path / "locked").write_text("not a folder")
    with at("locked") as pupil:
        pupil.drop(shutil.copy(ready_lessons()["house"], folder))
        pupil.answer("Bo")
        draw_house(pupil, REST[:2])
        assert pupil.shows("cannot keep your drawing")
        pupil.click("Hand in")
    assert len(read_sketches(folder / "A house - Bo.ndjson")[0].strokes) == 2


def test_photos_are_marked_under_their_files_names_and_a_bad_one_is_told_of(at, folder):
    write_sketches(Sketch(FACE.strokes), folder / "Mia.png")
    (folder / "torn.jpg").write_bytes(b"\xff\xd8")
    (folder / "Leo.docx").write_bytes(b"no kind of drawing")
    with at("teacher") as teacher:
        teacher.drop(folder)
        teacher.click(read_lesson(ready_lessons()["face"]).title)
        assert teacher.shows("torn.jpg") and teacher.shows("Leo.docx")
        teacher.press("escape")
        assert teacher.shows("1 drawing: 1 complete")
        assert teacher.shows("Mia")


def test_play_guesses_lights_up_the_parts_and_ends_with_six_drawings(at, monkeypatch, tmp_path):
    monkeypatch.setattr(game, "PROMPTS", ["face"] * 6)
    with at("child") as child:
        child.click("Play")
        assert child.shows("Draw a face")
        draw_house(child, REST)
        assert child.shows("Is it a house?")
        assert not child.tags
        child.click("Skip")
        child.draw(FACE)
        assert child.shows("It’s a face!")
        assert "mouth" in child.tags
        for name in ("Next", "Skip", "Skip", "Skip", "Skip"):
            child.click(name)
        assert child.shows("I guessed 1 of 6!")
        assert child.texts.count("face") == 6
        child.click("Save them as a picture…")
        child.answer(str(tmp_path / "mine"))
    assert (tmp_path / "mine.png").read_bytes().startswith(b"\x89PNG")


def test_with_hints_off_a_pupil_is_told_nothing_of_what_was_found(at, folder):
    write_lesson(replace(read_lesson(ready_lessons()["house"]), hints=False), folder / "test.lesson")
    with at("laptop") as pupil:
        pupil.drop(folder / "test.lesson")
        pupil.answer("Bo")
        draw_house(pupil, REST[:2])
        assert pupil.shows("2 windows") and not pupil.shows("Now ")
        assert not pupil.window.tab.workspace.labelling.parts


def test_a_ready_lessons_task_follows_the_ticks_until_the_teacher_writes_one(at):
    with at("teacher") as teacher:
        teacher.click("A house")
        teacher.click("chimney")
        assert teacher.shows("2 windows and a chimney.")
        teacher.click("chimney")
        assert teacher.shows(read_lesson(ready_lessons()["house"]).task)
        teacher.click("Write the task…")
        teacher.answer("Draw where you live.")
        teacher.click("chimney")
        assert teacher.shows("Draw where you live.")


def test_the_next_pupil_gets_a_plain_pen_and_sees_all_of_the_example(at, folder):
    with at("laptop") as pupil:
        pupil.drop(shutil.copy(ready_lessons()["street"], folder))
        pupil.answer("Bo")
        assert not pupil.window.services.pointer.place_of("Scroll bar")
        pupil.click("Colour and width")
        pupil.click("Red")
        pupil.press("escape")
        pupil.click("Next pupil")
        pupil.answer("Cy")
        draw_house(pupil, REST[:1])
        assert pupil.window.tab.workspace.sketch.strokes[0].colour is None


def test_a_class_keeps_its_place_and_its_marks_are_not_saved_among_the_hand_ins(at, folder):
    lesson = read_lesson(ready_lessons()["house"])
    for number in range(14):
        write_hand_in(lesson, f"Pupil {number}", str(number), HOUSE.select(REST[:2]), 0, folder)
    with at("teacher") as teacher:
        teacher.click("Mark a folder…")
        teacher.answer(str(folder))
        teacher.press("return")
        teacher.wheel((300, 300), -20)
        place = teacher.find("Pupil 13")
        teacher.click("Pupil 13")
        teacher.press("escape")
        assert teacher.window.services.pointer.place_of("Pupil 13") == place
        teacher.click("Spreadsheet…")
        assert teacher.window.services.ask.overlay.folder == Path.home().resolve()


def test_play_finds_what_was_asked_for_beside_something_else():
    shift = np.ptp(bounds(HOUSE.strokes), axis=0) * (1.3, 0)
    beside = [stroke.points + shift for stroke in FACE.strokes]
    both = Sketch([*(stroke.points for stroke in HOUSE.strokes), *beside])
    rounds = [game.Round(subject) for subject in ("face", "house", "pig")]
    for played in rounds:
        played.analyse(both)
    assert [played.guessed for played in rounds] == [True, True, False]


def test_a_stroke_stays_whole_when_only_a_piece_of_it_was_asked_for():
    mark = Mark((Finding(Requirement("roof"), 1, 1, ink=((0, 0.25, 0.5),)),))
    shown = coloured_stretches(HOUSE.select([0]), mark)
    assert [(one.start, one.end, one.colour == INK) for one in shown] == [
        (0, 0.25, True),
        (0.25, 0.5, False),
        (0.5, 1, True),
    ]


def test_a_drawing_that_is_opened_from_the_lessons_tab_comes_into_sight(at):
    with at("teacher", usual_tabs) as teacher:
        for name in ("Lessons", "Open", "Example: a car"):
            teacher.click(name)
        assert teacher.window.tab.title == "Draw" and teacher.things == ["car"]


def test_a_pupil_who_changed_nothing_since_handing_in_is_not_asked_again(at, folder):
    with at("laptop") as pupil:
        pupil.drop(shutil.copy(ready_lessons()["house"], folder))
        pupil.answer("Bo")
        draw_house(pupil, REST[:1])
        for name in ("Hand in", "Keep drawing", "Next pupil"):
            pupil.click(name)
        assert pupil.shows("What is your name?")


def test_a_class_that_is_opened_again_offers_to_mark_late_hand_ins(at, folder):
    lesson, other = (read_lesson(ready_lessons()[name]) for name in ("house", "face"))
    for name in ("Ana", "Ben"):
        write_hand_in(lesson, name, name, HOUSE, 1, folder)
    with at("teacher") as teacher:

        def reopen():
            teacher.click("‹  All lessons")
            teacher.click(f"5B: {lesson.title}")

        teacher.drop(folder)
        reopen()
        assert not teacher.shows("late hand-in")
        write_hand_in(lesson, "Ben", "Ben", FACE, 2, folder)
        write_hand_in(lesson, "Cy", "Cy", HOUSE, 2, folder)
        write_hand_in(other, "Di", "Di", FACE, 2, folder)
        reopen()
        teacher.click("Mark 2 late hand-ins")
        assert teacher.shows("3 drawings: 2 complete") and not teacher.shows("late hand-in")
        shutil.rmtree(folder)
        reopen()
        assert teacher.shows("3 drawings") and not teacher.window.services.messages.current.is_error
