"""Which subject the drawing is taken to be, and the model for it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from sketch_analyzer.app.live_labels import Labels, unlabelled
from sketch_analyzer.app.set_keeper import KnownSet
from sketch_analyzer.app.ui import Item, Picker
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import BUNDLED, MAIN, Auto, Labelling, bundled
from sketch_analyzer.library import Library
from sketch_analyzer.wording import spoken

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window

AUTO = "auto"

Choice = str | int  # A set is held by its id, which outlives a change of name.


@cache
def load(subject: str) -> Labels:
    """The model trained on a labelled file."""
    from sketch_analyzer.api import Labeller

    return Labeller.load(subject)


def choice_named(subject: str) -> Choice:
    """For `--subject`. One that cannot be loaded is an error now, before any window opens."""
    if subject == AUTO or subject in BUNDLED:
        return subject
    if found := Library().sets.find(subject):
        return found.id
    load(subject)
    return subject


class Subject:
    def __init__(self, window: "Window", choice: Choice, on_change: Callable[[], object]) -> None:
        self._window = window
        self._choice = choice
        self._on_change = on_change
        self._models_key: object = []
        self._auto = _auto_among([])
        window.sets.watchers.append(self._sets_changed)

    @property
    def is_auto(self) -> bool:
        return self._choice == AUTO

    @property
    def chosen_set(self) -> KnownSet | None:
        return next((known for known in self._window.sets.known if known.handle.id == self._choice), None)

    def label(
        self, sketch: Sketch, fixed: Mapping[int, str] | None = None, previous: Labelling | None = None
    ) -> Labelling:
        """Called on the background thread."""
        model = self._model()
        if model is None:
            return unlabelled(sketch)
        labelling = model.label(sketch, fixed, previous)
        known = self._window.sets.find(labelling.subject)
        return _with_names(labelling, known.names) if known else labelling

    def picker(self, found: str | None, teach: Action) -> Picker:
        if self.is_auto:
            text = f"Auto: {self.name_of(found)}" if found else "Subject: auto"
        elif isinstance(self._choice, str):
            text = f"Subject: {self.name_of(Path(self._choice).name)}"
        else:
            text = f"Subject: {self.chosen_set.name if self.chosen_set else '…'}"
        return Picker(text, partial(self._offer, teach), "Choose what you are drawing, or let it tell")

    def name_of(self, subject: str) -> str:
        return spoken(subject) if subject in BUNDLED else subject

    def choose(self, choice: Choice) -> None:
        self._choice = choice
        self._on_change()

    def _model(self) -> Labels | None:
        choice, known = self._choice, self.chosen_set
        if isinstance(choice, int):
            return known.model if known else None
        if choice == AUTO:
            return self._auto()
        return bundled(choice) if choice in BUNDLED else load(choice)

    def _offer(self, teach: Action) -> None:
        def item(text: str, choice: Choice, detail: str = "") -> Item:
            return Item(text, partial(self.choose, choice), detail, selected=choice == self._choice)

        items = [item("Auto", AUTO, "tells them apart"), *(item(name, name) for name in MAIN)]
        if sets := self._window.sets.known:
            items += [Item("Your sets"), *(item(known.name, known.handle.id) for known in sets)]
        items.append(Item("Teach it another…", teach))
        items += [Item("More subjects"), *(item(spoken(name), name) for name in BUNDLED if name not in MAIN)]
        self._window.ask.menu(items)

    def _sets_changed(self) -> None:
        known = self._window.sets.known
        key = [(k.handle, k.name, k.revision, k.trained, k.names) for k in known]
        if key != self._models_key:
            self._models_key, self._auto = key, _auto_among(known)
            gone = isinstance(self._choice, int) and not self.chosen_set
            self.choose(AUTO if gone else self._choice)


def _with_names(labelling: Labelling, names: Sequence[str]) -> Labelling:
    """A set's own order decides its colours. Its model has another, and lacks labels with no example."""
    names = tuple(dict.fromkeys([*names, *labelling.names]))
    return replace(labelling, names=names)


def _auto_among(sets: list[KnownSet]) -> Callable[[], Labels]:
    """Made on first use, which is on the background thread."""
    return cache(lambda: Auto([*map(bundled, MAIN), *(s.model for s in sets if s.model and s.labelled)]))
