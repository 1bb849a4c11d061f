"""Widgets that arrange other widgets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Protocol

from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.painter import Box, Painter

CORNER_WIDTH = 72  # Layout units that a card's title leaves for the link beside it.


class Widget(Protocol):
    """Sizes are in layout units, which the painter scales to pixels."""

    def measure(self, painter: Painter, width: float) -> float:
        """The height that it needs at this width."""

    def paint(self, painter: Painter, box: Box) -> None: ...


@dataclass
class Gap:
    height: float = 8

    def measure(self, painter: Painter, width: float) -> float:
        return self.height

    def paint(self, painter: Painter, box: Box) -> None:
        """It only takes up room."""


@dataclass
class Stack:
    """Widgets one under another. Those out of sight are not painted."""

    widgets: Sequence[Widget]
    gap: float = 0

    def measure(self, painter: Painter, width: float) -> float:
        heights = [widget.measure(painter, width) for widget in self.widgets]
        return sum(heights) + self.gap * max(len(heights) - 1, 0)

    def paint(self, painter: Painter, box: Box) -> None:
        top, visible = box.top, painter.visible
        for widget in self.widgets:
            if top > visible.bottom:
                break
            height = widget.measure(painter, box.width)
            if top + height >= visible.top:
                widget.paint(painter, Box(box.left, top, box.width, height))
            top += height + self.gap


@dataclass
class Columns:
    """Widgets side by side. Those with no fixed width divide the rest equally, or by their `shares`."""

    widgets: Sequence[Widget]
    shares: Sequence[float] | None = None
    gap: float = 8
    widths: Sequence[float] | None = None  # In layout units; 0 for one that is not fixed.

    def measure(self, painter: Painter, width: float) -> float:
        return max((w.measure(painter, size) for w, size in self._widths(width)), default=0)

    def paint(self, painter: Painter, box: Box) -> None:
        left = box.left
        for widget, width in self._widths(box.width):
            widget.paint(painter, Box(left, box.top, width, widget.measure(painter, width)))
            left += width + self.gap

    def _widths(self, width: float) -> list[tuple[Widget, float]]:
        fixed = self.widths or [0] * len(self.widgets)
        shares = self.shares or [0 if size else 1 for size in fixed]
        room = width - self.gap * (len(fixed) - 1) - sum(fixed)
        sizes = [size or room * share / sum(shares) for size, share in zip(fixed, shares, strict=True)]
        return list(zip(self.widgets, sizes, strict=True))


@dataclass
class Grid:
    """`count` cells, square unless `cell_height` is given.

    `cell` is asked only for those in sight, so thousands cost nothing.
    """

    count: int
    cell: Callable[[int], Widget]
    columns: int = 4
    gap: float = 6
    cell_height: float | None = None

    def measure(self, painter: Painter, width: float) -> float:
        return ceil(self.count / self.columns) * self._steps(width)[1]

    def paint(self, painter: Painter, box: Box) -> None:
        (across, down), visible = self._steps(box.width), painter.visible
        first = max(int((visible.top - box.top) // down), 0) * self.columns
        last = ceil((visible.bottom - box.top) / down) * self.columns
        for index in range(first, min(last, self.count)):
            row, column = divmod(index, self.columns)
            corner = box.left + column * across, box.top + row * down
            self.cell(index).paint(painter, Box(corner, (across - self.gap, down - self.gap)))

    def _steps(self, width: float) -> tuple[float, float]:
        """From one cell to the next, across and down."""
        across = (width + self.gap) / self.columns
        return across, self.cell_height + self.gap if self.cell_height else across


@dataclass
class EvenRows:
    """`count` widgets of one `height`. As in a `Grid`, `row` is asked only for those in sight."""

    count: int
    row: Callable[[int], Widget]
    height: float

    def measure(self, painter: Painter, width: float) -> float:
        return self.count * self.height

    def paint(self, painter: Painter, box: Box) -> None:
        first = max(int((painter.visible.top - box.top) // self.height), 0)
        for index in range(first, min(ceil((painter.visible.bottom - box.top) / self.height), self.count)):
            self.row(index).paint(
                painter, Box(box.left, box.top + index * self.height, box.width, self.height)
            )


@dataclass
class Card:
    """A white panel of widgets under a title. `corner` is a `LinkButton` beside the title."""

    title: str
    widgets: Sequence[Widget]
    corner: Widget | None = None

    def measure(self, painter: Painter, width: float) -> float:
        return self._head + Stack(self.widgets).measure(painter, width - 2 * theme.PADDING) + 12

    def paint(self, painter: Painter, box: Box) -> None:
        painter.box(box, theme.CARD, theme.LINE, theme.CARD_RADIUS)
        head = Box(box.left + theme.PADDING, box.top + 12, box.width - 2 * theme.PADDING, 26)
        title = Box(head.topleft, (head.width - (CORNER_WIDTH if self.corner else 0), head.height))
        painter.text(self.title, title, size=theme.TITLE, bold=True)
        if self.corner:
            self.corner.paint(painter, head)
        Stack(self.widgets).paint(painter, Box(head.left, box.top + self._head, head.width, box.height))

    @property
    def _head(self) -> float:
        return 42 if self.title else 12
