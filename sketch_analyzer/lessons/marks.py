"""What was found in a drawing, what the teacher made of it, and the verdict that follows."""

from dataclasses import dataclass, replace
from enum import StrEnum

from sketch_analyzer.lessons.lesson import Requirement
from sketch_analyzer.wording import plural, spoken

Stretch = tuple[int, float, float]  # A stroke's index, and a start and an end as shares of its length.


class LessonVerdict(StrEnum):
    """In the order in which a teacher should look at them."""

    UNSURE = "unsure"
    INCOMPLETE = "incomplete"
    COMPLETE = "complete"


class Presence(StrEnum):
    THERE = "there"
    UNSURE = "unsure"
    MISSING = "missing"


@dataclass(frozen=True, slots=True)
class Finding:
    """`found` counts those that are surely there, and `possible` also those that may be. `ink` draws them.

    `ruling` is the teacher's word on whether the requirement is met.
    """

    required: Requirement
    found: int
    possible: int
    ink: tuple[Stretch, ...] = ()
    ruling: bool | None = None

    @property
    def presence(self) -> Presence:
        if self.ruling is not None:
            return Presence.THERE if self.ruling else Presence.MISSING
        if self.found >= self.required.count:
            return Presence.THERE
        return Presence.UNSURE if self.possible >= self.required.count else Presence.MISSING

    @property
    def count(self) -> int:
        """How many there are, as far as that agrees with the teacher's ruling."""
        if self.presence is Presence.THERE:
            return max(self.found, self.required.count)
        return min(self.found, self.required.count - 1)


@dataclass(frozen=True, slots=True)
class Mark:
    """A finding for each of the lesson's requirements. `ruling` is the teacher's own verdict.

    `doubt` says why even a drawing with every part would not pass: it `may not be a house`.
    """

    findings: tuple[Finding, ...]
    doubt: str = ""
    ruling: LessonVerdict | None = None
    comment: str = ""

    @property
    def verdict(self) -> LessonVerdict:
        if self.ruling:
            return self.ruling
        if self.having(Presence.MISSING):
            return LessonVerdict.INCOMPLETE
        return LessonVerdict.UNSURE if self.doubt or self.having(Presence.UNSURE) else LessonVerdict.COMPLETE

    @property
    def overruled(self) -> bool:
        return self.ruling is not None or any(finding.ruling is not None for finding in self.findings)

    def having(self, presence: Presence) -> list[Finding]:
        return [finding for finding in self.findings if finding.presence is presence]

    def advice(self) -> str:
        """What to tell a pupil who is drawing: `Now the roots`, `Now 1 more window`."""
        lacking = next((one for one in self.findings if one.presence is not Presence.THERE), None)
        if lacking is None:
            return f"Hmm, it {self.doubt} yet" if self.doubt else "That is everything. Well done!"
        name, more = spoken(lacking.required.name), lacking.required.count - lacking.found
        if lacking.found:
            return f"Now {more} more {name if more == 1 else plural(name)}"
        return f"Now {lacking.required}" if more > 1 else f"Now the {name}"

    def with_finding_ruled(self, index: int, met: bool) -> "Mark":
        """The teacher says whether one requirement is met. The verdict then follows from the findings."""
        findings = list(self.findings)
        findings[index] = replace(findings[index], ruling=met)
        return replace(self, findings=tuple(findings), ruling=None)

    def with_verdict(self, verdict: LessonVerdict | None) -> "Mark":
        """The teacher's verdict, or None to take back every ruling. A complete drawing lacks nothing."""
        findings = self.findings
        if verdict in (None, LessonVerdict.COMPLETE):
            findings = tuple(replace(finding, ruling=True if verdict else None) for finding in findings)
        return replace(self, findings=findings, ruling=verdict)
