"""What a labeller is told about a thing beside its ink."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling.result import Piece


@dataclass(frozen=True)
class Hints:
    """A person's corrections, and the labels last shown. Strokes are given by their index."""

    fixed: Mapping[int, str] = field(default_factory=dict)  # The labels of whole strokes.
    spans: Sequence[Piece] = ()  # The labels of stretches of strokes. They win over `fixed`.
    parts: Sequence[Sequence[int]] = ()  # Strokes that were joined into one part, or split off as one.
    shown: Mapping[int, str | None] = field(default_factory=dict)  # These change only on better evidence.

    @classmethod
    def of(cls, sketch: Sketch) -> "Hints":
        """The sketch's own labels, spans and parts."""
        index = sketch.index_by_id()
        return cls(
            {stroke: label for stroke, label in enumerate(sketch.labels) if label is not None},
            [Piece(index[span.stroke_id], span.start, span.end, span.label) for span in sketch.spans],
            [[index[id] for id in part.stroke_ids] for part in sketch.parts],
        )
