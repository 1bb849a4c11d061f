"""Buttons, switches and the other controls."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.painter import ALIGNMENTS, Box, Painter
from sketch_analyzer.app.ui.pointer import Action, Drag, Point

HEIGHT = 36
AIR = 4  # Above and below a control, so that stacked ones need no gaps.


@dataclass
class Button:
    text: str
    on_click: Action
    primary: bool = False
    selected: bool = False
    enabled: bool = True
    hint: str = ""

    def measure(self, painter: Painter, width: float) -> float:
        return HEIGHT + 2 * AIR

    def paint(self, painter: Painter, box: Box) -> None:
        box = box.inflate(0, -2 * AIR)
        action = self.on_click if self.enabled else None
        pointed = painter.target(box, self.text, on_click=action, hint=self.hint)
        if not self.enabled:
            fill, border, ink = theme.TRACK if self.primary else theme.CARD, theme.LINE, theme.FAINT
        elif self.primary:
            fill = border = theme.ACCENT_DARK if pointed else theme.ACCENT
            ink = theme.CARD
        elif self.selected:
            fill, border, ink = theme.ACCENT_WASH, theme.ACCENT, theme.TEXT
        else:
            fill, border, ink = theme.HOVER if pointed else theme.CARD, theme.OUTLINE, theme.TEXT
        painter.box(box, fill, border)
        painter.text(self.text, box.inflate(-8, 0), ink, align="centre")


@dataclass
class LinkButton:
    """A quiet action, as words alone."""

    text: str
    on_click: Action
    align: str = "right"
    hint: str = ""

    def measure(self, painter: Painter, width: float) -> float:
        return 26

    def paint(self, painter: Painter, box: Box) -> None:
        width = min(painter.width(self.text, theme.SMALL) + 2, box.width)
        indent = (box.width - width) * ALIGNMENTS[self.align]
        words = Box(box.left + indent, box.top, width, box.height)
        if painter.target(words.inflate(12, 0), self.text, on_click=self.on_click, hint=self.hint):
            painter.box(words.inflate(12, 0), theme.ACCENT_WASH, radius=6)
        painter.text(self.text, words, theme.ACCENT, theme.SMALL)


@dataclass
class Picker:
    """Shows a choice. `on_click` offers the others, with `Ask.menu`."""

    text: str
    on_click: Action
    hint: str = ""

    def measure(self, painter: Painter, width: float) -> float:
        return HEIGHT + 2 * AIR

    def paint(self, painter: Painter, box: Box) -> None:
        box = box.inflate(0, -2 * AIR)
        pointed = painter.target(box, self.text, on_click=self.on_click, hint=self.hint)
        painter.box(box, theme.HOVER if pointed else theme.CARD, theme.OUTLINE)
        painter.text(self.text, Box(box.left + 12, box.top, box.width - 38, box.height))
        painter.arrow((box.right - 16, box.centery + 1), theme.TEXT)


@dataclass
class SegmentedControl:
    """A few choices side by side, one of them chosen."""

    options: Sequence[str]
    chosen: str
    on_pick: Callable[[str], object]

    def measure(self, painter: Painter, width: float) -> float:
        return HEIGHT + 2 * AIR

    def paint(self, painter: Painter, box: Box) -> None:
        box = box.inflate(0, -2 * AIR + 2)
        painter.box(box, theme.TRACK, radius=10)
        widths = [painter.width(option, bold=True) for option in self.options]
        spare = (box.width - 6 - sum(widths)) / len(widths)
        left = box.left + 3
        for option, width in zip(self.options, widths, strict=True):
            segment = Box(left, box.top + 3, width + spare, box.height - 6)
            pointed = painter.target(segment, option, on_click=partial(self.on_pick, option))
            chosen = option == self.chosen
            if chosen:
                painter.box(segment, theme.CARD)
            ink = theme.TEXT if chosen or pointed else theme.SOFT
            painter.text(option, segment, ink, bold=chosen, align="centre")
            left = segment.right


@dataclass
class Swatches:
    """Colours to pick from, by name."""

    colours: Mapping[str, theme.Colour]
    chosen: theme.Colour | None
    on_pick: Callable[[str], object]
    columns: int

    def measure(self, painter: Painter, width: float) -> float:
        return ceil(len(self.colours) / self.columns) * width / self.columns

    def paint(self, painter: Painter, box: Box) -> None:
        step = box.width / self.columns
        for place, (name, colour) in enumerate(self.colours.items()):
            row, column = divmod(place, self.columns)
            cell = Box(box.left + column * step, box.top + row * step, step, step)
            if painter.target(cell, name, on_click=partial(self.on_pick, name)) or colour == self.chosen:
                painter.disc(cell.center, 15, theme.ACCENT if colour == self.chosen else theme.OUTLINE)
                painter.disc(cell.center, 13, theme.CARD)
            painter.disc(cell.center, 11, colour)


@dataclass
class Switch:
    text: str
    on: bool
    on_change: Callable[[bool], object]
    hint: str = ""

    def measure(self, painter: Painter, width: float) -> float:
        return 30

    def paint(self, painter: Painter, box: Box) -> None:
        painter.target(box, self.text, on_click=lambda: self.on_change(not self.on), hint=self.hint)
        painter.text(self.text, Box(box.topleft, (box.width - 42, box.height)))
        slot = Box(box.right - 34, box.centery - 10, 34, 20)
        painter.box(slot, theme.ACCENT if self.on else theme.OUTLINE, radius=10)
        painter.disc((slot.right - 10 if self.on else slot.left + 10, slot.centery), 8, theme.CARD)


@dataclass
class Slider:
    """A share from 0 to 1. `on_change` is called all through a drag, `on_release` at its end."""

    text: str
    value: float
    on_change: Callable[[float], object]
    on_release: Action | None = None
    name: str = ""  # Tells it from others, where it has no text.

    def measure(self, painter: Painter, width: float) -> float:
        return 46 if self.text else HEIGHT + 2 * AIR

    def paint(self, painter: Painter, box: Box) -> None:
        share = min(max(self.value, 0), 1)
        if self.text:
            line = Box(box.topleft, (box.width, 24))
            painter.text(self.text, line)
            rail = Box(box.left + 8, box.top + 30, box.width - 16, 6)
        else:
            line, rail = box, Box(box.left + 8, box.centery - 3, box.width - 60, 6)
        painter.text(f"{share:.0%}", line, theme.MUTED, theme.SMALL, align="right")
        span = painter.pixels(rail)

        def slide(at: Point) -> None:
            self.on_change(min(max((at[0] - span.left) / span.w, 0), 1))

        def grab(at: Point, time: float) -> Drag:
            slide(at)
            return Drag(slide, self.on_release)

        painter.target(rail.inflate(16, 18), self.name or self.text, on_press=grab)
        painter.track(rail, share, theme.ACCENT)
        knob = (rail.left + share * rail.width, rail.centery)
        painter.disc(knob, 8, theme.ACCENT)
        painter.disc(knob, 6, theme.CARD)
