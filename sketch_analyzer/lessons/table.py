"""A class's marks: pupils against what the lesson asks for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from sketch_analyzer.ink import Sketch
from sketch_analyzer.lessons.lesson import Lesson, Requirement
from sketch_analyzer.lessons.marks import Finding, LessonVerdict, Mark, Presence
from sketch_analyzer.wording import counted, key, spoken

SIGNS = {Presence.THERE: "✓", Presence.UNSURE: "?", Presence.MISSING: "✗"}


@dataclass(frozen=True, slots=True)
class PupilRow:
    """One pupil's drawing with its mark. `number` tells it from earlier pupils of the same name."""

    given_name: str
    sketch: Sketch
    mark: Mark
    token: str = ""
    number: int = 1

    @property
    def name(self) -> str:
        return self.given_name if self.number == 1 else f"{self.given_name} ({self.number})"


class ClassTable:
    """Its `rows` are by name, where a second pupil of one name is `Ana (2)`."""

    def __init__(self, name: str, lesson: Lesson, rows: Iterable[PupilRow]) -> None:
        self.name, self.lesson = name, lesson
        self.rows: list[PupilRow] = []
        seen: Counter[str] = Counter()
        for row in sorted(rows, key=_by_name):
            seen[key(row.given_name)] += 1
            self.rows.append(replace(row, number=seen[key(row.given_name)]))

    def with_row(self, changed: PupilRow) -> "ClassTable":
        rows = (changed if row.token == changed.token else row for row in self.rows)
        return ClassTable(self.name, self.lesson, rows)

    def without(self, gone: PupilRow) -> "ClassTable":
        return ClassTable(self.name, self.lesson, (row for row in self.rows if row.token != gone.token))

    def unsure_first(self) -> list[PupilRow]:
        return sorted(self.rows, key=lambda row: list(LessonVerdict).index(row.mark.verdict))

    def most_missed(self) -> list[tuple[Requirement, int]]:
        """Each requirement that anyone missed, with how many did, the commonest first."""
        missed = (finding.required for row in self.rows for finding in row.mark.having(Presence.MISSING))
        return Counter(missed).most_common()

    def summary(self) -> str:
        """`28 drawings: 20 complete, 6 incomplete, 2 unsure`."""
        verdicts = Counter(row.mark.verdict for row in self.rows)
        counts = [
            f"{verdicts[verdict]:,} {verdict}" for verdict in reversed(LessonVerdict) if verdicts[verdict]
        ]
        return counted(len(self.rows), "drawing") + (f": {', '.join(counts)}" if counts else "")

    def missed_in_words(self) -> str:
        """`Most often missed: door (6), 2 windows (3)`, or nothing if nobody missed anything."""
        missed = ", ".join(f"{required} ({pupils:,})" for required, pupils in self.most_missed()[:3])
        return missed and f"Most often missed: {missed}"


def _by_name(row: PupilRow) -> str:
    """Émile comes beside Emma, and 9 before 10."""
    return re.sub(
        r"\d+", lambda digits: digits[0].zfill(20), unicodedata.normalize("NFD", key(row.given_name))
    )


def shortfall(finding: Finding) -> str:
    """`1 of 2`, where some but not all are there, and otherwise nothing."""
    partly = finding.presence is Presence.MISSING and finding.count
    return f"{finding.count} of {finding.required.count}" if partly else ""


def listed(findings: Iterable[Finding]) -> str:
    """`door, window (1 of 2)`."""
    return ", ".join(
        f"{spoken(finding.required.name)} ({shortfall(finding)})"
        if shortfall(finding)
        else str(finding.required)
        for finding in findings
    )
