"""Shows a widget that may be taller than its place."""

from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.layout import Gap, Widget
from sketch_analyzer.app.ui.painter import Box, Painter
from sketch_analyzer.app.ui.pointer import Drag, Point

NOTCH = 56  # Layout units for one step of the wheel.


class Scroll:
    def __init__(self) -> None:
        self.offset = 0.0

    def paint(self, painter: Painter, box: Box, content: Widget, inset: float = 0) -> None:
        """`inset` is room at either side of the content. The bar lies just to the right of that content."""
        inner = box.inflate(-2 * inset, 0)
        height = content.measure(painter, inner.width)
        self.offset = min(max(self.offset, 0), max(height - box.height, 0))
        painter.target(box, on_wheel=self._turn)
        with painter.clipped(box):
            content.paint(painter, Box(inner.left, box.top - round(self.offset), inner.width, height))
        if height > box.height + 1:
            left = box.right - 9 if inset else box.right + 5
            self._paint_bar(painter, Box(left, box.top, 6, box.height), height)

    def _turn(self, notches: float) -> None:
        self.offset -= notches * NOTCH

    def _paint_bar(self, painter: Painter, rail: Box, height: float) -> None:
        length = max(rail.height**2 / height, 32)
        pace = (height - rail.height) / max(rail.height - length, 1)
        thumb = Box(rail.left, rail.top + self.offset / pace, rail.width, length)

        def grab(start: Point, time: float) -> Drag:
            held = start[1] / painter.scale - thumb.top
            held = held if 0 <= held <= length else length / 2

            def follow(at: Point) -> None:
                self.offset = (at[1] / painter.scale - held - rail.top) * pace

            follow(start)
            return Drag(follow)

        pointed = painter.target(rail.inflate(10, 0), "Scroll bar", on_press=grab, on_wheel=self._turn)
        painter.box(thumb, theme.MUTED if pointed else theme.FAINT, radius=3)


class Pane:
    """A widget of a fixed height, within which `content` scrolls. It keeps its place, so make it once."""

    def __init__(self, height: float, framed: bool = False) -> None:
        self.content: Widget = Gap()
        self.scroll = Scroll()
        self._height = height
        self._framed = framed

    def measure(self, painter: Painter, width: float) -> float:
        return self._height

    def paint(self, painter: Painter, box: Box) -> None:
        if self._framed:
            painter.box(box, theme.CARD, theme.OUTLINE)
        self.scroll.paint(painter, box.inflate(0, -12), self.content, inset=18 if self._framed else 10)
