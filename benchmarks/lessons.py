"""How right a lesson's marks are on test drawings, and how long a class takes to mark."""

import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.command import HEADER, cost_of
from benchmarks.table import print_table
from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.labelling.evaluation import sample
from sketch_analyzer.lessons.checking import Checker
from sketch_analyzer.lessons.file import read_lesson, ready_lessons
from sketch_analyzer.lessons.hand_in import new_token, write_hand_in
from sketch_analyzer.lessons.lesson import Lesson, Requirement
from sketch_analyzer.lessons.lesson_set import LessonSet
from sketch_analyzer.lessons.making import LessonSubject
from sketch_analyzer.lessons.marks import LessonVerdict, Mark, Presence
from sketch_analyzer.library import Library, SetContents

# Each subject has two lessons: one asks for the first three of these parts, and one for all four.
ASKED = {
    "face": [Requirement("head"), Requirement("eye", 2), Requirement("mouth"), Requirement("nose")],
    "house": [Requirement("wall"), Requirement("roof"), Requirement("door"), Requirement("window")],
}
NEAR_KIN = {"face", "smiley face", "beard", "goatee", "the mona lisa", "house", "barn", "church", "hospital"}
OTHER_THINGS = 1500
TAUGHT_FROM = 15  # Sketches.
CLASS_SIZES = (35, 350)


def run(data: Path) -> None:
    things = read_sketches(data / "things/test.ndjson.gz")
    others = Random(0).sample([thing for thing in things if thing.word.lower() not in NEAR_KIN], OTHER_THINGS)
    header = [
        "Subject",
        "Complete: called so",
        "called incomplete",
        "A part removed: not passed",
        "that part named as missing",
        "Other things passed",
    ]
    print_table("How right the marks are", header, _rows(data, others))
    print_table("Marking by command", ["Hand-ins", *HEADER], _times(data))


def _rows(data: Path, others: Sequence[Sketch]) -> Iterator[list[object]]:
    with TemporaryDirectory() as home:
        library = Library(home)
        for subject in ASKED:
            tests = read_sketches(data / f"parts/{subject}.test.ndjson")
            few = sample(read_sketches(data / f"parts/{subject}.train.ndjson"), TAUGHT_FROM, seed=0)
            for title, about in (
                (subject, LessonSubject.named(subject, library)),
                (
                    f"{subject}, taught from {TAUGHT_FROM}",
                    LessonSubject("own", (), LessonSet.of_contents(SetContents(few))),
                ),
            ):
                lessons = [about.lesson(title, "Draw", ASKED[subject][:count]) for count in (3, 4)]
                yield [title, *figures([Checker(lesson, library) for lesson in lessons], tests, others)]


def figures(checkers: Sequence[Checker], drawings: Sequence[Sketch], others: Sequence[Sketch]) -> list[float]:
    """The percentages over all the lessons. Other things are tried on the first, which asks least."""
    whole: list[Mark] = []
    lacking: list[tuple[int, Mark]] = []
    for checker in checkers:
        complete = [sketch for sketch in drawings if _is_complete(sketch, checker.lesson)]
        whole += checker.check_many(complete)
        for index, required in enumerate(checker.lesson.requirements):
            reduced = [less for sketch in complete if (less := _without(sketch, required))]
            lacking += [(index, mark) for mark in checker.check_many(reduced)]
    shares = [
        fmean(mark.verdict is LessonVerdict.COMPLETE for mark in whole),
        fmean(mark.verdict is LessonVerdict.INCOMPLETE for mark in whole),
        fmean(mark.verdict is not LessonVerdict.COMPLETE for _, mark in lacking),
        fmean(mark.findings[index].presence is Presence.MISSING for index, mark in lacking),
        fmean(mark.verdict is LessonVerdict.COMPLETE for mark in checkers[0].check_many(others)),
    ]
    return [100 * share for share in shares]


def _is_complete(sketch: Sketch, lesson: Lesson) -> bool:
    """By its labels, which tell a left eye from a right one."""
    labels = set(filter(None, sketch.labels))
    return all(sum(map(required.met_by, labels)) >= required.count for required in lesson.requirements)


def _without(sketch: Sketch, required: Requirement) -> Sketch | None:
    """The sketch less one such part: of two eyes, the first. None if one stroke draws that and another."""
    labels = [label for label in sketch.labels if label and required.met_by(label)]
    if "walls and roof" in labels:
        return None
    return sketch.select(index for index, label in enumerate(sketch.labels) if label != labels[0])


def _times(data: Path) -> Iterator[list[object]]:
    lesson, houses = read_lesson(ready_lessons()["house"]), read_sketches(data / "parts/house.test.ndjson")
    for size in CLASS_SIZES:
        with TemporaryDirectory() as folder:
            for number, house in enumerate(islice(cycle(houses), size)):
                write_hand_in(lesson, f"Pupil {number}", new_token(), house, time.time(), Path(folder))
            yield [size, *cost_of("lesson", "check", "house", folder, "--json").cells()]
