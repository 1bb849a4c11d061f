"""What can be done in any tab. The toolbar, the keyboard and the ? sheet all read this one list."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import pygame

from sketch_analyzer.app.ui import Columns, Gap, Row, Text, Widget, theme
from sketch_analyzer.app.ui.pointer import Action

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window

CTRL = "Cmd" if sys.platform == "darwin" else "Ctrl"


@dataclass(frozen=True)
class Command:
    name: str
    about: str
    keys: Sequence[str]
    action: Action
    able: Callable[[], bool] = lambda: True
    on: Callable[[], bool] = lambda: False


class Commands:
    def __init__(self, window: "Window") -> None:
        self._window = window
        document, canvas, files = window.document, window.canvas, window.files

        def has_ink() -> bool:
            return bool(document.sketch.strokes)

        def tool(name: str, about: str) -> Command:
            return Command(name, about, [name[0]], partial(canvas.use, name), on=lambda: canvas.tool == name)

        redo_keys = [f"{CTRL}+Y", f"{CTRL}+Shift+Z"]
        self.toolbar = [
            [tool("Pen", "Draw"), tool("Eraser", "Erase whole strokes")],
            [
                Command("Undo", "Undo", [f"{CTRL}+Z"], document.undo, lambda: document.can_undo),
                Command("Redo", "Redo", redo_keys, document.redo, lambda: document.can_redo),
                Command("Clear", "Start a new drawing", ["Delete", f"{CTRL}+N"], files.clear, has_ink),
            ],
            [
                Command("Open", "Open a file, a recent drawing or an example", [], files.offer),
                Command("Save", "Save to a file", [f"{CTRL}+S"], files.save, has_ink),
            ],
            [Command("?", "Shortcuts and tips", ["?", "F1"], self.show_help)],
        ]
        self._all = [
            *(command for group in self.toolbar for command in group if command.keys),
            Command("", "Open a file (or drop it on the window)", [f"{CTRL}+O"], files.browse),
            Command("", "Next tab", ["Tab"], partial(self._turn_tab, 1)),
            Command("", "Previous tab", ["Shift+Tab"], partial(self._turn_tab, -1)),
            Command("", "Quit; the drawing is kept", [f"{CTRL}+Q"], window.quit),
        ]

    def key(self, event: pygame.Event) -> bool:
        pressed = _spelling(event)
        command = next((command for command in self._all if pressed in command.keys), None)
        if command and command.able():
            command.action()
        return command is not None

    def show_help(self) -> None:
        self._window.ask.sheet("Shortcuts and tips", self._help, width=860)

    def _turn_tab(self, step: int) -> None:
        tabs = self._window.tabs
        self._window.show_tab(tabs[(tabs.index(self._window.tab) + step) % len(tabs)].title)

    def _help(self) -> list[Widget]:
        everywhere = [(" or ".join(command.keys), command.about) for command in self._all]
        everywhere += [("Esc", "Close a menu or a message")]
        sections = [("Everywhere", everywhere), *((tab.title, tab.shortcuts) for tab in self._window.tabs)]
        lines: list[Widget] = []
        for title, entries in sections:
            if entries:
                rows: list[Widget] = [Row(about, keys, height=26) for keys, about in entries]
                half = (len(rows) + 1) // 2
                pairs = zip(rows[:half], [*rows[half:], Gap(0)], strict=False)
                lines += [Text(title, theme.ACCENT, bold=True), *(Columns(p, gap=40) for p in pairs), Gap(10)]
        return lines


def _spelling(event: pygame.Event) -> str:
    """A key press as `Command.keys` spells it."""
    if event.unicode == "?":
        return "?"
    held = [
        (CTRL, pygame.KMOD_CTRL | pygame.KMOD_META),
        ("Alt", pygame.KMOD_ALT),
        ("Shift", pygame.KMOD_SHIFT),
    ]
    return "+".join([*(name for name, mask in held if event.mod & mask), pygame.key.name(event.key).title()])
