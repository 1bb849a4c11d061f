"""Why the selected part is one, and its measurements."""

from functools import partial

from sketch_analyzer.app.services import Background
from sketch_analyzer.app.ui import Card, Row, Text, Widget, theme
from sketch_analyzer.app.workspace import Ink, Workspace
from sketch_analyzer.app.workspace.selection import indices_of, parts_under
from sketch_analyzer.labelling import part_attributes
from sketch_analyzer.wording import counted

GROUPINGS = {
    "proximity": "their ends lie close (proximity)",
    "continuity": "one continues another (continuity)",
    "overlap": "one lies on or in another (overlap)",
    "semantic": "they are the same thing (semantic)",
}
# For each of the paper's attributes: a few words beside its name, and the hint.
MEANINGS = {
    "box width": ("share of drawing", "How wide this part is: 1 is as wide as the whole drawing"),
    "box height": ("share of drawing", "How tall this part is: 1 is as tall as the whole drawing"),
    "box aspect": (
        "0.5 is square",
        "Its width over its width plus height: near 0 is tall and thin, near 1 is wide and flat",
    ),
    "centroid x": (
        "0 left, 1 right",
        "Where the middle of its ink lies, from the drawing's left edge to its right",
    ),
    "centroid y": (
        "0 top, 1 bottom",
        "Where the middle of its ink lies, from the drawing's top to its bottom",
    ),
    "horizontal ordering": (
        "0 is leftmost",
        "How many columns of strokes lie to the left of this part's column",
    ),
    "vertical ordering": ("0 is highest", "How many rows of strokes lie above this part's row"),
    "stroke count": ("whole drawing", "How many strokes the whole drawing has, counting this part as one"),
    "depth": (
        "strokes around it",
        "How many larger strokes it lies within, going by their boxes: 1 for an eye in a head",
    ),
}


class Measurements:
    def __init__(self, workspace: Workspace, background: Background) -> None:
        self._workspace = workspace
        self._background = background
        self._measured: tuple[int, Ink] | None = None
        self._attributes: dict[str, float] = {}

    def card(self) -> Card:
        """Measures the selection, in the background, if it has changed."""
        workspace = self._workspace
        sketch, selection = workspace.sketch, workspace.selection
        if not selection:
            return Card("Measurements", [Text("Click a part in the list to see its measurements.")])
        strokes, parts = indices_of(sketch, selection), parts_under(sketch, workspace.labelling, selection)
        if self._measured != (workspace.revision, selection):
            self._measured = workspace.revision, selection
            self._background.analyse(self, partial(part_attributes, sketch, strokes), self._take)
        note = f"{counted(len(strokes), 'stroke')}."
        if len(parts) == 1 and parts[0].formed_by:
            reasons = "; ".join(GROUPINGS.get(kind, kind) for kind in parts[0].formed_by)
            note = f"{note[:-1]}, grouped because {reasons}."
        rows: list[Widget] = [_attribute_row(name, value) for name, value in self._attributes.items()]
        return Card("Measurements", [Text(note), *rows])

    def _take(self, attributes: dict[str, float]) -> None:
        self._attributes = attributes


def _attribute_row(name: str, value: float) -> Row:
    gloss, hint = MEANINGS[name]
    return Row(
        f"{name} ({gloss})", f"{round(value, 2):g}", hint=hint, colour=theme.SOFT, height=21, size=theme.SMALL
    )
