"""What can be done with one enrolled person: add drawings, take one out, rename, forget."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from sketch_analyzer.app.authors.enrolment import Enrolment
from sketch_analyzer.app.authors.roster import Roster
from sketch_analyzer.app.gallery import Gallery
from sketch_analyzer.app.ui import Item
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import Author
from sketch_analyzer.wording import counted

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window


class PersonMenu:
    def __init__(self, window: "Window", roster: Roster, enrolment: Enrolment) -> None:
        self._window = window
        self._roster = roster
        self._enrolment = enrolment

    def offer(self, author: Author) -> None:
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
