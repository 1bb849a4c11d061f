"""What is known of a thing beside its ink."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sketch_analyzer.labelling.result import Piece


@dataclass(frozen=True)
class Hints:
    """What a person has said, and what they were last shown. Strokes are given by their index."""

    fixed: Mapping[int, str] = field(default_factory=dict)  # The labels of whole strokes.
    spans: Sequence[Piece] = ()  # The labels of stretches of strokes. They win over `fixed`.
    parts: Sequence[Sequence[int]] = ()  # Strokes that were joined into one part, or split off as one.
    shown: Mapping[int, str | None] = field(default_factory=dict)  # These change only on better evidence.
