"""Marking a stream of hand-ins."""

from collections.abc import Iterable, Iterator
from itertools import islice

from sketch_analyzer.lessons.checking import Checker
from sketch_analyzer.lessons.hand_in import HandIn
from sketch_analyzer.lessons.marks import Mark

CHECKED_AT_ONCE = 32  # Drawings: enough to batch well, and few enough for a progress bar to move.


def marked(hand_ins: Iterable[HandIn], checker: Checker) -> Iterator[tuple[HandIn, Mark]]:
    """Each hand-in with its mark, in order."""
    rest = iter(hand_ins)
    while some := list(islice(rest, CHECKED_AT_ONCE)):
        yield from zip(some, checker.check_many([one.sketch for one in some]), strict=True)


def latest(marks: Iterable[tuple[HandIn, Mark]]) -> list[tuple[HandIn, Mark]]:
    """Keeps only the latest of each pupil's hand-ins. Drawings that were not handed in are all kept."""
    kept: dict[object, tuple[HandIn, Mark]] = {}
    for number, (hand_in, mark) in enumerate(marks):
        who = hand_in.token if hand_in.lesson_key else number
        if who not in kept or hand_in.time >= kept[who][0].time:
            kept[who] = hand_in, mark
    return list(kept.values())
