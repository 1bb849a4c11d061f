"""3D characters: how long each takes to open and to draw, and what that costs the pen."""

import multiprocessing
import os
import tempfile
import time
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.table import print_table
from sketch_analyzer import read_sketches
from sketch_analyzer.app.driver import Driver, alone
from sketch_analyzer.app.rig import RigTab
from sketch_analyzer.avatar.character import open_character
from sketch_analyzer.avatar.remote import RemoteCharacter
from sketch_analyzer.avatar.renderer import Renderer
from sketch_analyzer.expression import Expression, read_expressions
from sketch_analyzer.render.character import BACKDROP

FILES = ("brunette-t.glb", "ict-head.glb", "vrm0-cool-loops.vrm")
FACES = Path(__file__).parents[1] / "demos/expressions.ndjson"
SIZE = (480, 480)
PEN_FRAMES = 120


def run(data: Path) -> None:
    faces = list(read_expressions(read_sketches(FACES)))
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, SKETCH_ANALYZER_HOME=folder):
        print_table(
            "3D characters, with no graphics card",
            [
                "File",
                "Opens, s",
                "Moving frame, ms",
                "Still frame, ms",
                "The pen's frames, 99th percentile, ms",
            ],
            (
                [name, *_times(data / "characters" / name, faces), _pen(data / "characters" / name)]
                for name in FILES
            ),
        )


def _times(path: Path, faces: list[Expression]) -> list[float]:
    """Processor time on all cores. Opening is in a new process, as in the window, with its first picture."""
    before = _children_seconds()
    with closing(RemoteCharacter(path, BACKDROP)) as character:
        character.draw(faces[0], {}, SIZE, quick=False)
    times = [_children_seconds() - before]
    with closing(Renderer(open_character(path), BACKDROP)) as renderer:
        for quick in (True, False):
            stamps = [time.process_time()]
            for face in faces:
                renderer.draw(face, SIZE, quick)
                stamps.append(time.process_time())
            times.append(1000 * float(np.median(np.diff(stamps))))
    return times


def _children_seconds() -> float:
    """The processor time of all child processes, which counts only once they have ended."""
    for child in multiprocessing.active_children():
        child.join()
    return sum(os.times()[2:4])


def _pen(path: Path) -> float:
    """The window's time for each frame of a long stroke, while the character is drawn without pause."""
    with Driver(alone(RigTab)) as driver:
        driver.drop(path)
        tab, canvas, times = driver.window.tab, driver.find("Canvas"), []
        driver.stroke([canvas.center], release=False)
        for frame in range(PEN_FRAMES):
            tab.face.expression = Expression(yaw=frame % 40)
            start = time.thread_time()
            driver.window.services.pointer.move((canvas.centerx + frame / 2, canvas.centery), frame * 16)
            driver.window.stale = True
            driver.window.step([], hurry=True)
            times.append(time.thread_time() - start)
            time.sleep(max(1 / 60 - times[-1], 0))
    return 1000 * float(np.percentile(times, 99))
