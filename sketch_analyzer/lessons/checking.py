"""Finding what a lesson asks for in a drawing."""

from collections.abc import Sequence
from functools import cache

from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import BUNDLED, Auto, Labelling, Part, bundled
from sketch_analyzer.lessons.hand_in import bare
from sketch_analyzer.lessons.lesson import Lesson, Requirement
from sketch_analyzer.lessons.marks import Finding, Mark, Stretch
from sketch_analyzer.library import Library

CHECKED_AT_ONCE = 32  # Drawings: enough to batch well, and few enough for a progress bar to move.

# Probabilities.
SURE_PART = 0.6
POSSIBLE_PART = 0.2


@cache
def shared_auto() -> Auto:
    """What `auto` is on every computer: without the user's sets."""
    return Auto()


class Checker:
    """Marks drawings against one lesson. The user's own sets play no part, so every computer marks alike."""

    def __init__(self, lesson: Lesson, library: Library) -> None:
        self.lesson = lesson
        self._labeller = None
        if lesson.taught and lesson.subject:
            self._labeller = lesson.taught.labeller(lesson.subject, library)
        elif lesson.subject in BUNDLED:
            self._labeller = bundled(lesson.subject)
        self._auto = Auto(filter(None, [self._labeller]))

    def check(self, sketch: Sketch) -> Mark:
        return self.check_many([sketch])[0]

    def check_many(self, sketches: Sequence[Sketch]) -> list[Mark]:
        return [self._mark(self._auto.analyse(bare(sketch))) for sketch in sketches]

    def _mark(self, labelling: Labelling) -> Mark:
        return Mark(tuple(self._finding(required, labelling) for required in self.lesson.requirements))

    def _finding(self, required: Requirement, labelling: Labelling) -> Finding:
        if required.thing:
            things = [thing for thing in labelling.things if thing.subject == required.name]
            ink = tuple((index, 0.0, 1.0) for thing in things for index in thing.strokes)
            return Finding(required, len(things), len(things), ink)
        if labelling.subject != self.lesson.subject:
            return Finding(required, 0, required.count if labelling.labels else 0)
        parts = [part for part in labelling.parts if required.met_by(part.label)]
        sure = [part for part in parts if part.confidence >= SURE_PART]
        return Finding(required, len(sure), len(parts), tuple(ink for part in sure for ink in _ink(part)))


def _ink(part: Part) -> list[Stretch]:
    cut = {piece.stroke for piece in part.pieces}
    whole = [(index, 0.0, 1.0) for index in part.strokes if index not in cut]
    return whole + [(piece.stroke, piece.start, piece.end) for piece in part.pieces]
