"""The tools, the pen's style and the zoom, and the rail beside the canvas that shows them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from sketch_analyzer.app.canvas.tools.erasers import Eraser, Rubber
from sketch_analyzer.app.canvas.tools.pan import Pan
from sketch_analyzer.app.canvas.tools.pen import Pen
from sketch_analyzer.app.canvas.tools.select import Select
from sketch_analyzer.app.canvas.tools.tool import Tool, ToolContext
from sketch_analyzer.app.services import Ask
from sketch_analyzer.app.tab import PenStyle
from sketch_analyzer.app.ui import Box, Gap, Painter, SegmentedControl, Swatches, Text, Widget, theme
from sketch_analyzer.app.ui.command import Command
from sketch_analyzer.app.ui.icons import paint_icon
from sketch_analyzer.app.ui.keys import CTRL
from sketch_analyzer.app.workspace import edits
from sketch_analyzer.app.workspace.camera import Camera
from sketch_analyzer.render.colours import INK, Colour, from_hex

RAIL_WIDTH = 44
PEN_COLOURS = {
    "Black": None,
    "Red": "#dc2626",
    "Orange": "#f28c0f",
    "Green": "#16a34a",
    "Blue": "#2563eb",
    "Purple": "#9333ea",
    "Brown": "#8a5a2b",
}
PEN_WEIGHTS = {"Thin": 0.5, "Medium": 1.0, "Thick": 2.2}  # In widths of the plain pen.
STYLE, ACTUAL_SIZE = "Colour and width", "Actual size"


class Toolbox:
    """`context` gives the canvas as it now is."""

    def __init__(self, context: Callable[[], ToolContext], ask: Ask) -> None:
        self._context = context
        self.select, self.pen, self.pan = Select(), Pen(), Pan()
        self.tool: Tool = self.pen
        tools = [
            Command(tool.name, tool.about, [tool.key], partial(self.use, tool), on=partial(self._uses, tool))
            for tool in (self.select, self.pen, Eraser(), Rubber(), self.pan)
        ]
        about = "Show your own colours; otherwise the ink has those of its parts"
        style = [
            Command(STYLE, "The pen's colour and width", [], partial(ask.popover, self._style_card, 264)),
            Command("My colours", about, ["C"], self._turn_colours, on=lambda: self._style.own_colours),
        ]
        zoom = [
            Command(
                "Zoom in", "Zoom in", ["+", "=", f"{CTRL}++", f"{CTRL}+="], lambda: self._camera.zoom_step(1)
            ),
            Command(ACTUAL_SIZE, "Back to 100%", [f"{CTRL}+0"], lambda: self._camera.zoom_to(1)),
            Command("Zoom out", "Zoom out", ["-", f"{CTRL}+-"], lambda: self._camera.zoom_step(-1)),
            Command("Fit", "Fit the drawing to the canvas", ["Shift+F"], lambda: self._camera.fit()),
        ]
        self._groups = tools, style, zoom
        self.commands = [*tools, *style, *zoom]

    @property
    def pen_colour(self) -> Colour:
        return from_hex(self._style.colour) if self._style.colour else INK

    def use(self, tool: Tool) -> None:
        self.tool = tool
        if tool not in (self.select, self.pan):
            self._context().workspace.select(())

    def paint(self, painter: Painter, box: Box) -> None:
        """The tools and the pen's style at the top of `box`, and the zoom at its foot."""
        step = min((box.height - 24 - 2 * 6) / len(self.commands), RAIL_WIDTH - 6)
        tools, style, zoom = (_RailGroup(group, step, self._paint_symbol) for group in self._groups)
        top = box.top
        for group in (tools, style):
            group.paint(painter, Box(box.left, top, box.width, group.height))
            top += group.height + 6
        zoom.paint(painter, Box(box.left, box.bottom - zoom.height, box.width, zoom.height))

    @property
    def _style(self) -> PenStyle:
        return self._context().tab.pen

    @property
    def _camera(self) -> Camera:
        return self._context().workspace.camera

    def _uses(self, tool: Tool) -> bool:
        return tool is self.tool

    def _turn_colours(self) -> None:
        self._style.own_colours = not self._style.own_colours

    def _paint_symbol(self, painter: Painter, box: Box, command: Command) -> None:
        if command.name == STYLE:
            painter.disc(box.center, 11, theme.OUTLINE)
            painter.disc(box.center, 10, theme.CARD)
            painter.disc(box.center, 3 + 2.3 * self._style.weight, self.pen_colour)
        elif command.name == ACTUAL_SIZE:
            painter.text(
                f"{self._camera.magnification:.0%}", box.inflate(6, 0), theme.SOFT, 11, align="centre"
            )
        else:
            paint_icon(painter, command.name, box.center, theme.ACCENT if command.on() else theme.SOFT)

    def _style_card(self) -> list[Widget]:
        colours = {name: from_hex(colour) if colour else INK for name, colour in PEN_COLOURS.items()}
        weight = next(name for name, weight in PEN_WEIGHTS.items() if weight == self._style.weight)
        return [
            Swatches(colours, self.pen_colour, self._pick_colour, columns=len(colours)),
            Gap(4),
            SegmentedControl([*PEN_WEIGHTS], weight, self._pick_weight),
            *([Text("The selection changes too.")] if self._context().workspace.selection else []),
        ]

    def _pick_colour(self, name: str) -> None:
        """Whoever picks a colour wants to see it."""
        self._style.colour = PEN_COLOURS[name]
        self._style.own_colours = self._style.own_colours or self._style.colour is not None
        self._restyle(colour=self._style.colour)

    def _pick_weight(self, name: str) -> None:
        self._style.weight = PEN_WEIGHTS[name]
        self._restyle(width=self.pen.width(self._context()))

    def _restyle(self, **style: Any) -> None:
        workspace = self._context().workspace
        if workspace.selection:
            workspace.edit_selection(partial(edits.restyled, **style))
        else:
            self.use(self.pen)


@dataclass
class _RailGroup:
    commands: Sequence[Command]
    step: float
    paint_symbol: Callable[[Painter, Box, Command], None]

    @property
    def height(self) -> float:
        return len(self.commands) * self.step + 8

    def paint(self, painter: Painter, box: Box) -> None:
        painter.box(box, theme.CARD, theme.LINE, theme.CARD_RADIUS)
        for place, command in enumerate(self.commands):
            button = Box(box.left + 4, box.top + 4 + place * self.step, box.width - 8, self.step)
            pointed = painter.target(button, command.name, on_click=command.action, hint=command.hint)
            if command.on() or pointed:
                painter.box(button.inflate(0, -2), theme.ACCENT_WASH if command.on() else theme.HOVER)
            self.paint_symbol(painter, button, command)
