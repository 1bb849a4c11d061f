"""Menus, sheets and dialogs. The topmost takes the input; each calls back with its answer."""

import os
from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path

import pygame

from sketch_analyzer.app.ui import MenuItem, Painter, Widget
from sketch_analyzer.app.ui.dialog import Dialog, Prompt
from sketch_analyzer.app.ui.file_dialog import FileDialog
from sketch_analyzer.app.ui.menu import Menu, Popover
from sketch_analyzer.app.ui.overlay import LargeCard, Overlay
from sketch_analyzer.app.ui.pointer import Action, Pointer
from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import READ_SUFFIXES
from sketch_analyzer.formats.file_names import file_name


class Ask:
    """A dialog whose callback raises `SketchError` stays open, and shows it."""

    def __init__(self, pointer: Pointer) -> None:
        self._pointer = pointer
        self._open: list[Overlay] = []
        self._folder: Path | None = None

    @property
    def overlay(self) -> Overlay | None:
        return next((overlay for overlay in reversed(self._open) if not overlay.closed), None)

    def menu(
        self, items: Sequence[MenuItem], at: pygame.Rect | None = None, strokes: Sequence[Hashable] = ()
    ) -> None:
        """Opens under what was just clicked, unless `at` says where. `strokes` are highlighted meanwhile."""
        if items:
            self._show(Menu(lambda typed: items, at or self._pointer.anchor, strokes))

    def search(
        self, prompt: str, items: Callable[[str], Sequence[MenuItem]], strokes: Sequence[Hashable] = ()
    ) -> None:
        """A menu with a line to type into. `items` gives its lines for what has been typed."""
        self._show(Menu(items, self._pointer.anchor, strokes, prompt))

    def popover(self, content: Callable[[], Sequence[Widget]], width: float) -> None:
        """A small card of controls beside what was just clicked."""
        self._show(Popover(content, self._pointer.anchor, width))

    def sheet(
        self,
        title: str,
        content: Callable[[], Sequence[Widget]],
        width: float = 720,
        on_enter: Action | None = None,
    ) -> None:
        """A large scrolling card, whose `content` is asked for at each repaint."""
        self._show(LargeCard(title, content, width, on_enter))

    def text(
        self, title: str, on_done: Callable[[str], object], text: str = "", note: str = "", ok: str = "OK"
    ) -> None:
        self._show(Prompt(title, note, ok, on_done, text))

    def confirm(self, title: str, note: str, answers: Mapping[str, Action]) -> None:
        """A button for each answer, and Cancel. The last answer is the one that Enter gives."""
        self._show(Dialog(title, note, answers))

    def file(
        self,
        title: str,
        on_done: Callable[[Path], object],
        folders: bool = False,
        ok: str = "Open",
        suffixes: Sequence[str] = READ_SUFFIXES,
    ) -> None:
        """A file to read or, with `folders`, a file or a folder."""

        def check(path: Path) -> None:
            if not os.path.lexists(path):
                raise SketchError(f"there is no “{path.name}” in {path.parent}")
            on_done(path)

        self._browse(title, ok, check, suffixes, folders=folders)

    def destination(
        self,
        title: str,
        name: str,
        suffixes: Sequence[str],
        on_done: Callable[[Path, bool], object],
        private: bool = False,
    ) -> None:
        """A file to write, and whether the user agreed to replace it. The first suffix is the usual one.

        For a `private` file the dialog starts in the user's home, since the last folder may be a shared one.
        """

        def check(path: Path) -> None:
            if not path.name.lower().endswith(tuple(suffixes)):
                path = path.with_name(path.name + suffixes[0])
            if not path.parent.is_dir():
                raise SketchError(f"there is no folder {path.parent}")
            if os.path.lexists(path):
                note = f"There is already a file of that name in {path.parent}."
                self.confirm(f"Replace {path.name}?", note, {"Replace": lambda: on_done(path, True)})
            else:
                on_done(path, False)

        if private:
            self._folder = None
        self._browse(title, "Save", check, suffixes, file_name(name))

    def place_of(self, name: str) -> pygame.Rect | None:
        """Where the control of this name is, for a menu to open under."""
        return self._pointer.place_of(name)

    def close(self) -> None:
        self._open = []

    def paint(self, painter: Painter) -> None:
        self._open = [overlay for overlay in self._open if not overlay.closed]
        try:
            for overlay in self._open:
                overlay.paint(painter)
        except Exception:
            self.close()
            raise

    def _browse(
        self,
        title: str,
        ok: str,
        on_done: Callable[[Path], object],
        suffixes: Sequence[str],
        name: str = "",
        folders: bool = False,
    ) -> None:
        def done(path: Path) -> None:
            on_done(path)
            self._folder = dialog.folder if path == dialog.folder else path.parent

        def ask_for_folder() -> None:
            self._open.append(Prompt("Name the new folder", "", "Create", dialog.make_folder, ""))

        start = self._folder if self._folder and self._folder.is_dir() else Path.home()
        dialog = FileDialog(title, ok, done, start, suffixes, name, folders, ask_for_folder if name else None)
        self._show(dialog)

    def _show(self, overlay: Overlay) -> None:
        self._pointer.cancel()
        # Only a sheet stays under something else: a menu or a question that belongs to it.
        under = [] if isinstance(overlay, LargeCard) else [o for o in self._open if isinstance(o, LargeCard)]
        self._open = [*under, overlay]
