"""Shows what the drawing holds, and offers to learn from the user's corrections."""

from functools import partial

from sketch_analyzer.app.draw.measurements import Measurements
from sketch_analyzer.app.draw.things_card import ThingsCard
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.services.files import EXAMPLES
from sketch_analyzer.app.tab import Look, SharedCards, Tab
from sketch_analyzer.app.ui import (
    Button,
    Card,
    Columns,
    Gap,
    LinkButton,
    Picker,
    Switch,
    Text,
    Widget,
    invitation,
)
from sketch_analyzer.wording import counted


class DrawTab(Tab):
    title = "Draw"
    shortcuts = (("T", "Hide or show the names"), ("Click it", "Correct a name or a tag"))

    def __init__(self, services: Services, shared: SharedCards) -> None:
        super().__init__(services)
        self._things = ThingsCard(self.workspace, services.naming, services.sets)
        self._measurements = Measurements(self.workspace, services.background)
        self._shared, shared.host = shared, self
        self._tags = True
        self._details = False

    def key(self, name: str) -> None:
        if name == "T":
            self._show_tags(not self._tags)

    def picker(self) -> Picker:
        return self.services.subject.picker(partial(self.services.naming.teach, (), ""))

    def look(self) -> Look:
        return Look(self.workspace.labelling, self._tags, runs=self._shared.runs() if self._details else None)

    def header(self) -> Widget | None:
        """The offer to learn from the thing in focus, if the user has labelled any of it."""
        workspace, naming = self.workspace, self.services.naming
        if (focus := workspace.thing_in_focus) is None:
            return None
        thing, sketch = workspace.labelling.things[focus], workspace.sketch
        if not (thing.subject and any(sketch.labels[index] for index in thing.strokes)):
            return None
        name, stroke_id = naming.set_for(thing.subject)[0], sketch.strokes[thing.strokes[0]].id
        if self.services.sets.has_just_accepted(stroke_id):
            return None
        note = Text("Add this as it is now labelled, and it will learn from it.")
        return Card(
            "Your corrections", [note, Button(f"Add to “{name}”", partial(naming.remember, stroke_id))]
        )

    def cards(self) -> list[Widget]:
        more = LinkButton("Hide the details" if self._details else "Show the details", self._turn_details)
        details = [self._measurements.card(), *self._shared.details()] if self._details else []
        return [self._things.card(self._foot()), *self._shared.cards(), more, *details]

    def invitation(self) -> list[Widget]:
        if not self.services.subject.is_auto:
            return invitation("Draw here", "Each part is named as you lift the pen.")
        show = self.services.files.show_example
        examples = [Button(f"A {name}", partial(show, name)) for name in EXAMPLES]
        advice = (
            "Things and their parts are named as you lift the pen.\nYou can also drop a file or a photo here."
        )
        return [
            *invitation("Draw anything", advice),
            Gap(16),
            Text("Or look at an example", align="centre"),
            Columns(examples),
        ]

    def status(self) -> str:
        strokes, labelling = self.workspace.sketch.strokes, self.workspace.labelling
        if not strokes:
            return "Draw with a mouse, a stylus or a finger"
        facts = [
            counted(len(strokes), "stroke"),
            counted(len(labelling.things), "thing") if len(labelling.things) > 1 else "",
            counted(len(labelling.parts), "part") if labelling.parts else "",
            "Click a name, a tag or the ink to say what it is",
        ]
        return " · ".join(filter(None, facts))

    def _show_tags(self, on: bool) -> None:
        self._tags = on

    def _turn_details(self) -> None:
        self._details = not self._details

    def _foot(self) -> list[Widget]:
        known = self.services.subject.chosen_set
        if known and not known.model:
            waiting = "It is being learned…" if known.labelled else "Add a labelled sketch in the Teach tab."
            return [Text(f"“{known.name}” cannot name parts yet. {waiting}")]
        if not self.workspace.sketch.strokes:
            return [Text("What you draw will be listed here.")]
        return [Gap(2), Switch("Names on the drawing", self._tags, self._show_tags, "Shortcut: T")]
