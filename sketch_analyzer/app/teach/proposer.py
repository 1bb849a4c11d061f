"""The labels that the Teach tab shows: the teacher's own, and the set's proposals for the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sketch_analyzer.app.services.analysis import Analyser
from sketch_analyzer.app.workspace.labels import as_given
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Labelling

NO_LABEL = ""  # What the teacher gives a stroke to refuse any proposal for it.


@dataclass(frozen=True, eq=False)
class Proposer:
    """Parts are formed as the set will store them. One that holds a proposal is shown as unsure."""

    model: Analyser | None
    names: Sequence[str]

    def analyse(self, sketch: Sketch, previous: Labelling | None = None) -> Labelling:
        labels = sketch.labels
        if self.model and None in labels:
            proposals = self.model.analyse(sketch).labels
            labels = [new if given is None else given for given, new in zip(labels, proposals, strict=True)]
        shown = as_given(sketch.with_labels(labels), self.names)
        parts = [
            replace(part, confidence=0) if any(sketch.labels[i] is None for i in part.strokes) else part
            for part in shown.parts
        ]
        return replace(shown, parts=parts)
