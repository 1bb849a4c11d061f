"""The list of enrolled people, what can be done to each, and how well they can be told apart."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from sketch_analyzer.app.authors.enrolment import ENOUGH, Enrolment
from sketch_analyzer.app.authors.roster import People, Roster
from sketch_analyzer.app.gallery import Gallery
from sketch_analyzer.app.ui import (
    Bar,
    Button,
    Card,
    Columns,
    Gap,
    Item,
    Link,
    Row,
    Text,
    Widget,
    counted,
    theme,
)
from sketch_analyzer.authorship import AuthorRecognizer
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.evaluation import Trial, cross_validate, leave_one_out
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import Author

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window

LISTED = 5  # The others are behind a link.
FOLDS = 8


class PeopleCards:
    def __init__(self, window: "Window", roster: Roster, enrolment: Enrolment) -> None:
        self._window = window
        self._roster = roster
        self._enrolment = enrolment
        self._tried: People | None = None
        self._trial: Trial | None = None

    def refresh(self) -> None:
        if (people := self._roster.people) is not self._tried:
            self._tried, self._trial = people, None
            self._window.background.run(self, partial(_try, people.drawings), self._take)

    def list_card(self) -> Card:
        authors = self._roster.people.authors
        rows: list[Widget] = [*map(self._row, authors[:LISTED])] or [
            Text("Nobody yet. Each person draws three things, and it learns to tell their hands apart.")
        ]
        buttons = [
            Button("Enrol someone", self._enrolment.ask_name, primary=True),
            Button(
                "From files…", self._enrolment.browse, hint="Or from a folder with a folder for each person"
            ),
        ]
        more = Link(f"All {len(authors):,}", self._show_all) if len(authors) > LISTED else None
        return Card("Enrolled people", [*rows, Gap(4), Columns(buttons, [1.15, 1])], more)

    def trial_card(self) -> Card:
        title, trial = "How well it tells them apart", self._trial
        if trial is None:
            ready = sum(author.drawings > 1 for author in self._roster.people.authors) > 1
            return Card(
                title, [Text("Trying…" if ready else "This needs two people with two drawings each.")]
            )
        mistakes = Counter(
            tuple(sorted(pair)) for pair in zip(trial.true, trial.given, strict=True) if pair[0] != pair[1]
        )
        notes = [f"Tried on {counted(len(trial.true), 'drawing')}, each left out in turn."]
        notes += [f"Most often confused: {one} and {other}." for (one, other), _ in mistakes.most_common(1)]
        if trial.accuracy < 0.8:
            notes.append("On one shared device it is much harder. More drawings help.")
        bars = Bar("Named rightly", trial.accuracy), Bar("By chance alone", trial.chance, theme.FAINT)
        return Card(title, [*bars, Text(" ".join(notes))])

    def _take(self, trial: Trial | None) -> None:
        self._trial = trial

    def _row(self, author: Author) -> Row:
        detail = (
            counted(author.drawings, "drawing")
            if author.drawings >= ENOUGH
            else f"{author.drawings} · needs more"
        )
        offer = partial(self._offer, author)
        return Row(author.name, detail, on_click=offer, on_more=offer)

    def _show_all(self) -> None:
        self._window.ask.sheet("Enrolled people", lambda: [*map(self._row, self._roster.people.authors)], 480)

    def _offer(self, author: Author) -> None:
        name, ask = author.name, self._window.ask
        items = [
            Item("Draw more", partial(self._enrolment.start, name)),
            Item("Add from files…", partial(self._enrolment.browse, name)),
            *([Item("See their drawings…", partial(self._show_drawings, name))] if author.drawings else []),
            Item(
                "Rename…", partial(ask.text, f"Rename {name}", partial(self._rename, name), name, ok="Rename")
            ),
            Item("Forget…", partial(self._ask_to_forget, name)),
        ]
        ask.menu(items)

    def _show_drawings(self, name: str) -> None:
        window, sketches = self._window, self._roster.people.drawings.by(name).sketches

        def ask(index: int) -> None:
            answers = {
                "Take it out": partial(take_out, sketches[index]),
                "Open it": partial(window.files.show, sketches[index]),
            }
            window.ask.confirm(
                f"A drawing by {name}", "Open it on the canvas, or take it out of their enrolment?", answers
            )

        def take_out(sketch: Sketch) -> None:
            window.library.authors.withdraw(name, sketch)
            window.sets.reload()
            window.messages.say("It is no longer enrolled.", ("Undo", partial(put_back, sketch)))

        def put_back(sketch: Sketch) -> None:
            window.library.authors.enrol(name, [sketch])
            self._roster.reload()

        gallery = Gallery(range(len(sketches)), sketches.__getitem__, ask)
        gallery.show(window, f"Drawings by {name}", "Click one to open it, or to take it out.")

    def _rename(self, old: str, new: str) -> None:
        new = self._window.library.authors.rename(old, new)
        self._window.document.change(_resigned(self._window.document.sketch, old, new))
        self._window.sets.reload()

    def _ask_to_forget(self, name: str) -> None:
        note = "Their name, enrolled drawings and practice are erased. This cannot be undone."
        answers = {"Forget": partial(self._forget, name, True)}
        if in_sets := self._window.library.authors.get(name).in_sets:
            note += (
                f" Your sets hold {counted(in_sets, 'sketch')} of theirs, which can stay without the name."
            )
            answers = {
                "Delete those too": partial(self._forget, name, False),
                "Keep those": answers["Forget"],
            }
        self._window.ask.confirm(f"Forget {name}?", note, answers)

    def _forget(self, name: str, keep_sketches: bool) -> None:
        window = self._window
        window.document.start_from(_resigned(window.document.sketch, name, None))
        window.draft.keep()

        def done(_: None) -> None:
            window.draft.keep(again=True)  # The draft went too, if it was one of their drawings.
            window.messages.say("They are forgotten.")
            window.sets.reload()

        window.background.store(object(), partial(window.library.authors.forget, name, keep_sketches), done)


def _resigned(sketch: Sketch, old: str, new: str | None) -> Sketch:
    """A drawing that kept the old name would bring it back when it is added to a set."""
    return replace(sketch, author=new) if sketch.author == old else sketch


def _try(drawings: Drawings) -> Trial | None:
    try:
        drawings = drawings.comparable()
    except SketchError:
        return None
    return cross_validate(drawings, leave_one_out(drawings, FOLDS), AuthorRecognizer)
