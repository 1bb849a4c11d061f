"""A sketch as training sees it."""

from dataclasses import dataclass

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.layout import planes


@dataclass(slots=True)
class TrainingSketch:
    lines: Array
    labels: Array  # A number a stroke; -1 if not known.
    taught: Array  # Which strokes to learn from.
    original: int  # The sketch that this is, or is a copy of.
    by_hand: bool = True  # And not by a generator or the tracer.

    def centred(self) -> Array:
        """The lines about the middle of their box, whose longer side is then 1."""
        xy = planes(self.lines).reshape(2, -1)
        low, high = xy.min(axis=1), xy.max(axis=1)
        return (self.lines - complex(*(low + high) / 2)) / max((high - low).max(), 1e-9)
