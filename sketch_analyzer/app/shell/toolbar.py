"""The top of the window: the tabs, the front tab's picker, and the commands."""

from sketch_analyzer.app.shell.commands import Commands
from sketch_analyzer.app.shell.tabs import Tabs
from sketch_analyzer.app.ui import Box, Button, Painter, SegmentedControl
from sketch_analyzer.app.ui.command import Command

TIGHT, AIRY = 990, 1250  # The widths, in layout units, between which the buttons move apart.


def paint_toolbar(tabs: Tabs, commands: Commands, painter: Painter, box: Box) -> None:
    air = min(max((box.width - TIGHT) / (AIRY - TIGHT), 0), 1)
    padding, gap = 20 + 12 * air, 4 + 2 * air

    left = box.right
    for group in reversed(commands.toolbar):
        for command in reversed(group):
            width = max(painter.width(command.name) + padding, 36)
            _button(command).paint(painter, Box(left - width, box.top, width, box.height))
            left -= width + gap
        left -= gap + 2

    front = tabs.front
    if front.fills_window:
        if banner := front.banner():
            banner.paint(painter, box.move_to(width=left - box.left))
        return
    titled = {tab.title: tab for tab in tabs.listed}
    row = box.move_to(width=sum(painter.width(title, bold=True) + padding for title in titled) + 6)
    SegmentedControl([*titled], front.title, lambda title: tabs.show(titled[title])).paint(painter, row)
    if picker := front.picker():
        start = row.right + 2 * gap + 2
        width = min(painter.width(picker.text) + 42, left - start)
        picker.paint(painter, Box(start, box.top, width, box.height))


def _button(command: Command) -> Button:
    return Button(
        command.name, command.action, selected=command.on(), enabled=command.enabled(), hint=command.hint
    )
