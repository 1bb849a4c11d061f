"""Works the real window off screen, through its events: for the demo, the tests and the benchmarks."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

import numpy as np
import pygame
from numpy.typing import ArrayLike

from sketch_analyzer.app.canvas.canvas import NAME as CANVAS
from sketch_analyzer.app.launch import usual_tabs
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.services.messages import log
from sketch_analyzer.app.shell.screen import USUAL, Stamped
from sketch_analyzer.app.shell.window import Window
from sketch_analyzer.app.tab import MakeTabs, Tab
from sketch_analyzer.app.ui.pointer import Point
from sketch_analyzer.formats.raster import fit
from sketch_analyzer.ink import Array, Sketch, bounds

PATIENCE = 300  # Seconds to wait for background work, which gives way to all else on a busy machine.
SAMPLE = 8  # ms between the points of a stroke that has no times.
LIFT = 200  # ms between two strokes.
REST = 1000  # ms before a click, which tells it from a dot in the flow of drawing.
MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}


def alone(make: Callable[[Services], Tab]) -> MakeTabs:
    """For a window with this one tab."""
    return lambda services: [make(services)]


class Driver:
    """Each action waits for the window to come to rest, and raises any failure that is not the user's.

    Positions are in the window's pixels. Use it in a `with` block, which closes the window.
    """

    def __init__(self, tabs: MakeTabs = usual_tabs, size: tuple[int, int] = USUAL) -> None:
        if not pygame.display.get_init():
            os.environ["SDL_VIDEODRIVER"] = "dummy"
        self._failures = BufferingHandler(10**6)
        self._failures.setLevel(logging.ERROR)
        log.addHandler(self._failures)
        self.window = Window(tabs, size)
        self.time = 0.0
        self.settle()

    def __enter__(self) -> "Driver":
        return self

    def __exit__(self, *error: object) -> None:
        log.removeHandler(self._failures)
        self.window.close()

    # What is on the screen

    @property
    def texts(self) -> list[str]:
        return self.window.frame.texts

    @property
    def tags(self) -> list[str]:
        return [tag.text for tag in self.window.canvas.tags]

    @property
    def things(self) -> list[str]:
        """The names of things on the canvas."""
        return [caption.text for caption in self.window.canvas.captions]

    @property
    def message(self) -> str:
        return self.window.services.messages.current.text if self.window.services.messages.current else ""

    def shows(self, words: str) -> bool:
        """Whether these words are in sight, even if wrapped over lines."""
        return words in " ".join(self.texts)

    def find(self, name: str) -> pygame.Rect:
        """The topmost control of this name, scrolled into sight. Such as `Tag nose` or `Thing sun`."""
        pointer, size = self.window.services.pointer, self.window.screen.surface.get_size()
        for notches in (100, *[-4] * 30):
            if place := pointer.place_of(name):
                return place
            self.wheel((size[0] - 40, size[1] - 100), notches)
        raise LookupError(f"no {name!r} among {[target.name for target in pointer.targets if target.name]}")

    def screenshot(self, path: Path | str) -> None:
        pygame.image.save(self.window.screen.surface, path)

    # What a person does

    def point(self, at: str | Point) -> Point:
        at = self.find(at).center if isinstance(at, str) else at
        self.send(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))
        self.settle(training=False)
        return at

    def click(self, at: str | Point) -> None:
        self.time += REST
        self.drag([self.point(at)])

    @contextmanager
    def holding(self, key: str) -> Iterator[None]:
        """Such as `left shift`, `left ctrl` or `space`."""
        details: dict[str, Any] = {"key": pygame.key.key_code(key), "mod": 0, "unicode": ""}
        self.send(pygame.KEYDOWN, **details)
        yield
        self.send(pygame.KEYUP, **details)

    def drag(self, points: ArrayLike, times: ArrayLike | None = None, release: bool = True) -> None:
        self.stroke(points, times, release)
        self.settle(training=False)

    def stroke(self, points: ArrayLike, times: ArrayLike | None = None, release: bool = True) -> None:
        """As `drag`, without waiting for the window."""
        path = [tuple(point) for point in np.rint(points).astype(int).tolist()]
        gaps = [SAMPLE] * (len(path) - 1) if times is None else np.diff(times).clip(0).tolist()
        events = [self._event(pygame.MOUSEBUTTONDOWN, LIFT, pos=path[0], button=1)]
        for at, gap in zip(path[1:], gaps, strict=True):
            events.append(self._event(pygame.MOUSEMOTION, gap, pos=at, rel=(0, 0), buttons=(1, 0, 0)))
        if release:
            events.append(self._event(pygame.MOUSEBUTTONUP, pos=path[-1], button=1))
        self.window.step(events)  # Together, as on a busy machine, which saves a frame for each.

    def lasso(self, area: pygame.typing.RectLike) -> None:
        """Takes the Select tool, and draws a loop along a rectangle."""
        rect = pygame.Rect(area)
        self.press("v")
        self.drag([rect.topleft, rect.topright, rect.bottomright, rect.bottomleft])

    def lines_of(self, sketch: Sketch, share: float = 0.7) -> list[Array]:
        """Where `draw` puts each stroke: in the middle of the canvas, and at its own size if that suits."""
        box = self.find(CANVAS).scale_by(share)
        scale, _ = fit(sketch.strokes, tuple(box))
        scale = 1 if 0.9 < scale < 1.4 else scale  # Rounding scaled points to pixels makes lines shaky.
        offset = np.rint(box.center - np.mean(bounds(sketch.strokes), axis=0) * scale)
        return [stroke.points * scale + offset for stroke in sketch.strokes]

    def draw(self, sketch: Sketch, share: float = 0.7) -> None:
        """Draws it stroke by stroke, over about this `share` of the canvas."""
        for line, stroke in zip(self.lines_of(sketch, share), sketch.strokes, strict=True):
            self.drag(line, stroke.times)

    def press(self, keys: str) -> None:
        """Such as `ctrl+z`, `return`, `3` or `?`."""
        *held, name = keys.split("+")
        text = name if len(name) == 1 and not held else ""
        mod = sum(MODIFIERS[modifier] for modifier in held)
        details: dict[str, Any] = {"key": pygame.key.key_code(name), "mod": mod, "unicode": text}
        self.window.step([self._event(kind, **details) for kind in (pygame.KEYDOWN, pygame.KEYUP)])
        self.settle(training=False)

    def type(self, text: str) -> None:
        self.send(pygame.TEXTINPUT, text=text)
        self.settle(training=False)

    def answer(self, text: str) -> None:
        """Types into the open dialog, in place of what it holds, and presses Enter."""
        self.press("ctrl+a")
        self.type(text)
        self.press("return")

    def wheel(self, at: Point, notches: int) -> None:
        self.point(at)
        self.send(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=float(notches))
        self.settle(training=False)

    def drop(self, *paths: Path | str) -> None:
        self.window.step([(pygame.Event(pygame.DROPFILE, file=str(path)), self.time) for path in paths])
        self.settle(training=False)

    def resize(self, size: tuple[int, int]) -> None:
        self.window.screen.window.size = size
        self.settle(training=False)

    def send(self, kind: int, after: float = 0, **details: Any) -> None:
        """One event, `after` so many milliseconds. It neither waits nor forces a repaint."""
        self.window.step([*self.window.screen.events(), self._event(kind, after, **details)])

    def settle(self, training: bool = True) -> None:
        """Waits until background work is done and on the screen: with `training`, that too."""
        window, deadline = self.window, time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            window.step(window.screen.events(), hurry=True)
            while self._failures.buffer:
                raise self._failures.buffer.pop().exc_info[1]  # type: ignore[index, misc]
            busy = window.services.background.busy if training else window.services.background.answering
            if window.at_rest and not (busy or pygame.event.peek()):
                return
            time.sleep(0.0005)
        raise TimeoutError("the window did not come to rest")

    def _event(self, kind: int, after: float = 0, **details: Any) -> Stamped:
        self.time += after
        return pygame.Event(kind, details), self.time
