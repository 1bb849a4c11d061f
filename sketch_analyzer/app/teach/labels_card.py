"""A set's labels: picking one to draw with, and adding, renaming, merging and deleting them."""

from collections.abc import Callable, Sequence
from functools import partial

from sketch_analyzer.app.services import Services
from sketch_analyzer.app.teach.proposer import NO_LABEL
from sketch_analyzer.app.teach.taught_set import Contents
from sketch_analyzer.app.ui import Button, Card, Gap, Link, MenuItem, Row, Text, Widget
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import Label
from sketch_analyzer.render.colours import label_colour
from sketch_analyzer.wording import counted

KEYS = "123456789"


class LabelsCard:
    def __init__(self, services: Services, show_sketches: Callable[[str], object]) -> None:
        self._services = services
        self._show_sketches = show_sketches
        self.picked: str | None = None  # The label that new and tapped strokes get.

    def pick(self, name: str) -> None:
        self.picked = None if name == self.picked else name

    def card(self, contents: Contents, foot: Sequence[Widget]) -> Card:
        rows: list[Widget] = [
            Row(
                _numbered(place, label.name),
                _count(label),
                label_colour(label.name, contents.names),
                on_click=partial(self.pick, label.name),
                on_more=partial(self._offer_changes, contents, label.name),
                selected=label.name == self.picked,
                hint="Pick it, then draw or tap strokes to give them this label. Click again to put it down.",
            )
            for place, label in enumerate(contents.assessment.labels)
        ]
        new = partial(self.ask_for_new, contents)
        if not rows:
            note = Text("A label names one kind of part, such as petal or stem.")
            return Card("Labels", [note, Button("New label", new, primary=True), *foot])
        return Card("Labels", [*rows, Gap(4), *foot], Link("New label", new, hint="Add a label to this set"))

    def offer(self, contents: Contents, strokes: Sequence[int], shown: str | None) -> None:
        """The menu of labels for these strokes."""
        give = partial(self._services.workspace.label, strokes)
        items = [
            MenuItem(
                _numbered(place, name),
                partial(give, name),
                dot=label_colour(name, contents.names),
                selected=name == shown,
                key=KEYS[place : place + 1],
            )
            for place, name in enumerate(contents.names)
        ]
        items.append(MenuItem("New label…", partial(self.ask_for_new, contents, strokes)))
        if shown:
            items.append(MenuItem("No label", partial(give, NO_LABEL), key="0"))
        self._services.ask.menu(items, strokes=strokes)

    def ask_for_new(self, contents: Contents, strokes: Sequence[int] = ()) -> None:
        """The new label goes to `strokes` or, with none, is picked."""
        services = self._services
        chosen = {services.workspace.sketch.strokes[index].id for index in strokes}

        def labelled(name: str) -> Sketch:
            sketch = services.workspace.sketch
            pairs = zip(sketch.strokes, sketch.labels, strict=True)
            return sketch.with_labels(name if stroke.id in chosen else old for stroke, old in pairs)

        def add(text: str) -> None:
            name = services.sets.change(partial(contents.known.handle.add_label, text), labelled)
            self.picked = None if strokes else name

        services.ask.text("New label", add, note="What is this part called?", ok="Add")

    def _offer_changes(self, contents: Contents, name: str) -> None:
        ask, others = self._services.ask, [other for other in contents.names if other != name]
        rename = partial(self._rename, contents, name)
        merges = [
            MenuItem(
                other, partial(self._merge, contents, name, other), dot=label_colour(other, contents.names)
            )
            for other in others
        ]
        items = [
            MenuItem("Rename…", partial(ask.text, f"Rename “{name}”", rename, name, ok="Rename")),
            MenuItem("Merge into…", partial(ask.menu, [MenuItem(f"“{name}” becomes:"), *merges])),
            MenuItem("Show its sketches", partial(self._show_sketches, name)),
            MenuItem("Delete", partial(self._delete, contents, name)),
        ]
        ask.menu([item for item in items if others or item.text != "Merge into…"])

    def _rename(self, contents: Contents, old: str, text: str) -> None:
        new = self._change(partial(contents.known.handle.rename_label, old, text), old)
        self._services.sets.tell(f"“{old}” is now “{new}”.")

    def _merge(self, contents: Contents, old: str, new: str) -> None:
        def merge() -> str:
            contents.known.handle.merge_labels(old, new)
            return new

        self._change(merge, old)
        self._services.sets.tell(f"“{old}” was merged into “{new}”.")

    def _delete(self, contents: Contents, name: str) -> None:
        self._change(partial(contents.known.handle.delete_label, name), name)
        self._services.sets.tell(f"“{name}” was deleted. Its strokes stay, unlabelled.")

    def _change(self, action: Callable[[], str | None], old: str) -> str | None:
        """`action` returns what the label has become, and the drawing on the canvas follows."""
        workspace = self._services.workspace

        def relabelled(new: str | None) -> Sketch:
            return workspace.sketch.with_labels(new if was == old else was for was in workspace.sketch.labels)

        new = self._services.sets.change(action, relabelled)
        self.picked = new if self.picked == old else self.picked
        return new


def _numbered(place: int, name: str) -> str:
    return f"{KEYS[place]}  {name}" if place < len(KEYS) else name


def _count(label: Label) -> str:
    if not label.examples:
        return "known already" if label.inherited else "no examples"
    return f"{label.examples} · needs more" if label.needs_more else counted(label.examples, "example")
