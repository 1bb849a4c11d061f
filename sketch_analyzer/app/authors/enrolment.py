"""Enrolling people: by drawing a few prompted subjects, or from files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from sketch_analyzer.app.authors.enrolled import Enrolled
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import Bar, Button, Card, Columns, Text, Widget, invitation, theme
from sketch_analyzer.authorship.style import style_of
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library.names import tidy
from sketch_analyzer.library.people_files import by_person, drawings_by, is_forgery, read_people
from sketch_analyzer.wording import counted, key

ENOUGH = 3  # Drawings by one person.
NAMES_LISTED = 6  # In the question before a file is enrolled.
# Straight lines, curves and small marks all come up within the first three.
SUBJECTS = (
    "house",
    "fish",
    "bicycle",
    "tree",
    "car",
    "clock",
    "guitar",
    "face",
    "boat",
    "flower",
    "cat",
    "chair",
)


class Enrolment:
    """`name` is whoever is drawing the prompts just now."""

    def __init__(self, services: Services, enrolled: Enrolled, started: Callable[[], object]) -> None:
        self._services = services
        self._enrolled = enrolled
        self._started = started
        self._count = self._prompt = 0
        self.name: str | None = None

    def ask_name(self) -> None:
        note = "A first name or a nickname will do. It stays on this computer."
        self._services.ask.text("Who is enrolling?", self._start_new, note=note, ok="Start")

    def start(self, name: str) -> None:
        services = self._services
        services.library.authors.enrol(name)
        author = services.library.authors.get(name)
        self.name, self._count, self._prompt = author.name, author.drawings, author.drawings
        if services.workspace.sketch.strokes:
            services.files.clear()  # It may be somebody else's.
        self._enrolled.reload()
        self._started()

    def stop(self) -> None:
        self.name = None

    def people_changed(self) -> None:
        """Stops if that person has been forgotten, or their next drawing would enrol them again."""
        if self.name and self.name not in [each.name for each in self._services.library.authors.all()]:
            self.stop()

    def add(self) -> None:
        services, name = self._services, self.name
        if name is None:
            return
        sketch = replace(services.workspace.sketch, word=self._subject)
        if not style_of(sketch).enough_ink:
            raise SketchError("there is too little ink to learn from; draw a little more")
        if not services.library.authors.enrol(name, [sketch]):
            raise SketchError(f"{name} has this drawing already; draw another")
        self._count += 1
        self._prompt += 1
        services.workspace.clear()
        self._enrolled.reload()

    def invitation(self) -> list[Widget]:
        return invitation(f"Draw a {self._subject}", "In your own way, at your usual speed.")

    def card(self) -> Card:
        has_ink, enough = bool(self._services.workspace.sketch.strokes), self._count >= ENOUGH
        progress = Bar("Drawings", self._count / ENOUGH, detail=f"{self._count} of {ENOUGH}")
        if enough:
            progress = Bar("Enough to start with", 1, theme.GOOD, counted(self._count, "drawing"))
        return Card(
            f"Enrolling {self.name}",
            [
                progress,
                *([Text("More drawings make better guesses.")] if enough else []),
                Text(f"Draw a {self._subject}", theme.TEXT, theme.HEADING, bold=True),
                Button(
                    "Add this drawing",
                    self.add,
                    primary=True,
                    enabled=has_ink,
                    hint="Keep it as an example of this hand (Enter)",
                ),
                Columns(
                    [
                        Button("Another subject", self._skip),
                        Button("Done", self.stop, enough and not has_ink),
                    ],
                    [3, 2],
                ),
            ],
        )

    def browse(self, name: str | None = None) -> None:
        """For one person's files or, without a name, for anybody's."""
        title = f"Drawings by {name}" if name else "A file, or a folder with a folder for each person"
        self._services.ask.file(title, lambda path: self.read([path], name), folders=True, ok="Enrol")

    def read(self, paths: Sequence[Path], name: str | None = None) -> None:
        self._services.messages.show("Reading…")
        if name:
            self._services.background.store(object(), lambda: {name: drawings_by(name, paths)}, self._store)
        else:
            self._services.background.store(
                object(), partial(read_people, paths), partial(self._ask_whose, paths[0])
            )

    @property
    def _subject(self) -> str:
        return SUBJECTS[self._prompt % len(SUBJECTS)]

    def _start_new(self, name: str) -> None:
        """Two children may share a first name, and must not become one author."""
        if any(
            key(each.name) == key(name) and each.drawings for each in self._services.library.authors.all()
        ):
            raise SketchError(
                "that name is taken; give another, or click it in the list and choose Draw more"
            )
        self.start(name)

    def _skip(self) -> None:
        self._prompt += 1

    def _ask_whose(self, path: Path, sketches: list[Sketch]) -> None:
        services = self._services
        services.messages.dismiss()
        if any(sketch.author for sketch in sketches):
            people = by_person(sketches)
            names = ", ".join([*people][:NAMES_LISTED]) + ("…" if len(people) > NAMES_LISTED else "")
            count = counted(sum(map(len, people.values())), "drawing")
            question = f"Enrol {counted(len(people), 'person')}?"
            services.ask.confirm(question, f"{count}, by {names}", {"Enrol": partial(self._store, people)})
            return
        genuine = [sketch for sketch in sketches if not is_forgery(sketch)]
        services.ask.text(
            f"Who drew {'this' if len(genuine) == 1 else f'these {len(genuine):,}'}?",
            lambda name: self._store({tidy(name, "an author"): genuine}),
            path.name if path.is_dir() else "",
            ok="Enrol",
        )

    def _store(self, people: Mapping[str, list[Sketch]]) -> None:
        services = self._services

        def done(added: int) -> None:
            who = next(iter(people)) if len(people) == 1 else counted(len(people), "person")
            services.messages.show(f"Enrolled {counted(added, 'new drawing')} by {who}.")
            self._enrolled.reload()

        enrol = services.library.authors.enrol
        services.background.store(object(), lambda: sum(enrol(*person) for person in people.items()), done)
