"""Bringing files into a set. What would be added, and any new label, is shown first."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from sketch_analyzer.app.services import Services
from sketch_analyzer.app.teach.taught_set import TaughtSet
from sketch_analyzer.app.ui import Button, Columns, Gap, MenuItem, Picker, Row, Switch, Text, Widget, theme
from sketch_analyzer.library import Added, SetContents, read_set_contents
from sketch_analyzer.library.names import tidy
from sketch_analyzer.wording import counted

HAND_OUTS = "hand-outs"  # The setting that lists, by id, the sets that a teacher handed out to this computer.


class Importer:
    def __init__(self, services: Services, taught: TaughtSet) -> None:
        self._services = services
        self._taught = taught

    def browse(self) -> None:
        title = "Import a file, or every drawing in a folder"
        self._services.ask.file(title, lambda path: self.read([path]), folders=True, ok="Import")

    def read(self, paths: Sequence[Path]) -> None:
        self._services.messages.show("Reading…")
        self._services.background.store(object(), partial(read_set_contents, *paths), self._choose_set)

    def _choose_set(self, contents: SetContents) -> None:
        services, preview = self._services, partial(self._preview, contents)
        current = self._taught.contents.known.name if self._taught.contents else None
        services.messages.dismiss()
        if contents.name and not contents.sketches and not services.library.sets.find(contents.name):
            self._offer_hand_out(contents, contents.name)
        elif contents.name and current and not services.library.sets.find(contents.name):
            answers = {
                "Add to this set": partial(preview, current),
                "New set": partial(preview, contents.name),
            }
            note = f"Make it a set of its own, or add its sketches to “{current}”?"
            services.ask.confirm(f"This is the set “{contents.name}”", note, answers)
        elif name := contents.name or current:
            preview(name)
        else:
            note = f"It will hold {counted(len(contents.sketches), 'sketch')}."
            services.ask.text(
                "Name the new set", lambda name: preview(tidy(name, "a set")), note=note, ok="Next"
            )

    def _offer_hand_out(self, contents: SetContents, name: str) -> None:
        """A hand-out has labels and no sketches, so there is nothing to look over."""
        services = self._services

        def begin() -> None:
            services.sets.change(partial(services.library.sets.merge, name, contents))
            handle, settings = services.library.sets.get(name), services.library.settings
            settings.put(HAND_OUTS, [*settings.get(HAND_OUTS, []), handle.id])
            self._taught.choose(handle)

        labels = f"Label their parts: {', '.join(contents.labels)[:200]}. " if contents.labels else ""
        note = f"{labels}Add each sketch to the set, and at the end choose Export in the Set list."
        services.ask.confirm(f"Draw sketches for “{name}”?", note, {"Import": begin})

    def _preview(self, contents: SetContents, name: str) -> None:
        sets = self._services.library.sets

        def look() -> tuple[list[str], Added]:
            found = sets.find(name)
            return [label.name for label in found.labels()] if found else [], sets.preview(name, contents)

        self._services.background.store(
            object(), look, lambda outcome: self._review(contents, name, *outcome)
        )

    def _review(self, contents: SetContents, name: str, known: list[str], added: Added) -> None:
        ask = self._services.ask
        meanings: dict[str, str | None] = {label: label for label in added.new_labels}
        enrol = False

        def set_enrol(on: bool) -> None:
            nonlocal enrol
            enrol = on

        def words(label: str, meaning: str | None) -> str:
            return (
                "Leave it out"
                if meaning is None
                else "Keep it"
                if meaning == label
                else f"It means {meaning}"
            )

        def offer(label: str) -> None:
            choices = (label, None, *known)
            ask.menu(
                [
                    MenuItem(words(label, meaning), partial(meanings.__setitem__, label, meaning))
                    for meaning in choices
                ]
            )

        def accept() -> None:
            ask.close()
            self._merge(contents.relabelled(meanings), name, enrol)

        def content() -> list[Widget]:
            rows = [
                Columns([Row(label, height=44), Picker(words(label, meaning), partial(offer, label))])
                for label, meaning in meanings.items()
            ]
            notes = [
                f"It would gain {counted(len(added.ids), 'sketch')}."
                if added.ids
                else "No sketch is new to it.",
                *replace(added, new_labels=[]).notes(),
                *(f"{text}." for text in contents.left_out[:3]),
            ]
            if rows:
                notes.append(
                    "These labels are new to it" + ("; check them for other spellings:" if known else ":")
                )
            note = " ".join(notes)
            buttons: list[Widget] = [
                Gap(),
                Button("Cancel", ask.close),
                Button("Import", accept, primary=True),
            ]
            question = f"Also learn to recognise the {counted(added.people, 'person')} who drew them"
            consent = [Switch(question, enrol, set_enrol)] if added.people else []
            return [Text(note, theme.SOFT, theme.BODY), *rows, *consent, Gap(), Columns(buttons, [2, 1, 1])]

        ask.sheet(f"Import into “{name}”?", content, width=560)

    def _merge(self, contents: SetContents, name: str, enrol: bool) -> None:
        services = self._services

        def merged(added: Added) -> None:
            handle = services.library.sets.get(name)
            self._taught.choose(handle)
            news = " ".join(
                [f"Added {counted(len(added.ids), 'sketch')} to “{handle.name}”.", *added.notes()]
            )
            if added.ids or added.new_labels or added.completed:
                services.sets.announce(news)
            else:
                services.messages.show(news)

        services.sets.change_slowly(partial(services.library.sets.merge, name, contents, enrol=enrol), merged)
