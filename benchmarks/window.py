"""The window: start-up, answers, idle CPU, memory and teaching.

Needs Linux and Xvfb. Each measurement is a process of its own, on a real X window with all its tabs.
"""

import multiprocessing
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest import mock

import numpy as np
import pygame

from benchmarks.table import print_table
from benchmarks.window_display import virtual_display
from sketch_analyzer import Sketch, Stroke, read_sketches
from sketch_analyzer.app.driver import Driver
from sketch_analyzer.app.shell.screen import USUAL
from sketch_analyzer.app.shell.window import ALERT_NAP, prepare_interpreter
from sketch_analyzer.formats.raster import fit_lines
from sketch_analyzer.library import Library
from training_sets.generator import generate

SHORTEST_STROKE = 12  # Pixels. A shorter one might count as a click.
FIRST_FRAME = """
import os
from sketch_analyzer.app.shell.frame import Frame
from sketch_analyzer.cli import main
paint = Frame.paint
Frame.paint = lambda frame: (paint(frame), os._exit(0))
main([])
"""


def run(data: Path) -> None:
    with virtual_display(USUAL) as display, mock.patch.dict(os.environ, DISPLAY=display):
        print_table("Starting and resting", ["Measure", "Result"], [*apart(start_and_rest)])
        rows = ([strokes, *apart(answer_time, strokes)] for strokes in (15, 60, 500, 5000))
        header = ["Strokes on the canvas", "Names, ms", "The same in CPU time", "All cards, ms"]
        print_table("From pen-up to the new names on the screen", header, rows)
        print_table("Teaching", ["Measure", "Result"], apart(teaching))
        print_table("Memory, all processes", ["Strokes drawn and cleared", "MB"], apart(memory))
        rows = ([count, apart(memory_while_learning, data, count)] for count in (10, 50, 500))
        print_table("Most memory while a set is trained and assessed", ["Sketches of pigs", "MB"], rows)


def apart(measure: Callable[..., Any], *arguments: Any) -> Any:
    """Runs in a fresh process, with an empty library."""
    with (
        TemporaryDirectory() as home,
        mock.patch.dict(os.environ, SKETCH_ANALYZER_HOME=home),
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
    ):
        return process.submit(measure, *arguments).result()


@contextmanager
def on_display(size: tuple[int, int] = USUAL) -> Iterator[Driver]:
    pygame.display.init()
    prepare_interpreter()
    with Driver(size=size) as driver:
        yield driver


def fill_library(flowers: int) -> None:
    """A set, and three authors, so that every card has work to do."""
    library = Library()
    library.sets.create("flowers").add(*generate("flower", flowers))
    for seed, name in enumerate(["Author A", "Author B", "Author C"]):
        library.authors.enrol(name, generate("house", 4, seed=seed))


def crowd(strokes: int) -> Sketch:
    """Small faces side by side."""
    ink = [
        Stroke(line, stroke.times)
        for n, face in enumerate(generate("face", strokes // 5 + 1, seed=7))
        for stroke, line in zip(
            face.strokes, fit_lines(face.strokes, (n % 8 * 130, n // 8 * 130, 95, 95)), strict=True
        )
    ]
    return Sketch(ink[:strokes])


def start_and_rest() -> list[tuple[str, str]]:
    def first_frame() -> str:
        times = []
        for _ in range(5):
            start = time.perf_counter()
            subprocess.run([sys.executable, "-c", FIRST_FRAME], check=True, stdout=subprocess.DEVNULL)
            times.append(time.perf_counter() - start)
        return f"{statistics.median(times):.2f} s"

    rows = [("Start to first frame, empty library", first_frame())]
    fill_library(10)
    Library().draft.save(crowd(500))
    rows.append(("The same with a set, three authors and a draft of 500 strokes", first_frame()))
    with on_display():
        pass  # Trains the set, so that the next window has nothing to do.
    with subprocess.Popen([sys.executable, "-m", "sketch_analyzer"]) as app:
        time.sleep(5)
        before = cpu_seconds(app.pid)
        time.sleep(10)
        rows.append(("CPU at rest, share of one core", f"{(cpu_seconds(app.pid) - before) / 10:.1%}"))
        app.terminate()
    return rows


def answer_time(strokes: int) -> list[float]:
    """Medians, while a house is drawn beside the ink that is there."""
    fill_library(10)
    Library().draft.save(crowd(strokes))
    times = []
    with on_display() as driver:
        window = driver.window
        for line in fit_lines(generate("house", 1, seed=9)[0].strokes, (90, 560, 180, 180)):
            if np.ptp(line, axis=0).max() < SHORTEST_STROKE:
                continue
            driver.drag(line, release=False)
            lifted, cpu = time.perf_counter(), time.process_time()
            driver.send(pygame.MOUSEBUTTONUP, pos=tuple(np.rint(line[-1])), button=1)
            while window.stale or not (window.workspace.analysed and window.canvas.prepare()):
                time.sleep(ALERT_NAP)
                window.step(window.screen.events())
            named, cpu = time.perf_counter(), time.process_time() - cpu
            driver.settle(training=False)
            times.append((named - lifted, cpu, time.perf_counter() - lifted))
    return (np.median(times, axis=0) * 1000).tolist()


def teaching() -> list[tuple[str, str]]:
    rows, sets = [], Library().sets
    with on_display() as driver:
        window = driver.window
        driver.click("Teach")
        for count in (10, 50):
            *flowers, last = generate("flower", count)
            sets.create(name := f"{count} flowers").add(*flowers)
            window.tab.taught.choose(sets.get(name))
            window.workspace.change(last)
            driver.settle()
            start = time.perf_counter()
            driver.press("return")
            while not window.services.sets.find(name).trained:
                window.step([])
                time.sleep(0.001)
            rows.append(
                (f"Adding sketch {count} to its model in use", f"{time.perf_counter() - start:.2f} s")
            )
            driver.settle()

        sets.create("many").add(*(replace(flower, extra={}) for flower in generate("flower", 5000)))
        window.tab.taught.choose(sets.get("many"))
        driver.settle(training=False)
        driver.click("Draw")
        start = time.perf_counter()
        driver.click("Teach")
        driver.click("See all")
        rows.append(
            ("Opening a set of 5,000 and its gallery while it trains", f"{time.perf_counter() - start:.2f} s")
        )
        driver.point((640, 400))
        turns = []
        for _ in range(300):
            start = time.perf_counter()
            window.step([(pygame.Event(pygame.MOUSEWHEEL, precise_x=0.0, precise_y=-2.0), 0)], hurry=True)
            turns.append((time.perf_counter() - start) * 1000)
            time.sleep(1 / 60)
        rows.append(("Scrolling it, 99th-percentile frame", f"{np.percentile(turns, 99):.1f} ms"))
    return rows


def memory() -> list[tuple[str, float]]:
    """The set is trained and assessed first, so the training process is running."""
    fill_library(50)
    rows, drawn, sketches = [], 0, iter(generate("face", 700))
    with on_display() as driver:
        for tab in ("Teach", "Authors", "Face rig", "Draw"):
            driver.click(tab)
            driver.settle()
        for goal in (500, 1000, 2000, 3000, 4000, 5000):
            while drawn < goal:
                for line in driver.lines_of(sketch := next(sketches)):
                    driver.drag(line[::4])
                driver.click("Clear")
                drawn += len(sketch.strokes)
            rows.append((f"{goal:,}", megabytes(os.getpid())))
    return rows


def memory_while_learning(data: Path, sketches: int) -> int:
    most = 0.0
    with on_display() as driver:
        driver.draw(generate("face", 1)[0])
        Library().sets.create("pigs").add(*read_sketches(data / "spg/pig.train.ndjson")[:sketches])
        driver.click("Teach")
        while driver.window.services.background.busy:
            driver.window.step([])
            most = max(most, megabytes(os.getpid()))
            time.sleep(0.005)
    return round(most)


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rsplit(")")[-1].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int) -> float:
    """Resident memory of a process and all that it started; what they share counts for each."""
    resident = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6
    children = [
        child for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()
    ]
    return resident + sum(megabytes(int(child)) for child in children)
