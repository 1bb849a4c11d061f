"""The `.lesson` file: one JSON object, whose version every later release must open."""

import json
from pathlib import Path

import msgspec

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import atomic_write, decode_sketch, encode_sketch
from sketch_analyzer.formats.limits import check_limit
from sketch_analyzer.lessons.example import example_picture
from sketch_analyzer.lessons.lesson import Lesson, Requirement
from sketch_analyzer.lessons.lesson_set import LessonSet
from sketch_analyzer.library import Library

SUFFIX = ".lesson"
VERSION = 1
MOST_BYTES = 64 * 2**20
MOST_SKETCHES = 2_000
MOST_LABELS = 500
READY = Path(__file__).with_name("ready")


class _Versioned(msgspec.Struct):
    sketch_analyzer_lesson: int  # The version.


class _StoredRequirement(msgspec.Struct):
    name: str
    count: int = 1
    thing: bool = False


class _StoredSet(msgspec.Struct):
    base: str | None
    labels: dict[str, list[str]]
    sketches: list[msgspec.Raw]


class _StoredLesson(_Versioned):
    title: str
    task: str
    subject: str | None
    require: list[_StoredRequirement]
    hints: bool = True
    example: bytes | None = None
    set: _StoredSet | None = None


def encode_lesson(lesson: Lesson) -> bytes:
    """The lesson as the bytes of its file."""
    stored_set = None
    if taught := lesson.taught:
        sketches = [msgspec.Raw(encode_sketch(sketch)) for sketch in taught.sketches]
        stored_set = _StoredSet(taught.base, taught.labels, sketches)
    require = [_StoredRequirement(one.name, one.count, one.thing) for one in lesson.requirements]
    stored = _StoredLesson(
        VERSION, lesson.title, lesson.task, lesson.subject, require, lesson.hints, lesson.example, stored_set
    )
    data = msgspec.json.encode(stored) + b"\n"
    check_limit(len(data), MOST_BYTES, "bytes in a lesson")
    return data


def decode_lesson(data: bytes) -> Lesson:
    """The lesson that a file's bytes hold."""
    check_limit(len(data), MOST_BYTES, "bytes in a lesson")
    try:
        text = data.decode(json.detect_encoding(data))
        if msgspec.json.decode(text, type=_Versioned, strict=False).sketch_analyzer_lesson > VERSION:
            raise SketchError("this lesson is from a newer Sketch Analyzer: update the program")
        stored = msgspec.json.decode(text, type=_StoredLesson, strict=False)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise SketchError(f"not a lesson, or a damaged one: {error}") from error
    taught = None
    if stored.set:
        check_limit(len(stored.set.sketches), MOST_SKETCHES, "sketches in a lesson")
        check_limit(len(stored.set.labels), MOST_LABELS, "labels in a lesson")
        sketches = tuple(decode_sketch(bytes(sketch)) for sketch in stored.set.sketches)
        taught = LessonSet(sketches, stored.set.labels, stored.set.base)
    if stored.example:
        example_picture(stored.example)
    required = tuple(Requirement(one.name, one.count, one.thing) for one in stored.require)
    return Lesson(stored.title, stored.task, stored.subject, required, stored.hints, stored.example, taught)


def read_lesson(path: Path) -> Lesson:
    try:
        with path.open("rb") as file:
            return decode_lesson(file.read(MOST_BYTES + 1))
    except SketchError as error:
        raise SketchError(f"{path}: {error}") from error
    except OSError as error:
        raise SketchError(f"{path}: cannot be read: {error.strerror or error}") from error


def write_lesson(lesson: Lesson, path: Path, overwrite: bool = False) -> None:
    """Writes it whole or not at all. Replaces a file only if asked."""
    if not is_lesson(path):
        raise SketchError(f"{path}: end a lesson's name in {SUFFIX}")
    with atomic_write(path, overwrite) as file:
        file.write(encode_lesson(lesson))


def is_lesson(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def ready_lessons() -> dict[str, Path]:
    """The files of the lessons that come with the program, by name."""
    return {path.stem: path for path in sorted(READY.glob(f"*{SUFFIX}"))}


def known_lessons(library: Library) -> list[Lesson]:
    """Those of the library's classes, the newest first, and then the ready ones."""
    ids = {kept.lesson_key: kept.id for kept in library.classes.all()}
    lessons = [decode_lesson(library.classes.lesson(id)) for id in ids.values()]
    return lessons + [one for one in map(read_lesson, ready_lessons().values()) if one.key not in ids]
