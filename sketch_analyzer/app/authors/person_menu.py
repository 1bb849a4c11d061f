"""What can be done with one enrolled person: add drawings, take one out, rename, forget."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sketch_analyzer.app.authors.enrolled import Enrolled
from sketch_analyzer.app.authors.enrolment import Enrolment
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.services.gallery import Gallery
from sketch_analyzer.app.ui import MenuItem
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import Author
from sketch_analyzer.wording import counted


class PersonMenu:
    def __init__(self, services: Services, enrolled: Enrolled, enrolment: Enrolment) -> None:
        self._services = services
        self._enrolled = enrolled
        self._enrolment = enrolment

    def offer(self, author: Author) -> None:
        name, ask = author.name, self._services.ask
        items = [
            MenuItem("Draw more", partial(self._enrolment.start, name)),
            MenuItem("Add from files…", partial(self._enrolment.browse, name)),
            *(
                [MenuItem("See their drawings…", partial(self._show_drawings, name))]
                if author.drawings
                else []
            ),
            MenuItem(
                "Rename…", partial(ask.text, f"Rename {name}", partial(self._rename, name), name, ok="Rename")
            ),
            MenuItem("Forget…", partial(self._ask_to_forget, name, [name])),
        ]
        ask.menu(items)

    def ask_to_forget_everyone(self) -> None:
        names = [each.name for each in self._enrolled.people.authors]
        self._ask_to_forget(f"all {len(names):,}" if names[1:] else names[0], names)

    def _show_drawings(self, name: str) -> None:
        services, sketches = self._services, self._enrolled.people.drawings.by(name).sketches

        def ask(index: int) -> None:
            answers = {
                "Take it out": partial(take_out, sketches[index]),
                "Open it": partial(services.files.show, sketches[index]),
            }
            services.ask.confirm(
                f"A drawing by {name}", "Open it on the canvas, or take it out of their enrolment?", answers
            )

        def take_out(sketch: Sketch) -> None:
            services.library.authors.withdraw(name, sketch)
            services.sets.reload()
            services.messages.show("It is no longer enrolled.", ("Undo", partial(put_back, sketch)))

        def put_back(sketch: Sketch) -> None:
            services.library.authors.enrol(name, [sketch])
            self._enrolled.reload()

        gallery = Gallery(range(len(sketches)), sketches.__getitem__, ask)
        gallery.show(services.ask, f"Drawings by {name}", "Click one to open it, or to take it out.")

    def _rename(self, old: str, new: str) -> None:
        new = self._services.library.authors.rename(old, new)
        workspace = self._services.workspace
        if workspace.sketch.author == old:  # Added to a set, it would bring the old name back.
            workspace.change(replace(workspace.sketch, author=new))
        self._services.sets.reload()

    def _ask_to_forget(self, who: str, names: Sequence[str]) -> None:
        whose = "Their names" if names[1:] else "Their name"
        note = f"{whose}, enrolled drawings and practice are erased. This cannot be undone."
        answers = {"Forget": partial(self._forget, names, True)}
        if in_sets := sum(map(self._services.library.authors.in_sets, names)):
            note += (
                f" Your sets hold {counted(in_sets, 'sketch')} of theirs, which can stay without the name."
            )
            answers = {
                "Delete those too": partial(self._forget, names, False),
                "Keep those": answers["Forget"],
            }
        self._services.ask.confirm(f"Forget {who}?", note, answers)

    def _forget(self, names: Sequence[str], keep_sketches: bool) -> None:
        services = self._services
        sketch = services.workspace.sketch
        services.workspace.start_from(replace(sketch, author=None) if sketch.author in names else sketch)
        services.draft.keep()

        def done(_: None) -> None:
            services.draft.keep(again=True)  # The draft went too, if it was one of their drawings.
            services.messages.show("They are forgotten.")
            services.sets.reload()

        services.background.store(
            object(), partial(services.library.authors.forget_all, names, keep_sketches), done
        )
