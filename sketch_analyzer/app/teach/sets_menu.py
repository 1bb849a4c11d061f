"""Whole sets: choosing, making, renaming, exporting and deleting them."""

import webbrowser
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sketch_analyzer.app.set_keeper import KnownSet
from sketch_analyzer.app.teach.importing import Importer
from sketch_analyzer.app.teach.lesson import Lesson
from sketch_analyzer.app.ui import Item
from sketch_analyzer.labelling import BUNDLED
from sketch_analyzer.library import TrainingSet, export_set
from sketch_analyzer.wording import counted, spoken

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window


class SetsMenu:
    def __init__(self, window: "Window", lesson: Lesson, importer: Importer) -> None:
        self._window = window
        self._lesson = lesson
        self._importer = importer

    def offer(self) -> None:
        items = [*self._choices(), *self._beginnings()]
        if self._lesson.contents:
            known = self._lesson.contents.known
            items += [
                Item("This set"),
                Item("Export…", partial(self._export, known), "as one file"),
                Item(
                    "Hand out to a class…", partial(self._export_to, known, labels_only=True), "labels only"
                ),
                Item("Rename…", partial(self._rename, known)),
                Item("Delete", partial(self._delete, known)),
            ]
        self._window.ask.menu(items)

    def ask_where_to_learn(self) -> None:
        if not self._window.sets.known:
            self.create()
            return
        items = [Item("Add this drawing to:"), *self._choices(), Item("A new set…", self.create)]
        self._window.ask.menu(items, at=self._window.pointer.place_of("Teach"))

    def create(self, base: str | None = None) -> None:
        def make(name: str) -> None:
            self._lesson.choose(
                self._window.sets.change(partial(self._window.library.sets.create, name, base))
            )

        note = "A set holds your sketches of one subject, such as flowers or boats."
        if base:
            note = f"It starts with all that “{spoken(base)}” knows, and learns what you add."
        self._window.ask.text("Name the new set", make, f"my {spoken(base)}" if base else "", note, "Create")

    def offer_bases(self) -> None:
        self._window.ask.menu([Item(spoken(name), partial(self.create, name)) for name in BUNDLED])

    def report(self, known: KnownSet) -> None:
        window = self._window

        def written(path: Path) -> None:
            window.messages.say(f"Saved as {path}", ("Show it", partial(webbrowser.open, path.as_uri())))

        def write(path: Path, overwrite: bool) -> None:
            window.messages.say("Writing the report…")
            window.background.export(partial(_write_report, known.handle, path, overwrite), written)

        window.ask.destination("Save the report", f"{known.name} report", (".html", ".htm"), write)

    def _choices(self) -> list[Item]:
        current = self._lesson.contents and self._lesson.contents.known.handle
        return [
            Item(known.name, partial(self._lesson.choose, known.handle), selected=known.handle == current)
            for known in self._window.sets.known
        ]

    def _beginnings(self) -> list[Item]:
        return [
            Item("New set…", self.create),
            Item("Build on a known subject…", self.offer_bases),
            Item("Import sketches or a set…", self._importer.browse),
        ]

    def _rename(self, known: KnownSet) -> None:
        def rename(name: str) -> None:
            self._window.sets.change(partial(self._window.library.sets.rename, known.name, name))

        self._window.ask.text(f"Rename “{known.name}”", rename, known.name, ok="Rename")

    def _delete(self, known: KnownSet) -> None:
        window = self._window
        remove = partial(window.library.sets.remove, known.name)
        delete = partial(
            window.sets.change_slowly, remove, lambda _: window.sets.tell("The set was deleted.")
        )
        sketches = counted(len(known.handle.ids()), "sketch")
        note = f"Its labels and {sketches} go with it. Undo brings it back, until you close the window."
        window.ask.confirm(f"Delete “{known.name}”?", note, {"Delete": delete})

    def _export(self, known: KnownSet) -> None:
        export = partial(self._export_to, known)
        if any(author.in_sets for author in self._window.library.authors.all()):
            answers = {"With names": partial(export, authors=True), "Without names": export}
            self._window.ask.confirm("Say who drew each sketch?", "Whoever gets the file will see.", answers)
        else:
            export()

    def _export_to(self, known: KnownSet, authors: bool = False, labels_only: bool = False) -> None:
        window = self._window

        def write(path: Path, overwrite: bool) -> None:
            def tell(count: int) -> None:
                window.messages.say(f"Saved the labels and {counted(count, 'sketch')} as {path}")

            job = partial(export_set, known.handle, path, authors, labels_only, overwrite)
            window.background.store(object(), job, tell)

        window.ask.destination("Export the set", known.name, (".ndjson",), write)


def _write_report(handle: TrainingSet, path: Path, overwrite: bool) -> Path:
    from sketch_analyzer.render.report import write_report  # Only the training process needs matplotlib.

    return write_report(handle, path, overwrite)
