"""Puts the subject, the live labels and the user's corrections together."""

from functools import partial
from typing import TYPE_CHECKING

import pygame

from sketch_analyzer.app.corrections import offer_labels
from sketch_analyzer.app.draw.parts_card import PartsCard
from sketch_analyzer.app.draw.subject import AUTO, Choice, Subject
from sketch_analyzer.app.live_labels import LiveLabels
from sketch_analyzer.app.look import Look
from sketch_analyzer.app.tab import Tab
from sketch_analyzer.app.teach import TeachTab
from sketch_analyzer.app.ui import Button, Card, Columns, Gap, Picker, Text, Widget, invitation
from sketch_analyzer.labelling import BUNDLED, MAIN, Labelling, Part
from sketch_analyzer.wording import counted

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window


class DrawTab(Tab):
    title = "Draw"
    shortcuts = (("T", "Hide or show the tags"), ("Click its tag", "Correct a label"))

    def __init__(self, window: "Window", subject: Choice = AUTO) -> None:
        super().__init__(window)
        self.subject = Subject(window, subject, self._relabel)
        self.parts = PartsCard(window)
        self.labels = LiveLabels(window, lambda: self.subject, self._answered)
        self._taught: tuple[object, ...] = ()  # The drawing as it was last added to a set.

    def refresh(self) -> None:
        self.labels.refresh(ask=self.in_front)

    def key(self, event: pygame.Event) -> None:
        if event.unicode in ("t", "T"):
            self.parts.show_tags(not self.parts.tags)

    def tap(self, part: Part | None, stroke: int | None) -> bool:
        if part:
            offer_labels(self.window, self.labels.labelling, part)
        return part is not None

    def picker(self) -> Picker:
        return self.subject.picker(self.labels.labelling.subject, self._teach)

    def look(self) -> Look:
        labelling = self.labels.labelling
        return Look(labelling.parts, labelling.names, self.parts.tags)

    def labelling_to_save(self) -> Labelling:
        return self.labels.labelling

    def header(self) -> Widget | None:
        return self._corrections_card()

    def cards(self) -> list[Widget]:
        return [self.parts.card(self.labels.labelling, self._no_parts())]

    def invitation(self) -> list[Widget]:
        if not self.subject.is_auto:
            return invitation("Draw here", "Each part is named as you lift the pen.")
        examples = [Button(f"A {name}", partial(self.window.files.show_example, name)) for name in MAIN]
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
        strokes, parts = self.window.document.sketch.strokes, self.labels.labelling.parts
        if not strokes:
            return "Draw with a mouse, a stylus or a finger"
        facts = [
            counted(len(strokes), "stroke"),
            counted(len(parts), "part") if parts else "",
            "Click a tag to correct it" if parts and self.parts.tags else "",
        ]
        return " · ".join(filter(None, facts))

    def _relabel(self) -> None:
        self.labels.restart(ask=self.in_front)

    def _answered(self) -> None:
        self.parts.measure(self.labels.labelling)

    def _no_parts(self) -> list[Widget]:
        known = self.subject.chosen_set
        if known and not known.model:
            waiting = "It is being learned…" if known.labelled else "Add a labelled sketch in the Teach tab."
            return [Text(f"“{known.name}” cannot name parts yet. {waiting}")]
        if not self.window.document.sketch.strokes or self.labels.labelling.subject:
            return [Text("The parts of your drawing will be listed here.")]
        return [
            Text("It does not know this drawing yet. Keep drawing, choose a subject above, or teach it."),
            Button("Teach it this drawing", self._teach),
        ]

    def _teach(self) -> None:
        self.window.show_tab(TeachTab.title)
        if isinstance(self.window.tab, TeachTab):
            self.window.tab.ask_where_to_learn()

    def _corrections_card(self) -> Card | None:
        sketch, subject = self.window.document.sketch, self.labels.labelling.subject
        if not any(sketch.labels) or not (subject in BUNDLED or self.window.sets.find(subject)):
            return None
        if self._taught == (sketch, self.window.library.history.steps_made):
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
        window = self.window
        window.sets.accept(name, base, self.labels.labelling.labels, clear=False)
        window.sets.tell(f"Added to your set “{name}”.")
        self._taught = window.document.sketch, window.library.history.steps_made
