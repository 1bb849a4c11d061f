"""The window's features on a usual amount of work, and on ten times as much.

Needs Linux and Xvfb. Times are CPU time: of the window's whole process until it is at rest, and of its
slowest frame meanwhile. Training runs in another process, and is not counted.
"""

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import pygame

from benchmarks.table import print_table
from benchmarks.window import apart, crowd, on_display
from benchmarks.window_display import virtual_display
from sketch_analyzer import read_sketches, write_sketches
from sketch_analyzer.app.driver import Driver
from sketch_analyzer.app.services.background import Background
from sketch_analyzer.app.shell.screen import USUAL
from sketch_analyzer.app.shell.window import Window
from sketch_analyzer.lessons.file import read_lesson, ready_lessons
from sketch_analyzer.lessons.hand_in import write_hand_in
from sketch_analyzer.library import Library

Steps = Iterator[str]  # Gives "" when it is ready, and then the name of each step after doing it.
MIDDLE = (500, 400)


def run(data: Path) -> None:
    header = ["Step", "Usual, ms", "Slowest frame", "Ten times, ms", "Slowest frame"]
    rows = []
    with virtual_display(USUAL) as display, mock.patch.dict(os.environ, DISPLAY=display):
        for steps, usual in ((drawing, 500), (marking, 30), (teaching, 50), (recent, 300)):
            small, large = (apart(timed, steps, data, count) for count in (usual, 10 * usual))
            rows += [[name, *small[name], *large[name]] for name in small]
    print_table("Usual work, and ten times as much", header, rows)


def timed(steps: Callable[[Driver, Path, Path, int], Steps], data: Path, count: int) -> dict[str, list[int]]:
    """For each step, its time and its slowest frame's, in milliseconds."""
    frames, step, results = [0.0], Window.step, {}

    def timed_step(*arguments: object, **options: object) -> None:
        start = time.thread_time()
        step(*arguments, **options)
        frames.append(time.thread_time() - start)

    with (
        TemporaryDirectory() as folder,
        mock.patch.object(Window, "step", timed_step),
        mock.patch.object(Background, "train"),
        on_display() as driver,
    ):
        start = time.process_time()
        for name in steps(driver, data, Path(folder), count):
            driver.settle()
            if name:
                results[name] = [round(1000 * (time.process_time() - start)), round(1000 * max(frames))]
            start, frames[:] = time.process_time(), [0.0]
    return results


def drawing(driver: Driver, data: Path, folder: Path, strokes: int) -> Steps:
    write_sketches(crowd(strokes), folder / "crowd.ndjson")
    driver.click("A face")
    yield ""
    driver.drop(folder / "crowd.ndjson")
    yield "Open and name 500 or 5,000 strokes"
    driver.drag([(100, 700), (140, 720), (180, 700)])
    yield "Add a stroke"
    driver.click("Show all")
    yield "List every thing"
    driver.press("ctrl+a")
    driver.press("right")
    yield "Select and move them all"
    driver.press("ctrl+z")
    yield "Undo that"
    for kind in ("Sketch file (.ndjson)", "Picture (.png)"):
        driver.click("Save")
        driver.click(kind)
        driver.answer(str(folder / "saved"))
        yield f"Save: {kind}"


def marking(driver: Driver, data: Path, folder: Path, pupils: int) -> Steps:
    lesson, houses = read_lesson(ready_lessons()["house"]), read_sketches(data / "parts/house.train.ndjson")
    (hand_ins := folder / "class").mkdir()
    for number in range(pupils):
        write_hand_in(lesson, f"Pupil {number}", str(number), houses[number % len(houses)], 0, hand_ins)
    yield ""
    driver.drop(hand_ins)
    yield "Mark 30 or 300 hand-ins"
    driver.wheel(MIDDLE, -100)
    yield "Scroll their gallery"
    driver.wheel(MIDDLE, 100)
    driver.click("Table")
    driver.click((100, 180))
    yield "Open a pupil's drawing"
    driver.press("1")
    yield "Overrule the verdict"
    driver.press("escape")
    for button in ("Spreadsheet…", "Print…"):
        driver.click(button)
        driver.answer(str(folder / "marks"))
        yield f"Save: {button}"


def teaching(driver: Driver, data: Path, folder: Path, sketches: int) -> Steps:
    write_sketches(read_sketches(data / "spg/pig.train.ndjson")[:sketches], folder / "pigs.ndjson")
    driver.click("Teach")
    yield ""
    driver.drop(folder / "pigs.ndjson")
    driver.answer("pigs")
    driver.click("Import")
    yield "Import 50 or 500 sketches into a set"
    driver.drag([(200, 300), (400, 300)])
    driver.press("return")
    yield "Add a sketch"
    driver.click("See all")
    yield "Show them all"
    driver.press("escape")
    driver.send(pygame.WINDOWFOCUSGAINED)
    yield "Come back to the window"


def recent(driver: Driver, data: Path, folder: Path, drawings: int) -> Steps:
    draft, pigs = Library().draft, read_sketches(data / "spg/pig.train.ndjson")
    for number in range(drawings):
        draft.new(pigs[number % len(pigs)])
    driver.click("A face")
    yield ""
    driver.click("Clear")
    yield "Clear, with 300 or 3,000 recent drawings"
    driver.click("Open")
    driver.click("Recent drawings…")
    yield "Show the recent drawings"
