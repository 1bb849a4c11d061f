import threading

import pytest

from sketch_analyzer import Sketch, Stroke, read_sketches, write_sketches
from sketch_analyzer.app.services.files import example
from sketch_analyzer.library import Library, LibraryError
from sketch_analyzer.library.draft import Draft
from sketch_analyzer.render.pictures import thumbnail
from training_sets.generator import generate

LINE = [(300, 300), (400, 400)]


def drawing(person):
    return person.window.workspace.sketch


def save(person, kind, name):
    person.click("Save")
    person.click(kind)
    person.answer(name)


@pytest.mark.parametrize("kind", ["Sketch file (.ndjson)", "Vector picture (.svg)", "Digital ink (.inkml)"])
def test_a_saved_drawing_opens_with_its_labels(drawer, tmp_path, kind):
    drawer.click("A face")
    shown = drawer.window.workspace.labelling.labels
    save(drawer, kind, "顔")
    drawer.click("Clear")
    drawer.press("ctrl+o")
    drawer.answer(f"顔{kind[kind.index('.') : -1]}")
    assert drawing(drawer).labels == shown


def test_a_dropped_picture_is_traced_and_labelled(drawer, tmp_path):
    write_sketches(example("house"), tmp_path / "HOUSE.PNG")
    drawer.drop(tmp_path / "HOUSE.PNG")
    assert drawer.shows("Opened HOUSE.PNG") and drawer.things == ["house"] and "door" in drawer.tags


def test_saving_asks_before_it_replaces_a_file(drawer, tmp_path):
    file = tmp_path / "drawing.ndjson"
    file.write_text("mine")
    drawer.drag(LINE)
    save(drawer, "Sketch file (.ndjson)", "drawing")
    drawer.click("Cancel")
    assert file.read_text() == "mine"
    save(drawer, "Sketch file (.ndjson)", "drawing")
    drawer.click("Replace")
    assert read_sketches(file)[0].strokes == drawing(drawer).strokes


def test_saving_to_a_missing_folder_says_so_and_lets_the_name_be_changed(drawer):
    drawer.drag(LINE)
    save(drawer, "Picture (.png)", "nowhere/drawing")
    assert drawer.shows("There is no folder")
    drawer.answer("drawing")
    assert drawer.message.startswith("Saved")


def test_a_mistyped_name_leaves_the_dialog_open(drawer):
    drawer.press("ctrl+o")
    drawer.answer("nothing.png")
    assert drawer.shows("There is no “nothing.png”") and drawer.window.services.ask.overlay


def test_closing_after_clear_loses_nothing(start):
    with start() as person:
        person.drag(LINE)
        cleared = drawing(person)
        person.press("ctrl+n")
    assert [recent.sketch for recent in Library().draft.recent()] == [cleared]


@pytest.mark.parametrize(
    "name, content",
    [("cut.ndjson", '{"drawing": [[[1'), ("empty.svg", ""), ("no ink.json", '{"drawing": []}')],
)
def test_a_bad_file_is_one_line_and_leaves_the_drawing_alone(drawer, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    drawer.drag(LINE)
    before = drawing(drawer)
    drawer.drop(tmp_path / name)
    assert name in drawer.message and "\n" not in drawer.message and drawing(drawer) is before


def test_a_file_of_many_drawings_offers_a_choice(drawer, tmp_path):
    write_sketches([example("face"), example("car")], tmp_path / "two.ndjson")
    drawer.drop(tmp_path / "two.ndjson")
    drawer.click("Sketch 2")
    assert drawing(drawer).strokes == example("car").strokes


def test_a_drawing_in_tiny_units_fills_the_canvas(drawer, tmp_path):
    write_sketches(Sketch([[(0, 0), (0.002, 0.001)]]), tmp_path / "metres.ndjson")
    drawer.drop(tmp_path / "metres.ndjson")
    start, end = drawer.window.canvas.view.to_pixels(drawing(drawer).strokes[0].points)
    assert end[0] - start[0] > drawer.window.canvas.rect.width / 2


def test_the_draft_comes_back_at_the_next_start_even_if_the_pen_was_down(start):
    with start() as person:
        person.drag(LINE)
        person.drag([(500, 300), (500, 400)], release=False)
    with start() as person:
        assert len(drawing(person).strokes) == 2
        person.drag(LINE)
        assert drawing(person).strokes[2].times[0] > drawing(person).strokes[1].times[-1]


def test_closing_during_a_save_finishes_it_and_those_that_wait(start):
    with start() as person:
        person.window.services.background.store_draft("slow", lambda: threading.Event().wait(0.2), id)
        person.stroke(LINE)
    assert len(Library().draft.load().strokes) == 1


def test_clear_and_open_keep_the_last_drawing_under_recent(start):
    with start() as person:
        person.drag(LINE)
        first = drawing(person)
        person.click("Clear")
        assert not drawing(person).strokes and not person.window.services.ask.overlay
        person.drag([(500, 300), (500, 400)])
        person.click("Open")
        person.click("Example: a car")
    with start() as person:
        person.click("Open")
        person.click("Recent drawings…")
        person.click("Sketch 2")
        assert drawing(person) == first


def test_a_full_disk_is_one_message_and_drawing_goes_on(drawer, monkeypatch):
    def full(self, sketch):
        raise LibraryError("cannot save to the library: the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Draft, "save", full)
        drawer.drag(LINE)
        assert "the disk is full" in drawer.message
        drawer.click("OK")
        drawer.drag([(500, 300), (500, 400)])
        assert not drawer.message and drawer.shows("not being kept")
        drawer.press("ctrl+q")
        assert drawer.window.running and drawer.shows("Quit?")
        drawer.click("Cancel")
    drawer.drag([(600, 300), (600, 400)])
    assert not drawer.shows("not being kept") and len(Library().draft.load().strokes) == 3


@pytest.mark.parametrize("way", [["Clear"], ["Open", "Example: a car"], []], ids=["clear", "example", "drop"])
def test_a_drawing_that_could_not_be_kept_leaves_the_canvas_only_if_asked(drawer, monkeypatch, tmp_path, way):
    def full(*args):
        raise LibraryError("cannot save to the library: the disk is full")

    monkeypatch.setattr(Draft, "save", full)
    write_sketches(example("car"), tmp_path / "car.ndjson")
    drawer.drag(LINE)
    before = drawing(drawer)
    for name in way:
        drawer.click(name)
    if not way:
        drawer.drop(tmp_path / "car.ndjson")
    assert drawer.shows("or it will be lost") and drawing(drawer) is before
    drawer.click("Clear anyway" if way == ["Clear"] else "Open anyway")
    assert drawing(drawer).strokes in ((), example("car").strokes)


def test_a_damaged_library_is_named_and_left_as_it_is(start, home):
    home.mkdir()
    Library().path.write_bytes(b"not a library" * 100)
    with start() as person:
        assert "damaged" in person.message
        person.click("A face")
        assert "mouth" in person.tags
        person.click("Teach")
        person.click("New set")
        person.answer("boats")
        assert person.window.services.ask.overlay
    assert Library().path.read_bytes() == b"not a library" * 100


def test_a_file_is_found_by_clicking_through_folders(drawer, tmp_path, monkeypatch):
    monkeypatch.setattr("sketch_analyzer.app.ui.file_dialog.DOUBLE_CLICK", 0)
    (tmp_path / "class").mkdir()
    (tmp_path / "class/notes.txt").touch()
    write_sketches(example("car"), tmp_path / "class/سيارة.NDJSON")
    drawer.press("ctrl+o")
    drawer.click("class/")
    assert not drawer.window.services.pointer.place_of("notes.txt")
    drawer.click("سيارة.NDJSON")
    drawer.click("Open")
    assert drawing(drawer).strokes == example("car").strokes


def test_the_draft_is_kept_while_a_long_export_runs(drawer):
    gate = threading.Event()
    drawer.window.services.background.store("export", gate.wait)
    try:
        drawer.stroke(LINE)
        assert any(Library().draft.load().strokes or gate.wait(0.01) for _ in range(1000))
    finally:
        gate.set()


def test_labels_of_an_unknown_subject_survive_opening_and_saving(drawer, tmp_path):
    (flower,) = generate("flower", 1, seed=1)
    write_sketches(flower, tmp_path / "flower.ndjson")
    drawer.drop(tmp_path / "flower.ndjson")
    save(drawer, "Sketch file (.ndjson)", "copy")
    (copy,) = read_sketches(tmp_path / "copy.ndjson")
    assert (copy.strokes, copy.labels) == (flower.strokes, flower.labels)


def test_a_recent_drawing_is_pictured_in_its_own_colours():
    picture = thumbnail(Sketch([Stroke([(0, 0), (90, 0)], colour="#ff0000")]), (200, 200))
    assert picture.get_at((100, 100))[:3] == (255, 0, 0)


def test_news_waits_for_someone_who_has_looked_away(drawer, monkeypatch):
    drawer.drag(LINE)
    save(drawer, "Picture (.png)", "drawing")
    messages = drawer.window.services.messages
    monkeypatch.setattr("sketch_analyzer.app.services.messages.NEWS_SECONDS", -1)
    messages.expire()
    assert drawer.message.startswith("Saved as")
    drawer.point("Clear")
    messages.expire()
    assert not drawer.message
