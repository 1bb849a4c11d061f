"""The labels that the Teach tab shows: the teacher's own, and the set's proposals for the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sketch_analyzer.app.live_labels import Labels, as_given
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Labelling

NO_LABEL = ""  # What the teacher gives a stroke to refuse any proposal for it.


@dataclass(frozen=True)
class Proposer:
    """Parts are formed as the set will store them. One that holds a proposal is shown as unsure."""

    model: Labels | None
    names: Sequence[str]

    def label(
        self, sketch: Sketch, fixed: Mapping[int, str] | None = None, previous: Labelling | None = None
    ) -> Labelling:
        labels = sketch.labels
        if self.model and None in labels:
            proposals = self.model.label(sketch, fixed=fixed).labels
            labels = [new if given is None else given for given, new in zip(labels, proposals, strict=True)]
        shown = as_given(sketch.with_labels(labels), self.names)
        parts = [
            replace(part, confidence=0) if any(sketch.labels[i] is None for i in part.strokes) else part
            for part in shown.parts
        ]
        return replace(shown, parts=parts)
