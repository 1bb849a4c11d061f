"""Puts the subject, the live labels and the user's corrections together."""

from functools import partial

from sketch_analyzer.app.draw.parts_card import PartsCard
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.tab import Guest, Look, Tab
from sketch_analyzer.app.ui import Button, Card, Columns, Gap, Link, Picker, Text, Widget, invitation
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.labelling import BUNDLED, MAIN
from sketch_analyzer.wording import counted


class DrawTab(Tab):
    title = "Draw"
    shortcuts = (("T", "Hide or show the tags"), ("Click its tag", "Correct a label"))

    def __init__(self, services: Services, teach: Action, guest: Guest) -> None:
        """`teach` takes the drawing to where new subjects are taught."""
        super().__init__(services)
        self.subject = services.subject
        self.parts = PartsCard(services)
        self._teach = teach
        self._guest, guest.host = guest, self
        self._details = False
        self._taught: tuple[object, ...] = ()  # The drawing as it was last added to a set.

    def analysed(self) -> None:
        self.parts.measure(self.workspace.labelling)

    def key(self, name: str) -> None:
        if name == "T":
            self.parts.show_tags(not self.parts.tags)

    def picker(self) -> Picker:
        return self.subject.picker(self.workspace.labelling.subject, self._teach)

    def look(self) -> Look:
        return Look(
            self.workspace.labelling, self.parts.tags, runs=self._guest.runs() if self._details else None
        )

    def header(self) -> Widget | None:
        return self._corrections_card()

    def cards(self) -> list[Widget]:
        more = Link("Hide the details" if self._details else "Show the details", self._turn_details)
        details = self._guest.details() if self._details else []
        return [
            self.parts.card(self.workspace.labelling, self._no_parts()),
            *self._guest.cards(),
            *details,
            more,
        ]

    def invitation(self) -> list[Widget]:
        if not self.subject.is_auto:
            return invitation("Draw here", "Each part is named as you lift the pen.")
        examples = [Button(f"A {name}", partial(self.services.files.show_example, name)) for name in MAIN]
        return [
            *invitation(
                "Draw a face, a house or a car",
                "Each part is named as you lift the pen.\nYou can also drop a file or a photo here.",
            ),
            Gap(16),
            Text("Or look at an example", align="centre"),
            Columns([Gap(), *examples, Gap()], [0.4, 1, 1, 1, 0.4]),
        ]

    def status(self) -> str:
        strokes, parts = self.workspace.sketch.strokes, self.workspace.labelling.parts
        if not strokes:
            return "Draw with a mouse, a stylus or a finger"
        facts = [
            counted(len(strokes), "stroke"),
            counted(len(parts), "part") if parts else "",
            "Click a tag to correct it" if parts and self.parts.tags else "",
        ]
        return " · ".join(filter(None, facts))

    def _turn_details(self) -> None:
        self._details = not self._details

    def _no_parts(self) -> list[Widget]:
        known = self.subject.chosen_set
        if known and not known.model:
            waiting = "It is being learned…" if known.labelled else "Add a labelled sketch in the Teach tab."
            return [Text(f"“{known.name}” cannot name parts yet. {waiting}")]
        if not self.workspace.sketch.strokes or self.workspace.labelling.subject:
            return [Text("The parts of your drawing will be listed here.")]
        return [
            Text("It does not know this drawing yet. Keep drawing, choose a subject above, or teach it."),
            Button("Teach it this drawing", self._teach),
        ]

    def _corrections_card(self) -> Card | None:
        sketch, subject = self.workspace.sketch, self.workspace.labelling.subject
        if not any(sketch.labels) or not (subject in BUNDLED or self.services.sets.find(subject)):
            return None
        if self._taught == (sketch, self.services.library.history.steps_made):
            return None
        base = subject if subject in BUNDLED else None
        name = f"my {self.subject.name_of(base)}" if base else str(subject)
        return Card(
            "Your corrections",
            [
                Text("Add this drawing, as it is now labelled, and it will learn from it."),
                Button(f"Add to “{name}”", partial(self._add_to, name, base)),
            ],
        )

    def _add_to(self, name: str, base: str | None) -> None:
        services = self.services
        services.sets.accept(name, base, self.workspace.labelling.labels, clear=False)
        services.sets.tell(f"Added to your set “{name}”.")
        self._taught = services.workspace.sketch, services.library.history.steps_made
