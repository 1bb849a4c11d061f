"""A set's labels: picking one to draw with, and adding, renaming, merging and deleting them."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from sketch_analyzer.app.services import Ask, SetKeeper
from sketch_analyzer.app.teach.proposer import NO_LABEL
from sketch_analyzer.app.teach.taught_set import Contents
from sketch_analyzer.app.ui import Button, Card, Gap, LinkButton, MenuItem, Row, Swatches, Text, Widget
from sketch_analyzer.app.ui.menu import matching
from sketch_analyzer.app.workspace import Ink, Workspace, corrections
from sketch_analyzer.app.workspace.selection import parts_under
from sketch_analyzer.formats.colouring import hex_colour
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import Label
from sketch_analyzer.render.colours import PALETTE, Colour, label_colour
from sketch_analyzer.wording import counted, key

KEYS = "123456789"
COMMAS = "[,;，、،]"


class LabelsCard:
    def __init__(
        self, workspace: Workspace, sets: SetKeeper, ask: Ask, show_sketches: Callable[[str], object]
    ) -> None:
        self._workspace = workspace
        self._sets = sets
        self._ask = ask
        self._show_sketches = show_sketches
        self.picked: str | None = None  # The label that new and tapped strokes get.

    def pick(self, name: str) -> None:
        """With ink selected, it labels that instead."""
        if selection := self._workspace.selection:
            self._give(selection, name)
        else:
            self.picked = None if name == self.picked else name

    def card(self, contents: Contents, foot: Sequence[Widget]) -> Card:
        rows: list[Widget] = [
            Row(
                _numbered(place, label.name),
                _count(label),
                _colour(contents, label.name),
                on_click=partial(self.pick, label.name),
                on_more=partial(self._offer_changes, contents, label.name),
                selected=label.name == self.picked,
                hint="Pick it, then draw, tap or lasso what should have it. Click again to put it down.",
            )
            for place, label in enumerate(contents.assessment.labels)
        ]
        new = partial(self.ask_for_new, contents)
        if not rows:
            note = Text("A label names one kind of part, such as petal or stem.")
            return Card("Labels", [note, Button("New label", new, primary=True), *foot])
        return Card(
            "Labels", [*rows, Gap(4), *foot], LinkButton("New label", new, hint="Add a label to this set")
        )

    def offer(self, contents: Contents, ink: Ink) -> None:
        """The menu of labels for this ink. A new one can be typed."""
        workspace = self._workspace
        shown = {part.label for part in parts_under(workspace.sketch, workspace.labelling, ink)}
        labels = {
            name: MenuItem(
                _numbered(place, name),
                partial(self._give, ink, name),
                dot=_colour(contents, name),
                selected={name} == shown,
                key=KEYS[place : place + 1],
            )
            for place, name in enumerate(contents.names)
        }

        def items(typed: str) -> list[MenuItem]:
            if not typed:
                none = MenuItem("No label", partial(self._give, ink, NO_LABEL), key="0")
                return [*labels.values(), *([none] if shown else [])] or [
                    MenuItem("What is this part called?")
                ]
            new = MenuItem(f"New label “{typed}”", partial(self._add, contents, ink, typed))
            return [
                *(labels[name] for name in matching(typed, labels)),
                *([] if key(typed) in map(key, labels) else [new]),
            ]

        self._ask.search("Type a label", items, ink)

    def ask_for_new(self, contents: Contents) -> None:
        note = "What is this part called? For several, put commas between them: petal, stem, leaf."
        add = partial(self._add, contents, self._workspace.selection)
        self._ask.text("New label", add, note=note, ok="Add")

    def _give(self, ink: Ink, label: str) -> None:
        self._workspace.label(ink, label)
        self._workspace.select(())

    def _add(self, contents: Contents, ink: Ink, text: str) -> None:
        """The first of the new labels goes to `ink`. With no ink, a label that comes alone is picked."""
        workspace, names = self._workspace, [name for name in re.split(COMMAS, text) if key(name)]

        def labelled(added: list[str]) -> Sketch:
            return corrections.labelled(workspace.sketch, workspace.labelling, ink, added[0])

        added = self._sets.change(partial(contents.known.handle.add_labels, names or [text]), labelled)
        self.picked = None if ink or added[1:] else added[0]
        workspace.select(())

    def _offer_colours(self, contents: Contents, name: str) -> None:
        def choose(colour: str | None) -> None:
            self._ask.close()
            self._sets.change(partial(contents.known.handle.colour_label, name, colour))

        swatches = Swatches({hex_colour(c): c for c in PALETTE}, _colour(contents, name), choose, columns=8)
        self._ask.popover(lambda: [swatches, LinkButton("Let it choose", partial(choose, None))], 296)

    def _offer_changes(self, contents: Contents, name: str) -> None:
        ask, others = self._ask, [other for other in contents.names if other != name]
        rename = partial(self._rename, contents, name)
        merges = [
            MenuItem(other, partial(self._merge, contents, name, other), dot=_colour(contents, other))
            for other in others
        ]
        items = [
            MenuItem("Rename…", partial(ask.text, f"Rename “{name}”", rename, name, ok="Rename")),
            MenuItem("Colour…", partial(self._offer_colours, contents, name)),
            MenuItem("Merge into…", partial(ask.menu, [MenuItem(f"“{name}” becomes:"), *merges])),
            MenuItem("Show its sketches", partial(self._show_sketches, name)),
            MenuItem("Delete", partial(self._delete, contents, name)),
        ]
        ask.menu([item for item in items if others or item.text != "Merge into…"])

    def _rename(self, contents: Contents, old: str, text: str) -> None:
        new = self._change(partial(contents.known.handle.rename_label, old, text), old)
        self._sets.announce(f"“{old}” is now “{new}”.")

    def _merge(self, contents: Contents, old: str, new: str) -> None:
        def merge() -> str:
            contents.known.handle.merge_labels(old, new)
            return new

        self._change(merge, old)
        self._sets.announce(f"“{old}” was merged into “{new}”.")

    def _delete(self, contents: Contents, name: str) -> None:
        self._change(partial(contents.known.handle.delete_label, name), name)
        self._sets.announce(f"“{name}” was deleted. Its strokes stay, unlabelled.")

    def _change(self, action: Callable[[], str | None], old: str) -> str | None:
        """`action` returns what the label has become, and the drawing on the canvas follows."""
        workspace = self._workspace

        def relabelled(new: str | None) -> Sketch:
            return workspace.sketch.relabelled(lambda was: new if was == old else was)

        new = self._sets.change(action, relabelled)
        self.picked = new if self.picked == old else self.picked
        return new


def _colour(contents: Contents, label: str) -> Colour:
    return label_colour(label, contents.names, contents.known.colours)


def _numbered(place: int, name: str) -> str:
    return f"{KEYS[place]}  {name}" if place < len(KEYS) else name


def _count(label: Label) -> str:
    if not label.examples:
        return "known already" if label.inherited else "no examples"
    return f"{label.examples} · needs more" if label.needs_more else counted(label.examples, "example")
