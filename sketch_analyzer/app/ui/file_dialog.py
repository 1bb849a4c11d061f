"""Choosing a file or a folder.

pygame_gui's own file dialog offers to delete files and hides `PHOTO.JPG`, so this one is put together from
its list and text entry.
"""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame
import pygame_gui
from pygame_gui.elements import UISelectionList

from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.dialog import CONTROL, Prompt
from sketch_analyzer.app.ui.painter import Box, Painter
from sketch_analyzer.errors import SketchError

PLACES = ("Desktop", "Documents", "Downloads", "Pictures")
DOUBLE_CLICK = 0.4  # Seconds. One click opens a folder, and a second must not pick something in it.


class FileDialog(Prompt):
    """Lists the files with these `suffixes`. With `folders`, no name chooses the folder that is shown."""

    width = 680.0
    body_height = 356.0

    def __init__(
        self,
        title: str,
        ok: str,
        on_done: Callable[[Path], object],
        folder: Path,
        suffixes: Sequence[str],
        name: str = "",
        folders: bool = False,
    ) -> None:
        super().__init__(title, "", ok, self._choose, name)
        self._on_done = on_done
        self._suffixes = tuple(suffixes)
        self._folders = folders
        self._list: UISelectionList | None = None
        self._names: list[str] = []
        self._entered = 0.0
        self.folder = folder
        self._enter(folder)

    def build(self, painter: Painter, body: Box) -> None:
        home = Path.home()
        places = {"Home": home} | {name: home / name for name in PLACES if (home / name).is_dir()}
        left = body.left
        for name in ("Up", *places):
            box = Box(left, body.top, painter.width(name) + 28, 30)
            self.add_button(name, painter.pixels(box), partial(self._enter, places.get(name)))
            left = box.right + 6
        rect = painter.pixels(Box(body.left, body.top + 38, body.width, body.height - CONTROL - 50))
        self._list = UISelectionList(rect, [], self.gui)
        self._fill_list()
        super().build(painter, body)

    def paint(self, painter: Painter) -> None:
        super().paint(painter)
        if self._entry and not self.text:
            painter.text("File name", painter.units(pygame.Rect(self._entry.rect)).move(14, 0), theme.FAINT)
        if self._list and not self._names:
            place = painter.units(pygame.Rect(self._list.rect))
            painter.text("No drawings or folders here", place, theme.MUTED, align="centre")
        elif self._list:
            with painter.clipped(painter.units(pygame.Rect(self._list.rect).inflate(-2, -2))):
                for item in self._list.item_list:
                    if row := item["button_element"]:
                        painter.target(painter.units(pygame.Rect(row.rect)), item["text"])

    def handle(self, event: pygame.Event) -> None:
        super().handle(event)
        twice = event.type == pygame_gui.UI_SELECTION_LIST_DOUBLE_CLICKED_SELECTION
        picked = twice or event.type == pygame_gui.UI_SELECTION_LIST_NEW_SELECTION
        if picked and time.monotonic() - self._entered < DOUBLE_CLICK:
            self._fill_list()
        elif picked and event.text in self._names:
            if event.text.endswith("/"):
                self._entered = time.monotonic()
                self.answer(lambda: self._enter(self.folder / event.text))
            else:
                self.text = event.text
                if twice:
                    self.answer(lambda: self._choose(event.text))

    def _choose(self, name: str) -> None:
        try:
            path = self.folder / Path(name).expanduser()
            is_folder = path.is_dir()
        except (OSError, RuntimeError) as error:
            raise SketchError("that is not a name that a file can have") from error
        if name and is_folder:
            self.text = ""
            self._enter(path)
        elif name or self._folders:
            self._on_done(path)
        else:
            raise SketchError("choose a file, or type its name")

    def _enter(self, folder: Path | None) -> None:
        """Shows a folder or, given none, the one above."""
        folder = folder or self.folder.parent
        self.stay()
        try:
            paths = [(path.name, path.is_dir()) for path in folder.iterdir() if path.name[0] != "."]
        except OSError as error:
            raise SketchError(f"cannot look in {folder}: {error.strerror}") from error
        paths.sort(key=lambda path: (not path[1], path[0].casefold()))
        self._names = [
            name + "/" * is_folder
            for name, is_folder in paths
            if name.isprintable() and (is_folder or name.lower().endswith(self._suffixes))
        ]
        self.folder = folder.resolve()
        self.note = f"In {self.folder}"
        self._fill_list()

    def _fill_list(self) -> None:
        if self._list:
            self._list.set_item_list([*self._names])
