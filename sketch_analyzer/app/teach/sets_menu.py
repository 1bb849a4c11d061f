"""Whole sets: choosing, making, renaming, exporting and deleting them."""

import webbrowser
from functools import partial
from pathlib import Path

from sketch_analyzer.app.services import Services
from sketch_analyzer.app.services.set_keeper import KnownSet
from sketch_analyzer.app.teach.importing import HAND_OUTS, Importer
from sketch_analyzer.app.teach.taught_set import TaughtSet
from sketch_analyzer.app.ui import MenuItem
from sketch_analyzer.labelling import BUNDLED
from sketch_analyzer.library import TrainingSet, export_set
from sketch_analyzer.library.names import tidy
from sketch_analyzer.wording import counted, spoken


class SetsMenu:
    def __init__(self, services: Services, taught: TaughtSet, importer: Importer) -> None:
        self._services = services
        self._taught = taught
        self._importer = importer

    def offer(self) -> None:
        items = [*self._choices(), *self._beginnings()]
        if self._taught.contents:
            known = self._taught.contents.known
            items += [
                MenuItem("This set"),
                MenuItem("Export…", partial(self._offer_export, known), "as one file"),
                MenuItem("Hand out to a class…", partial(self._hand_out, known), "to collect sketches"),
                MenuItem("Rename…", partial(self._rename, known)),
                MenuItem("Delete", partial(self._delete, known)),
            ]
        self._services.ask.menu(items)

    def ask_where_to_learn(self, name: str = "") -> None:
        """A `name` suggests a new set."""
        if name or not self._services.sets.known:
            self.create(suggested=name)
            return
        items = [MenuItem("Add this drawing to:"), *self._choices(), MenuItem("A new set…", self.create)]
        self._services.ask.menu(items, at=self._services.pointer.place_of("Teach"))

    def create(self, base: str | None = None, suggested: str = "") -> None:
        def make(name: str) -> None:
            self._taught.choose(
                self._services.sets.change(partial(self._services.library.sets.create, name, base))
            )

        note = "A set holds your sketches of one subject, such as flowers or boats."
        if base:
            note = f"It starts with all that “{spoken(base)}” knows, and learns what you add."
        self._services.ask.text(
            "Name the new set", make, f"my {spoken(base)}" if base else suggested, note, "Create"
        )

    def offer_bases(self) -> None:
        self._services.ask.menu([MenuItem(spoken(name), partial(self.create, name)) for name in BUNDLED])

    def report(self, known: KnownSet) -> None:
        services = self._services

        def written(path: Path) -> None:
            services.messages.show(f"Saved as {path}", ("Show it", partial(webbrowser.open, path.as_uri())))

        def write(path: Path, overwrite: bool) -> None:
            services.messages.show("Writing the report…")
            services.background.export(partial(_write_report, known.handle, path, overwrite), written)

        services.ask.destination("Save the report", f"{known.name} report", (".html", ".htm"), write)

    def _choices(self) -> list[MenuItem]:
        current = self._taught.contents and self._taught.contents.known.handle
        return [
            MenuItem(known.name, partial(self._taught.choose, known.handle), selected=known.handle == current)
            for known in self._services.sets.known
        ]

    def _beginnings(self) -> list[MenuItem]:
        return [
            MenuItem("New set…", self.create),
            MenuItem("Build on a known subject…", self.offer_bases),
            MenuItem("Import sketches or a set…", self._importer.browse),
        ]

    def _rename(self, known: KnownSet) -> None:
        def rename(name: str) -> None:
            self._services.sets.change(partial(self._services.library.sets.rename, known.name, name))

        self._services.ask.text(f"Rename “{known.name}”", rename, known.name, ok="Rename")

    def _delete(self, known: KnownSet) -> None:
        services = self._services
        remove = partial(services.library.sets.remove, known.name)
        delete = partial(
            services.sets.change_slowly, remove, lambda _: services.sets.announce("The set was deleted.")
        )
        sketches = counted(len(known.handle.ids()), "sketch")
        note = f"Its labels and {sketches} go with it. Undo brings it back, until you close the window."
        services.ask.confirm(f"Delete “{known.name}”?", note, {"Delete": delete})

    def _hand_out(self, known: KnownSet) -> None:
        self._export_to(known, "Save the hand-out for your class", f"{known.name} hand-out", labels_only=True)

    def _offer_export(self, known: KnownSet) -> None:
        """Every pupil's copy of a hand-out has the same name, so theirs is added to the file's."""

        def named(pupil: str) -> None:
            self._export(known, f"{known.name} - {tidy(pupil, 'a pupil')}")

        if known.handle.id in self._services.library.settings.get(HAND_OUTS, []):
            self._services.ask.text(
                "What is your name?", named, note="It goes in the file's name.", ok="Next"
            )
        else:
            self._export(known, known.name)

    def _export(self, known: KnownSet, name: str) -> None:
        export = partial(self._export_to, known, "Export the set", name)
        if known.handle.names_anyone():
            answers = {"With names": partial(export, authors=True), "Without names": export}
            self._services.ask.confirm(
                "Say who drew each sketch?", "Whoever gets the file will see.", answers
            )
        else:
            export()

    def _export_to(
        self, known: KnownSet, title: str, name: str, authors: bool = False, labels_only: bool = False
    ) -> None:
        services = self._services

        def write(path: Path, overwrite: bool) -> None:
            def tell(count: int) -> None:
                sketches = f" and {counted(count, 'sketch')}" if count else ""
                services.messages.show(f"Saved the labels{sketches} as {path}")

            job = partial(export_set, known.handle, path, authors, labels_only, overwrite)
            services.background.store(object(), job, tell)

        services.ask.destination(title, name, (".ndjson",), write)


def _write_report(handle: TrainingSet, path: Path, overwrite: bool) -> Path:
    from sketch_analyzer.render.report import write_report  # Only the training process needs matplotlib.

    return write_report(handle, path, overwrite)
