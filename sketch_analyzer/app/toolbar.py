"""The top of the window: the tabs, the front tab's picker, and the commands."""

from typing import TYPE_CHECKING

from sketch_analyzer.app.commands import Command
from sketch_analyzer.app.ui import Box, Button, Painter, Segments

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window


def paint_toolbar(window: "Window", painter: Painter, box: Box) -> None:
    # From tight in the smallest window to airy in a usual one.
    air = min(max((box.width - 990) / 260, 0), 1)
    padding, gap = 18 + 14 * air, 4 + 2 * air

    titles = [tab.title for tab in window.tabs]
    tabs = box.move_to(width=sum(painter.width(title, bold=True) + padding for title in titles) + 6)
    Segments(titles, window.tab.title, window.show_tab).paint(painter, tabs)

    left = box.right
    for group in reversed(window.commands.toolbar):
        for command in reversed(group):
            width = max(painter.width(command.name) + padding, 36)
            _button(command).paint(painter, Box(left - width, box.top, width, box.height))
            left -= width + gap
        left -= gap + 2

    if picker := window.tab.picker():
        start = tabs.right + 2 * gap + 2
        width = min(painter.width(picker.text) + 42, left - start)
        picker.paint(painter, Box(start, box.top, width, box.height))


def _button(command: Command) -> Button:
    hint = f"{command.about} ({command.keys[0]})" if command.keys else command.about
    return Button(command.name, command.action, selected=command.on(), enabled=command.able(), hint=hint)
