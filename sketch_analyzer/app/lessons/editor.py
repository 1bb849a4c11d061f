"""The page on which a teacher makes a lesson."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from sketch_analyzer.app.lessons.page import LessonsPage
from sketch_analyzer.app.lessons.pictures import example_surface
from sketch_analyzer.app.lessons.widgets import CheckRow
from sketch_analyzer.app.services import Ask, Background, Files, Messages, SetKeeper
from sketch_analyzer.app.ui import (
    Button,
    Card,
    Columns,
    Gap,
    LinkButton,
    MenuItem,
    Picker,
    Picture,
    Row,
    Switch,
    Text,
    Widget,
    theme,
)
from sketch_analyzer.app.ui.layout import Stack
from sketch_analyzer.app.ui.menu import matching
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.workspace import Workspace
from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats.file_names import file_name
from sketch_analyzer.labelling import BUNDLED
from sketch_analyzer.lessons.checking import Checker
from sketch_analyzer.lessons.example import example_from_file, example_from_sketch
from sketch_analyzer.lessons.file import SUFFIX, encode_lesson, read_lesson, ready_lessons, write_lesson
from sketch_analyzer.lessons.lesson import LARGEST_COUNT, MOST_REQUIREMENTS, Lesson, Requirement, tidy_task
from sketch_analyzer.lessons.making import LessonSubject
from sketch_analyzer.lessons.marks import Presence
from sketch_analyzer.library import Library
from sketch_analyzer.library.classes import Role
from sketch_analyzer.things import known_subjects
from sketch_analyzer.wording import spoken

SCENE = "A scene of several things"
USUAL_THINGS = ("sun", "tree", "house", "person", "cloud", "flower", "car")


class EditorPage(LessonsPage):
    """Starts from `lesson`, or from nothing. `on_mark` is given the lesson to mark drawings against."""

    def __init__(
        self,
        library: Library,
        background: Background,
        ask: Ask,
        messages: Messages,
        files: Files,
        sets: SetKeeper,
        workspace: Workspace,
        on_mark: Callable[[Lesson], object],
        lesson: Lesson | None = None,
    ) -> None:
        self._library, self._background, self._ask = library, background, ask
        self._messages, self._files, self._sets = messages, files, sets
        self._workspace, self._on_mark, self._saved = workspace, on_mark, lesson
        self._subject = LessonSubject.of(lesson) if lesson else LessonSubject()
        self._required = {one.name: one for one in lesson.requirements} if lesson else {}
        self._title = lesson.title if lesson else ""
        self._opened = lesson
        self._task = lesson.task if lesson and not self._is_suggested(lesson) else ""  # The teacher's words.
        self._hints = lesson.hints if lesson else True
        self._example = lesson.example if lesson else None

    @property
    def task(self) -> str:
        """Until the teacher writes one, it follows what is ticked."""
        opened, required = self._opened, [*self._required.values()]
        unchanged = opened and (opened.subject, {*opened.requirements}) == (self._subject.name, {*required})
        return self._task or (opened.task if opened and unchanged else self._subject.usual_task(required))

    def lesson(self) -> Lesson:
        title = self._title or self._subject.usual_title
        return self._subject.lesson(title, self.task, self._required.values(), self._hints, self._example)

    def marks_into(self) -> Lesson | None:
        return self.lesson() if self._required or self._subject.name else None

    def leave(self, then: Action) -> None:
        if self.marks_into() in (None, self._saved):
            then()
        else:
            answers: dict[str, Action] = {"Discard it": then, "Save…": self._save}
            self._ask.confirm("Save this lesson?", "Otherwise what you changed is lost.", answers)

    def cover(self) -> Widget:
        subject = Picker(
            spoken(self._subject.name or (SCENE if self._required else "Choose a subject")),
            self.offer_subjects,
        )
        task: list[Widget] = [
            Text(self.task, theme.TEXT, theme.HEADING),
            LinkButton("Write the task…", self._write_task, "left"),
        ]
        parts = [self._required.get(name) or Requirement(name) for name in self._subject.parts]
        others = [one for one in self._required.values() if one not in parts]
        ticks = [self._ticks(parts), self._ticks(others)]
        if not (self._subject.name or others):
            ticks = [Text("Choose a subject, and its parts are listed here for you to tick.")]
        more = LinkButton("Add a whole thing, such as a sun or a tree…", self._ask_for_thing, "left")
        cards = [
            Card(
                "",
                [Columns([Row("Subject", size=theme.TITLE, bold=True, height=44), subject], widths=[100, 0])],
            ),
            Card("What must be there", [*ticks, more]),
            Card("The task that pupils read", task),
        ]
        return Stack(cards, theme.GAP)

    def header(self) -> Widget:
        enabled = bool(self._required or self._subject.name)
        return Card(
            self._title or "A new lesson",
            [
                Button("Save for the class…", self._save, primary=True, enabled=enabled),
                Button("Mark drawings…", lambda: self._on_mark(self.lesson()), enabled=enabled),
            ],
        )

    def cards(self) -> list[Widget]:
        hints = Switch("Pupils see hints", self._hints, partial(setattr, self, "_hints"))
        about = (
            "Their checklist ticks itself as they draw."
            if self._hints
            else "They see the list, with no ticks."
        )
        example: list[Widget] = [Button("Choose a picture…", self._offer_examples)]
        if self._example:
            example.insert(0, Picture(partial(example_surface, self._example), 120))
        remove = LinkButton("Remove", partial(setattr, self, "_example", None)) if self._example else None
        return [Card("", [hints, Text(about)]), Card("Example", example, remove)]

    def status(self) -> str:
        return "Tick what must be there, then save the lesson and give the file to your pupils."

    def offer_subjects(self) -> None:
        own = [MenuItem(one.name, partial(self._choose, one.name)) for one in self._sets.known]
        taken = {one.name for one in self._sets.known}
        bundled = [
            MenuItem(spoken(name), partial(self._choose, name)) for name in BUNDLED if name not in taken
        ]
        groups = [*([MenuItem("Your sets"), *own] if own else []), MenuItem("Subjects with parts"), *bundled]
        self._ask.menu([MenuItem(SCENE, partial(self._choose, "auto")), *groups])

    def _is_suggested(self, lesson: Lesson) -> bool:
        ready = (read_lesson(file).task for file in ready_lessons().values())
        return lesson.task == self._subject.usual_task(lesson.requirements) or lesson.task in ready

    def _choose(self, name: str) -> None:
        def chosen(subject: LessonSubject) -> None:
            if subject.name != self._subject.name:
                self._required = {
                    name: one for name, one in self._required.items() if one.thing and self._subject.name
                }
                self._title, self._task, self._example = "", "", None
            self._subject = subject
            if not (subject.name or self._required):
                self._ask_for_thing()

        job = partial(LessonSubject.named, name, self._library)
        self._background.run_slow("lesson's subject", job, chosen)

    def _ticks(self, offered: list[Requirement]) -> Widget:
        rows, half = [self._row(one) for one in offered], (len(offered) + 1) // 2
        return Columns([Stack(rows[:half]), Stack(rows[half:])], gap=32)

    def _row(self, required: Requirement) -> Widget:
        ticked = required.name in self._required
        toggle = partial(self._set_count, required, 0 if ticked else 1)
        row = CheckRow(
            spoken(required.name), Presence.THERE if ticked else None, colour=theme.ACCENT, on_click=toggle
        )
        count = (
            LinkButton(f"at least {required.count}", partial(self._offer_counts, required), "left")
            if ticked
            else Gap()
        )
        return Columns([row, Stack([Gap(2), count]), Gap()], gap=16, widths=[170, 80, 0])

    def _offer_counts(self, required: Requirement) -> None:
        def typed(text: str) -> None:
            if not text.isdecimal():
                raise SketchError(f"type a number from 1 to {LARGEST_COUNT}")
            self._set_count(required, int(text))

        counts = [
            MenuItem(str(count), partial(self._set_count, required, count), selected=count == required.count)
            for count in range(1, 9)
        ]
        more = partial(self._ask.text, "At least how many?", typed)
        self._ask.menu([*counts, MenuItem("More…", more)])

    def _set_count(self, required: Requirement, count: int) -> None:
        if count:
            if len({*self._required, required.name}) > MOST_REQUIREMENTS:
                raise SketchError(f"a lesson can ask for at most {MOST_REQUIREMENTS} parts or things")
            self._required[required.name] = replace(required, count=count)
        else:
            self._required.pop(required.name, None)

    def _ask_for_thing(self) -> None:
        things = {spoken(name): name for name in known_subjects()}

        def add(name: str) -> None:
            required = self._subject.requirement(things[name])
            if required.name not in self._required:
                self._set_count(required, 1)

        def items(typed: str) -> list[MenuItem]:
            found = (
                matching(typed, things) if typed else [*USUAL_THINGS, *sorted(things.keys() - USUAL_THINGS)]
            )
            return [MenuItem(name, partial(add, name)) for name in found] or [
                MenuItem("It knows no such thing")
            ]

        self._ask.search("Type a thing", items)

    def _write_task(self) -> None:
        def write(task: str) -> None:
            self._task = task and tidy_task(task)

        self._ask.text("What should the pupils draw?", write, self.task)

    def _offer_examples(self) -> None:
        keep = partial(setattr, self, "_example")

        def read(path: Path) -> None:
            self._background.store("example", partial(example_from_file, path), keep)

        items = [MenuItem("A picture or a drawing…", partial(self._ask.file, "Choose the example", read))]
        if (sketch := self._workspace.sketch).strokes:
            items.append(MenuItem("The drawing in the Draw tab", lambda: keep(example_from_sketch(sketch))))
        self._ask.menu(items)

    def _save(self) -> None:
        unnamed = self.lesson()

        def write(path: Path, overwrite: bool) -> Lesson:
            lesson = unnamed if path.stem == file_name(unnamed.title) else replace(unnamed, title=path.stem)
            Checker(lesson, self._library)  # A set that cannot be learned is refused now.
            write_lesson(lesson, path, overwrite)
            self._library.classes.ensure(lesson.title, Role.LESSON, "", lesson.key, encode_lesson(lesson))
            return lesson

        def saved(path: Path, lesson: Lesson) -> None:
            self._title, self._saved = lesson.title, lesson
            try_it = "Try it as a pupil", partial(self._files.open, path)
            self._messages.show(f"Saved as {path}", try_it)

        self._files.export("Save the lesson", unnamed.title, (SUFFIX,), write, saved)
