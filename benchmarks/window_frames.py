"""The window's frames with 500 strokes on the canvas: drawing, dragging a selection, panning and zooming.

Needs Linux and Xvfb. A frame is a turn of the window's loop that has work to do.
"""

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import pygame

from benchmarks.table import print_table
from benchmarks.window import apart, crowd, fill_library, on_display
from benchmarks.window_display import virtual_display
from sketch_analyzer.app.driver import Driver
from sketch_analyzer.app.workspace.selection import ink_of
from sketch_analyzer.library import Library
from training_sets.generator import generate

SIZES = [(1280, 800), (2560, 1440)]
STROKES = 500
POINTER_RATE = 125  # Samples a second.
SAMPLES = 300  # Of each drag.
PAUSE = 0.2  # Seconds from one stroke to the next, as with a quick hand, whether or not the work is done.


def run(data: Path) -> None:
    header = ["Window", "While", "Median frame, ms", "99th percentile", "The same in CPU time"]
    with virtual_display(SIZES[-1]) as display, mock.patch.dict(os.environ, DISPLAY=display):
        rows = [row for size in SIZES for row in apart(frames, size)]
    print_table(f"Frames with {STROKES} strokes", header, rows)


class Stopwatch:
    """Sends events at a pointer's pace, and times each frame by the clock and by its thread's CPU time."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self.frames: list[tuple[float, float]] = []

    def send(self, kind: int, **details: Any) -> None:
        took = self._time(lambda: self._driver.send(kind, 1000 / POINTER_RATE, **details), least=0)
        time.sleep(max(1 / POINTER_RATE - took, 0))

    def drag(self, path: np.ndarray) -> None:
        first, *rest = map(tuple, np.rint(path).astype(int).tolist())
        self.send(pygame.MOUSEBUTTONDOWN, pos=first, button=1)
        for point in rest:
            self.send(pygame.MOUSEMOTION, pos=point, buttons=(1, 0, 0))
        self.send(pygame.MOUSEBUTTONUP, pos=[first, *rest][-1], button=1)
        window, until = self._driver.window, time.perf_counter() + PAUSE
        while time.perf_counter() < until:
            self._time(lambda: window.step(window.screen.events()), least=0.0005)
            time.sleep(0.001)

    def _time(self, turn: Callable[[], None], least: float) -> float:
        start, cpu_start = time.perf_counter(), time.thread_time()
        turn()
        took, cpu = time.perf_counter() - start, time.thread_time() - cpu_start
        if cpu > least:
            self.frames.append((took * 1000, cpu * 1000))
        return took


def frames(size: tuple[int, int]) -> list[list[object]]:
    fill_library(10)
    Library().draft.save(crowd(STROKES))
    rows = []
    with on_display(size) as driver:
        watch = Stopwatch(driver)
        for name in _doings(driver, watch):
            clock, cpu = np.transpose(watch.frames)
            figures = np.median(clock), np.percentile(clock, 99), np.percentile(cpu, 99)
            rows.append([f"{size[0]}×{size[1]}", name, *map(float, figures)])
            watch.frames.clear()
            driver.settle()
    return rows


def _doings(driver: Driver, watch: Stopwatch) -> Iterator[str]:
    """Does each thing that is measured, and then gives its name."""
    workspace, canvas = driver.window.workspace, driver.window.canvas
    angles = np.linspace(0, 4 * np.pi, SAMPLES)
    circles = 120 * np.column_stack([np.sin(angles), 1 - np.cos(angles)])

    for line in driver.lines_of(generate("face", 1, seed=9)[0]):
        watch.drag(line)
    yield "drawing"

    for name, count in (("dragging 20 strokes", 20), ("dragging them all", len(workspace.sketch.strokes))):
        workspace.select(ink_of(workspace.sketch, range(count)))
        middle = canvas.view.to_pixels(np.mean(workspace.selection_bounds, axis=0)) + canvas.rect.topleft
        watch.drag(middle + circles)
        yield name

    driver.press("escape")
    driver.click("Pan")
    watch.drag(canvas.rect.center + circles)
    yield "panning"

    with driver.holding("left ctrl"):
        for notches in 0.15 * np.cos(angles):
            watch.send(pygame.MOUSEWHEEL, precise_x=0.0, precise_y=notches)
    yield "zooming"
