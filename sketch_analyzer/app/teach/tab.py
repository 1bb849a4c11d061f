"""Puts the set, its labels and the drawing together."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from sketch_analyzer.app.live_labels import LiveLabels
from sketch_analyzer.app.look import Look
from sketch_analyzer.app.tab import Tab
from sketch_analyzer.app.teach.importing import Importer
from sketch_analyzer.app.teach.labels_card import KEYS, LabelsCard
from sketch_analyzer.app.teach.lesson import Contents, Lesson
from sketch_analyzer.app.teach.progress_card import progress_card
from sketch_analyzer.app.teach.proposer import Proposer
from sketch_analyzer.app.teach.sets_menu import SetsMenu
from sketch_analyzer.app.teach.sketches_card import SketchesCard
from sketch_analyzer.app.ui import Button, Card, Columns, Gap, Picker, Switch, Text, Widget, invitation
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Part
from sketch_analyzer.library.exchange import FIELD
from sketch_analyzer.library.trial import Suspect
from sketch_analyzer.wording import counted

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window

ADD_HINT = "Store the drawing with the labels shown (Enter)"


class TeachTab(Tab):
    title = "Teach"
    guests_after = 1
    shortcuts = (
        ("1 to 9", "Pick a label to draw with"),
        ("0 or Esc", "Put the label down"),
        ("Tap it", "Label a stroke"),
        ("Enter", "Add the sketch to the set"),
    )

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.lesson = Lesson(window, lambda: self.in_front, self._lesson_changed)
        self.importer = Importer(window, self.lesson)
        self.sets_menu = SetsMenu(window, self.lesson, self.importer)
        self.labels_card = LabelsCard(window, self._show_sketches_with)
        self.labels = LiveLabels(window, lambda: self._proposer, self._answered)
        self._proposer = Proposer(None, ())
        self._proposing = True
        self._sketches: SketchesCard | None = None
        self._adding: Sketch | None = None  # The drawing to add as soon as its labels are on the screen.

    def ask_where_to_learn(self) -> None:
        self.sets_menu.ask_where_to_learn()

    def refresh(self) -> None:
        self.labels.refresh(ask=self.in_front)

    def key(self, event: pygame.Event) -> None:
        contents = self.lesson.contents
        if contents is None:
            return
        picks = dict(zip(KEYS, contents.names, strict=False))
        if event.unicode in picks:
            self.labels_card.pick(picks[event.unicode])
        elif event.unicode == "0" or event.key == pygame.K_ESCAPE:
            self.labels_card.picked = None
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and self.window.document.sketch.strokes:
            self._add()

    def tap(self, part: Part | None, stroke: int | None) -> bool:
        contents, picked = self.lesson.contents, self.labels_card.picked
        if contents and part:
            self.labels_card.offer(contents, part.strokes, part.label)
        elif contents is None or stroke is None:
            return False
        elif picked:
            self.window.document.label([stroke], picked)
        else:
            self.labels_card.offer(contents, [stroke], self.labels.labelling.labels[stroke])
        return True

    def label_for_new_stroke(self) -> str | None:
        return self.labels_card.picked

    def takes(self, paths: Sequence[Path], sketches: Sequence[Sketch]) -> bool:
        """Takes an exported set in any tab, and several drawings while this one is in front."""
        taken = FIELD in sketches[0].extra or (self.in_front and len(sketches) > 1)
        if taken:
            self.window.show_tab(self.title)
            self.importer.read(paths)
        return taken

    def picker(self) -> Picker:
        contents = self.lesson.contents
        text = f"Set: {contents.known.name}" if contents else "No set yet"
        return Picker(text, self.sets_menu.offer, "Choose, make, import or export a set")

    def look(self) -> Look:
        given = self.window.document.sketch.labels
        return Look(self.labels.labelling.parts, self._proposer.names, labels=given, single_strokes=True)

    def cards(self) -> list[Widget]:
        contents = self.lesson.contents
        if contents is None or self._sketches is None:
            return [self._welcome_card()] if self.lesson.loaded else []
        return [
            self.labels_card.card(contents, self._buttons(contents, self._sketches)),
            self._sketches.card(),
            progress_card(contents, self._check, partial(self.sets_menu.report, contents.known)),
        ]

    def invitation(self) -> list[Widget]:
        contents = self.lesson.contents
        if contents is None:
            return invitation("Teach it a new subject", "Start with New set, on the right.")
        how = "Pick a label on the right and draw that part,\nor draw first and then tap each stroke."
        if not contents.names:
            how = "Start with New label, on the right,\nor draw first and then tap each stroke."
        elif self._proposer.model:
            how = "It proposes the labels. Fix only the wrong ones."
        return invitation("Draw another one" if contents.ids else "Draw your first sketch", how)

    def status(self) -> str:
        given, shown = self.window.document.sketch.labels, self.labels.labelling.labels
        contents, picked = self.lesson.contents, self.labels_card.picked
        if contents is None:
            return "Make a set to hold your sketches"
        proposed = sum(bool(label) and mine is None for mine, label in zip(given, shown, strict=True))
        unlabelled = sum(not (mine or label) for mine, label in zip(given, shown, strict=True))
        advice = "Pick a label, or tap a stroke or a tag" if contents.names else "Start with New label"
        facts = [
            "" if contents.known.trained else "Learning…",
            counted(len(given), "stroke") if given else "",
            f"{proposed} proposed (marked ?)" if proposed else "",
            f"{unlabelled} unlabelled" if unlabelled else "",
            f"What you draw or tap becomes “{picked}”" if picked else advice,
        ]
        return " · ".join(filter(None, facts))

    def _welcome_card(self) -> Card:
        menu = self.sets_menu
        return Card(
            "Teach it a new subject",
            [
                Text("Draw about ten sketches and name their parts. It then names them in any new drawing."),
                Button("New set", menu.create, primary=True),
                Button("Build on a known subject", menu.offer_bases, hint="Such as faces with hats"),
                Button("Import sketches or a set", self.importer.browse),
            ],
        )

    def _buttons(self, contents: Contents, sketches: SketchesCard) -> list[Widget]:
        editing = self.window.sets.editing(contents.known.handle)
        has_ink = bool(self.window.document.sketch.strokes)
        buttons: Widget = Button(
            "Add this sketch to the set", self._add, bool(contents.names), enabled=has_ink, hint=ADD_HINT
        )
        if editing is not None and editing in contents.ids:
            delete = Button("Delete", partial(sketches.delete, editing), hint="Take it out of the set")
            buttons = Columns([Button("Save changes", self._add, True, hint=ADD_HINT), delete], [2, 1])
        if not contents.known.model:
            return [buttons]
        hint = "Proposals are stored only when you add the sketch"
        return [Switch("Propose labels", self._proposing, self._propose, hint), Gap(2), buttons]

    def _show_sketches_with(self, label: str) -> None:
        if self._sketches:
            self._sketches.show_with(label)

    def _propose(self, on: bool) -> None:
        self._proposing = on
        self._lesson_changed()

    def _lesson_changed(self) -> None:
        contents = self.lesson.contents
        names = contents.names if contents else []
        if not (contents and self._sketches and self._sketches.shows(contents)):
            self._sketches = SketchesCard(self.window, contents) if contents else None
        if self.labels_card.picked in set(self._proposer.names) - set(names):
            self.labels_card.picked = None
        self._proposer = Proposer(contents.known.model if contents and self._proposing else None, names)
        self.labels.restart(ask=self.in_front)

    def _add(self) -> None:
        self._adding = self.window.document.sketch
        if self.labels.current:
            self._answered()

    def _answered(self) -> None:
        window, contents = self.window, self.lesson.contents
        adding, self._adding = self._adding, None
        if adding is not window.document.sketch or contents is None:
            return
        labels, known = self.labels.labelling.labels, contents.known
        new = window.sets.accept(known.handle.name, None, labels, clear=True)
        self.labels_card.picked = None
        news = f"Added to “{known.name}”." if new else f"Saved in “{known.name}”."
        window.sets.tell(news if any(labels) else f"{news} It has no labels, so it teaches nothing yet.")

    def _check(self, suspect: Suspect) -> None:
        contents, window = self.lesson.contents, self.window
        if contents and self._sketches:
            self._sketches.reopen(suspect.id)
            window.catch_up()
            count = len(window.document.sketch.strokes)
            self.labels_card.offer(contents, [i for i in suspect.strokes if i < count], suspect.label)
