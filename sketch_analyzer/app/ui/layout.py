"""Widgets that arrange other widgets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Protocol

from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.painter import Box, Painter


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
    """Widgets side by side, in equal widths unless `shares` says otherwise."""

    widgets: Sequence[Widget]
    shares: Sequence[float] | None = None
    gap: float = 8

    def measure(self, painter: Painter, width: float) -> float:
        return max((w.measure(painter, size) for w, size in self._widths(width)), default=0)

    def paint(self, painter: Painter, box: Box) -> None:
        left = box.left
        for widget, width in self._widths(box.width):
            widget.paint(painter, Box(left, box.top, width, widget.measure(painter, width)))
            left += width + self.gap

    def _widths(self, width: float) -> list[tuple[Widget, float]]:
        shares = self.shares or [1] * len(self.widgets)
        room = width - self.gap * (len(shares) - 1)
        return [(w, room * share / sum(shares)) for w, share in zip(self.widgets, shares, strict=True)]


@dataclass
class Grid:
    """`count` square cells. `cell` is asked only for those in sight, so thousands cost nothing."""

    count: int
    cell: Callable[[int], Widget]
    columns: int = 4
    gap: float = 6

    def measure(self, painter: Painter, width: float) -> float:
        return ceil(self.count / self.columns) * (width + self.gap) / self.columns

    def paint(self, painter: Painter, box: Box) -> None:
        step, visible = (box.width + self.gap) / self.columns, painter.visible
        first = max(int((visible.top - box.top) // step), 0) * self.columns
        last = ceil((visible.bottom - box.top) / step) * self.columns
        for index in range(first, min(last, self.count)):
            row, column = divmod(index, self.columns)
            side = step - self.gap
            self.cell(index).paint(painter, Box(box.left + column * step, box.top + row * step, side, side))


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
        title = Box(head.topleft, (head.width - (64 if self.corner else 0), head.height))
        painter.text(self.title, title, size=theme.TITLE, bold=True)
        if self.corner:
            self.corner.paint(painter, head)
        Stack(self.widgets).paint(painter, Box(head.left, box.top + self._head, head.width, box.height))

    @property
    def _head(self) -> float:
        return 42 if self.title else 12
