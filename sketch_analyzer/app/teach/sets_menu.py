"""Whole sets: choosing, making, renaming and deleting them."""

from functools import partial

from sketch_analyzer.app.services import Ask, SetKeeper
from sketch_analyzer.app.services.set_keeper import KnownSet
from sketch_analyzer.app.teach.exporting import Exporter
from sketch_analyzer.app.teach.importing import Importer
from sketch_analyzer.app.teach.taught_set import TaughtSet
from sketch_analyzer.app.ui import MenuItem
from sketch_analyzer.labelling import BUNDLED
from sketch_analyzer.library import Library
from sketch_analyzer.wording import counted, spoken


class SetsMenu:
    def __init__(
        self,
        library: Library,
        sets: SetKeeper,
        ask: Ask,
        taught: TaughtSet,
        importer: Importer,
        exporter: Exporter,
    ) -> None:
        self._library = library
        self._sets = sets
        self._ask = ask
        self._taught = taught
        self._importer = importer
        self._exporter = exporter

    def offer(self) -> None:
        items = [*self._choices(), *self._beginnings()]
        if self._taught.contents:
            known = self._taught.contents.known
            items += [
                MenuItem("This set"),
                MenuItem("Export…", partial(self._exporter.export, known), "as one file"),
                MenuItem(
                    "Hand out to a class…", partial(self._exporter.hand_out, known), "to collect sketches"
                ),
                MenuItem("Rename…", partial(self._rename, known)),
                MenuItem("Delete", partial(self._delete, known)),
            ]
        self._ask.menu(items)

    def ask_where_to_learn(self, name: str = "") -> None:
        """A `name` suggests a new set."""
        if name or not self._sets.known:
            self.create(suggested=name)
            return
        items = [MenuItem("Add this drawing to:"), *self._choices(), MenuItem("A new set…", self.create)]
        self._ask.menu(items, at=self._ask.place_of("Teach"))

    def create(self, base: str | None = None, suggested: str = "") -> None:
        def make(name: str) -> None:
            self._taught.choose(self._sets.change(partial(self._library.sets.create, name, base)))

        note = "A set holds your sketches of one subject, such as flowers or boats."
        if base:
            note = f"It starts with all that “{spoken(base)}” knows, and learns what you add."
        self._ask.text("Name the new set", make, f"my {spoken(base)}" if base else suggested, note, "Create")

    def offer_bases(self) -> None:
        self._ask.menu([MenuItem(spoken(name), partial(self.create, name)) for name in BUNDLED])

    def _choices(self) -> list[MenuItem]:
        current = self._taught.contents and self._taught.contents.known.handle
        return [
            MenuItem(known.name, partial(self._taught.choose, known.handle), selected=known.handle == current)
            for known in self._sets.known
        ]

    def _beginnings(self) -> list[MenuItem]:
        return [
            MenuItem("New set…", self.create),
            MenuItem("Build on a known subject…", self.offer_bases),
            MenuItem("Import sketches or a set…", self._importer.browse),
        ]

    def _rename(self, known: KnownSet) -> None:
        def rename(name: str) -> None:
            self._sets.change(partial(self._library.sets.rename, known.name, name))

        self._ask.text(f"Rename “{known.name}”", rename, known.name, ok="Rename")

    def _delete(self, known: KnownSet) -> None:
        remove = partial(self._library.sets.remove, known.name)
        delete = partial(
            self._sets.change_slowly, remove, lambda _: self._sets.announce("The set was deleted.")
        )
        sketches = counted(len(known.handle.ids()), "sketch")
        note = f"Its labels and {sketches} go with it. Undo brings it back, until you close the window."
        self._ask.confirm(f"Delete “{known.name}”?", note, {"Delete": delete})
