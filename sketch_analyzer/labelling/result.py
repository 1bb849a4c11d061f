"""What a labeller says about a sketch. Strokes are given by their index in it."""

from dataclasses import InitVar, dataclass, field
from typing import NamedTuple

from sketch_analyzer.ink import Sketch
from sketch_analyzer.wording import counted

OTHER = "other"  # The label of ink that is no part of the subject.
UNSURE_BELOW = 0.7
THINGS_IN_REPR = 5


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of a stroke that draws several parts. `start` and `end` are shares of the stroke's length."""

    stroke: int
    start: float
    end: float
    label: str | None


@dataclass(frozen=True, slots=True)
class Part:
    """Ink under one label, such as an eye with its pupil.

    Of a stroke that is among its `pieces` the part has only those; its other `strokes` are whole.
    """

    label: str
    strokes: list[int]
    confidence: float = 1.0
    # Some of "proximity", "continuity", "overlap" and "semantic"; none for one stroke.
    formed_by: tuple[str, ...] = ()
    thing: int = 0  # Its index in `Labelling.things`.
    pieces: tuple[Piece, ...] = ()

    @property
    def unsure(self) -> bool:
        """Whether its `confidence`, a probability, is too low to rely on."""
        return self.confidence < UNSURE_BELOW


@dataclass(frozen=True, slots=True)
class Thing:
    """Strokes under one subject, which is None when unsure and for writing."""

    subject: str | None
    confidence: float  # The probability of the first guess.
    guesses: list[str]  # Five subjects, likeliest first.
    strokes: list[int]
    names: tuple[str, ...] = ()  # Every label that its parts can have; none if its subject has no labeller.
    writing: bool = False
    # Of each subject that is not ruled out.
    probabilities: dict[str, float] = field(default_factory=dict, repr=False)


@dataclass(frozen=True, slots=True)
class Origin:
    """What an answer was made from, so that the answer for a changed sketch can keep what did not change."""

    sketch: Sketch
    labellings: tuple["Labelling", ...]  # Of each thing by itself.


class StrokeRow(NamedTuple):
    """One stroke of an answer. `stroke`, `thing` and `part` are indices; `subject` is its thing's."""

    stroke: int
    thing: int | None
    subject: str | None
    part: int | None
    label: str | None
    confidence: float


@dataclass(frozen=True)
class Labelling:
    """The things in a sketch, their parts, and a label and a confidence for each stroke.

    Every stroke is in exactly one thing. `subject` is that of the largest thing that has parts, else of the
    largest thing. A stroke's label is that of most of its length, and None in a thing with no parts.
    Strokes labelled `other` or None are in no part. `labels`, `confidence` (from 0 to 1) and `probabilities`
    have one entry a stroke. Jupyter shows an answer as a picture.
    """

    subject: str | None
    labels: list[str | None]
    confidence: list[float]
    parts: list[Part]
    names: tuple[str, ...] = ()  # Every label that the things' subjects have.
    probabilities: list[dict[str, float]] = field(default_factory=list, repr=False)  # By stroke and label.
    things: list[Thing] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)  # Only of strokes that draw several parts.
    origin: InitVar[Origin | None] = None  # No field, so that `dataclasses.asdict` gives plain values.

    def __post_init__(self, origin: Origin | None) -> None:
        object.__setattr__(self, "origin", origin)

    def __repr__(self) -> str:
        subjects = [thing.subject or ("writing" if thing.writing else "unknown") for thing in self.things]
        more = len(subjects) - THINGS_IN_REPR
        shown = ", ".join(map(repr, subjects[:THINGS_IN_REPR])) + (f" and {more:,} more" if more > 0 else "")
        sizes = f"{counted(len(self.labels), 'stroke')}, {counted(len(self.parts), 'part')}"
        return f"<Labelling{shown and ' of '}{shown}: {sizes}>"

    def _repr_png_(self) -> object:
        from sketch_analyzer.render import notebook

        origin = vars(self)["origin"]
        return notebook.of_answer(origin.sketch, self) if origin and self.labels else None

    def rows(self) -> list[StrokeRow]:
        """A row for each stroke, as `pandas.DataFrame` takes them. Its part is the one that has its label."""
        things: dict[int, tuple[int | None, str | None]] = {
            i: (number, thing.subject) for number, thing in enumerate(self.things) for i in thing.strokes
        }
        parts = {(i, part.label): number for number, part in enumerate(self.parts) for i in part.strokes}
        rows = []
        for i, (label, confidence) in enumerate(zip(self.labels, self.confidence, strict=True)):
            thing, subject = things.get(i, (None, self.subject))
            rows.append(StrokeRow(i, thing, subject, parts.get((i, label or "")), label, confidence))
        return rows
