"""The pupils' side of a lesson: who is drawing at this computer, and their work."""

import time
from dataclasses import replace
from pathlib import Path

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.lessons.file import decode_lesson, encode_lesson
from sketch_analyzer.lessons.hand_in import ink_only, new_token, write_hand_in
from sketch_analyzer.lessons.lesson import Lesson
from sketch_analyzer.library import Library
from sketch_analyzer.library.classes import Pupil, Role, SchoolClass
from sketch_analyzer.library.names import tidy
from sketch_analyzer.wording import key

DRAWING = "drawing"  # In a pupil's data: whether they are at work, and have not handed in or left.


class PupilStore:
    """One lesson on one computer. Hand-ins go to `folder`. Every pupil's drawing stays in the library."""

    def __init__(self, library: Library, lesson: Lesson, folder: Path) -> None:
        self._classes, self.lesson, self.folder = library.classes, lesson, folder
        # The same lesson may be opened from a stick one day and from a download the next.
        kept = (one.id for one in self._classes.all(Role.PUPIL) if one.lesson_key == lesson.key)
        self._id = next(kept, None)
        self._stored_folder: Path | None = None

    @classmethod
    def kept(cls, library: Library, kept: SchoolClass) -> "PupilStore":
        return cls(library, decode_lesson(library.classes.lesson(kept.id)), Path(kept.folder))

    @classmethod
    def interrupted(cls, library: Library) -> "PupilStore | None":
        """The one in which someone was still drawing when the window last closed."""
        for kept in library.classes.all(Role.PUPIL):
            if library.classes.pupils(kept.id, DRAWING):
                return cls.kept(library, kept)
        return None

    def still_drawing(self) -> Pupil | None:
        return next(reversed(self._pupils(DRAWING)), None)

    def namesakes(self, name: str) -> list[Pupil]:
        """Those of this name who drew something here before, the latest first."""
        named = [pupil for pupil in self._pupils() if key(pupil.name) == key(name) and pupil.sketch.strokes]
        return sorted(named, key=lambda pupil: -pupil.time)

    def newcomer(self, name: str) -> Pupil:
        return Pupil(new_token(), tidy(name, "a pupil"), 0, {}, Sketch())

    def save(self, pupil: Pupil, sketch: Sketch, drawing: bool = True) -> None:
        """Keeps the pupil's work. If they are still `drawing`, the next window opens on it."""
        if self._id is None or self._stored_folder != self.folder:
            lesson = self.lesson
            self._id = self._classes.ensure(
                lesson.title, Role.PUPIL, str(self.folder), lesson.key, encode_lesson(lesson)
            )
            self._stored_folder = self.folder
        saved = replace(pupil, time=time.time(), data={DRAWING: drawing}, sketch=ink_only(sketch))
        self._classes.put_pupils(self._id, [saved])

    def hand_in(self, pupil: Pupil, sketch: Sketch) -> Path:
        """Writes the pupil's file. It needs no library, which a school's computer may not let us write."""
        # Windows opens a lesson in an e-mail or a zip file as a copy there, and later deletes the folder.
        if self.folder.resolve().is_relative_to((Path.home() / "AppData").resolve()):
            raise SketchError("the lesson was opened from an e-mail or a zip file, where it would be lost")
        return write_hand_in(self.lesson, pupil.name, pupil.token, sketch, time.time(), self.folder)

    def _pupils(self, having: str | None = None) -> list[Pupil]:
        return [] if self._id is None else self._classes.pupils(self._id, having)
