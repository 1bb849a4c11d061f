"""The list of parts, each of which opens to show its measurements."""

from functools import partial

from sketch_analyzer.app.canvas.naming import offer_labels
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import Card, Gap, Link, Row, Switch, Text, Widget, theme
from sketch_analyzer.ink import Stroke
from sketch_analyzer.labelling import Labelling, Part, part_attributes
from sketch_analyzer.render.colours import label_colour
from sketch_analyzer.wording import counted, probability

FOLDED = 12  # Rows shown until all are asked for, so that the cards below stay within reach.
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


class PartsCard:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.tags = True
        self._unfolded = False
        self._opened: Stroke | None = None  # A stroke of the open part: it outlasts changes to the rest.
        self._attributes: dict[str, float] = {}

    def show_tags(self, on: bool) -> None:
        self.tags = on

    def card(self, labelling: Labelling, otherwise: list[Widget]) -> Card:
        parts, opened = labelling.parts, self._open_part(labelling)
        widgets: list[Widget] = []
        for part in parts if self._unfolded else parts[:FOLDED]:
            widgets.append(self._row(labelling, part, part is opened))
            if part is opened:
                widgets += self._details(labelling, part)
        if len(parts) > FOLDED:
            words = "Show fewer" if self._unfolded else f"Show all {len(parts)}"
            widgets.append(Link(words, self._fold, align="left"))
        if parts:
            widgets += [Gap(2), Switch("Tags on the drawing", self.tags, self.show_tags, "Shortcut: T")]
        return Card("Parts", widgets or otherwise)

    def measure(self, labelling: Labelling) -> None:
        """Brings the open part's attributes up to date."""
        if part := self._open_part(labelling):
            job = partial(part_attributes, self._services.workspace.sketch, part.strokes)
            self._services.background.analyse(self, job, self._take)

    def _take(self, attributes: dict[str, float]) -> None:
        self._attributes = attributes

    def _fold(self) -> None:
        self._unfolded = not self._unfolded

    def _open_part(self, labelling: Labelling) -> Part | None:
        if self._opened is None:
            return None
        strokes = self._services.workspace.sketch.strokes
        return next((p for p in labelling.parts if any(strokes[i] is self._opened for i in p.strokes)), None)

    def _toggle(self, labelling: Labelling, part: Part, is_open: bool) -> None:
        self._opened = None if is_open else self._services.workspace.sketch.strokes[part.strokes[0]]
        self._attributes = {}
        self.measure(labelling)

    def _row(self, labelling: Labelling, part: Part, is_open: bool) -> Row:
        given = any(self._services.workspace.sketch.labels[index] for index in part.strokes)
        size = counted(len(part.strokes), "stroke") if len(part.strokes) > 1 else ""
        share = "your label" if given else probability(part.confidence)
        return Row(
            part.label,
            " · ".join(filter(None, ["unsure" if part.unsure else size, share])),
            label_colour(part.label, labelling.names),
            on_click=partial(self._toggle, labelling, part, is_open),
            selected=is_open,
            strokes=part.strokes,
            hint="Click for this part's measurements, or to change its label",
        )

    def _details(self, labelling: Labelling, part: Part) -> list[Widget]:
        reasons = "; ".join(GROUPINGS.get(kind, kind) for kind in part.formed_by)
        size = counted(len(part.strokes), "stroke")
        return [
            Text(f"{size}, grouped because {reasons}." if reasons else f"{size}, with no grouping needed."),
            *(_attribute_row(name, value) for name, value in self._attributes.items()),
            Link(
                "Change its label…",
                partial(offer_labels, self._services, self._services.workspace, labelling, part),
                align="left",
            ),
            Gap(4),
        ]


def _attribute_row(name: str, value: float) -> Row:
    gloss, hint = MEANINGS[name]
    return Row(
        f"{name} ({gloss})", f"{round(value, 2):g}", hint=hint, colour=theme.SOFT, height=21, size=theme.SMALL
    )
