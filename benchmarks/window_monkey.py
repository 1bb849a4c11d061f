"""Seeded random events over all of the window's tabs, with checks that no work is lost."""

import os
import random
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import pygame

from benchmarks.table import print_table
from benchmarks.window_ledger import Ledger
from sketch_analyzer import write_sketches
from sketch_analyzer.app.canvas.canvas import NAME as CANVAS
from sketch_analyzer.app.driver import MODIFIERS, Driver
from sketch_analyzer.app.shell.screen import Stamped
from sketch_analyzer.app.ui.pointer import Target
from sketch_analyzer.lessons.file import ready_lessons
from sketch_analyzer.library import Library, SetContents
from training_sets.generator import generate

SIZES = [(1024, 640), (1280, 800), (1100, 900), (1600, 700)]
KEYS = [
    *"1230ppetahvvmncf?+-",
    *["escape", "return"] * 2,
    *("tab", "up", "down", "left", "right", "home", "backspace", "delete", "shift+e", "shift+f"),
    *(f"ctrl+{letter}" for letter in "zzynsoaacvvxd0"),
]
HELD = ["left shift", "left ctrl", "space"]
WORDS = [
    "petal",
    "Petal ",
    "stem",
    "other",
    "face",
    "花",
    "زهرة",
    "<b>&",
    "x" * 300,
    " ",
    "one.ndjson",
    "sun",
    "a, b",
]
EVENTS = 100_000
CHECK_EVERY = 400  # Events.


def run(data: Path) -> None:
    """Any crash or lost work raises, and so ends the benchmark."""
    with TemporaryDirectory() as folder, sandbox(Path(folder)) as files:
        with Driver() as driver:
            monkey = Monkey(driver, files, seed=0)
            monkey.run(EVENTS)
            left = driver.window.workspace.sketch
        with Driver() as driver:
            assert driver.window.workspace.sketch.strokes == left.strokes, "a restart lost the drawing"
    rows = [(tab, count, len(monkey.clicked[tab])) for tab, count in sorted(monkey.events.items())]
    rows.append(("All", monkey.events.total(), len(set().union(*monkey.clicked.values()))))
    print_table("Random events with no crash and no lost work", ["Tab", "Events", "Names clicked"], rows)
    print_table("Their gestures", ["Gesture", "Presses"], sorted(monkey.gestures.items()))


@contextmanager
def sandbox(folder: Path) -> Iterator[list[Path]]:
    """Keeps whatever is clicked within `folder` and off the network. Gives files to drop, good and bad."""
    write_sketches(generate("face", 1), folder / "one.ndjson")
    write_sketches(generate("flower", 6), folder / "flowers.ndjson")
    (folder / "cut.ndjson").write_text('{"drawing": [[[1, 2')
    (folder / "empty.png").touch()
    shutil.copy(ready_lessons()["house"], folder)
    home = {"HOME": str(folder), "USERPROFILE": str(folder), "SKETCH_ANALYZER_HOME": str(folder / ".library")}
    with ExitStack() as stack:
        stack.enter_context(mock.patch.dict(os.environ, home))
        for way_out in (
            "webbrowser.open",
            "socket.socket.sendto",
            "socket.socket.send",
            "socket.socket.connect",
        ):
            stack.enter_context(mock.patch(way_out))
        stack.enter_context(mock.patch("sketch_analyzer.app.ui.file_dialog.places", lambda: {"Home": folder}))
        nowhere = [(2, 2, 17, "", ("127.0.0.1", 9))]
        stack.enter_context(mock.patch("socket.getaddrinfo", return_value=nowhere))
        yield [*sorted(folder.glob("[a-z]*")), folder / "missing.svg"]


def _kind(target: Target) -> str:
    """`Sketch 3` and `Sketch 4` are one control."""
    return re.sub(r"\d+|“.*”|(?<=^Tag ).*|(?<=^Thing ).*|(?<=^Is it ).*|(?<=^More for ).*", "", target.name)


class Monkey:
    def __init__(self, driver: Driver, files: list[Path], seed: int) -> None:
        self._driver = driver
        self._window = driver.window
        self._files = files
        self._random = random.Random(seed)
        self.events: Counter[str] = Counter()  # By the tab that was in front.
        self.clicked: dict[str, Counter[str]] = defaultdict(Counter)  # For each tab, by the control's name.
        self.gestures: Counter[str] = Counter()  # By their class.
        self._waiting: list[Stamped] = []
        pointer = self._window.services.pointer
        self._press, pointer.press = pointer.press, self._count_press
        self._ledger = Ledger(self._window)

    def run(self, events: int) -> None:
        """Does not wait for background work between events, so answers arrive at awkward moments."""
        acts = {
            self._click: 45,
            self._stroke: 16,
            self._pull: 8,
            self._with_key_held: 4,
            self._key: 15,
            self._type: 6,
            self._stray: 14,
            self._drop: 2,
            self._restock: 0.2,
        }
        while self.events.total() < events:
            until = self.events.total() + CHECK_EVERY
            while self.events.total() < min(until, events):
                self._random.choices(list(acts), list(acts.values()))[0]()
                if self._ledger.replaced:
                    self._driver.settle(training=False)
                    self._ledger.check_replaced()
            self._check()

    def _check(self) -> None:
        self._send(pygame.WINDOWFOCUSLOST)
        self._flush()
        self._driver.settle(training=False)
        self._ledger.check_replaced()
        self._ledger.check_draft()
        workspace = self._window.tab.workspace
        assert len(workspace.labelling.labels) == len(workspace.sketch.strokes), "the analysis does not fit"
        assert {span.stroke_id for span in workspace.selection} <= workspace.sketch.index_by_id().keys()

    def _send(self, kind: int, **details: object) -> None:
        self.events[self._window.tab.title] += 1
        self._driver.time += 8
        self._waiting.append((pygame.Event(kind, details), self._driver.time))

    def _flush(self) -> None:
        """Events arrive in bunches, as on a busy machine, which also saves painting a frame for each."""
        events, self._waiting = self._waiting, []
        self._window.step([*self._window.screen.events(), *events], hurry=True)

    def _look(self) -> list[Target]:
        if self._waiting:
            self._flush()
        self._window.update_targets()
        return self._window.services.pointer.targets

    def _count_press(self, *arguments: object) -> None:
        self._press(*arguments)
        if gesture := self._window.services.pointer.gesture:
            self.gestures[type(gesture).__name__.strip("_")] += 1

    def _spot(self, rect: pygame.Rect | None = None) -> tuple[int, int]:
        rect = rect or self._window.screen.surface.get_rect().inflate(60, 60)
        return self._random.randrange(rect.left, rect.right), self._random.randrange(rect.top, rect.bottom)

    def _button(self, kind: int, at: tuple[int, int], button: int = 1) -> None:
        if kind == pygame.MOUSEBUTTONDOWN:
            self._look()
        up = self._window.services.pointer.place_of("Up")  # It leads out of the sandbox.
        if not (up and up.collidepoint(at)):
            self._send(kind, pos=at, button=button, touch=self._random.random() < 0.03)

    def _move(self, at: tuple[int, int], held: bool = False) -> None:
        self._send(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(held, 0, 0))

    def _click(self) -> None:
        targets = self._look()
        whole = self._window.screen.surface.get_rect()
        reachable = targets[max((i for i, t in enumerate(targets) if t.rect == whole), default=0) :]
        # What has seldom been clicked is likelier, or deep dialogs would never be reached.
        clicked = self.clicked[self._window.tab.title]
        weights = [1 / (3 + clicked[_kind(target)]) for target in reachable]
        target = self._random.choices(reachable, weights)[0]
        clicked[_kind(target)] += 1
        at = self._spot(target.rect)
        self._button(pygame.MOUSEBUTTONDOWN, at)
        self._button(pygame.MOUSEBUTTONUP, at)

    def _stroke(self, start: pygame.Rect | None = None) -> None:
        """With whichever tool is in use. Long steps make lassos that hold something, and sweeps that hit."""
        x, y = self._spot(start or self._window.services.pointer.place_of(CANVAS))
        step = self._random.choice([60, 60, 300])
        self._button(pygame.MOUSEBUTTONDOWN, (x, y))
        for _ in range(self._random.randrange(8)):
            x, y = x + self._random.randint(-step, step), y + self._random.randint(-step, step)
            self._move((x, y), held=True)
        if self._random.random() < 0.9:
            self._button(pygame.MOUSEBUTTONUP, (x, y))

    def _pull(self) -> None:
        """Drags a handle of the selection, a tag or a thing's name."""
        targets = [target for target in self._look() if not target.solid]
        handles = [target for target in targets if not target.name.startswith(("Tag", "Thing"))]
        if targets:
            self._stroke(self._random.choice(handles or targets).rect)
        if not handles:
            self._key("ctrl+a")

    def _with_key_held(self) -> None:
        details = {"key": pygame.key.key_code(self._random.choice(HELD)), "mod": 0, "unicode": ""}
        self._send(pygame.KEYDOWN, **details)
        self._random.choice([self._stroke, self._pull, self._stray, self._stray, lambda: None])()
        self._send(pygame.KEYUP, **details)

    def _key(self, keys: str = "") -> None:
        keys = keys or self._random.choice(KEYS)
        *held, name = keys.split("+") if len(keys) > 1 else [keys]
        mod, text = sum(MODIFIERS[each] for each in held), name if len(name) == 1 and not held else ""
        self._send(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=mod, unicode=text)

    def _type(self) -> None:
        """Often as an answer, in place of what the dialog holds."""
        answers = self._random.random() < 0.6
        if answers:
            self._send(pygame.KEYDOWN, key=pygame.K_a, mod=pygame.KMOD_LCTRL, unicode="")
        self._send(pygame.TEXTINPUT, text=self._random.choice(WORDS))
        if answers:
            self._send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="")

    def _drop(self) -> None:
        self._send(pygame.DROPFILE, file=str(self._random.choice(self._files)))

    def _restock(self) -> None:
        """As a command run meanwhile might. Random strokes alone seldom make enough for every card."""
        library, seed = Library(), self._random.randrange(3)
        for name in ("Author A", "Author B"):
            library.authors.enrol(name, generate("face", 4, seed=seed + ord(name[-1])))
        *flowers, last = generate("flower", 7, seed=seed)
        library.sets.merge("flowers", SetContents([*flowers, last.with_labels(reversed(last.labels))]))
        self._send(pygame.WINDOWFOCUSGAINED)

    def _stray(self) -> None:
        chance = self._random.random()
        if chance < 0.3:
            self._move(self._spot(), held=self._random.random() < 0.3)
        elif chance < 0.6:
            kind = self._random.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP])
            self._button(kind, self._spot(), self._random.randint(1, 5))
        elif chance < 0.85:
            notches = self._random.randint(-6, 4)
            self._send(
                pygame.MOUSEWHEEL,
                x=0,
                y=notches,
                precise_x=self._random.choice([0.0, 0.0, 1.5]),
                precise_y=float(notches),
            )
        elif chance < 0.88:
            x, y, pinched = self._random.random(), self._random.random(), self._random.uniform(-0.1, 0.1)
            self._send(pygame.MOUSEBUTTONDOWN, pos=self._window.canvas.rect.center, button=1, touch=True)
            self._send(pygame.MULTIGESTURE, x=x, y=y, pinched=pinched, num_fingers=2)
            self._send(pygame.FINGERUP)
        elif chance < 0.97:
            self._send(
                self._random.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWLEAVE])
            )
        else:
            self._window.screen.window.size = self._random.choice(SIZES)
            self._send(pygame.WINDOWEXPOSED)
