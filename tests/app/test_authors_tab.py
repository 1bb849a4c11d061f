import time
from dataclasses import replace
from threading import Event

import pytest

from demos.authorship import HANDS, STRANGER, MouseStyle, signature
from sketch_analyzer import write_sketches
from sketch_analyzer.app.authors import enrolled
from sketch_analyzer.app.driver import Driver
from sketch_analyzer.library import Library
from sketch_analyzer.library.styles import styles_of

PEOPLE = [each for seed, hand in enumerate(HANDS) for each in hand.draw("house", "fish", "car", seed=seed)]
FACES = [replace(hand.draw("face", seed=9)[0], author=None) for hand in HANDS]


@pytest.fixture
def driver(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with Driver(size=(1024, 800)) as driver:
        yield driver


@pytest.fixture
def classroom(driver):
    """The Authors tab, after three people were enrolled by a command."""
    for hand in HANDS:
        Library().authors.enrol(hand.name, [each for each in PEOPLE if each.author == hand.name])
    driver.click("Authors")
    return driver


def put(driver, sketch):
    driver.window.services.files.show(sketch)
    driver.settle(training=False)


def guesses(driver):
    after = driver.texts[driver.texts.index("Who is drawing?") :]
    return [text for text in after if text.startswith(("Author ", "Someone new"))]


def test_enrol_by_drawing_what_it_asks_for(driver):
    assert driver.shows("Nobody is enrolled yet")
    assert not driver.shows("Stroke style")
    driver.click("Show the details")
    assert driver.shows("Stroke style")
    put(driver, FACES[0])
    driver.click("Enrol someone")
    driver.answer("Author B")
    assert not driver.window.workspace.sketch.strokes
    driver.drag([(300, 300), (400, 300)])
    driver.press("return")
    assert "too little ink" in driver.message
    driver.draw(HANDS[1].draw("fish")[0])
    driver.click("Add this drawing")
    assert driver.shows("1 of 3")
    assert driver.shows("Draw a fish")
    driver.click("Done")
    (drawing,) = Library().authors.drawings()
    assert (drawing.author, drawing.word) == ("Author B", "house")
    driver.click("Enrol someone")
    driver.answer("author b")
    assert driver.shows("name is taken")


def test_parts_are_named_while_the_enrolled_are_still_being_measured(driver, monkeypatch):
    labelled = Event()
    monkeypatch.setattr(enrolled, "styles_of", lambda *given: labelled.wait(20) and styles_of(*given))
    Library().authors.enrol("Author A", PEOPLE[:3])
    driver.window.services.sets.reload()
    driver.window.services.files.show(FACES[0])
    deadline = time.monotonic() + 10
    while not (driver.tags and driver.shows("Getting to know")) and time.monotonic() < deadline:
        driver.window.step([], hurry=True)
    seen = driver.tags, driver.shows("Getting to know")
    labelled.set()
    driver.settle()
    assert all(seen) and guesses(driver)[0] == "Author A"


def test_the_draw_tab_guesses_once_there_is_enough_ink(classroom):
    classroom.click("Draw")
    classroom.drag([(300, 300), (400, 300)])
    assert classroom.shows("too little ink to tell")
    put(classroom, FACES[1])
    assert guesses(classroom)[0] == "Author B"
    assert guesses(classroom)[-1] == "Someone new"
    classroom.click("Clear")
    assert not guesses(classroom)


def test_a_switch_colours_the_ink_by_shape(driver):
    put(driver, FACES[2])
    authors = next(tab for tab in driver.window.tabs.all if tab.title == "Authors")
    driver.click("Show the details")
    driver.click("Colour the ink by shape")
    assert {run.stroke for run in authors.guessing.runs()} == set(range(len(FACES[2].strokes)))
    assert len({run.colour for run in authors.guessing.runs()}) > 3
    driver.click("Colour the ink by shape")
    assert authors.guessing.runs() is None


def test_it_shows_how_well_the_people_are_told_apart(classroom):
    assert classroom.shows("Named rightly")
    assert classroom.shows("33%")


def test_a_game_starts_from_a_pasted_list_and_calls_up_each_player(driver, monkeypatch):
    monkeypatch.setattr("pygame.scrap.get_text", lambda: "1. Lopez, Ana\r\n2. Dev\r\n\r\n")
    for name in ("Authors", "Game", "Paste a list of names…"):
        driver.click(name)
    driver.press("ctrl+v")
    driver.click("Add")
    assert [each.name for each in Library().authors.all()] == ["Dev", "Lopez, Ana"]
    driver.click("Next to enrol: Dev")
    put(driver, FACES[0])
    driver.press("return")
    driver.click("Done")
    driver.find("Next to enrol: Lopez, Ana")
    driver.click("Paste a list of names…")
    driver.answer("Sam, Kim, sam")
    assert driver.shows("is there twice")


def test_the_game_keeps_score_learns_each_drawing_and_forgets_everyone(classroom, home):
    classroom.click("Game")
    classroom.window.tabs.front.game.game.length = 2
    put(classroom, FACES[0])
    for name in ("Choose…", "Author B", "Reveal", "It was Author B"):
        classroom.click(name)
    assert classroom.shows("Class 1")
    classroom.click("Undo this")
    classroom.click("It was Author A")
    assert classroom.shows("Class 0") and classroom.shows("Computer 1")
    assert [each.drawings for each in Library().authors.all()] == [4, 3, 3]
    classroom.click("Next round")
    put(classroom, STRANGER.draw("face")[0])
    classroom.press("return")
    assert not classroom.shows("The computer is"), "the class has not guessed yet"
    for name in ("Choose…", "Author C", "Reveal"):
        classroom.click(name)
    assert classroom.shows("The class says Author C") and not classroom.shows("It was someone new")
    assert not classroom.shows("Forget everyone…")
    classroom.click("Skip")
    classroom.click("It is one of us")
    put(classroom, STRANGER.draw("face")[0])
    for name in ("Choose…", "Author C", "Reveal", "It was someone new", "Who won?"):
        classroom.click(name)
    assert classroom.shows("The computer wins!")
    classroom.click("Forget everyone…")
    classroom.click("Forget")
    assert not Library().authors.all() and not classroom.shows("Author A")
    assert not any(b"Author A" in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_one_of_many_people_is_found_by_typing(driver):
    for number in range(30):
        Library().authors.enrol(f"Pupil {number}")
    for name in ("Authors", "All 30"):
        driver.click(name)
    driver.answer("pil 27")
    driver.click("Draw more")
    assert driver.shows("Enrolling Pupil 27")


def test_the_whole_guess_is_in_sight_in_the_smallest_window(classroom):
    for number in range(5):
        Library().authors.enrol(f"Pupil {number}")
    classroom.window.services.sets.reload()
    classroom.resize((1024, 640))
    put(classroom, FACES[0])
    assert classroom.shows("Someone new") and classroom.shows("stroke segments")


def test_enrol_from_files(driver, tmp_path):
    write_sketches(PEOPLE, tmp_path / "class.ndjson")
    write_sketches(FACES[:2], tmp_path / "unsigned.ndjson")
    driver.click("Authors")
    driver.drop(tmp_path / "class.ndjson")
    driver.click("Enrol")
    driver.click("From files…")
    driver.answer("unsigned.ndjson")
    driver.answer("Author D")
    assert [each.drawings for each in Library().authors.all()] == [3, 3, 3, 2]
    assert driver.shows("2 · needs more")


def test_drawn_by_enrols_a_taught_sketch_and_a_forgotten_name_does_not_come_back(driver, home):
    Library().sets.create("faces")
    driver.click("Teach")
    driver.click("Nobody in particular")
    driver.click("A new name…")
    driver.answer("Author Zqx")
    put(driver, FACES[0])
    driver.click("Add this sketch to the set")
    assert [(each.name, each.drawings) for each in Library().authors.all()] == [("Author Zqx", 1)]
    put(driver, replace(FACES[1], author="Author Zqx"))
    driver.click("Authors")
    driver.click("Author Zqx")
    driver.click("Forget…")
    driver.click("Keep those")
    driver.click("Teach")
    driver.click("Add this sketch to the set")
    assert len(Library().sets.get("faces").ids()) == 2
    assert not any(b"zqx" in file.read_bytes().lower() for file in home.rglob("*") if file.is_file())


def test_forgetting_someone_keeps_the_drawing_that_is_on_the_canvas(classroom):
    put(classroom, PEOPLE[0])
    classroom.click(PEOPLE[0].author)
    classroom.click("Forget…")
    classroom.click("Forget")
    classroom.settle(training=False)
    kept = Library().draft.load()
    assert (kept.strokes, kept.author) == (classroom.window.workspace.sketch.strokes, None)
    assert kept.strokes


def test_rename_and_take_a_drawing_out(classroom):
    classroom.click("Author A")
    classroom.click("Rename…")
    classroom.answer("Author B")
    assert classroom.shows("enrolled already")
    classroom.answer("Author D")
    classroom.click("Author D")
    classroom.click("See their drawings…")
    classroom.click("Sketch 2")
    classroom.click("Take it out")
    assert [each.word for each in Library().authors.drawings("Author D")] == ["house", "car"]


def test_check_a_signature_against_files_and_save_the_evidence(driver, tmp_path):
    write_sketches(
        [MouseStyle("A", 8, 10, 0.2).redraw(signature(), seed) for seed in range(4)], tmp_path / "real.ndjson"
    )
    put(driver, MouseStyle("B", 2.5, 10, 0.5).redraw(signature()))
    for name in ("Authors", "Check", "Choose…", "Genuine examples from files…"):
        driver.click(name)
    driver.answer("real.ndjson")
    driver.click("Check this drawing")
    assert driver.shows("not genuine")
    driver.click("Evidence")
    driver.click("Save this picture…")
    driver.answer("why")
    assert (tmp_path / "why.png").exists()
    driver.press("escape")
    driver.drag([(300, 300), (400, 300)])
    assert not driver.shows("not genuine")


def test_practice_with_nobody_enrolled_offers_to_enrol(driver):
    for name in ("Authors", "Practise", "Enrol someone"):
        driver.click(name)
    driver.answer("Author A")
    assert driver.shows("Enrolling Author A")


def test_check_against_an_enrolled_person(classroom):
    put(classroom, FACES[0])
    for name in ("Check", "Choose…", "Author A", "Check this drawing"):
        classroom.click(name)
    assert classroom.shows("Probably genuine")
    assert classroom.find("Evidence").top > classroom.find("Check this drawing").bottom


def test_practise_a_style_and_see_progress(classroom):
    for name in ("Practise", "Choose a person…", "Author A"):
        classroom.click(name)
    put(classroom, FACES[2])
    assert classroom.shows("wobblier") or classroom.shows("bumpier")
    classroom.click("Save this attempt")
    put(classroom, FACES[0])
    classroom.press("return")
    first, second = Library().authors.attempts("Author A")
    assert first.score < second.score
    assert classroom.shows(f"2 attempts · latest {second.score:.0%}")
