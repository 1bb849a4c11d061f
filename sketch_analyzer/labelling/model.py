"""All that a trained labeller knows."""

from dataclasses import dataclass, field

from sketch_analyzer.labelling.result import OTHER
from sketch_analyzer.labelling.scorers import ExtendedScorer, PaperScorer, TwoPassScorer
from sketch_analyzer.things.recogniser import Prototype


@dataclass
class Model:
    """The lists have an entry a label, in the order of the scorer's columns."""

    subject: str
    names: list[str | None]  # None stands for ink that is no part, unless the subject calls it "other".
    repeats: list[bool]  # Whether a thing may have several parts with the label.
    largest_fills: list[float]  # Hatching of up to this area, in square sides, can be a part by itself.
    groupings: tuple[str, ...]
    scorer: TwoPassScorer | ExtendedScorer | PaperScorer
    inverse_temperature: float = 2.5  # Log-odds for each unit of score: what makes confidence a probability.
    prototype: Prototype | None = None  # How the recogniser finds a taught subject. None if bundled.
    # Labels for whole strokes, each with the labels of the pieces that it stands for.
    uncut: dict[str, tuple[str, ...]] = field(default_factory=dict)
    scattered: bool = False  # Its parts stand apart, and would be taken for things of their own.


def stray_label(names: list[str | None]) -> int:
    """The number of the label that stray marks get."""
    return names.index(OTHER if OTHER in names else None)
