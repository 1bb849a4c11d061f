"""Which subject the drawing is taken to be, and the model for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from sketch_analyzer.app.services.analysis import Analyser, LazyAnalyser
from sketch_analyzer.app.services.ask import Ask
from sketch_analyzer.app.services.set_keeper import KnownSet, SetKeeper
from sketch_analyzer.app.ui import MenuItem, Picker
from sketch_analyzer.app.ui.menu import matching
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import BUNDLED, Auto, Labeller, Labelling, bundled
from sketch_analyzer.library import Library, TrainingSet
from sketch_analyzer.library.subjects import AUTO, find_subject
from sketch_analyzer.things import known_subjects
from sketch_analyzer.wording import spoken

Choice = str | Path | int  # A set is held by its id, which outlives a change of name.


@cache
def load(file: Path) -> Analyser:
    """The model trained on a labelled file."""
    return Labeller.load(file)


def choice_named(subject: str) -> Choice:
    """For `--subject`. One that cannot be loaded is an error now, before any window opens."""
    found = find_subject(subject, Library().sets)
    if isinstance(found, Path):
        load(found)
    return found.id if isinstance(found, TrainingSet) else found


class SubjectChoice:
    """`labeller` is another object whenever the choice, or a set that it depends on, has changed."""

    def __init__(self, sets: SetKeeper, ask: Ask) -> None:
        self._sets = sets
        self._ask = ask
        self._choice: Choice = AUTO
        self._models_key: object = []
        self.labeller = self._labeller()
        sets.watchers.append(self._sets_changed)

    @property
    def is_auto(self) -> bool:
        return self._choice == AUTO

    @property
    def chosen_set(self) -> KnownSet | None:
        return next((known for known in self._sets.known if known.handle.id == self._choice), None)

    @property
    def known(self) -> list[str]:
        """Every subject that it can name: the user's sets, and then its own."""
        return [*dict.fromkeys([*(known.name for known in self._sets.known), *known_subjects()])]

    def picker(self, teach: Action) -> Picker:
        if self.is_auto:
            text = "Subject: auto"
        elif isinstance(self._choice, str):
            text = f"Subject: {spoken(self._choice)}"
        elif isinstance(self._choice, Path):
            text = f"Subject: {self._choice.name}"
        else:
            text = f"Subject: {self.chosen_set.name if self.chosen_set else '…'}"
        return Picker(text, partial(self._offer, teach), "Choose what you are drawing, or let it tell")

    def name_of(self, subject: str) -> str:
        return spoken(subject) if subject in BUNDLED else subject

    def choose(self, choice: Choice) -> None:
        self._choice = choice
        self.labeller = self._labeller()

    def _labeller(self) -> Analyser:
        sets = self._sets.known
        return _InSetOrder(
            LazyAnalyser(partial(_model, self._choice, sets)), {one.name: one.names for one in sets}
        )

    def _offer(self, teach: Action) -> None:
        def item(text: str, choice: Choice, detail: str = "") -> MenuItem:
            return MenuItem(text, partial(self.choose, choice), detail, selected=choice == self._choice)

        sets = [item(known.name, known.handle.id, "yours") for known in self._sets.known]
        choices = {each.text: each for each in [*(item(spoken(name), name) for name in BUNDLED), *sets]}
        first = [item("Auto", AUTO, "names each thing"), *sets, MenuItem("Teach it another…", teach)]

        def items(typed: str) -> list[MenuItem]:
            if typed:
                return [*(choices[name] for name in matching(typed, choices)), first[-1]]
            return [*first, MenuItem("Only this subject"), *(c for c in choices.values() if c not in sets)]

        self._ask.search("Type a subject", items)

    def _sets_changed(self) -> None:
        known = self._sets.known
        key = [(k.handle, k.name, k.revision, k.trained, k.names) for k in known]
        if key != self._models_key:
            self._models_key = key
            gone = isinstance(self._choice, int) and not self.chosen_set
            self.choose(AUTO if gone else self._choice)


@dataclass(frozen=True, eq=False)
class _InSetOrder:
    """Puts a set's labels in the set's own order, which decides their colours.

    The set's model has them in another order, and lacks those that have no examples yet.
    """

    labeller: Analyser
    names: Mapping[str | None, tuple[str, ...]]  # By set.

    def analyse(self, sketch: Sketch, previous: Labelling | None = None) -> Labelling:
        found = self.labeller.analyse(sketch, previous)

        def ordered(subject: str | None, names: Sequence[str]) -> tuple[str, ...]:
            return tuple(dict.fromkeys([*self.names.get(subject, ()), *names]))

        things = [replace(thing, names=ordered(thing.subject, thing.names)) for thing in found.things]
        return replace(found, names=ordered(found.subject, found.names), things=things)


def _model(choice: Choice, sets: list[KnownSet]) -> Analyser | None:
    if isinstance(choice, int):
        return next((known.model for known in sets if known.handle.id == choice), None)
    if choice == AUTO:
        return Auto(known.model for known in sets if known.model and known.labelled)
    return load(choice) if isinstance(choice, Path) else bundled(choice)
