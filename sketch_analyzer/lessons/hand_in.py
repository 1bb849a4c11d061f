"""A pupil's drawing as a file: ordinary ndjson, with a field that says whose it is and for which lesson."""

import os
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from pathlib import Path

import msgspec

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import iter_sketches, write_sketches
from sketch_analyzer.formats.fields import versioned
from sketch_analyzer.formats.file_names import file_name
from sketch_analyzer.ink import Sketch
from sketch_analyzer.lessons.lesson import Lesson
from sketch_analyzer.library.names import tidy
from sketch_analyzer.library.packing import digest

FIELD = "sketch_analyzer_hand_in"
SUFFIX = ".ndjson"
VERSION = 1
FILES_PEEKED_AT = 50
BYTES_PEEKED_AT = 4096  # At the end of the file, since the field comes after the ink.


class _HandInField(msgspec.Struct):
    version: int
    lesson: str
    title: str
    token: str
    time: float


@dataclass(frozen=True, slots=True)
class HandIn:
    """A drawing to be marked. Only one that a pupil handed in knows its lesson and its time.

    `place` is its id, or else its file and line. `token` tells two pupils of one name apart.
    `time` is in seconds since 1970.
    """

    place: str
    pupil: str | None
    sketch: Sketch
    token: str
    time: float = 0
    lesson_key: str | None = None
    lesson_title: str = ""

    @classmethod
    def of(cls, place: str, sketch: Sketch) -> "HandIn":
        """What a drawing from a file says of itself. Whatever it says about its own parts is dropped."""
        ink = ink_only(sketch)
        try:
            pupil = tidy(sketch.author, "a pupil") if sketch.author and sketch.author.strip() else None
            if FIELD not in sketch.extra:
                unsigned = cls(place, pupil, ink, "")
                return replace(unsigned, token=f"{digest(ink.strokes)} {unsigned.name}")
            field = versioned(sketch.extra[FIELD], _HandInField, VERSION, "hand-in")
        except SketchError as error:
            raise SketchError(f"{place}: {error}") from error
        return cls(place, pupil, ink, field.token, field.time, field.lesson, field.title)

    @property
    def name(self) -> str:
        """The pupil's name or, as for a photo called `Ana.jpg`, that of the file."""
        if self.pupil:
            return self.pupil
        file, colon, line = self.place.rpartition(":")
        if not (colon and line.isdecimal()):
            return self.place
        return Path(file).stem + ("" if line == "1" else f" {line}")


def holds_hand_ins(paths: Sequence[Path]) -> bool:
    """Whether any of the first few files, or of those in these folders, is a hand-in. It is quick."""
    files = (file for path in paths for pattern in ("*", "*/*") for file in path.glob(f"{pattern}{SUFFIX}"))
    for file in islice(chain(paths, files), FILES_PEEKED_AT):
        with suppress(OSError), file.open("rb") as stream:
            stream.seek(max(file.stat().st_size - BYTES_PEEKED_AT, 0))
            if FIELD.encode() in stream.read(BYTES_PEEKED_AT):
                return True
    return False


def new_token() -> str:
    return secrets.token_hex(8)


def ink_only(sketch: Sketch) -> Sketch:
    """The ink alone, so that a pupil's own labels count for nothing."""
    return Sketch(sketch.strokes, traced=sketch.traced)


def write_hand_in(lesson: Lesson, pupil: str, token: str, sketch: Sketch, time: float, folder: Path) -> Path:
    """Writes `Lesson - Pupil.ndjson` in the folder and returns its path.

    It replaces this pupil's own earlier file. If another's has the name, it takes a number.
    """
    field = msgspec.to_builtins(_HandInField(VERSION, lesson.key, lesson.title, token, time))
    signed = replace(ink_only(sketch), author=pupil, word=lesson.subject, extra={FIELD: field})
    stem = f"{file_name(lesson.title)} - {file_name(pupil)}"
    paths = (folder / f"{stem}{f' ({number})' * (number > 1)}{SUFFIX}" for number in count(1))
    path = next(path for path in paths if not os.path.lexists(path) or _token_in(path) == token)
    write_sketches(signed, path, overwrite=_token_in(path) == token)
    return path


def _token_in(path: Path) -> str | None:
    with suppress(SketchError):
        return HandIn.of(str(path), next(iter_sketches(path))).token
    return None
