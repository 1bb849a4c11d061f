import pygame
import pytest

from sketch_analyzer import Sketch, read_sketches, write_sketches
from sketch_analyzer.app.launch import open_window
from sketch_analyzer.app.shell.window import Window
from sketch_analyzer.library import Library, export_set
from training_sets.generator import generate

FLOWERS = generate("flower", 8, seed=1)
LEFT, RIGHT = [(300, 300), (300, 400)], [(600, 300), (600, 400)]


def stored(name="flowers"):
    return list(Library().sets.get(name).sketches().values())


def names(name="flowers"):
    return [label.name for label in Library().sets.get(name).labels()]


def given(person):
    return person.window.workspace.sketch.labels


def pick(person, label):
    if person.window.tab.labels_card.picked != label:
        if label in names():
            person.click(f"{names().index(label) + 1}  {label}")
        else:
            person.click("New label")
            person.answer(label)


@pytest.fixture
def teacher(start, monkeypatch):
    """In the Teach tab, with a set that has two labels and no sketch. Nothing is trained, to save time."""
    monkeypatch.setattr("sketch_analyzer.app.services.background.Background.train", lambda *args: None)
    flowers = Library().sets.create("flowers")
    flowers.add_labels(["petal"])
    flowers.add_labels(["stem"])
    with start() as person:
        person.click("Teach")
        yield person


def test_a_new_subject_is_recorded_and_labels_a_new_drawing_after_a_restart(start):
    with start() as person:
        background = person.window.services.background
        train, background.train = background.train, lambda *args: None  # Only the sixth sketch is learned.
        person.draw(FLOWERS[0])
        person.click("Subject: auto")
        person.click("Teach it another…")
        person.answer("flowers")
        assert len(given(person)) == len(FLOWERS[0].strokes)
        person.click("Clear")
        for flower in FLOWERS[:6]:
            for line, label in zip(person.lines_of(flower), flower.labels, strict=True):
                pick(person, label)
                person.stroke(line)
            person.settle(training=False)
            if flower is FLOWERS[0]:
                assert person.tags.count("petal") == flower.labels.count("petal") == 6
            if flower is FLOWERS[5]:
                background.train = train
            person.click("Add this sketch to the set")
        person.settle()
        assert person.shows("Right on sketches it has not seen") and person.shows("6 sketches")

        person.draw(FLOWERS[6])
        assert "stem?" in person.tags and not any(given(person))
        assert not any(Library().draft.load().labels)
        person.press("return")
        assert stored()[-1].labels.count("stem") == 1
    with start() as person:
        person.settle()
        person.draw(FLOWERS[7])
        assert person.things == ["flowers"]
        shown = person.window.workspace.labelling.labels
        assert sum(a != b for a, b in zip(shown, FLOWERS[7].labels, strict=True)) <= 1
        person.click("Clear")
        person.click("A face")
        assert person.things == ["face"]


def test_labels_are_painted_on_by_tapping_and_strokes_may_stay_unlabelled(teacher):
    for line in (LEFT, RIGHT, [(400, 500), (500, 500)]):
        teacher.drag(line)
    teacher.click((300, 350))
    teacher.click("2  stem")
    teacher.press("1")
    teacher.click((600, 350))
    teacher.click("Add this sketch to the set")
    assert [sketch.labels for sketch in stored()] == [["stem", "petal", None]]
    assert teacher.shows("1 with unlabelled strokes") and not given(teacher)


@pytest.mark.parametrize("picked_first", [True, False])
def test_one_lasso_labels_twelve_petals(teacher, picked_first):
    for x in range(200, 560, 30):
        teacher.stroke([(x, 200), (x + 5, 240)])
    teacher.drag(LEFT)
    if picked_first:
        teacher.press("1")
    teacher.lasso((180, 180, 400, 80))
    if not picked_first:
        teacher.press("1")
    assert given(teacher) == ["petal"] * 12 + [None]


def test_a_loop_around_some_of_a_stroke_labels_that_piece(teacher):
    teacher.press("2")
    teacher.drag([(200, 300), (400, 300), (600, 300)])
    teacher.press("1")
    teacher.lasso((500, 250, 150, 100))
    teacher.press("return")
    (sketch,) = stored()
    assert sketch.labels == ["stem"] and [span.label for span in sketch.spans] == ["stem", "petal"]
    assert sketch.spans[1].start == pytest.approx(0.75, abs=0.01)


def test_commas_make_several_labels_as_one_step_of_undo(teacher):
    teacher.click("New label")
    teacher.answer("leaf, root,Stem, ")
    assert names() == ["petal", "stem", "leaf", "root"]
    assert not teacher.shows("What you draw, tap or lasso becomes")
    teacher.press("ctrl+z")
    assert names() == ["petal", "stem"]


def test_a_labels_colour_is_chosen(teacher):
    teacher.press("1")
    teacher.drag(LEFT)
    for name in ("More for 1  petal", "Colour…", "#8264fa"):
        teacher.click(name)
    assert teacher.window.screen.surface.get_at((300, 350))[:3] == (130, 100, 250)


def test_a_sketch_of_the_set_is_still_that_sketch_after_it_has_been_moved(teacher):
    teacher.press("1")
    teacher.drag(LEFT)
    teacher.press("return")
    (before,) = stored()
    teacher.click("Sketch 1")
    for keys in ("ctrl+a", "right", "escape", "return"):
        teacher.press(keys)
    (after,) = stored()
    assert after.labels == ["petal"] and after.strokes != before.strokes


def test_adding_a_sketch_is_undone_and_redone(teacher):
    teacher.drag(LEFT)
    teacher.press("return")
    teacher.press("ctrl+z")
    assert not stored() and len(given(teacher)) == 1
    teacher.press("ctrl+y")
    assert len(stored()) == 1 and not given(teacher)


def test_a_sketch_is_reopened_changed_and_deleted(teacher):
    teacher.press("1")
    teacher.drag(LEFT)
    teacher.press("return")
    teacher.click("Sketch 1")
    teacher.press("2")
    teacher.drag(RIGHT)
    teacher.click("Save changes")
    assert [sketch.labels for sketch in stored()] == [["petal", "stem"]]
    teacher.click("Sketch 1")
    teacher.click("Delete")
    assert not stored()
    teacher.press("ctrl+z")
    assert len(stored()) == 1


def test_labels_are_renamed_merged_and_deleted_on_the_canvas_too(teacher):
    for key, line in (("1", LEFT), ("2", RIGHT)):
        teacher.press(key)
        teacher.drag(line)
    teacher.click("More for 1  petal")
    teacher.click("Rename…")
    teacher.answer("Stem ")
    assert teacher.shows("already has the label")
    teacher.answer("花びら")
    assert names() == given(teacher) == teacher.tags == ["花びら", "stem"]
    teacher.click("More for 2  stem")
    teacher.click("Merge into…")
    teacher.click("花びら")
    assert (names(), given(teacher)) == (["花びら"], ["花びら", "花びら"])
    teacher.click("More for 1  花びら")
    teacher.click("Delete")
    assert (names(), given(teacher)) == ([], [None, None])
    for _ in range(3):
        teacher.press("ctrl+z")
    assert names() == given(teacher) == ["petal", "stem"]


def test_a_set_is_handed_out_and_what_comes_back_is_merged(teacher, tmp_path):
    teacher.click("Set: flowers")
    teacher.click("Hand out to a class…")
    teacher.answer("handout")
    assert not read_sketches(tmp_path / "handout.ndjson")[0].strokes

    pupils = Library(tmp_path / "laptop").sets.create("flowers")
    pupils.add(Sketch([LEFT, RIGHT], ["stalk", "leaf"]))
    export_set(pupils, tmp_path / "back.ndjson")
    teacher.drop(tmp_path / "back.ndjson")
    assert teacher.shows("stalk") and teacher.shows("leaf") and not stored()
    teacher.click("Keep it")
    teacher.click("Leave it out")
    teacher.click("Keep it")
    teacher.click("It means stem")
    teacher.click("Import")
    assert [sketch.labels for sketch in stored()] == [["stem", None]] and names() == ["petal", "stem"]


def test_a_hand_out_needs_one_click_and_goes_back_under_the_pupils_name(drawer, tmp_path):
    plants = Library(tmp_path / "teacher").sets.create("plant")
    plants.add_labels(["root"])
    export_set(plants, tmp_path / "plant hand-out.ndjson", labels_only=True)
    drawer.drop(tmp_path / "plant hand-out.ndjson")
    assert drawer.shows("Label their parts: root.") and not drawer.shows("Keep it")
    for name in ("Import", "Set: plant", "Export…"):
        drawer.click(name)
    drawer.answer("Ana")
    drawer.press("return")
    assert (tmp_path / "plant - Ana.ndjson").exists()


def test_importing_a_file_twice_adds_nothing(teacher, tmp_path):
    write_sketches([Sketch([LEFT]), Sketch([RIGHT])], tmp_path / "two.ndjson")
    for _ in range(2):
        teacher.click("Set: flowers")
        teacher.click("Import sketches or a set…")
        teacher.answer("two.ndjson")
        teacher.click("Import")
    assert len(stored()) == 2 and "Already in the set" in teacher.message


@pytest.mark.parametrize("asked", [False, True])
def test_importing_named_work_enrols_only_if_asked(teacher, tmp_path, asked):
    write_sketches([Sketch([LEFT], author="Pupil A"), Sketch([RIGHT], author="Pupil B")], tmp_path / "a.json")
    teacher.click("Set: flowers")
    teacher.click("Import sketches or a set…")
    teacher.answer("a.json")
    if asked:
        teacher.click("Also learn to recognise the 2 people who drew them")
    teacher.click("Import")
    assert len(Library().authors.all()) == 2 * asked


def test_a_deleted_set_comes_back_with_undo(teacher):
    teacher.click("Set: flowers")
    teacher.click("Delete")
    assert teacher.shows("until you close the window")
    teacher.click("Delete")
    assert teacher.shows("No set yet") and not Library().sets.all()
    teacher.click("Undo")
    assert teacher.shows("Set: flowers") and names() == ["petal", "stem"]
    assert "delete the set" in teacher.message


def test_a_tail_and_an_eye_are_not_both_blue(teacher):
    for label, line in (("tail", LEFT), ("eye", RIGHT)):
        pick(teacher, label)
        teacher.drag(line)
    tail, eye = (pygame.Color(tag.colour).hsva[0] for tag in teacher.window.canvas.tags)
    assert 60 < abs(tail - eye) < 300


def test_a_correction_is_added_to_a_set_with_one_click(teacher):
    teacher.click("Draw")
    teacher.click("A face")
    teacher.click("Tag nose")
    teacher.answer("moustache")
    teacher.click("Add to “my face”")
    (sketch,) = stored("my face")
    assert {"moustache", "mouth"} <= set(sketch.labels) and Library().sets.get("my face").base == "face"
    assert not teacher.shows("Your corrections")


def test_the_report_is_written_even_if_the_window_is_closed_at_once(start, tmp_path):
    flowers = Library().sets.create("flowers")
    flowers.add(*(flower.select([0, 1, len(flower.strokes) - 1]) for flower in FLOWERS[:5]))
    with start() as person:
        person.click("Teach")
        person.settle()
        person.click("Report")
        person.press("return")
    assert "flowers" in (tmp_path / "flowers report.html").read_text(encoding="utf-8")


def test_a_label_has_one_colour_in_both_tabs_whatever_labels_follow(start):
    flowers = Library().sets.create("flowers")
    for name in ["mouth", "roof", *reversed(dict.fromkeys(FLOWERS[0].labels))]:  # The first two want red.
        flowers.add_labels([name])
    flowers.add(*(f.with_labels("roof" if n == "stem" else n for n in f.labels) for f in FLOWERS[:2]))
    with start() as person:

        def colours():
            person.settle()
            return {tag.part.label: tag.colour for tag in person.window.canvas.tags}

        person.click("Teach")
        person.click("Sketch 1")
        before = colours()
        for name in ("claw", "cross", "hands"):
            person.click("New label")
            person.answer(name)
        assert "roof" in before and colours() == before
        person.window.services.subject.choose(flowers.id)
        person.click("Draw")
        assert colours() == before


def test_typed_text_may_mix_scripts(teacher):
    def typed(text):
        teacher.click("New label")
        teacher.send(pygame.TEXTINPUT, text=text)
        teacher.press("home")
        beyond_the_caret = teacher.window.screen.surface.subsurface((452, 0, 400, 800))
        picture = pygame.image.tobytes(beyond_the_caret, "RGB")
        teacher.press("escape")
        return picture

    assert typed("גג ab") == typed("גג ab") != typed("גג cd")  # As boxes, the two would look the same.


def test_the_window_opens_on_the_set_that_the_command_names(monkeypatch):
    def run(window):
        while window.stale or window.services.background.answering:
            window.step([])
        shown.extend(window.frame.texts)
        window.close()

    shown = []
    Library().sets.create("flowers")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(Window, "run", run)
    open_window(subject="flowers")
    assert "Subject: flowers" in shown


def test_relabelling_a_drawing_that_the_set_has_already_changes_it_there(teacher, tmp_path):
    Library().sets.get("flowers").add(Sketch([LEFT, RIGHT], ["petal", "petal"]))
    write_sketches(Sketch([LEFT, RIGHT], ["stem", None]), tmp_path / "again.ndjson")
    teacher.drop(tmp_path / "again.ndjson")
    teacher.press("return")
    assert [sketch.labels for sketch in stored()] == [["stem", "petal"]]


def test_a_colour_picked_in_draw_does_not_hide_the_labels_colours_in_teach(drawer):
    for name in ("Colour and width", "Red"):
        drawer.click(name)
    drawer.press("escape")
    assert drawer.window.tab.pen.own_colours
    drawer.click("Teach")
    assert not drawer.window.tab.pen.own_colours


def test_enter_accepts_an_import(drawer, tmp_path):
    write_sketches([Sketch([[(0, 0), (90, size)]]) for size in (10, 90)], tmp_path / "two.ndjson")
    drawer.click("Teach")
    drawer.drop(tmp_path / "two.ndjson")
    drawer.answer("lines")
    drawer.press("return")
    assert len(Library().sets.get("lines").ids()) == 2
