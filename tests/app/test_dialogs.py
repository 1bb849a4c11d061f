import ctypes
import stat
import sys
from types import SimpleNamespace

import pygame
import pytest

from sketch_analyzer import Sketch, write_sketches
from sketch_analyzer.app.driver import Driver
from sketch_analyzer.app.shell.screen import Screen
from sketch_analyzer.app.ui.places import places
from sketch_analyzer.formats.file_names import file_name


def mount(monkeypatch, *drives):
    partitions = [SimpleNamespace(mountpoint=str(drive)) for drive in drives]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: partitions)


def test_every_drive_and_stick_is_a_place_but_the_systems_own_mounts_are_not(monkeypatch):
    mount(monkeypatch, "C:\\", "E:\\", "/Volumes/CLASS", "/run/media/me/STICK", "/proc", "/boot/efi")
    assert places().keys() >= {"Drive C:", "Drive E:", "CLASS", "STICK"}
    assert not places().keys() & {"proc", "efi"}


def test_a_drawing_is_saved_to_a_stick_under_a_name_that_windows_allows(drawer, tmp_path, monkeypatch):
    (stick := tmp_path / "media/STICK").mkdir(parents=True)
    monkeypatch.setattr("sketch_analyzer.app.ui.places.MOUNT_FOLDERS", [stick.parent])
    mount(monkeypatch, stick)
    write_sketches(Sketch([[(0, 0), (90, 90)]], word="5B: trees?"), tmp_path / "in.ndjson")
    drawer.drop(tmp_path / "in.ndjson")
    for name in ("Save", "Sketch file (.ndjson)", "STICK", "Save"):
        drawer.click(name)
    assert [path.name for path in stick.iterdir()] == ["5B trees.ndjson"]


def test_folders_that_the_system_hides_are_not_listed(drawer, tmp_path):
    hidden = tmp_path / ("Cookies" if sys.platform == "win32" else ".Cookies")
    for folder in (hidden, tmp_path / "Boats"):
        folder.mkdir()
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetFileAttributesW(str(hidden), stat.FILE_ATTRIBUTE_HIDDEN)
    drawer.press("ctrl+o")
    assert drawer.shows("Boats") and not drawer.shows("Cookies")


@pytest.mark.parametrize(
    "name, wanted", [("con", "_con"), ("AUX.1", "_AUX.1"), ("a/b. ", "a b"), ("?", "untitled")]
)
def test_suggested_names_are_valid_everywhere(name, wanted):
    assert file_name(name) == wanted


def test_text_is_edited_with_the_usual_keys_and_an_input_method(drawer):
    answers = []
    drawer.window.services.ask.text("Name it", answers.append, "old")
    drawer.type("red door")
    for keys in ("ctrl+left", "shift+home", "delete", "end", "backspace"):
        drawer.press(keys)
    drawer.send(pygame.TEXTEDITING, text="まど", start=2, length=0)
    drawer.press("return")  # It only settles the input method's word.
    drawer.type("窓\n")
    drawer.press("return")
    assert answers == ["doo窓"]


def test_the_input_methods_popup_is_placed_in_points_on_a_scaled_display(start, monkeypatch):
    placed = []
    monkeypatch.setattr(Screen, "surface", pygame.Surface((2560, 1600)))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", placed.append)
    with start() as person:
        person.press("ctrl+o")
    assert pygame.Rect(280, 400, 720, 400).contains(placed[-1])


def test_on_a_small_desktop_the_window_fits_and_its_controls_shrink(monkeypatch):
    monkeypatch.setattr("pygame.display.get_desktop_sizes", lambda: [(1092, 614)])  # 1366×768 at 125%.
    with Driver(size=None) as person:
        screen = person.window.screen
        assert screen.window.size == (1092, 534)
        assert screen.surface.get_height() / screen.scale == pytest.approx(640)
        person.drag([(300, 300), (400, 400)])
        assert len(person.window.workspace.sketch.strokes) == 1


def test_a_folder_is_made_while_saving(drawer, tmp_path):
    drawer.drag([(300, 300), (400, 400)])
    for name in ("Save", "Sketch file (.ndjson)", "New folder…"):
        drawer.click(name)
    drawer.answer("5B")
    drawer.press("return")
    assert (tmp_path / "5B/drawing.ndjson").exists()
