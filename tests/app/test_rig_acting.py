"""The Face rig tab's 3D character, its head and gaze sliders, and its takes."""

import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pygame
import pytest
from PIL import Image, ImageGrab

from benchmarks.window_display import virtual_display
from sketch_analyzer import read_expression
from sketch_analyzer.avatar.names import setting_for
from sketch_analyzer.expression.takes import Take, read_take
from sketch_analyzer.library import Library
from sketch_analyzer.render.character.exports import Export
from tests.app.test_real_window import without_display
from tests.app.test_rig import emotions, show, start
from tests.avatar.maker import make, spots, write
from tests.expression.faces import EYE, FROWN, SHUT, face

TAKE = Path(__file__).parents[1] / "expression/version_1/hello.take"
BLUE = 2


@pytest.fixture
def rig(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    with start() as driver:
        yield driver


def blue_in(surface):
    return len(spots(Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB")), BLUE))


def blue_in_view(driver):
    """How many pixels of the 3D character's eyes show, once it has come to rest."""
    tab = driver.window.tab
    for _ in range(3):
        tab.tick(1)
        driver.window.frame.paint()
        tab.character.drawer.submit(int).result()  # Waits for the pictures that were asked for.
    return blue_in(tab.view.picture.surface)


def test_a_dropped_character_acts_is_corrected_and_is_there_at_the_next_start(tmp_path):
    path = write(tmp_path / "own.glb", *make(["eyeBlink_L", "Key 2", "jawOpen", "mouthSmile_L"]))
    with start() as rig:
        rig.drop(path)
        assert rig.message == "Opened own.glb. It has 3 of ARKit's 52 shapes, but cannot frown."
        show(rig, face(eyes=(SHUT, EYE)))
        rig.press("a")
        both = blue_in_view(rig)
        assert blue_in(rig.window.screen.surface.subsurface(rig.find("Pose 1"))) > 0
        for name in ("own.glb", "Match its shapes…"):
            rig.click(name)
        rig.click(rig.find("eyeBlinkRight").move(260, 0).center)
        rig.click("Key 2")
        rig.click("Close")
        assert blue_in_view(rig) == pytest.approx(both / 2, rel=0.15)
    assert Library().settings.get(setting_for(path)) == {"eyeBlinkRight": ["Key 2"]}
    with start() as rig:
        assert blue_in_view(rig) == pytest.approx(both / 2, rel=0.15)
        rig.click("own.glb")
        rig.click("Built-in character")
        assert rig.window.tab.character.path is None and Library().settings.get("character") is None
        rig.click("Built-in character")
        assert rig.shows("own.glb")


def test_a_character_that_cannot_be_posed_gets_one_line_and_the_built_in_one_goes_on(rig, tmp_path):
    rig.drop(write(tmp_path / "plain.glb", *make(names=())))
    assert "no blend shapes" in rig.message and rig.shows("Built-in character")


def test_the_head_and_the_gaze_have_sliders_that_the_api_follows(rig):
    show(rig, face())
    for name in ("Yaw", "Look up"):
        rig.click((rig.find(name).right - 2, rig.find(name).centery))
    posed = read_expression(rig.window.workspace.sketch)
    assert posed == rig.window.tab.face.expression and posed.yaw == 45
    assert posed.weights["eyeLookUpLeft"] == posed.weights["eyeLookUpRight"] == 1
    rig.click("As drawn")
    assert abs(rig.window.tab.face.expression.yaw) < 2


def test_a_take_is_opened_scrubbed_retimed_named_saved_and_taken_back(rig, tmp_path):
    show(rig, face(FROWN))
    rig.press("a")
    rig.drop(TAKE)
    rig.click("Replace it")
    tab = rig.window.tab
    tab.tick(0)
    rig.settle()
    assert emotions(rig) == ["happy", "sad"] and tab.player.loudness.max() == 1
    ruler = rig.find("Timeline")
    rig.click((ruler.left + 5, ruler.centery))
    tab.tick(1)
    assert tab.view.shown.emotion == "happy" and rig.shows("Pose 1 of 2")
    grip = rig.find("End of pose 1")
    rig.drag([grip.center, grip.move(-(grip.centerx - ruler.left) // 2, 0).center])
    for name in ("More for Pose 2", "Duplicate", "More for Pose 3", "Transition…", "Snap", "Take", "Name…"):
        rig.click(name)
    rig.answer("Second")
    for name in ("Take", "Save the take…"):
        rig.click(name)
    rig.press("return")
    saved = read_take(tmp_path / "Second.take")
    assert [pose.easing for pose in saved.poses] == ["smooth", "overshoot", "snap"]
    assert saved.poses[0].hold == pytest.approx(0.25, abs=0.02) and saved.sound == read_take(TAKE).sound
    for _ in range(5):
        rig.press("ctrl+z")
    assert emotions(rig) == ["sad"] and not tab.stored.take.sound and not tab.stored.take.name


def test_a_long_take_opens_at_its_start_and_a_copied_pose_stays_in_sight(rig, tmp_path):
    show(rig, face())
    rig.press("a")
    Export(tmp_path / "long.take").write(Take(read_take(TAKE).poses * 15))
    rig.drop(tmp_path / "long.take")
    rig.click("Replace it")
    in_sight = rig.window.services.pointer.place_of
    assert in_sight("Pose 1") and not in_sight("Pose 30")
    rig.click("More for Pose 2")
    rig.click("Duplicate")
    assert in_sight("Pose 3") and len(emotions(rig)) == 31


# The program itself, which says when its character's picture is on the screen.
PROGRAM = """
import sys
from sketch_analyzer.app.shell.window import Window
from sketch_analyzer.cli import main

step = Window.step

def step_and_report(window, events):
    step(window, events)
    view = getattr(window.tab, "view", None)
    if view and window.tab.character.path and not (view.picture.busy or window.stale):
        Window.step = step
        print("lazily" if "moderngl" not in sys.modules else "eagerly", flush=True)

Window.step = step_and_report
main(["draw", sys.argv[1]])
"""


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs Xvfb")
def test_a_character_is_drawn_beside_a_real_window(tmp_path):
    command = [sys.executable, "-c", PROGRAM, write(tmp_path / "own.glb", *make())]
    with (
        virtual_display((1280, 880)) as display,
        subprocess.Popen(command, env=without_display(DISPLAY=display), stdout=subprocess.PIPE) as app,
    ):
        watchdog = threading.Timer(60, app.kill)
        watchdog.start()
        try:
            assert app.stdout.readline() == b"lazily\n"
            eyes = spots(ImageGrab.grab(xdisplay=display).convert("RGB"), BLUE)
        finally:
            watchdog.cancel()
            app.kill()
    assert len(eyes) > 300 and eyes[:, 0].min() > 640
