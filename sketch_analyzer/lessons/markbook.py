"""A class's drawings, marks and comments, as the teacher's library keeps them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from sketch_analyzer.errors import SketchError
from sketch_analyzer.lessons.checking import Checker
from sketch_analyzer.lessons.file import decode_lesson, encode_lesson
from sketch_analyzer.lessons.hand_in import HandIn
from sketch_analyzer.lessons.lesson import Lesson
from sketch_analyzer.lessons.marking import marked
from sketch_analyzer.lessons.marks import Mark
from sketch_analyzer.lessons.submissions import Progress
from sketch_analyzer.lessons.table import ClassTable, PupilRow
from sketch_analyzer.library import Library
from sketch_analyzer.library.classes import Pupil, Role
from sketch_analyzer.library.names import LONGEST_NAME
from sketch_analyzer.wording import printable


class Markbook:
    """A handle on one class. Each change is on the disk when its call returns."""

    def __init__(self, library: Library, class_id: int) -> None:
        self._library, self._classes, self.id = library, library.classes, class_id
        self.lesson = decode_lesson(self._classes.lesson(class_id))

    @classmethod
    def for_hand_ins(
        cls, library: Library, lesson: Lesson, folder: Path, hand_ins: Sequence[HandIn]
    ) -> "Markbook":
        """The class that has any of these pupils already, or else the folder's, which may be new."""
        tokens = {hand_in.token for hand_in in hand_ins}
        for kept in library.classes.all(Role.TEACHER):
            if kept.lesson_key == lesson.key and tokens & library.classes.tokens(kept.id):
                return cls(library, kept.id)
        name = f"{printable(folder.name)}: {lesson.title}"[:LONGEST_NAME]
        return cls(
            library,
            library.classes.ensure(name, Role.TEACHER, str(folder), lesson.key, encode_lesson(lesson)),
        )

    def table(self) -> ClassTable:
        name = next((kept.name for kept in self._classes.all() if kept.id == self.id), "")
        rows = [
            PupilRow(one.name, one.sketch, _mark(one), one.token) for one in self._classes.pupils(self.id)
        ]
        return ClassTable(name, self.lesson, rows)

    def take(self, hand_ins: Sequence[HandIn], progress: Progress = lambda done, total: None) -> int:
        """Marks and keeps those that are new or later than the pupil's last, and returns how many.

        A later drawing is marked afresh, and keeps the teacher's comment and spelling of the name.
        """
        kept = {pupil.token: pupil for pupil in self._classes.pupils(self.id)}
        latest: dict[str, HandIn] = {}
        for hand_in in hand_ins:
            earlier = latest.get(hand_in.token) or kept.get(hand_in.token)
            if earlier is None or hand_in.time > earlier.time:
                latest[hand_in.token] = hand_in
        pupils: list[Pupil] = []
        progress(0, len(latest))
        for hand_in, mark in marked(latest.values(), Checker(self.lesson, self._library)):
            progress(len(pupils), len(latest))
            before = kept.get(hand_in.token)
            data = msgspec.to_builtins(replace(mark, comment=_mark(before).comment) if before else mark)
            pupils.append(Pupil(hand_in.token, (before or hand_in).name, hand_in.time, data, hand_in.sketch))
        self._classes.put_pupils(self.id, pupils)
        return len(pupils)

    def rename(self, name: str) -> str:
        """Gives the name as it is stored."""
        return self._classes.rename(self.id, name)

    def remove(self, row: PupilRow) -> None:
        self._classes.remove_pupil(self.id, row.token)

    def save(self, row: PupilRow) -> None:
        """Keeps the teacher's change to a pupil's name or mark."""
        self._classes.change_pupil(self.id, row.token, row.given_name, msgspec.to_builtins(row.mark))


def _mark(pupil: Pupil) -> Mark:
    try:
        return msgspec.convert(pupil.data, Mark)
    except msgspec.ValidationError as error:
        raise SketchError(f"the mark of {pupil.name} is damaged: {error}") from error
