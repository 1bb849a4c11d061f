"""Puts the set, its labels and the drawing together."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from sketch_analyzer.app.services import Services
from sketch_analyzer.app.tab import Look, SharedCards, Tab
from sketch_analyzer.app.teach.exporting import Exporter
from sketch_analyzer.app.teach.importing import Importer
from sketch_analyzer.app.teach.labels_card import KEYS, LabelsCard
from sketch_analyzer.app.teach.progress_card import progress_card
from sketch_analyzer.app.teach.proposer import Proposer
from sketch_analyzer.app.teach.sets_menu import SetsMenu
from sketch_analyzer.app.teach.sketches_card import SketchesCard
from sketch_analyzer.app.teach.taught_set import Contents, TaughtSet
from sketch_analyzer.app.ui import Button, Card, Columns, Gap, Picker, Switch, Text, Widget, invitation
from sketch_analyzer.app.workspace import Ink, edits
from sketch_analyzer.app.workspace.labels import as_shown
from sketch_analyzer.app.workspace.selection import ids_of, ink_of
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library.cross_validation import Suspect
from sketch_analyzer.library.exchange import FIELD
from sketch_analyzer.wording import counted

ADD_HINT = "Store the drawing with the labels shown (Enter)"


class TeachTab(Tab):
    title = "Teach"
    shortcuts = (
        ("1 to 9", "Pick a label to draw with"),
        ("0 or Esc", "Put the label down"),
        ("Tap it, or lasso them", "Label strokes"),
        ("Enter", "Add the sketch to the set"),
    )

    def __init__(self, services: Services, shared: SharedCards) -> None:
        super().__init__(services)
        self._shared, shared.host = shared, self
        library, sets, ask, messages = services.library, services.sets, services.ask, services.messages
        self.taught = TaughtSet(library, sets, services.background, lambda: self.in_front, self._set_changed)
        self.importer = Importer(library, sets, services.background, ask, messages, self.taught)
        self._exporter = Exporter(library, services.files, ask, messages)
        self.sets_menu = SetsMenu(library, sets, ask, self.taught, self.importer, self._exporter)
        self.labels_card = LabelsCard(self.workspace, sets, ask, self._show_sketches_with)
        self._proposer = Proposer(None, (), None)
        self._proposing = True
        self._suspect: Suspect | None = None  # To be shown as soon as its sketch is.
        self._sketches: SketchesCard | None = None
        self._adding: Sketch | None = None  # The drawing to add as soon as its labels are on the screen.

    def learn(self, ink: Ink, name: str) -> None:
        """Comes to the front with this ink alone, or with no ink the whole drawing, and asks for its set."""

        def ask() -> None:
            self.come_to_front()
            self.sets_menu.ask_where_to_learn(name)

        sketch = self.workspace.sketch
        if 0 < len(ids_of(ink)) < len(sketch.strokes):
            alone = replace(edits.only(sketch, ids_of(ink)), things=(), word=None)
            self.services.files.show(alone, self.workspace.page.foreign, then=ask)
        else:
            ask()

    def labeller(self) -> Proposer:
        return self._proposer

    def key(self, name: str) -> None:
        contents = self.taught.contents
        if contents is None:
            return
        picks = dict(zip(KEYS, contents.names, strict=False))
        if name in picks:
            self.labels_card.pick(picks[name])
        elif name in ("0", "Esc"):
            self.labels_card.picked = None
        elif name == "Enter" and self.workspace.sketch.strokes:
            self._add()

    def name(self, ink: Ink, as_part: bool) -> None:
        if contents := self.taught.contents:
            self.labels_card.offer(contents, ink)
        else:
            self.sets_menu.create()

    def label_for_new_stroke(self) -> str | None:
        return self.labels_card.picked

    def takes(self, paths: Sequence[Path], sketches: Sequence[Sketch]) -> bool:
        """Takes an exported set in any tab, and several drawings while this one is in front."""
        taken = FIELD in sketches[0].extra or (self.in_front and len(sketches) > 1)
        if taken:
            self.come_to_front()
            self.importer.read(paths)
        return taken

    def picker(self) -> Picker:
        contents = self.taught.contents
        text = f"Set: {contents.known.name}" if contents else "No set yet"
        return Picker(text, self.sets_menu.offer, "Choose, make, import or export a set")

    def look(self) -> Look:
        return Look(self.workspace.labelling, things=False, single_strokes=True)

    def cards(self) -> list[Widget]:
        contents = self.taught.contents
        if contents is None or self._sketches is None:
            return [self._welcome_card()] if self.taught.loaded else []
        progress = progress_card(contents, self._check, partial(self._exporter.report, contents.known))
        tested = contents.assessment.trial.accuracy is not None
        return [
            self.labels_card.card(contents, self._buttons(contents, self._sketches)),
            *([progress] if tested else []),
            self._sketches.card(),
            *self._shared.cards(),
            *([] if tested else [progress]),
        ]

    def invitation(self) -> list[Widget]:
        contents = self.taught.contents
        if contents is None:
            return invitation("Teach it a new subject", "Start with New set, on the right.")
        how = "Pick a label on the right and draw that part,\nor draw first and then tap each stroke."
        if not contents.names:
            how = "Start with New label, on the right,\nor draw first and then tap each stroke."
        elif self._proposer.model:
            how = "It proposes the labels. Fix only the wrong ones."
        return invitation("Draw another one" if contents.ids else "Draw your first sketch", how)

    def status(self) -> str:
        given, shown = self.workspace.sketch.labels, self.workspace.labelling.labels
        contents, picked = self.taught.contents, self.labels_card.picked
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
            f"What you draw, tap or lasso becomes “{picked}”" if picked else advice,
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
        editing = self.services.sets.editing(contents.known.handle)
        has_ink = bool(self.workspace.sketch.strokes)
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
        self._set_changed()

    def _set_changed(self) -> None:
        contents = self.taught.contents
        known, names = (contents.known, contents.names) if contents else (None, [])
        if not (contents and self._sketches and self._sketches.shows(contents)):
            self._sketches = (
                SketchesCard(self.services.sets, self.services.ask, contents) if contents else None
            )
        if self.labels_card.picked in set(self._proposer.names) - set(names):
            self.labels_card.picked = None
        self._proposer = Proposer(
            known.model if known and self._proposing else None, names, known.name if known else None
        )

    def _add(self) -> None:
        self._adding = self.workspace.sketch
        if self.workspace.analysed:
            self.analysed()

    def analysed(self) -> None:
        services, contents = self.services, self.taught.contents
        adding, suspect, self._adding, self._suspect = self._adding, self._suspect, None, None
        if suspect and contents:
            self._offer_suspect(contents, suspect)
        if adding is not services.workspace.sketch or contents is None:
            return
        shown, known = as_shown(self.workspace.sketch, self.workspace.labelling), contents.known
        new = services.sets.accept(known.handle.name, None, shown, clear=True)
        self.labels_card.picked = None
        news = f"Added to “{known.name}”." if new else f"Saved in “{known.name}”."
        services.sets.announce(
            news if any(shown.labels) else f"{news} It has no labels, so it teaches nothing yet."
        )

    def _check(self, suspect: Suspect) -> None:
        if self._sketches:
            self._sketches.reopen(suspect.id, partial(setattr, self, "_suspect", suspect))

    def _offer_suspect(self, contents: Contents, suspect: Suspect) -> None:
        count = len(self.workspace.sketch.strokes)
        self.labels_card.offer(
            contents, ink_of(self.workspace.sketch, [i for i in suspect.strokes if i < count])
        )
