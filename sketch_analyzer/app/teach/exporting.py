"""Saving a set to a file: whole, as a hand-out for a class, or as a report."""

from functools import partial
from pathlib import Path

from sketch_analyzer.app.services import Ask, Files, Messages
from sketch_analyzer.app.services.set_keeper import KnownSet
from sketch_analyzer.app.teach.importing import HAND_OUTS
from sketch_analyzer.library import Library, TrainingSet, export_set
from sketch_analyzer.library.names import tidy
from sketch_analyzer.wording import counted


class Exporter:
    def __init__(self, library: Library, files: Files, ask: Ask, messages: Messages) -> None:
        self._library = library
        self._files = files
        self._ask = ask
        self._messages = messages

    def report(self, known: KnownSet) -> None:
        write = partial(_write_report, known.handle)
        self._files.export("Save the report", f"{known.name} report", (".html", ".htm"), write, slow=True)

    def hand_out(self, known: KnownSet) -> None:
        self._save(known, "Save the hand-out for your class", f"{known.name} hand-out", labels_only=True)

    def export(self, known: KnownSet) -> None:
        """Every pupil's copy of a hand-out has the same name, so theirs is added to the file's."""

        def named(pupil: str) -> None:
            self._ask_about_names(known, f"{known.name} - {tidy(pupil, 'a pupil')}")

        if known.handle.id in self._library.settings.get(HAND_OUTS, []):
            self._ask.text("What is your name?", named, note="It goes in the file's name.", ok="Next")
        else:
            self._ask_about_names(known, known.name)

    def _ask_about_names(self, known: KnownSet, name: str) -> None:
        save = partial(self._save, known, "Export the set", name)
        if known.handle.names_anyone():
            answers = {"With names": partial(save, authors=True), "Without names": save}
            self._ask.confirm("Say who drew each sketch?", "Whoever gets the file will see.", answers)
        else:
            save()

    def _save(
        self, known: KnownSet, title: str, name: str, authors: bool = False, labels_only: bool = False
    ) -> None:
        def write(path: Path, overwrite: bool) -> int:
            return export_set(known.handle, path, authors, labels_only, overwrite)

        def saved(path: Path, count: int) -> None:
            sketches = f" and {counted(count, 'sketch')}" if count else ""
            self._messages.show(f"Saved the labels{sketches} as {path}")

        self._files.export(title, name, (".ndjson",), write, saved)


def _write_report(handle: TrainingSet, path: Path, overwrite: bool) -> None:
    from sketch_analyzer.render.report import write_report  # Only the training process needs matplotlib.

    write_report(handle, path, overwrite)
