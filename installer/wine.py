"""A throw-away Windows under Wine, and a person at its pointer and keyboard."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from subprocess import DEVNULL, PIPE, STDOUT
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import numpy as np
from PIL import ImageGrab

from benchmarks.window_display import virtual_display
from installer.tools import ROOT
from sketch_analyzer import Sketch
from sketch_analyzer.app.canvas.canvas import NAME as CANVAS
from sketch_analyzer.formats.raster import fit_lines

T = TypeVar("T")

SCREEN = (1366, 768)  # A school's laptop.
PATIENCE = 300  # Seconds, for a busy machine.
POLL = 0.2  # Seconds.
# No offer of Mono or Gecko, Microsoft's own C library, no debugger's dialog, and no entries in Linux's menus.
DLL_OVERRIDES = "mscoree,mshtml=;ucrtbase=n,b;wbemprox=d;winedbg.exe=d;winemenubuilder.exe=d"


def wait_for(what: str, found: Callable[[], T | None]) -> T:
    """The first answer of `found` that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := found()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(POLL)
    return answer


class Wine:
    """`drive` is C:, as Linux sees it. `report` is where observer.py writes."""

    def __init__(self, prefix: Path, display: str) -> None:
        self.drive, self.display = prefix / "drive_c", display
        self.report = self.drive / "window.ndjson"
        ours = ("PYTHON", "SDL_", "SKETCH_ANALYZER_", "MPL", "WAYLAND_", "WINE")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment |= {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": DLL_OVERRIDES,
            "WINDOW_REPORT": self.name(self.report),
            "DISPLAY": display,
            "HOME": str(prefix),  # Or Wine would link Documents and the like to the real ones.
            "LC_ALL": "C.UTF-8",
        }

    @property
    def profile(self) -> Path:
        """The user's folder."""
        return next(path for path in self.drive.glob("users/*") if path.name != "Public")

    def name(self, path: Path) -> str:
        """What Windows calls a file."""
        if path.is_relative_to(self.drive):
            return str(PureWindowsPath("C:/", path.relative_to(self.drive)))
        return str(PureWindowsPath("Z:", path))

    def run(self, *command: str | Path, exit_code: int = 0, aloud: bool = False) -> str:
        """Runs a Windows program to its end, and returns what it printed. `aloud` also passes that on."""
        words = [self.name(word) if isinstance(word, Path) else word for word in command]
        # Under Wine, Python cannot start with a Linux file as its output. It needs a pipe.
        streams: dict[str, Any] = {"stdin": DEVNULL, "stdout": PIPE, "stderr": STDOUT}
        with subprocess.Popen(["wine", *words], env=self.environment, cwd=ROOT, **streams) as program:
            os.set_blocking(program.stdout.fileno(), False)  # What it leaves running keeps the pipe open.
            text, code = "", None
            while code is None:
                time.sleep(POLL)
                code = program.poll()
                text += (more := (program.stdout.read() or b"").decode(errors="replace"))
                if aloud:
                    print(more, end="", flush=True)
        assert code == exit_code, f"{words} ended with {code}, not {exit_code}:\n{'' if aloud else text}"
        return text

    def double_click(self, path: Path) -> None:
        """Has the shell open a file or a shortcut."""
        # Windows looks among the user's kinds of file and the machine's. Wine looks only at the latter.
        self.run("reg", "copy", r"HKCU\Software\Classes", r"HKLM\Software\Classes", "/s", "/f")
        self.report.write_text("")
        self.run("start", path)

    def xdotool(self, *arguments: str, script: str = "") -> str:
        command = ["xdotool", *arguments]
        return subprocess.run(
            command, input=script, env=self.environment, capture_output=True, text=True
        ).stdout

    def window(self) -> str:
        """The id of Sketch Analyzer's window or message box, if one is open."""
        return self.xdotool("search", "--onlyvisible", "--name", "^Sketch Analyzer$").strip()

    def wait_until_idle(self) -> None:
        """Until every Windows program has ended, which shows that none was left behind."""
        subprocess.run(["wineserver", "--wait"], env=self.environment, timeout=PATIENCE, check=True)

    def screenshot(self, path: Path) -> None:
        ImageGrab.grab(xdisplay=self.display).save(path)


@contextmanager
def new_windows() -> Iterator[Wine]:
    """Windows 10 on a display of its own. Afterwards its programs are ended and its files deleted."""
    with TemporaryDirectory() as prefix, virtual_display(SCREEN) as display:
        wine = Wine(Path(prefix), display)
        try:
            wine.run("winecfg", "-v", "win10")
            yield wine
        finally:
            subprocess.run(["wineserver", "--kill"], env=wine.environment)
            wine.wait_until_idle()


class Person:
    """Works the window that is opening, and reads it through observer.py."""

    def __init__(self, wine: Wine) -> None:
        self._wine = wine
        wait_for("the window", lambda: self.state)
        wine.xdotool("windowfocus", wine.window())  # There is no window manager to do so.

    @property
    def state(self) -> dict[str, Any]:
        whole_lines = self._wine.report.read_text().split("\n")[:-1]
        return json.loads(whole_lines[-1]) if whole_lines else {}

    def sees(self, words: str) -> None:
        wait_for(f"the words {words!r}", lambda: words in self.state["words"])

    def sees_tags(self, *tags: str) -> None:
        wait_for(f"the tags {tags}", lambda: set(tags) <= set(self.state["tags"]))

    def click(self, name: str) -> None:
        left, top, width, height = self.finds(name)
        self._wine.xdotool("mousemove", str(left + width // 2), str(top + height // 2), "click", "1")

    def press(self, keys: str) -> None:
        self._wine.xdotool("key", keys)

    def answer(self, question: str, text: str) -> None:
        self.sees(question)
        self._wine.xdotool("type", f"{text}\r")

    def draw(self, sketch: Sketch, before_stroke: Callable[[int], object] = lambda index: None) -> None:
        """Draws on an empty canvas, and waits for each stroke to arrive."""
        wait_for("an empty canvas", lambda: self.state["strokes"] == 0)
        left, top, width, height = self.finds(CANVAS)
        box = (left + 0.2 * width, top + 0.15 * height, 0.6 * width, 0.7 * height)
        for index, line in enumerate(fit_lines(sketch.strokes, box)):
            before_stroke(index)
            # Windows keeps only the last of the moves that a program has not yet taken.
            first, *others = (f"mousemove {x} {y}\nsleep 0.01\n" for x, y in np.rint(line).astype(int))
            self._wine.xdotool("-", script=f"{first}mousedown 1\n{''.join(others)}mouseup 1\n")
            wait_for(f"stroke {index + 1}", lambda count=index + 1: self.state["strokes"] == count)

    def finds(self, name: str) -> list[int]:
        """The control's left, top, width and height on the screen."""
        return wait_for(f"the control {name!r}", lambda: self.state["places"].get(name))
