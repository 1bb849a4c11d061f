import numpy as np
import pygame
import pytest

from sketch_analyzer.app.driver import Driver, alone
from sketch_analyzer.app.shell.screen import Screen
from sketch_analyzer.app.tab import Tab

LINE = [(300, 300), (303, 304), (303, 304), (340, 330), (400, 330)]


@pytest.fixture
def person():
    with Driver(alone(Tab)) as driver:
        yield driver


def strokes(person):
    return person.window.workspace.sketch.strokes


def is_ink(person, at):
    return sum(person.window.screen.surface.get_at(at)[:3]) < 300


def test_every_sample_is_kept_with_its_time(person):
    person.drag(LINE, times=[0, 4, 9, 20, 50])
    person.drag(LINE)
    first, second = strokes(person)
    assert (first.points - first.points[0]).tolist() == (np.array(LINE) - LINE[0]).tolist()
    assert first.times.tolist() == [0, 4, 9, 20, 50]
    assert second.times[0] > first.times[-1]


def test_ink_shows_while_the_pen_is_down_and_has_soft_edges(person):
    person.drag([(300, 300), (400, 337)], release=False)
    column = [person.window.screen.surface.get_at((350, y)).r for y in range(310, 328)]
    assert min(column) < 40 and any(60 < value < 230 for value in column)
    assert not strokes(person)


def test_a_tap_is_a_dot(person):
    person.click((300, 200))
    person.point((0, 0))
    assert [len(stroke) for stroke in strokes(person)] == [1]
    assert is_ink(person, (300, 200))


def test_releasing_outside_the_window_leaves_no_trail(person):
    person.drag([(300, 300), (100, 300), (-50, 300), (-50, 600)])
    person.point((500, 600))
    assert [len(stroke) for stroke in strokes(person)] == [2]
    assert not is_ink(person, (85, 300))


@pytest.mark.parametrize(
    "kind, details",
    [
        (pygame.WINDOWFOCUSLOST, {}),
        (pygame.MOUSEMOTION, {"pos": (600, 600), "buttons": (0, 0, 0)}),
        (pygame.MOUSEBUTTONDOWN, {"pos": (600, 600), "button": 1}),
    ],
    ids=["focus lost", "moved with no button", "pressed again"],
)
def test_a_press_with_no_release_ends_where_it_was(person, kind, details):
    person.drag(LINE, release=False)
    person.send(kind, **details)
    person.send(pygame.MOUSEMOTION, pos=(650, 650), buttons=(1, 0, 0))
    assert [len(stroke) for stroke in strokes(person)] == [len(LINE)]


@pytest.mark.parametrize("button", [2, 3, 4, 5])
def test_other_buttons_and_the_wheel_draw_nothing(person, button):
    person.send(pygame.MOUSEBUTTONDOWN, pos=(300, 300), button=button)
    person.send(pygame.MOUSEMOTION, pos=(400, 400), buttons=(0, 1, 1))
    person.send(pygame.MOUSEBUTTONUP, pos=(400, 400), button=button)
    person.wheel((300, 300), -3)
    assert not strokes(person)


def test_one_fast_sweep_erases_all_that_it_crosses_and_undoes_as_one(person):
    for x in (200, 300, 400, 700):
        person.drag([(x, 200), (x, 400)])
    person.click("Eraser")
    person.drag([(150, 300), (250, 300), (500, 300)])
    assert len(strokes(person)) == 1 and not is_ink(person, (300, 250))
    person.click("Undo")
    assert len(strokes(person)) == 4 and is_ink(person, (300, 250))


def test_clear_is_undone_and_redone_by_the_keys(person):
    person.drag(LINE)
    person.click("Clear")
    person.press("ctrl+z")
    assert len(strokes(person)) == 1
    person.press("ctrl+shift+z")
    assert not strokes(person)


def test_the_window_size_does_not_change_point_spacing(person):
    person.drag(LINE)
    for size in [(2560, 1440), (1024, 640)]:
        person.resize(size)
        person.drag(LINE)
        assert is_ink(person, (380, 330))
        assert np.diff(strokes(person)[-1].points, axis=0).tolist() == np.diff(LINE, axis=0).tolist()
        person.click("Undo")


def test_a_smaller_window_keeps_all_the_ink_in_sight(person):
    person.drag([(85, 80), (930, 740)])
    person.resize((1024, 640))
    canvas = person.window.canvas
    pixels = canvas.view.to_pixels(strokes(person)[0].points)
    assert (pixels >= 0).all() and (pixels <= canvas.rect.size).all()


def on_canvas(person):
    canvas = person.window.canvas
    return np.vstack([canvas.view.to_pixels(s.points) for s in strokes(person)]) / canvas.rect.size


def test_a_draft_from_a_larger_window_leaves_room_for_tags():
    with Driver(alone(Tab)) as person:
        person.drag([(160, 150), (800, 670)])
    with Driver(alone(Tab), size=(1024, 640)) as person:
        assert np.abs(on_canvas(person) - 0.5).max() < 0.42


def test_a_drawing_made_up_to_the_edges_is_back_in_its_place_when_the_size_is(person):
    person.drag([(85, 70), (930, 740)])
    before = on_canvas(person)
    person.resize((1024, 640))
    person.resize((1280, 800))
    assert (on_canvas(person) == before).all()


def test_a_centred_drawing_stays_centred_in_a_larger_window(person):
    person.drag([(85, 70), (400, 400)])
    person.resize((1024, 640))
    assert on_canvas(person).mean(axis=0) == pytest.approx(0.5, abs=0.01)
    person.resize((2560, 1440))
    assert on_canvas(person).mean(axis=0) == pytest.approx(0.5, abs=0.01)


def test_ink_that_undo_brings_back_is_in_sight(person):
    person.drag([(480, 400), (500, 420)])
    person.drag([(85, 70), (115, 90)])
    person.press("ctrl+z")
    person.resize((1024, 640))
    person.press("ctrl+y")
    assert np.abs(on_canvas(person) - 0.5).max() < 0.5


def test_ink_stays_under_the_pointer_on_a_scaled_display(monkeypatch):
    monkeypatch.setattr(Screen, "surface", pygame.Surface((2560, 1600)))
    with Driver(alone(Tab)) as person:
        person.drag([(300, 300), (400, 300)])
        assert is_ink(person, (700, 600)) and not is_ink(person, (350, 300))
        assert np.ptp(strokes(person)[0].points[:, 0]) == 100


def test_events_that_arrive_together_get_different_times(person):
    for x in range(5):
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(x, 0), buttons=(0, 0, 0)))
    times = [time for _, time in person.window.screen.events()]
    assert len(times) == 5 and (np.diff(times) > 0).all()


def test_a_tap_of_the_eraser_removes_a_dot(person):
    person.click((300, 200))
    person.click((500, 200))
    person.press("e")
    person.click((303, 202))
    assert len(strokes(person)) == 1 and is_ink(person, (500, 200))
