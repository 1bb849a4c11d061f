"""What can be done in any tab. The toolbar, the keyboard and the ? sheet all read this one list."""

from collections.abc import Sequence
from functools import partial

from sketch_analyzer.app.canvas.canvas import Canvas
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.shell.tabs import Tabs
from sketch_analyzer.app.ui import Columns, Gap, Row, Text, Widget, theme
from sketch_analyzer.app.ui.command import Command
from sketch_analyzer.app.ui.keys import CTRL
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.workspace.undo import UndoStack

OF_THE_CANVAS = ("Undo", "Redo", "Clear", "Save")  # A tab that covers the canvas goes without them.
CANVAS_TIPS = [
    ("Click it again", "Select a stroke's part, then its thing"),
    ("Shift+click", "Add to the selection"),
    ("Arrow keys", "Move the selection a little"),
    ("Right-click", "Say what some ink is"),
    ("Scroll, or Space and drag", "Move the paper"),
    (f"{CTRL}+scroll, or pinch", "Zoom"),
]


class Commands:
    def __init__(self, services: Services, tabs: Tabs, canvas: Canvas, quit: Action) -> None:
        self._ask = services.ask
        self._tabs = tabs
        self._canvas = canvas
        files = services.files

        def has_ink() -> bool:
            return bool(tabs.front.workspace.sketch.strokes)

        def history() -> UndoStack:
            return tabs.front.workspace.history

        def clear() -> None:
            own = tabs.front.workspace
            (files.clear if own is services.workspace else own.clear)()

        def save() -> None:
            look = tabs.front.look()
            plain = look.labelling is None
            own_colours, words = tabs.front.pen.own_colours or plain, look.tags and not plain
            files.save(colours=services.sets.colours, own_colours=own_colours, words=words)

        redo_keys = [f"{CTRL}+Y", f"{CTRL}+Shift+Z"]
        self._toolbar = [
            [
                Command("Undo", "Undo", [f"{CTRL}+Z"], lambda: history().undo(), lambda: history().can_undo),
                Command("Redo", "Redo", redo_keys, lambda: history().redo(), lambda: history().can_redo),
                Command("Clear", "Start a new drawing", [f"{CTRL}+N"], clear, has_ink),
            ],
            [
                Command(
                    "Open", "Open a file, a recent drawing or an example", [], files.offer, everywhere=False
                ),
                Command(
                    "Save",
                    "Save to a file",
                    [f"{CTRL}+S"],
                    save,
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
        on_canvas = self._canvas.commands if self._canvas.in_sight else []
        for command in self._offered([*self._all, *on_canvas]):
            if pressed in command.keys and command.enabled():
                command.action()
                return True
        return False

    def show_help(self) -> None:
        self._ask.sheet("Shortcuts and tips", self._help, width=860)

    def _offered(self, commands: list[Command]) -> list[Command]:
        offered = [command for command in commands if command.everywhere or not self._tabs.front.fills_window]
        return [command for command in offered if self._canvas.in_sight or command.name not in OF_THE_CANVAS]

    def _help(self) -> list[Widget]:
        def listed(commands: list[Command]) -> list[tuple[str, str]]:
            return [(each.keys[0], each.about.split(";")[0]) for each in commands if each.keys and each.about]

        everywhere = [*listed(self._offered(self._all)), ("Esc", "Close a menu, or drop the selection")]
        on_canvas = [*listed(self._canvas.commands), *CANVAS_TIPS]
        sections: list[tuple[str, Sequence[tuple[str, str]]]] = [
            ("Everywhere", everywhere),
            ("On the canvas", on_canvas),
        ]
        tabs = [self._tabs.front] if self._tabs.front.fills_window else self._tabs.listed
        sections += [(tab.title, tab.shortcuts) for tab in tabs]
        lines: list[Widget] = []
        for title, entries in sections:
            if entries:
                rows: list[Widget] = [Row(about, keys, height=26) for keys, about in entries]
                half = (len(rows) + 1) // 2
                pairs = zip(rows[:half], [*rows[half:], Gap(0)], strict=False)
                lines += [Text(title, theme.ACCENT, bold=True), *(Columns(p, gap=40) for p in pairs), Gap(10)]
        return lines
