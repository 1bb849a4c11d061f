import threading

import pygame
import pytest

from sketch_analyzer import Sketch
from sketch_analyzer.app.services.files import example
from sketch_analyzer.labelling import PAPER_ATTRIBUTES, Labelling, Part
from sketch_analyzer.render.colours import label_colour

FACE = {"head", "left eye", "right eye", "left eyebrow", "right eyebrow", "nose", "mouth", "hair"}


def labels(person):
    return {tag.part.label for tag in person.window.canvas.tags}


def tag_of(person, label):
    return next(tag for tag in person.window.canvas.tags if tag.part.label == label)


def on_ink(person, label):
    anchor = tag_of(person, label).anchor + complex(*person.window.canvas.rect.topleft)
    return int(anchor.real), int(anchor.imag)


def test_a_face_is_labelled_as_it_is_drawn(drawer):
    drawer.draw(example("face"))
    assert labels(drawer) == FACE
    assert drawer.things == ["face"] and set(drawer.texts) >= FACE
    assert drawer.window.screen.surface.get_at(on_ink(drawer, "mouth"))[:3] == label_colour("mouth")
    rects = [tag.rect for tag in drawer.window.canvas.tags]
    assert all(len(rect.collidelistall(rects)) == 1 for rect in rects)


@pytest.mark.parametrize("subject, label", [("house", "door"), ("car", "wheel")])
def test_an_empty_canvas_offers_examples(drawer, subject, label):
    assert drawer.shows("Draw anything")
    drawer.click(f"A {subject}")
    assert drawer.things == [subject] and label in labels(drawer)


def test_the_subject_can_be_chosen(drawer):
    drawer.click("A face")
    drawer.click("Subject: auto")
    drawer.answer("car")
    assert drawer.shows("Subject: car") and not labels(drawer) & FACE


def test_a_correction_stays_as_more_is_drawn_and_can_be_undone(drawer):
    drawer.click("A face")
    nose = tag_of(drawer, "nose").part
    drawer.click(f"Tag {tag_of(drawer, 'nose').text}")
    offered = [text for text in drawer.texts[drawer.texts.index("Not nose? It is:") :] if text in FACE]
    probabilities = drawer.window.workspace.labelling.probabilities[nose.strokes[0]]
    likeliest = sorted(FACE - {"nose"}, key=lambda name: -probabilities[name])
    assert offered[:2] == likeliest[:2]
    drawer.answer("moust")
    drawer.drag([(100, 100), (120, 120)])
    assert nose.strokes[0] in tag_of(drawer, "moustache").part.strokes and drawer.shows("your label")
    drawer.click("Undo")
    drawer.click("Undo")
    assert labels(drawer) == FACE


def test_a_drag_from_a_tag_draws_and_a_switch_hides_the_tags(drawer):
    drawer.click("A face")
    x, y = drawer.find("Tag mouth").center
    drawer.drag([(x, y), (x + 5, y + 40)])
    assert len(drawer.window.workspace.sketch.strokes) == len(example("face").strokes) + 1
    drawer.click("Names on the drawing")
    assert drawer.tags == []


def test_pointing_at_a_row_or_a_stroke_highlights_the_part(drawer):
    drawer.click("A face")
    canvas = drawer.window.screen.surface.subsurface(drawer.window.canvas.rect)
    plain = pygame.image.tobytes(canvas, "RGB")
    drawer.point("left eye")
    by_row = pygame.image.tobytes(canvas, "RGB")
    drawer.point((0, 0))
    assert by_row != plain == pygame.image.tobytes(canvas, "RGB")
    drawer.point(on_ink(drawer, "left eye"))
    assert pygame.image.tobytes(canvas, "RGB") == by_row


def test_the_details_show_the_selected_parts_grouping_and_attributes(drawer):
    drawer.click("A face")
    drawer.click("left eye")
    assert not drawer.shows("centroid")
    drawer.click("Show the details")
    drawer.find("depth (strokes around it)")
    assert drawer.shows("2 strokes, grouped because") and drawer.shows("(overlap)") and drawer.shows("depth")


def test_labels_follow_their_strokes_until_the_new_answer_comes(drawer):
    gate = threading.Semaphore(1)

    class Slow:
        def analyse(self, sketch, previous):
            gate.acquire()
            names = [f"was {i}" for i in range(len(sketch.strokes))]
            return Labelling("x", names, [1] * len(names), [Part(name, [i]) for i, name in enumerate(names)])

    workspace, drawer.window.services.subject.labeller = drawer.window.workspace, Slow()
    workspace.change(Sketch([[(0, 0)], [(9, 9)]]))
    drawer.settle()
    workspace.erase([0])
    assert (workspace.labelling.parts, workspace.analysed) == ([Part("was 1", [0])], False)
    gate.release()
    drawer.settle()
    assert (workspace.labelling.parts, workspace.analysed) == ([Part("was 0", [0])], True)


def test_the_help_sheet_lists_every_tabs_shortcuts(drawer):
    drawer.press("?")
    assert drawer.shows("Ctrl+Z") and drawer.shows("Space and drag")
    drawer.wheel((640, 400), -30)
    assert drawer.shows("Hide or show the names") and drawer.shows("1 to 9")
    drawer.press("escape")
    assert not drawer.shows("1 to 9")


@pytest.mark.parametrize("size", [(1024, 640), (2560, 1440)])
def test_the_toolbar_fits(start, size):
    with start(size=size) as person:
        rects = [target.rect for target in person.window.services.pointer.targets if target.rect.top < 40]
        assert len(rects) == 9 and all(len(rect.collidelistall(rects)) == 1 for rect in rects)


def test_a_drag_from_an_example_button_draws(drawer):
    x, y = drawer.find("A house").center
    drawer.drag([(x, y), (x + 10, y), (x + 20, y + 5)])
    assert [len(stroke) for stroke in drawer.window.workspace.sketch.strokes] == [3]


def test_a_message_covers_nothing_on_the_canvas(start, tmp_path):
    with start(size=(1024, 640)) as person:
        person.click("A house")
        canvas = person.window.screen.surface.subsurface(person.window.canvas.rect)
        plain = pygame.image.tobytes(canvas, "RGB")
        person.drop(tmp_path / "missing.png")
        assert person.shows("missing.png") and pygame.image.tobytes(canvas, "RGB") == plain


def test_each_attribute_is_explained_beside_its_name_and_when_pointed_at(drawer):
    drawer.click("A face")
    drawer.click("head")
    drawer.click("Show the details")
    drawer.find("depth (strokes around it)")
    assert all(drawer.shows(f"{name} (") for name in PAPER_ATTRIBUTES)
    drawer.point("stroke count (whole drawing)")
    assert drawer.shows("counting this part as one")


def test_the_corrections_button_is_in_sight_in_the_smallest_window(start):
    with start(size=(1024, 640)) as person:
        for name in ("A face", "Show the details", "Tag nose"):
            person.click(name)
        person.answer("moustache")
        for notches in (100, -100):
            person.wheel((900, 500), notches)
            assert person.window.services.pointer.place_of("Add to “my face”")


def test_the_first_frame_after_pen_up_shows_the_new_names(drawer, monkeypatch):
    monkeypatch.setattr("sketch_analyzer.app.shell.window.NAMES_WAIT", 60)  # However busy the machine is.
    *lines, last = drawer.lines_of(example("face"))
    for line in lines:
        drawer.stroke(line)
    drawer.drag(last, release=False)
    window, paint, frames = drawer.window, drawer.window.frame.paint, []

    def note_and_paint():
        frames.append({index for tag in window.canvas.tags for index in tag.part.strokes})
        return paint()

    monkeypatch.setattr(window.frame, "paint", note_and_paint)
    drawer.send(pygame.MOUSEBUTTONUP, pos=tuple(last[-1].round()), button=1)
    drawer.settle()
    assert len(lines) in frames[0]


def test_in_a_crowd_the_thing_in_focus_is_among_those_named(drawer, monkeypatch):
    monkeypatch.setattr("sketch_analyzer.app.canvas.painting.MOST_NAMES", 2)
    drawer.click("A scene")
    assert len(drawer.things) == 2 and "sun" not in drawer.things
    drawer.click("sun")
    assert len(drawer.things) == 2 and "sun" in drawer.things
