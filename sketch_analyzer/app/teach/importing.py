"""Bringing files into a set. What would be added, and any new label, is shown first."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from sketch_analyzer.app.services import Ask, Background, Messages, SetKeeper
from sketch_analyzer.app.teach.taught_set import TaughtSet
from sketch_analyzer.app.ui import Button, Columns, Gap, MenuItem, Picker, Row, Switch, Text, Widget, theme
from sketch_analyzer.library import Added, Library, SetContents, read_set_contents
from sketch_analyzer.library.names import tidy
from sketch_analyzer.wording import counted

LEFT_OUT_SHOWN = 3
HAND_OUTS = "hand-outs"  # The setting that lists, by id, the sets that a teacher handed out to this computer.


class Importer:
    def __init__(
        self,
        library: Library,
        sets: SetKeeper,
        background: Background,
        ask: Ask,
        messages: Messages,
        taught: TaughtSet,
    ) -> None:
        self._library = library
        self._sets = sets
        self._background = background
        self._ask = ask
        self._messages = messages
        self._taught = taught

    def browse(self) -> None:
        title = "Import a file, or every drawing in a folder"
        self._ask.file(title, lambda path: self.read([path]), folders=True, ok="Import")

    def read(self, paths: Sequence[Path]) -> None:
        self._messages.show("Reading…")
        self._background.store(object(), partial(read_set_contents, *paths), self._choose_set)

    def _choose_set(self, contents: SetContents) -> None:
        preview = partial(self._preview, contents)
        current = self._taught.contents.known.name if self._taught.contents else None
        self._messages.dismiss()
        if contents.name and not contents.sketches and not self._library.sets.find(contents.name):
            self._offer_hand_out(contents, contents.name)
        elif contents.name and current and not self._library.sets.find(contents.name):
            answers = {
                "Add to this set": partial(preview, current),
                "New set": partial(preview, contents.name),
            }
            note = f"Make it a set of its own, or add its sketches to “{current}”?"
            self._ask.confirm(f"This is the set “{contents.name}”", note, answers)
        elif name := contents.name or current:
            preview(name)
        else:
            note = f"It will hold {counted(len(contents.sketches), 'sketch')}."
            self._ask.text(
                "Name the new set", lambda name: preview(tidy(name, "a set")), note=note, ok="Next"
            )

    def _offer_hand_out(self, contents: SetContents, name: str) -> None:
        """A hand-out has labels and no sketches, so there is nothing to look over."""

        def begin() -> None:
            self._sets.change(partial(self._library.sets.merge, name, contents))
            handle, settings = self._library.sets.get(name), self._library.settings
            settings.put(HAND_OUTS, [*settings.get(HAND_OUTS, []), handle.id])
            self._taught.choose(handle)

        labels = f"Label their parts: {', '.join(contents.labels)[:200]}. " if contents.labels else ""
        note = f"{labels}Add each sketch to the set, and at the end choose Export in the Set list."
        self._ask.confirm(f"Draw sketches for “{name}”?", note, {"Import": begin})

    def _preview(self, contents: SetContents, name: str) -> None:
        sets = self._library.sets

        def look() -> tuple[list[str], Added]:
            found = sets.find(name)
            return [label.name for label in found.labels()] if found else [], sets.preview(name, contents)

        self._background.store(object(), look, lambda outcome: self._review(contents, name, *outcome))

    def _review(self, contents: SetContents, name: str, known: list[str], added: Added) -> None:
        review = _Review(
            self._ask, contents, known, added, lambda chosen, enrol: self._merge(chosen, name, enrol)
        )
        self._ask.sheet(f"Import into “{name}”?", review.widgets, width=560, on_enter=review.accept)

    def _merge(self, contents: SetContents, name: str, enrol: bool) -> None:

        def merged(added: Added) -> None:
            handle = self._library.sets.get(name)
            self._taught.choose(handle)
            news = " ".join(
                [f"Added {counted(len(added.ids), 'sketch')} to “{handle.name}”.", *added.notes()]
            )
            if added.ids or added.new_labels or added.completed:
                self._sets.announce(news)
            else:
                self._messages.show(news)

        self._sets.change_slowly(partial(self._library.sets.merge, name, contents, enrol=enrol), merged)


class _Review:
    """What an import would add, with a choice for each of its labels that is not among the set's `known`.

    `on_accept` gets the contents with the labels as chosen, and whether to enrol those who drew them.
    """

    def __init__(
        self,
        ask: Ask,
        contents: SetContents,
        known: list[str],
        added: Added,
        on_accept: Callable[[SetContents, bool], object],
    ) -> None:
        self._ask = ask
        self._contents = contents
        self._known = known
        self._added = added
        self._on_accept = on_accept
        self._meanings: dict[str, str | None] = {label: label for label in added.new_labels}
        self._enrol = False

    def accept(self) -> None:
        self._ask.close()
        self._on_accept(self._contents.relabelled(self._meanings), self._enrol)

    def widgets(self) -> list[Widget]:
        widgets: list[Widget] = [Text(self._note(), theme.SOFT, theme.BODY)]
        for label, meaning in self._meanings.items():
            choice = Picker(_choice_text(label, meaning), partial(self._offer_meanings, label))
            widgets.append(Columns([Row(label, height=44), choice]))
        if people := self._added.people:
            question = f"Also learn to recognise the {counted(people, 'person')} who drew them"
            widgets.append(Switch(question, self._enrol, partial(setattr, self, "_enrol")))
        cancel, accept = Button("Cancel", self._ask.close), Button("Import", self.accept, primary=True)
        return [*widgets, Gap(), Columns([Gap(), cancel, accept], [2, 1, 1])]

    def _note(self) -> str:
        count = len(self._added.ids)
        notes = [
            f"It would gain {counted(count, 'sketch')}." if count else "No sketch is new to it.",
            *replace(self._added, new_labels=[]).notes(),
            *(f"{text}." for text in self._contents.left_out[:LEFT_OUT_SHOWN]),
        ]
        if self._meanings:
            advice = "; check them for other spellings" if self._known else ""
            notes.append(f"These labels are new to it{advice}:")
        return " ".join(notes)

    def _offer_meanings(self, label: str) -> None:
        choose = partial(self._meanings.__setitem__, label)
        meanings = (label, None, *self._known)
        self._ask.menu([MenuItem(_choice_text(label, one), partial(choose, one)) for one in meanings])


def _choice_text(label: str, meaning: str | None) -> str:
    if meaning is None:
        return "Leave it out"
    return "Keep it" if meaning == label else f"It means {meaning}"
