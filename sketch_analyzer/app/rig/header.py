"""The top of the side panel: the stage, and beside it the switches and the strongest weights."""

from collections.abc import Sequence
from dataclasses import dataclass

from sketch_analyzer.app.rig import parts_card
from sketch_analyzer.app.rig.stage import Stage
from sketch_analyzer.app.ui import Box, Card, Painter, Widget, theme

PANEL_WIDTH = 192
TALLEST = 560
WIDEST = TALLEST + PANEL_WIDTH
AROUND = 108  # The height of the toolbar, the status line and the gap above the parts.
LINE = 24


@dataclass
class Header:
    stage: Stage
    title: str
    widgets: Sequence[Widget]

    def measure(self, painter: Painter, width: float) -> float:
        """As tall as leaves all the parts in sight below."""
        return min(painter.visible.height - AROUND - parts_card.HEIGHT, TALLEST)

    def paint(self, painter: Painter, box: Box) -> None:
        self.stage.paint(painter, box.move_to(width=box.width - PANEL_WIDTH - 12))
        panel, card = (
            Box(box.right - PANEL_WIDTH, box.top, PANEL_WIDTH, box.height),
            Card(self.title, self.widgets),
        )
        card.paint(painter, panel)
        used = card.measure(painter, PANEL_WIDTH)
        self._paint_weights(
            painter, Box(panel.left + 10, panel.top + used, PANEL_WIDTH - 20, panel.height - used - 8)
        )

    def _paint_weights(self, painter: Painter, box: Box) -> None:
        weights, room = self.stage.target.weights, int(box.height // LINE)
        strongest = sorted(
            (name for name in weights if weights[name] >= 0.05), key=lambda name: -weights[name]
        )
        for index, name in enumerate(strongest[:room] if room > 2 else []):
            line = Box(box.left, box.top + index * LINE, box.width, LINE - 3)
            painter.target(
                line, name, hint="The strongest ARKit weights. Their Left and Right are the character's own"
            )
            painter.box(line.move_to(width=line.width * weights[name]), theme.ACCENT_WASH, radius=5)
            text = line.inflate(-12, 0)
            text.width -= painter.text(f"{weights[name]:.2f}", text, theme.MUTED, 12, align="right") + 4
            painter.text(name, text, theme.SOFT, 12)
