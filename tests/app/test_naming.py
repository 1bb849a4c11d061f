"""Saying what ink is: things, parts and pieces of strokes."""

from dataclasses import replace

import numpy as np
import pytest

from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.app.services.files import example
from sketch_analyzer.app.workspace.selection import bounds_of
from sketch_analyzer.ink import Span
from sketch_analyzer.library import Library
from sketch_analyzer.render.colours import label_colour

SCRIBBLE = [(150, 600), (260, 690), (170, 700), (250, 590), (140, 660), (270, 640), (200, 720), (190, 580)]


@pytest.fixture(autouse=True)
def no_training(monkeypatch):
    monkeypatch.setattr("sketch_analyzer.app.services.background.Background.train", lambda *args: None)


def labelling(person):
    return person.window.workspace.labelling


def parts(person, label):
    return [part.strokes for part in labelling(person).parts if part.label == label]


def on_stroke(person, index, share=0.3):
    canvas, points = person.window.canvas, person.window.workspace.sketch.strokes[index].points
    return tuple((canvas.view.to_pixels(points[int(share * len(points))]) + canvas.rect.topleft).round())


def colour_at(person, at):
    person.point((0, 0))
    return person.window.screen.surface.get_at((int(at[0]), int(at[1])))[:3]


def test_a_scene_shows_every_name_but_only_the_tags_of_the_thing_pointed_at(drawer):
    drawer.click("A scene")
    assert drawer.things == ["house", "sun", "tree", "face", "face"] and "mouth" in drawer.tags
    drawer.point("Thing house")
    drawer.point((0, 0))
    assert "door" in drawer.tags and "mouth" not in drawer.tags
    assert drawer.shows("door") and not drawer.shows("mouth")


def test_a_thing_is_renamed_by_typing_and_keeps_that_name_when_it_is_moved(drawer):
    drawer.click("A scene")
    drawer.click("Thing tree")
    drawer.answer("broc")
    assert drawer.things[2] == "broccoli"
    drawer.press("v")
    x, y = drawer.find("Thing broccoli").center
    drawer.drag([(x, y), (x + 60, y - 40)])
    assert drawer.things[2] == "broccoli" and drawer.find("Thing broccoli").centerx == pytest.approx(
        x + 60, abs=2
    )
    drawer.press("n")
    drawer.click("Let it decide again")
    assert drawer.things[2] == "tree"


def test_an_unsure_thing_offers_its_guesses(drawer):
    drawer.drag(SCRIBBLE)
    drawer.window.workspace.take(
        replace(
            labelling(drawer), things=[replace(labelling(drawer).things[0], subject=None, guesses=["owl"])]
        )
    )
    drawer.point((0, 0))
    drawer.click("Is it an owl?")
    assert drawer.things == ["owl"] and colour_at(drawer, SCRIBBLE[1]) == label_colour("owl")


def test_a_thing_that_it_does_not_know_is_taken_alone_to_be_taught(drawer):
    drawer.click("A scene")
    drawer.click("Thing sun")
    drawer.answer("wiggle")
    drawer.click("Teach it")
    drawer.press("return")
    assert drawer.shows("Set: wiggle") and len(drawer.window.workspace.sketch.strokes) == 9


def test_a_new_label_takes_three_steps_and_its_thing_alone_is_remembered(drawer):
    drawer.click("A scene")
    face = labelling(drawer).things[-1].strokes
    drawer.click("Tag mouth")
    drawer.type("doughnut")
    drawer.press("return")
    assert "doughnut" in drawer.tags
    drawer.click("Remember it")
    (sketch,) = Library().sets.get("my face").sketches().values()
    assert len(sketch.strokes) == len(face) and {"doughnut", "head"} <= set(sketch.labels)


def test_ink_with_no_label_is_named_by_a_click_but_a_quick_dot_on_it_is_a_dot(drawer):
    drawer.click("A face")
    (nose,), count = parts(drawer, "nose"), len(example("face").strokes)
    drawer.click("Tag nose")
    drawer.click("None of these")
    drawer.click(on_stroke(drawer, nose[0]))
    drawer.answer("beak")
    assert parts(drawer, "beak") == [nose] and len(labelling(drawer).labels) == count
    drawer.drag([(100, 700), (110, 700)])
    drawer.drag([(105, 700)])
    assert len(labelling(drawer).labels) == count + 2


def test_clicks_select_a_stroke_then_its_part_then_its_thing(drawer):
    drawer.click("A face")
    ((first, *others),) = parts(drawer, "hair")
    drawer.press("v")
    sizes = []
    for _ in range(4):
        drawer.click(on_stroke(drawer, first))
        sizes.append(len(drawer.window.workspace.selection))
    assert sizes == [1, 1 + len(others), len(example("face").strokes), 1]


def test_a_part_is_split_and_joined_again(drawer):
    drawer.click("A face")
    (hair,) = parts(drawer, "hair")
    drawer.press("v")
    drawer.click(on_stroke(drawer, hair[0]))
    drawer.click("Split or join…")
    drawer.click("Split from this hair")
    assert sorted(parts(drawer, "hair")) == [hair[:1], hair[1:]]
    drawer.click("Split or join…")
    drawer.click("head")
    assert parts(drawer, "hair") == [hair[1:]] and hair[0] in parts(drawer, "head")[0]


def test_things_are_joined_and_split_again(drawer):
    drawer.click("A scene")
    sun = labelling(drawer).things[1].strokes
    drawer.click("sun")
    drawer.click("Split or join…")
    drawer.click("house")
    assert drawer.things == ["house", "tree", "face", "face"]
    drawer.click("Split or join…")
    drawer.click("Make it a thing of its own")
    assert drawer.things[:2] == ["house", "sun"] and labelling(drawer).things[1].strokes == sun


def test_some_of_a_stroke_is_made_a_thing_of_its_own(drawer):
    drawer.drag([(200, 300), (400, 300), (600, 300)])
    drawer.lasso((500, 250, 150, 100))
    drawer.press("n")
    drawer.answer("snake")
    assert [thing.subject == "snake" for thing in labelling(drawer).things] == [False, True]
    assert np.ptp(drawer.window.workspace.sketch.strokes[1].points[:, 0]) == pytest.approx(100, abs=4)


@pytest.fixture
def cut(drawer):
    """In Teach, with one stroke whose left half is a stem and whose right half a leaf."""
    Library().sets.create("plants").add_labels(["stem", "leaf", "root"])
    drawer.click("Teach")
    line = np.column_stack([np.linspace(400, 800, 41), np.full(41, 480)])
    halves = [Span(0, 0, 0.5, "stem"), Span(0, 0.5, 1, "leaf")]
    drawer.window.services.files.show(Sketch([line], ["stem"], spans=halves), enlarge=False)
    drawer.settle()
    return drawer


def test_a_piece_is_coloured_tagged_corrected_and_stored_like_a_stroke(cut, tmp_path):
    names, left, right = ["stem", "leaf", "root"], on_stroke(cut, 0, 0.2), on_stroke(cut, 0, 0.8)
    assert cut.tags == ["stem", "leaf"]
    cut.click(right)
    cut.press("3")
    assert [colour_at(cut, at) for at in (left, right)] == [label_colour(n, names) for n in ("stem", "root")]
    cut.click("Save")
    cut.click("Vector picture (.svg)")
    cut.answer("plant")
    cut.press("return")
    for sketch in (*Library().sets.get("plants").sketches().values(), *read_sketches(tmp_path / "plant.svg")):
        assert [(span.start, span.label) for span in sketch.spans] == [(0, "stem"), (0.5, "root")]


def test_a_piece_that_is_moved_is_cut_free_with_its_label(cut):
    x, y = on_stroke(cut, 0, 0.8)
    cut.press("v")
    cut.drag([(x, y), (x, y + 100)])
    sketch = cut.window.workspace.sketch
    assert sketch.labels == ["stem", "leaf"] and not sketch.spans
    assert [stroke.points[0].tolist() for stroke in sketch.strokes] == [[400, 480], [600, 580]]


def test_the_menu_of_names_does_not_hide_the_ink_that_it_is_about(start):
    with start(size=(1024, 640)) as person:
        person.click("A face")
        person.click("Tag nose")
        window = person.window
        corners = np.array(bounds_of(window.workspace.sketch, window.services.ask.overlay.strokes))
        low, high = window.canvas.view.to_pixels(corners) + window.canvas.rect.topleft
        lines = [person.find(name) for name in ("Select it", "None of these", "ear")]
        assert not lines[0].unionall(lines).inflate(0, 640).colliderect(low, high - low)
