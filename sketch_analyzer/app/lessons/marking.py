"""From dropped files to a marked class, in the background."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from pathlib import Path
from typing import TypeVar

from sketch_analyzer.app.services import Ask, Background, Messages
from sketch_analyzer.app.ui import Button, Row, Text, Widget, theme
from sketch_analyzer.errors import SketchError
from sketch_analyzer.lessons.file import SUFFIX, known_lessons, read_lesson
from sketch_analyzer.lessons.hand_in import SUFFIX as HAND_IN_SUFFIX
from sketch_analyzer.lessons.hand_in import HandIn, holds_hand_ins
from sketch_analyzer.lessons.lesson import Lesson
from sketch_analyzer.lessons.markbook import Markbook
from sketch_analyzer.lessons.submissions import Submissions, read_submissions
from sketch_analyzer.lessons.table import ClassTable
from sketch_analyzer.library import Library
from sketch_analyzer.wording import counted

T = TypeVar("T")

ERRORS_SHOWN = 50


class Marking:
    """While it works, `progress` says at what and how far. `on_marked` is given the class to show."""

    def __init__(
        self,
        library: Library,
        background: Background,
        ask: Ask,
        messages: Messages,
        on_marked: Callable[[Markbook, ClassTable], object],
    ) -> None:
        self._library = library
        self._background = background
        self._ask = ask
        self._messages = messages
        self._on_marked = on_marked
        self.progress: tuple[str, int, int] | None = None

    def browse(self, into: Markbook | Lesson | None = None) -> None:
        title = "Choose the folder of hand-ins or photos"
        self._ask.file(title, lambda path: self.start([path], into), folders=True, ok="Mark")

    def start(self, paths: Sequence[Path], into: Markbook | Lesson | None = None) -> None:
        """`into` is the class or the lesson for drawings that name none, such as photos."""
        self._run("Reading", partial(read_submissions, paths), partial(self._match_lessons, into))

    def find_late_work(self, book: Markbook, folder: Path, found: Callable[[list[Path]], object]) -> None:
        """Finds new hand-ins but marks none: one may be by a pupil whom the teacher took out of the class."""

        def late_files() -> list[Path]:
            times = {pupil.token: pupil.time for pupil in self._library.classes.pupils(book.id)}
            late = []
            for file in folder.glob(f"*{HAND_IN_SUFFIX}"):
                if holds_hand_ins([file]) and any(
                    one.lesson_key == book.lesson.key and one.time > times.get(one.token, -inf)
                    for one in read_submissions([file]).hand_ins
                ):
                    late.append(file)
            return late

        # A folder that is out of reach, such as one on a stick, is no reason to complain.
        self._background.run_slow("late work", late_files, found, lambda _: None)

    def _match_lessons(self, into: Markbook | Lesson | None, submissions: Submissions) -> None:
        """Hand-ins know their lesson. Other drawings go with most of them, or else the teacher is asked."""
        groups = submissions.by_lesson()
        if not groups:
            raise SketchError(submissions.errors[0])
        loose = groups.pop(None, [])
        given = into.lesson if isinstance(into, Markbook) else into
        key = given.key if given else next(iter(groups), None)
        if loose:
            groups.setdefault(key, []).extend(loose)
        batches = []
        for wanted, hand_ins in groups.items():
            found = (
                into
                if given and wanted == given.key
                else wanted and submissions.lesson(wanted, self._library)
            )
            batches.append((found or None, hand_ins))
        self._mark_known(submissions, batches)

    def _mark_known(
        self, submissions: Submissions, batches: list[tuple[Markbook | Lesson | None, list[HandIn]]]
    ) -> None:
        """Asks for the largest group's lesson if it is unknown. A smaller group with none is reported."""
        (into, hand_ins), *rest = batches
        if into is None:
            self._ask_lesson(
                hand_ins, lambda lesson: self._mark_known(submissions, [(lesson, hand_ins), *rest])
            )
            return
        submissions.errors += [
            f"{one.place}: drawn for another lesson, “{one.lesson_title}”, which is not on this computer"
            for lesson, strays in rest
            if lesson is None
            for one in strays
        ]
        known = [(into, hand_ins), *((lesson, others) for lesson, others in rest if lesson)]
        self._run(
            "Marking",
            partial(self._mark, submissions, known),
            lambda marked: self._report(submissions, *marked),
        )

    def _ask_lesson(self, hand_ins: list[HandIn], then: Callable[[Lesson], object]) -> None:
        ask = self._ask

        def choose(lesson: Lesson) -> None:
            ask.close()
            then(lesson)

        title = hand_ins[0].lesson_title
        note = (
            f"They were drawn for “{title}”, which is not on this computer."
            if title
            else "Choose the lesson to mark them against."
        )
        browse = partial(
            ask.file, "Open the lesson", lambda path: choose(read_lesson(path)), suffixes=(SUFFIX,)
        )
        rows = [
            Row(
                lesson.title,
                ", ".join(map(str, lesson.requirements))[:50],
                on_click=partial(choose, lesson),
                height=32,
            )
            for lesson in known_lessons(self._library)
        ]
        content: list[Widget] = [
            Text(note, theme.SOFT, theme.BODY),
            *rows,
            Button("Open a lesson file…", browse),
        ]
        ask.sheet(f"Which lesson is it, for {counted(len(hand_ins), 'drawing')}?", lambda: content, width=560)

    def _mark(
        self,
        submissions: Submissions,
        batches: list[tuple[Markbook | Lesson, list[HandIn]]],
        progress: Callable[[int, int], object],
    ) -> tuple[Markbook, ClassTable, str]:
        books, news = [], []
        for into, hand_ins in batches:
            book = (
                into
                if isinstance(into, Markbook)
                else Markbook.for_hand_ins(self._library, into, submissions.folder, hand_ins)
            )
            taken = book.take(hand_ins, progress)
            books.append(book)
            news.append(
                f"Marked {counted(taken, 'drawing')} for “{book.lesson.title}”."
                if taken
                else "Nothing is new."
            )
        return books[0], books[0].table(), " ".join(news)

    def _report(self, submissions: Submissions, book: Markbook, table: ClassTable, news: str) -> None:
        self._on_marked(book, table)
        self._messages.show(news)
        if submissions.errors:
            lines = [
                Text(error.replace(f"{submissions.folder}{os.sep}", "", 1), theme.SOFT, theme.BODY)
                for error in submissions.errors[:ERRORS_SHOWN]
            ]
            self._ask.sheet(f"{counted(len(submissions.errors), 'file')} could not be marked", lambda: lines)

    def _run(self, doing: str, job: Callable[..., T], done: Callable[[T], object]) -> None:
        def note(count: int, total: int) -> None:
            self.progress = doing, count, total

        def work() -> T:
            try:
                return job(note)
            finally:
                self.progress = None

        note(0, 0)
        self._background.store(object(), work, done)
