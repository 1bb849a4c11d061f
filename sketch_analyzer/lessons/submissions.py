"""What some files and folders hold for a teacher to mark."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from os.path import commonpath
from pathlib import Path

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import iter_placed
from sketch_analyzer.formats.folders import files_in
from sketch_analyzer.formats.limits import check_limit
from sketch_analyzer.lessons.file import SUFFIX, decode_lesson, is_lesson, read_lesson, ready_lessons
from sketch_analyzer.lessons.hand_in import HandIn
from sketch_analyzer.lessons.lesson import Lesson
from sketch_analyzer.library import Library
from sketch_analyzer.library.classes import Role

MOST_DRAWINGS = 5_000
TEACHERS_OWN = (SUFFIX, ".csv", ".html", ".htm")  # What a teacher saves among the hand-ins.

Progress = Callable[[int, int], object]  # Is told how many are done, and of how many.


@dataclass(slots=True)
class Submissions:
    """`folder` holds all the files. `errors` has a line for each file that could not be read."""

    folder: Path
    hand_ins: list[HandIn] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    lesson_files: list[Path] = field(default_factory=list)  # Among the files, or beside them.

    def by_lesson(self) -> dict[str | None, list[HandIn]]:
        """The hand-ins by the key of their lesson, the most first. Other drawings are under None."""
        groups: dict[str | None, list[HandIn]] = {}
        for hand_in in self.hand_ins:
            groups.setdefault(hand_in.lesson_key, []).append(hand_in)
        return dict(sorted(groups.items(), key=lambda group: -len(group[1])))

    def lesson(self, key: str, library: Library) -> Lesson | None:
        """The lesson with this key. The teacher's own copy comes before one that pupils could reach."""
        for kept in sorted(library.classes.all(), key=lambda kept: kept.role is Role.PUPIL):
            if kept.lesson_key == key:
                return decode_lesson(library.classes.lesson(kept.id))
        for file in (*ready_lessons().values(), *self.lesson_files):
            with suppress(SketchError):
                if (lesson := read_lesson(file)).key == key:
                    return lesson
        return None


def read_submissions(paths: Sequence[Path], progress: Progress = lambda done, total: None) -> Submissions:
    """Reads hand-ins, other drawings and photos. A bad file is listed in `errors`, and the rest are read."""
    drawn = [path.absolute() for path in paths if not is_lesson(path)]
    folders = [path if path.is_dir() else path.parent for path in drawn]
    shared = Path(commonpath(folders)) if len({one.anchor for one in folders}) == 1 else folders[0]
    nearby = (file for folder in (shared, shared.parent) for file in folder.glob(f"*{SUFFIX}"))
    submissions = Submissions(shared, lesson_files=[*filter(is_lesson, paths), *nearby])
    files = [file for path in drawn for file in (_files_to_mark(path) if path.is_dir() else [path])]
    if not files:
        raise SketchError(f"{submissions.folder}: this folder holds no drawings")
    check_limit(len(files), MOST_DRAWINGS, "drawings marked at once")
    for done, file in enumerate(files):
        progress(done, len(files))
        try:
            for place, sketch in iter_placed(file):
                submissions.hand_ins.append(HandIn.of(place, sketch))
                if len(submissions.hand_ins) > MOST_DRAWINGS:
                    break
        except SketchError as error:
            submissions.errors.append(str(error))
        check_limit(len(submissions.hand_ins), MOST_DRAWINGS, "drawings marked at once")
    return submissions


def _files_to_mark(folder: Path) -> list[Path]:
    """Those of a kind that cannot be read too, since a pupil's work must not go missing unnoticed."""
    return files_in(folder, lambda file: file.suffix.lower() not in TEACHERS_OWN, lambda note: None)
