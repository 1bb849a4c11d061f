"""What can be done in any tab. The toolbar, the keyboard and the ? sheet all read this one list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from sketch_analyzer.app.canvas.canvas import Canvas
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.shell.tabs import Tabs
from sketch_analyzer.app.ui import Columns, Gap, Row, Text, Widget, theme
from sketch_analyzer.app.ui.keys import CTRL
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.workspace.undo import UndoStack


@dataclass(frozen=True)
class Command:
    name: str
    about: str
    keys: Sequence[str]
    action: Action
    able: Callable[[], bool] = lambda: True
    on: Callable[[], bool] = lambda: False
    everywhere: bool = True  # Otherwise a tab that fills the window goes without it.


class Commands:
    def __init__(self, services: Services, tabs: Tabs, canvas: Canvas, quit: Action) -> None:
        self._ask = services.ask
        self._tabs = tabs
        files = services.files

        def has_ink() -> bool:
            return bool(tabs.front.workspace.sketch.strokes)

        def history() -> UndoStack:
            return tabs.front.workspace.history

        def clear() -> None:
            own = tabs.front.workspace
            (files.clear if own is services.workspace else own.clear)()

        def tool(name: str, about: str) -> Command:
            return Command(name, about, [name[0]], partial(canvas.use, name), on=lambda: canvas.tool == name)

        redo_keys = [f"{CTRL}+Y", f"{CTRL}+Shift+Z"]
        self._toolbar = [
            [tool("Pen", "Draw"), tool("Eraser", "Erase whole strokes")],
            [
                Command("Undo", "Undo", [f"{CTRL}+Z"], lambda: history().undo(), lambda: history().can_undo),
                Command("Redo", "Redo", redo_keys, lambda: history().redo(), lambda: history().can_redo),
                Command("Clear", "Start a new drawing", ["Delete", f"{CTRL}+N"], clear, has_ink),
            ],
            [
                Command(
                    "Open", "Open a file, a recent drawing or an example", [], files.offer, everywhere=False
                ),
                Command(
                    "Save",
                    "Save to a file",
                    [f"{CTRL}+S"],
                    lambda: files.save(tabs.front.look().labelling),
                    has_ink,
                    everywhere=False,
                ),
            ],
            [Command("?", "Shortcuts and tips", ["?", "F1"], self.show_help)],
        ]
        self._all = [
            *(command for group in self._toolbar for command in group if command.keys),
            Command(
                "", "Open a file (or drop it on the window)", [f"{CTRL}+O"], files.browse, everywhere=False
            ),
            Command("", "Next tab", ["Tab"], partial(tabs.turn, 1), everywhere=False),
            Command("", "Previous tab", ["Shift+Tab"], partial(tabs.turn, -1), everywhere=False),
            Command("", "Quit; the drawing is kept", [f"{CTRL}+Q"], quit),
        ]

    @property
    def toolbar(self) -> list[list[Command]]:
        return [offered for group in self._toolbar if (offered := self._offered(group))]

    def key(self, pressed: str) -> bool:
        command = next((command for command in self._offered(self._all) if pressed in command.keys), None)
        if command and command.able():
            command.action()
        return command is not None

    def show_help(self) -> None:
        self._ask.sheet("Shortcuts and tips", self._help, width=860)

    def _offered(self, commands: list[Command]) -> list[Command]:
        return [command for command in commands if command.everywhere or not self._tabs.front.fills_window]

    def _help(self) -> list[Widget]:
        everywhere = [(" or ".join(command.keys), command.about) for command in self._offered(self._all)]
        everywhere += [("Esc", "Close a menu or a message")]
        sections = [("Everywhere", everywhere), *((tab.title, tab.shortcuts) for tab in self._tabs.listed)]
        lines: list[Widget] = []
        for title, entries in sections:
            if entries:
                rows: list[Widget] = [Row(about, keys, height=26) for keys, about in entries]
                half = (len(rows) + 1) // 2
                pairs = zip(rows[:half], [*rows[half:], Gap(0)], strict=False)
                lines += [Text(title, theme.ACCENT, bold=True), *(Columns(p, gap=40) for p in pairs), Gap(10)]
        return lines
