"""Choosing a file or a folder.

The system's own dialogs would need zenity, a portal or Tk on Linux, none of which comes with pip.
"""

import os
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.controls import Button
from sketch_analyzer.app.ui.dialog import Prompt
from sketch_analyzer.app.ui.layout import Columns, EvenRows, Gap, Stack, Widget
from sketch_analyzer.app.ui.places import is_hidden, places
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.ui.readouts import Row, Text
from sketch_analyzer.app.ui.scroll import Pane
from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats.file_names import file_name

DOUBLE_CLICK = 0.4  # Seconds. One click opens a folder, and a second must not pick something in it.
LIST_HEIGHT = 300
ROW = 28
UP = "Up"


class FileDialog(Prompt):
    """Lists the files with these `suffixes`. With `folders`, an empty name chooses the folder that is shown.

    With `on_new_folder` it has a New folder button, which calls that.
    """

    width = 720.0

    def __init__(
        self,
        title: str,
        ok: str,
        on_done: Callable[[Path], object],
        folder: Path,
        suffixes: Sequence[str],
        name: str = "",
        folders: bool = False,
        on_new_folder: Action | None = None,
    ) -> None:
        prompt = "Leave this empty to choose the whole folder" if folders else "File name"
        super().__init__(title, "", ok, self._choose, name, prompt)
        self._on_new_folder = on_new_folder
        self._on_done = on_done
        self._suffixes = tuple(suffixes)
        self._folders = folders
        self._names: list[str] = []  # A folder's ends in a slash.
        self._clicked = "", 0.0
        self._places_pane, self._list_pane = Pane(LIST_HEIGHT), Pane(LIST_HEIGHT, framed=True)
        self._places = places()
        self.folder = folder
        self._enter(folder)

    def body(self) -> list[Widget]:
        up = Row(UP, on_click=partial(self._go, self.folder.parent), colour=theme.ACCENT)
        rows = [
            up if self.folder.parent != self.folder else Row(UP, colour=theme.FAINT),
            *(
                Row(name, on_click=partial(self._go, place), selected=place == self.folder)
                for name, place in self._places.items()
            ),
        ]
        self._places_pane.content = EvenRows(len(rows), rows.__getitem__, ROW)
        nothing = Text("Nothing of the right kind is here", align="centre")
        self._list_pane.content = EvenRows(len(self._names), self._row, ROW) if self._names else nothing
        name: Widget = self.entry
        if self._on_new_folder:
            name = Columns(
                [Stack([Gap(3), self.entry]), Button("New folder…", self._on_new_folder)], widths=[0, 124]
            )
        return [Columns([self._places_pane, self._list_pane], [1, 3.2], gap=4), Gap(12), name]

    def make_folder(self, name: str) -> None:
        """Makes it within the folder that is shown, and goes into it."""
        if not name:
            raise SketchError("type a name for the folder")
        folder = self.folder / file_name(name)
        try:
            folder.mkdir(exist_ok=True)
        except OSError as error:
            raise SketchError(f"cannot make {folder}: {error.strerror}") from error
        self._enter(folder)

    def key(self, name: str) -> None:
        files = [name for name in self._names if not name.endswith("/")]
        if name in ("Up", "Down") and files:
            step = 1 if name == "Down" else -1
            place = files.index(self.entry.text) if self.entry.text in files else min(-step, 0)
            self.entry.set(files[(place + step) % len(files)])
            self._list_pane.scroll.offset = self._names.index(self.entry.text) * ROW - LIST_HEIGHT / 2
        else:
            super().key(name)

    def _row(self, index: int) -> Widget:
        name = self._names[index]
        return Row(name, on_click=partial(self._pick, name), selected=name == self.entry.text)

    def _pick(self, name: str) -> None:
        last, quick = self._clicked[0], time.monotonic() - self._clicked[1] < DOUBLE_CLICK
        if quick and last.endswith("/"):
            return
        self._clicked = name, time.monotonic()
        if name.endswith("/"):
            self._go(self.folder / name)
        elif quick and last == name:
            self.answer(partial(self._choose, name))
        else:
            self.entry.set(name)

    def _go(self, folder: Path) -> None:
        self.answer(partial(self._enter, folder))

    def _choose(self, name: str) -> None:
        try:
            path = self.folder / Path(name).expanduser()
            is_folder = path.is_dir()
        except (OSError, RuntimeError) as error:
            raise SketchError("that is not a name that a file can have") from error
        if name and is_folder:
            self.entry.set("")
            self._enter(path)
        elif name or self._folders:
            self._on_done(path)
        else:
            raise SketchError("choose a file, or type its name")

    def _enter(self, folder: Path) -> None:
        self.stay()
        try:
            with os.scandir(folder) as found:
                entries = [(entry.name, entry.is_dir()) for entry in found if not is_hidden(entry)]
        except OSError as error:
            raise SketchError(f"cannot look in {folder}: {error.strerror}") from error
        entries.sort(key=lambda entry: (not entry[1], entry[0].casefold()))
        self._names = [
            name + "/" * is_folder
            for name, is_folder in entries
            if name.isprintable() and (is_folder or name.lower().endswith(self._suffixes))
        ]
        self.folder = folder.resolve()
        self.note = f"In {self.folder}"
        self._list_pane.scroll.offset = 0
        self._places = places()  # A stick may have been plugged in meanwhile.
