"""Selecting, moving, zooming, colours and erasers, on a canvas with no labeller's opinion in it."""

import numpy as np
import pygame
import pytest

from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.app.driver import Driver, alone
from sketch_analyzer.app.tab import Tab
from sketch_analyzer.ink.provenance import as_drawn, made_here
from sketch_analyzer.library import Library

ACROSS, DOWN = [(300, 300), (350, 300), (400, 300)], [(600, 300), (600, 350), (600, 400)]


@pytest.fixture
def person():
    with Driver(alone(Tab)) as driver:
        driver.drag(ACROSS)
        driver.drag(DOWN)
        yield driver


def sketch(person):
    return person.window.workspace.sketch


def on_screen(person):
    canvas = person.window.canvas
    return [
        (canvas.view.to_pixels(s.points) + canvas.rect.topleft).round().tolist()
        for s in sketch(person).strokes
    ]


def pixel(person, at):
    return person.window.screen.surface.get_at(at)[:3]


def test_a_lasso_selects_and_a_drag_moves_as_one_step_of_undo(person):
    person.lasso((280, 280, 140, 40))
    person.drag([(350, 300), (350, 400), (350, 500)], release=False)
    assert sum(pixel(person, (340, 500))) < 300 < sum(pixel(person, (340, 300)))
    person.send(pygame.MOUSEBUTTONUP, pos=(350, 500), button=1)
    assert on_screen(person) == [[[300, 500], [350, 500], [400, 500]], [*map(list, DOWN)]]
    person.press("ctrl+z")
    assert on_screen(person)[0] == [*map(list, ACROSS)]


def test_handles_resize_and_turn_but_the_hand_is_still_judged_by_the_ink_as_it_was_drawn(person):
    before = sketch(person)
    person.press("ctrl+a")
    x, y = person.find("Resize bottom right").center
    person.drag([(x, y), ((x + 300) / 2, (y + 300) / 2)])
    assert on_screen(person)[1][-1] == pytest.approx([450, 350], abs=1)
    x, y = person.find("Turn").center
    with person.holding("left shift"):
        person.drag([(x, y), (380, 600)])
    assert np.ptp(on_screen(person)[0], axis=0) == pytest.approx([0, 50], abs=1)
    person.press("right")
    kept = Library().draft.load()
    assert kept.strokes != before.strokes == as_drawn(kept).strokes and made_here(kept)
    assert kept.index_by_id() == before.index_by_id()


def test_a_button_that_goes_while_it_is_held_down_does_nothing(person):
    person.press("ctrl+a")
    at = person.point("Duplicate")
    person.drag([at], release=False)
    person.window.services.files.show(Sketch([ACROSS]))  # As when a slow file has been read.
    person.send(pygame.MOUSEBUTTONUP, pos=at, button=1)
    person.settle()
    assert len(sketch(person).strokes) == 1


def test_ink_is_duplicated_deleted_cut_and_pasted_into_another_drawing(person):
    person.press("v")
    person.click((350, 300))
    person.click("Duplicate")
    assert on_screen(person)[2][0] == [424, 300]
    person.press("delete")
    person.click((600, 350))
    person.press("ctrl+x")
    assert len(sketch(person).strokes) == 1
    person.press("ctrl+n")
    person.point((200, 200))
    person.press("ctrl+v")
    assert on_screen(person) == [[[200, 150], [200, 200], [200, 250]]]


def test_shift_adds_to_the_selection_and_takes_away(person):
    person.press("v")
    with person.holding("left shift"):
        for at in ((350, 300), (600, 350), (350, 300)):
            person.click(at)
    person.press("backspace")
    assert on_screen(person) == [[*map(list, ACROSS)]]


def test_the_pen_draws_beside_a_selection_and_a_tap_only_drops_it(person):
    person.press("ctrl+a")
    person.click((200, 600))
    assert len(sketch(person).strokes) == 2 and not person.window.workspace.selection
    person.press("ctrl+a")
    person.drag([(200, 600), (250, 600)])
    assert len(sketch(person).strokes) == 3


def test_zooming_keeps_the_point_under_the_pointer_and_ink_stays_crisp(person):
    with person.holding("left ctrl"):
        person.wheel((350, 300), 10)
    person.point((0, 0))
    assert on_screen(person)[0][1] == [350, 300] and person.shows("405%")
    column = [pixel(person, (350, y))[0] for y in range(280, 320)]
    assert sum(value < 40 for value in column) >= 13 and sum(40 <= value < 250 for value in column) <= 2


def test_a_stroke_drawn_while_zoomed_in_counts_at_the_hands_own_size(person):
    person.click("Zoom in")
    person.click("Zoom in")
    person.drag([(300, 600), (400, 600)])
    assert np.ptp(sketch(person).strokes[2].points[:, 0]) == 50
    assert np.ptp(person.window.workspace.as_drawn.strokes[2].points[:, 0]) == 100


def test_the_paper_moves_by_space_the_middle_button_and_the_wheel_and_is_found_again(person):
    with person.holding("space"):
        person.drag([(500, 500), (520, 510)])
    person.send(pygame.MOUSEBUTTONDOWN, pos=(500, 500), button=2)
    person.send(pygame.MOUSEMOTION, pos=(505, 500), buttons=(0, 1, 0))
    person.send(pygame.MOUSEBUTTONUP, pos=(505, 500), button=2)
    assert [line[0] for line in on_screen(person)] == [[325, 310], [625, 310]]
    person.wheel((500, 500), -20)
    person.click("Back to the drawing")
    ink = np.concatenate(on_screen(person))
    assert all(map(person.window.canvas.rect.collidepoint, ink)) and np.ptp(ink[:, 0]) > 500


def test_two_fingers_zoom_and_leave_no_stroke(person):
    person.send(pygame.MOUSEBUTTONDOWN, 1000, pos=(500, 500), button=1, touch=True)
    person.send(pygame.MOUSEMOTION, pos=(520, 500), buttons=(1, 0, 0), touch=True)
    person.send(pygame.MULTIGESTURE, x=0.4, y=0.6, pinched=0.05, rotated=0, num_fingers=2)
    person.send(pygame.MOUSEBUTTONUP, pos=(520, 500), button=1, touch=True)
    assert len(sketch(person).strokes) == 2 and person.window.canvas.view.zoom > 1.2


def test_the_rubber_takes_a_piece_out_of_a_stroke_which_keeps_its_label_and_times(person):
    person.window.workspace.change(sketch(person).with_labels(["roof", None]))
    person.click("Rubber")
    person.drag([(350, 250), (350, 295), (350, 350)])
    left, right, _ = sketch(person).strokes
    assert [on_screen(person)[0][-1][0], on_screen(person)[1][0][0]] == pytest.approx([341, 359], abs=2)
    assert sketch(person).labels == ["roof", "roof", None] and left.times[-1] < right.times[0]
    person.press("ctrl+z")
    assert len(sketch(person).strokes) == 2


@pytest.mark.parametrize("kind", ["Sketch file (.ndjson)", "Vector picture (.svg)", "Digital ink (.inkml)"])
@pytest.mark.parametrize("own_colours", [True, False])
def test_files_keep_the_pens_colour_and_width(drawer, tmp_path, kind, own_colours):
    drawer.click("A face")
    for name in ("Colour and width", "Red", "Thick"):
        drawer.click(name)
    drawer.press("escape")
    drawer.drag([(100, 700), (200, 700)])
    drawer.point((0, 0))
    assert pixel(drawer, (150, 702)) == (220, 38, 38)
    if not own_colours:
        drawer.click("My colours")
        assert pixel(drawer, (150, 702)) != (220, 38, 38)
    drawer.click("Save")
    drawer.click(kind)
    drawer.answer("red")
    (saved,) = read_sketches(next(tmp_path.glob("red.*")))
    assert [(s.colour, s.width) for s in saved.strokes] == [
        (s.colour, s.width) for s in sketch(drawer).strokes
    ]


def test_a_picture_is_saved_as_it_is_shown(drawer, tmp_path):
    drawer.click("A face")
    for name in ("My colours", "Names on the drawing", "Save", "Picture (.png)"):
        drawer.click(name)
    drawer.answer("plain")
    pixels = pygame.surfarray.array3d(pygame.image.load(tmp_path / "plain.png"))
    assert pixels.min() < 30 and np.ptp(pixels, axis=2).max() < 30


@pytest.mark.parametrize("letters", ["яу", "ζε"], ids=["Russian", "Greek"])
def test_shortcuts_work_under_other_keyboard_layouts(person, letters):
    person.send(
        pygame.KEYDOWN, key=ord(letters[0]), scancode=pygame.KSCAN_Z, mod=pygame.KMOD_LCTRL, unicode=""
    )
    person.send(pygame.KEYDOWN, key=ord(letters[1]), scancode=pygame.KSCAN_E, mod=0, unicode=letters[1])
    person.click((350, 300))
    assert not sketch(person).strokes


def test_a_german_keyboards_z_is_where_it_is_printed(person):
    person.send(pygame.KEYDOWN, key=pygame.K_z, scancode=pygame.KSCAN_Y, mod=pygame.KMOD_LCTRL, unicode="")
    assert len(sketch(person).strokes) == 1


@pytest.mark.parametrize("palm_first", [False, True])
def test_a_palm_neither_splits_the_pens_stroke_nor_draws(person, palm_first):
    def palm(kind, at=(800, 700)):
        person.send(kind, 8, pos=at, button=1, buttons=(1, 0, 0), touch=True)

    person.time += 1000
    if palm_first:
        palm(pygame.MOUSEBUTTONDOWN)
        palm(pygame.MOUSEMOTION, (820, 700))
    person.stroke([(200, 500), (250, 500)], release=False)
    for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
        palm(kind)
    person.send(pygame.MOUSEMOTION, 8, pos=(300, 500), buttons=(0, 0, 0))
    person.send(pygame.MOUSEBUTTONUP, 8, pos=(300, 500), button=1)
    person.settle()
    assert on_screen(person)[2:] == [[[200, 500], [250, 500], [300, 500]]]
    assert pixel(person, (810, 700)) == (255, 255, 255)
