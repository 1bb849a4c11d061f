from dataclasses import replace
from functools import partial
from threading import Event

import numpy as np
import pytest

from sketch_analyzer import read_expression
from sketch_analyzer.app.driver import Driver, alone
from sketch_analyzer.app.rig import RigTab, character
from sketch_analyzer.app.services.files import example
from sketch_analyzer.expression.templates import bundled_templates
from sketch_analyzer.library import Library
from sketch_analyzer.render.character import draw_character
from tests.expression.faces import EYE, FROWN, SHUT, face
from tests.expression.listener import Listener


def start(size=(1024, 640), **options):
    return Driver(alone(partial(RigTab, **options)), size)


@pytest.fixture
def rig(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with start() as driver:
        yield driver


def show(driver, sketch):
    """Quicker than drawing it."""
    driver.window.services.files.show(sketch.with_labels([None] * len(sketch.strokes)))
    driver.settle()


def weights(driver):
    """What the character shows once it has come to rest."""
    driver.window.tab.tick(1)
    return driver.window.tab.view.shown.weights


def redraw_mouth_as_a_frown(driver):
    workspace, (index,) = driver.window.workspace, driver.window.tab.face.strokes_of("mouth")
    smile = workspace.camera.view.to_pixels(workspace.sketch.strokes[index].points[::2])
    smile += driver.window.canvas.rect.topleft
    workspace.erase([index])
    driver.drag(smile * (1, -1) + (0, smile[:, 1].min() + smile[:, 1].max()))


def emotions(driver):
    return [pose.expression.emotion for pose in driver.window.tab.stored.poses.values()]


def test_the_character_eases_into_a_drawn_face_and_mirror_swaps_its_sides(rig):
    rig.draw(face(eyes=(SHUT, EYE)))
    assert rig.shows("Happy") and rig.shows("closed") and rig.shows("smile")
    assert weights(rig)["eyeBlinkRight"] == 1
    rig.window.tab.preferences.change(mirror=True)
    rig.window.tab.tick(0.1)
    assert 0 < rig.window.tab.view.shown.weights["eyeBlinkLeft"] < 0.5
    assert weights(rig)["eyeBlinkLeft"] == 1


def test_a_drawing_that_is_no_face_says_so_and_can_be_insisted_on(rig):
    show(rig, example("house"))
    rig.point((0, 0))
    assert rig.shows("Not a face") and rig.shows("It sees no face") and not any(weights(rig).values())
    rig.click("Read it as a face")
    assert rig.tags and not rig.shows("Not a face")


@pytest.mark.parametrize("size", [(1024, 640), (1280, 800)])
def test_all_the_parts_and_some_weights_are_in_sight(size):
    with Listener() as listener, start(size, vmc=listener.address) as rig:
        show(rig, face())
        weights(rig)
        rig.point((0, 0))
        before = rig.window.services.pointer.place_of("Strength of mouth")
        rig.wheel(before.center, -5)
        assert rig.window.services.pointer.place_of("Strength of mouth") == before and rig.shows("Yaw")
        assert rig.shows("mouthSmileLeft") or size[1] < 700


def test_the_chart_shows_every_template(rig):
    rig.click("What can I draw?")
    assert {template.name for template in bundled_templates()} <= set(rig.texts)


def test_the_tab_goes_on_while_a_picture_of_the_character_is_slow(monkeypatch):
    finish = Event()
    monkeypatch.setattr(
        character, "draw_character", lambda *given: finish.wait(20) and draw_character(*given)
    )
    with start() as rig:
        show(rig, face())
        rig.press("a")
        seen = rig.shows("Happy"), emotions(rig), rig.window.tab.view.picture.surface
        finish.set()
    assert seen == (True, ["happy"], None)


def test_correcting_a_tag_changes_the_pose(rig):
    show(rig, face())
    rig.click("Tag mouth")
    rig.click("moustache")
    assert rig.shows("Neutral") and weights(rig)["mouthSmileLeft"] == 0


def test_an_override_lasts_until_its_part_is_redrawn(rig):
    show(rig, face())
    rig.click("smile")
    rig.click("pucker")
    rig.click("Strength of mouth")
    assert weights(rig)["mouthPucker"] == pytest.approx(0.5, abs=0.02)
    rig.click("not drawn")
    rig.click("angry")
    assert weights(rig)["mouthPucker"] > 0
    redraw_mouth_as_a_frown(rig)
    assert weights(rig)["mouthPucker"] == 0 and rig.shows("Angry")
    rig.click("As drawn")
    assert rig.shows("Sad")


def test_overrides_outlast_a_restart_a_cleared_canvas_and_a_saved_file(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with start() as rig:
        show(rig, face())
        for name in ("smile", "pucker", "Strength of mouth", "not drawn", "angry"):
            rig.click(name)
        posed = weights(rig)
        assert posed["mouthPucker"] == pytest.approx(0.5, abs=0.02)
    with start() as rig:
        assert weights(rig) == posed
        rig.click("Clear")
        assert not any(weights(rig).values())
        rig.click("Undo")
        assert weights(rig) == posed
        rig.click("Save")
        rig.click("Sketch file (.ndjson)")
        rig.answer("posed")
        rig.click("Clear")
        rig.drop(tmp_path / "posed.ndjson")
        assert weights(rig) == posed


def test_one_drag_of_a_slider_is_one_step_of_undo(rig):
    show(rig, face())
    drawn, rail = weights(rig), rig.find("Strength of mouth")
    rig.drag(np.linspace(rail.center, (rail.left + 20, rail.centery), 8))
    assert weights(rig)["mouthSmileLeft"] < 0.2
    rig.click("Undo")
    assert weights(rig) == drawn and not rig.shows("As drawn")


@pytest.mark.parametrize(
    "field", [7, {"parts": {"tail": {"control": {"template": "up"}, "ink": ""}}}, {"parts": {"mouth": None}}]
)
def test_a_file_with_some_other_rig_field_is_read_as_drawn(rig, field):
    show(rig, replace(face(), extra={"face_rig": field}))
    assert rig.shows("Happy") and not rig.shows("As drawn")


def test_poses_are_reordered_reopened_and_there_after_a_restart():
    with start() as rig:
        show(rig, face())
        rig.click("Add pose")
        show(rig, face(FROWN))
        rig.click("frown")
        rig.click("open")
        rig.press("a")
        rig.drag([rig.find("Pose 2").center, rig.find("Pose 1").center])
        rig.click("More for Pose 1")
        rig.click("Another time…")
        rig.answer("soon")
        assert rig.shows("Give a number")
        rig.answer("2,5")
        rig.click("Clear")
    with start() as rig:
        assert emotions(rig) == ["surprised", "happy"] and rig.shows("2.5 s")
        rig.click("Pose 1")
        assert len(rig.window.workspace.sketch.strokes) == 6 and rig.shows("Surprised")
        rig.click("As drawn")
        rig.click("Update pose")
        assert emotions(rig) == ["sad", "happy"] and rig.shows("2.5 s")
        rig.click("More for Pose 1")
        rig.click("Remove")
        assert emotions(rig) == ["happy"]
        rig.click("Undo")
        assert emotions(rig) == ["sad", "happy"]


def test_the_take_plays_and_exports(rig, tmp_path):
    for sketch in (face(), face(FROWN)):
        show(rig, sketch)
        rig.click("Add pose")
    rig.click("Play")
    rig.window.tab.tick(0.4)
    assert rig.window.tab.view.shown.emotion == "happy"
    rig.window.tab.tick(1.0)
    assert rig.window.tab.view.shown.emotion == "sad"
    rig.click("Stop")
    rig.click("Export")
    rig.click("Live Link Face weights (.csv)")
    rig.click("30 frames a second")
    rig.answer("take")
    assert "Exporting take.csv…" in rig.window.tab.status() or rig.message.startswith("Saved as")
    rig.settle()
    assert rig.message.startswith("Saved as") and not rig.shows("Exporting")
    assert len((tmp_path / "take.csv").read_text().splitlines()) == 1 + 69


def test_a_template_made_in_the_window_serves_the_api_until_it_is_removed(rig):
    sketch = face()
    show(rig, sketch)
    rig.click("smile")
    rig.click("New template from this shape…")
    rig.click("Puff the cheeks")
    rig.click("Name and save…")
    rig.answer("grin")
    assert rig.shows("already a template")
    rig.answer("full mouth")
    assert (
        weights(rig)["cheekPuff"]
        == read_expression(sketch).weights["cheekPuff"]
        == pytest.approx(0.5, abs=0.02)
    )
    for name in ("full mouth", "Remove one of yours…", "full mouth"):
        rig.click(name)
    rig.press("return")
    assert weights(rig)["cheekPuff"] == read_expression(sketch).weights["cheekPuff"] == 0


def test_a_shape_can_be_taught_to_a_bundled_template(rig):
    show(rig, face())
    for name in ("smile", "grin", "grin", "Always read this shape as grin"):
        rig.click(name)
    assert read_expression(face()).controls["mouth"].template == "grin"
    assert read_expression(face(FROWN)).emotion == "sad"


def streamed(driver, listener):
    driver.window.tab.tick(1)
    listener.drain()
    driver.window.tab.tick(1)
    return listener.values()


def test_the_stream_is_off_until_switched_on_in_each_run():
    with Listener() as listener:
        with start() as rig:
            rig.click(f"Address: {rig.window.tab.stream.address}")
            rig.answer(listener.address)
            show(rig, face())
            rig.window.tab.tick(1)
            assert not listener.drain()
            rig.click("Stream (VMC)")
            assert streamed(rig, listener)["Fun"] > 0.5
        listener.drain()
        with start() as rig:
            rig.window.tab.tick(1)
            assert rig.shows(listener.address) and not listener.drain()


def test_the_stream_is_frozen_while_a_part_is_redrawn():
    with Listener() as listener, start(vmc=listener.address) as rig:
        rig.click("ARKit names")
        show(rig, face())
        smiling = streamed(rig, listener)
        assert len(smiling) == 2 * 52 and smiling["MouthSmileLeft"] > 0.5
        rig.click("Freeze")
        redraw_mouth_as_a_frown(rig)
        assert streamed(rig, listener) == smiling and weights(rig)["mouthFrownLeft"] > 0.5
        rig.press("f")
        assert streamed(rig, listener)["MouthFrownLeft"] > 0.5


def test_every_change_to_the_take_is_a_step_of_undo(rig):
    def state():
        return [(item.data, item.sketch) for item in Library().poses.all()], emotions(rig)

    show(rig, face())
    drawing, states = rig.window.workspace.sketch, [state()]
    rig.press("a")
    rig.press("ctrl+z")
    assert state() == ([], []) and rig.window.workspace.sketch == drawing
    assert rig.message == "Undone: add a pose."
    for clicks in (
        ["Add pose"],
        ["Add pose"],
        ["More for Pose 1", "Hold for 2 s"],
        ["More for Pose 1", "Move later"],
        ["More for Pose 2", "Remove"],
    ):
        for name in clicks:
            rig.click(name)
        states.append(state())
        assert states[-1] != states[-2]
    for keys, expected in (("ctrl+z", states[-2::-1]), ("ctrl+y", states[1:])):
        for one in expected:
            rig.press(keys)
            assert state() == one and rig.window.workspace.sketch == drawing


def test_an_updated_pose_comes_back_with_undo(rig):
    show(rig, face())
    for name in ("Add pose", "Pose 1", "smile", "frown", "Update pose"):
        rig.click(name)
    assert emotions(rig) == ["sad"]
    rig.press("ctrl+z")
    assert emotions(rig) == ["happy"] and rig.shows("Sad")


def test_undo_leaves_a_pose_that_another_window_has_changed(rig):
    show(rig, face())
    rig.press("a")
    poses = Library().poses
    (item,) = poses.all()
    poses.replace(item.id, item.data, face(FROWN))
    rig.press("ctrl+z")
    assert "in the way" in rig.message and len(poses.all()) == 1


def test_the_hints_say_how_to_remove_a_pose_and_what_stop_does(rig):
    show(rig, face())
    rig.press("a")
    rig.point("Pose 1")
    assert rig.shows("To remove it")
    rig.click("Play")
    assert rig.shows("Stop playing")
