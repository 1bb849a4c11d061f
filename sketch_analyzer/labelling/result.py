"""What a labeller says about a sketch."""

from dataclasses import dataclass, field

OTHER = "other"  # The label of ink that is no part of the subject.
UNSURE_BELOW = 0.7


@dataclass(frozen=True, slots=True)
class Part:
    """Strokes that together draw one thing, such as an eye with its pupil."""

    label: str
    strokes: list[int]
    confidence: float = 1.0
    # Some of "proximity", "continuity", "overlap" and "semantic"; none for one stroke.
    formed_by: tuple[str, ...] = ()

    @property
    def unsure(self) -> bool:
        return self.confidence < UNSURE_BELOW


@dataclass(frozen=True, slots=True)
class Labelling:
    """A label and a confidence for each stroke, and the parts that the strokes form.

    Strokes labelled `other` or None are in no part. A drawing of no known subject has None for
    its subject and for every label.
    """

    subject: str | None
    labels: list[str | None]
    confidence: list[float]
    parts: list[Part]
    names: tuple[str, ...] = ()  # Every label that the subject has.
    chances: list[list[float]] = field(default_factory=list, repr=False)  # For each stroke, of each name.

    def alternatives(self, part: Part) -> list[str]:
        """The other labels that this part could have, likeliest first."""
        support = {name: sum(self.chances[i][k] for i in part.strokes) for k, name in enumerate(self.names)}
        return sorted((name for name in support if name != part.label), key=lambda name: -support[name])
