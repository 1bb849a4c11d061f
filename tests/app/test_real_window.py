"""The program as a whole process: on an X display with a real pointer, and with no display."""

import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

from benchmarks.window_display import virtual_display
from sketch_analyzer.app.services.files import example
from sketch_analyzer.formats.raster import fit_lines
from sketch_analyzer.library import Library
from sketch_analyzer.render.colours import label_colour

ROOT = Path(__file__).parents[2]
FACE = {"head", "left eye", "right eye", "left eyebrow", "right eyebrow", "nose", "mouth", "hair"}
NO_DISPLAY = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")

# The program itself, which also reports its things and parts whenever it has come to rest.
PROGRAM = """
import json
from sketch_analyzer.app.shell.window import Window
from sketch_analyzer.cli import main

step, told = Window.step, None

def step_and_report(window, events):
    global told
    step(window, events)
    labelling = window.workspace.labelling
    parts = [sorted({p.label for p in labelling.parts if p.thing == n}) for n in range(len(labelling.things))]
    state = [len(window.workspace.sketch.strokes), [name.text for name in window.canvas.captions], parts]
    if state != told and not (window.stale or window.services.background.answering):
        told = state
        print(json.dumps(state), flush=True)

Window.step = step_and_report
main([])
"""


def without_display(**more):
    return {name: value for name, value in os.environ.items() if name not in NO_DISPLAY} | more


@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")
def test_a_scene_drawn_with_a_real_pointer_is_named_and_survives_a_kill():
    lines = [np.rint(line).astype(int) for line in fit_lines(example("scene").strokes, (170, 160, 660, 560))]
    script = "".join(
        f"mousemove {line[0, 0]} {line[0, 1]}\nmousedown 1\n"
        + "".join(f"mousemove {x} {y}\n" for x, y in line[1:])
        + "mouseup 1\n"
        for line in lines
    )
    with virtual_display((1280, 880)) as display:
        env = without_display(DISPLAY=display)
        with subprocess.Popen(
            [sys.executable, "-c", PROGRAM], env=env, stdout=subprocess.PIPE, text=True
        ) as app:
            watchdog = threading.Timer(180, app.kill)
            watchdog.start()
            try:
                assert app.stdout.readline() == "[0, [], []]\n"
                subprocess.run(["xdotool", "-"], input=script, text=True, env=env, check=True)
                report = next(state for state in map(json.loads, app.stdout) if state[0] == len(lines))
                screen = ImageGrab.grab(xdisplay=display)
            finally:
                watchdog.cancel()
                app.kill()
    _, things, (house, _, _, *faces) = report
    assert things == ["house", "sun", "tree", "face", "face"]
    assert set(house) >= {"wall", "roof", "door", "window"}
    assert all(set(face) >= {"head", "left eye", "right eye", "mouth"} for face in faces)
    on_canvas = {colour: count for count, colour in screen.crop((0, 100, 940, 760)).getcolors(10**6)}
    assert all(on_canvas.get(label_colour(label), 0) > 60 for label in ("sun", "tree", "roof", "head"))
    assert len(Library().draft.load().strokes) == len(lines)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_command_says_so_in_one_line():
    command = [sys.executable, "-m", "sketch_analyzer"]
    result = subprocess.run(command, env=without_display(), capture_output=True, text=True, timeout=60)
    assert result.returncode == 1 and "no display" in result.stderr and result.stderr.count("\n") == 1


def test_the_demo_prints_labels_saves_a_screenshot_and_leaves_the_library_alone(tmp_path, home):
    command = [sys.executable, "-m", "demos.replay", "--out", tmp_path / "demo.png"]
    output = subprocess.check_output(command, env=without_display(), cwd=ROOT, text=True, timeout=60)
    assert all(label in output for label in FACE)
    assert (tmp_path / "demo.png").stat().st_size > 10_000 and not home.exists()
