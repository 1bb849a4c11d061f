"""The top of the side panel: the character, and beside it the switches and the strongest weights."""

from collections.abc import Sequence
from dataclasses import dataclass

from sketch_analyzer.app.rig import parts_card
from sketch_analyzer.app.rig.character_view import CharacterView
from sketch_analyzer.app.ui import Box, Card, Painter, Widget, theme
from sketch_analyzer.app.ui.theme import GAP, STATUS, TOOLBAR
from sketch_analyzer.expression.arkit import Weights

# In layout units.
PANEL_WIDTH = 204
TALLEST = 600
WIDEST = 560 + PANEL_WIDTH
LINE = 23
FAINTEST = 0.05  # A smaller weight is not listed.


@dataclass
class Header:
    view: CharacterView
    weights: Weights
    title: str
    widgets: Sequence[Widget]

    def measure(self, painter: Painter, width: float) -> float:
        """The height that leaves the whole Parts card in sight, unless its own switches need more."""
        room = painter.visible.height - TOOLBAR - GAP - STATUS - parts_card.HEIGHT
        return min(max(room, Card(self.title, self.widgets).measure(painter, PANEL_WIDTH)), TALLEST)

    def paint(self, painter: Painter, box: Box) -> None:
        self.view.paint(painter, box.move_to(width=box.width - PANEL_WIDTH - GAP))
        panel, card = (
            Box(box.right - PANEL_WIDTH, box.top, PANEL_WIDTH, box.height),
            Card(self.title, self.widgets),
        )
        card.paint(painter, panel)
        used = card.measure(painter, PANEL_WIDTH)
        self._paint_weights(
            painter, Box(panel.left + 10, panel.top + used - 8, PANEL_WIDTH - 20, panel.height - used)
        )

    def _paint_weights(self, painter: Painter, box: Box) -> None:
        weights = self.weights
        strongest = sorted(
            (name for name in weights if weights[name] >= FAINTEST), key=lambda name: -weights[name]
        )
        listed = strongest[: max(int(box.height // LINE) - 1, 0)]
        if listed:
            heading = box.move_to(height=LINE - 3).inflate(-12, 0)
            painter.text("Strongest weights", heading, theme.MUTED, theme.SMALL)
        for row, name in enumerate(listed, 1):
            line = Box(box.left, box.top + row * LINE, box.width, LINE - 3)
            painter.target(
                line,
                name,
                hint="How far this part of the face moves, from 0 to 1. Left and Right are the character's",
            )
            painter.box(line.move_to(width=line.width * weights[name]), theme.ACCENT_WASH, radius=5)
            text = line.inflate(-12, 0)
            text.width -= painter.text(f"{weights[name]:.2f}", text, theme.MUTED, 12, align="right") + 4
            painter.text(name, text, theme.SOFT, 12)
