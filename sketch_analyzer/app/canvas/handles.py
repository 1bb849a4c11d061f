"""The frame around the selection: its handles, and the bar of what can be done with it."""

from collections.abc import Sequence
from math import dist

import numpy as np
import pygame

from sketch_analyzer.app.canvas.tools.tool import CanvasGesture, ToolContext
from sketch_analyzer.app.canvas.tools.transform import Resize, Rotate, Shift
from sketch_analyzer.app.ui import Box, Painter, cursors, theme
from sketch_analyzer.app.ui.command import Command
from sketch_analyzer.app.ui.pointer import Action, Point
from sketch_analyzer.formats.raster import FAR
from sketch_analyzer.ink import Array
from sketch_analyzer.ink.provenance import Similarity

# Layout units.
MARGIN = 12  # Between the ink and the frame.
HANDLE = 5  # Radius.
GRIP = 10  # The distance within which a press takes a handle.
STALK = 24  # From the frame to the handle that turns it, at its side: the thing's name is above.
BAR = 34

MOVE, TURN = "Move", "Turn"
CORNERS = ("Resize top left", "Resize top right", "Resize bottom right", "Resize bottom left")


class Handles:
    """For a workspace that has a selection. Positions are in the window's pixels."""

    def __init__(self, context: ToolContext) -> None:
        self._context = context
        low, high = context.workspace.selection_bounds
        self._corners = _corners(low, high)
        self._frame = _corners(low - context.units(MARGIN), high + context.units(MARGIN))

    def at(self, at: Point) -> str | None:
        """The handle here or, within the frame, `MOVE`."""
        places = self._places(Similarity())
        nearest = min(places, key=lambda name: dist(places[name], at))
        if dist(places[nearest], at) <= GRIP * self._context.scale:
            return nearest
        (left, top), (right, bottom) = places[CORNERS[0]], places[CORNERS[2]]
        return MOVE if left <= at[0] <= right and top <= at[1] <= bottom else None

    def press(self, handle: str, at: Point, on_tap: Action) -> CanvasGesture:
        if handle == MOVE:
            return Shift(self._context, at, on_tap)
        if handle == TURN:
            return Rotate(self._context, at, complex(*self._corners.mean(axis=0)))
        return Resize(self._context, at, complex(*self._corners[CORNERS.index(handle) - 2]))

    def paint(self, painter: Painter, move: Similarity | None, commands: Sequence[Command]) -> None:
        """`move` is where the selection is being dragged to. The bar shows only while it is at rest."""
        places = self._places(move or Similarity())
        corners = [places[name] for name in CORNERS]
        width = max(round(painter.scale), 1)
        side = np.mean(corners[1:3], axis=0).tolist()
        for start, end in [*zip(corners, [*corners[1:], corners[0]], strict=True), (side, places[TURN])]:
            pygame.draw.aaline(painter.surface, theme.ACCENT_SOFT, start, end, width)
        for name, (x, y) in places.items():
            centre = x / painter.scale, y / painter.scale
            painter.disc(centre, HANDLE + 1, theme.ACCENT)
            painter.disc(centre, HANDLE - 1, theme.ACCENT if name == TURN else theme.CARD)
            painter.target(Box(0, 0, 2 * HANDLE, 2 * HANDLE).move_to(center=centre), name, solid=False)
        frame = painter.units(pygame.Rect(corners[0], np.subtract(corners[2], corners[0])))
        if move is None and frame.colliderect(painter.visible):
            _paint_bar(painter, frame, commands)

    def _places(self, move: Similarity) -> dict[str, Point]:
        corners = self._context.to_pixels(move(self._frame)).clip(-FAR, FAR)
        out = move.factor / abs(move.factor) * STALK * self._context.scale
        stalk = corners[1:3].mean(axis=0) + np.array([out.real, out.imag])
        return {name: (x, y) for name, (x, y) in zip((*CORNERS, TURN), [*corners, stalk], strict=True)}


def cursor_of(handle: str) -> pygame.Cursor:
    if handle in CORNERS:
        return (cursors.FALLING, cursors.RISING)[CORNERS.index(handle) % 2]
    return cursors.MOVE if handle == MOVE else cursors.HAND


def _corners(low: Array, high: Array) -> Array:
    return np.array([low, (high[0], low[1]), high, (low[0], high[1])])


def _paint_bar(painter: Painter, frame: Box, commands: Sequence[Command]) -> None:
    area, widths = painter.visible.inflate(-8, -8), [painter.width(each.name) + 20 for each in commands]
    bar = Box(0, 0, sum(widths) + 8, BAR).move_to(midtop=(frame.centerx, frame.bottom + GRIP + 4))
    if bar.bottom > area.bottom and frame.top - GRIP - BAR > area.top:
        bar.bottom = frame.top - GRIP
    bar.clamp_ip(area)
    painter.target(bar)
    painter.box(bar, theme.CARD, theme.OUTLINE, 10)
    left = bar.left + 4
    for command, width in zip(commands, widths, strict=True):
        box = Box(left, bar.top + 4, width, BAR - 8)
        if painter.target(box, command.name, on_click=command.action, hint=command.hint):
            painter.box(box, theme.ACCENT_WASH, radius=6)
        painter.text(command.name, box, align="centre")
        left = box.right
