"""The labels that the Teach tab shows: the teacher's own, and the set's proposals for the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sketch_analyzer.app.services.analysis import Analyser
from sketch_analyzer.app.workspace.labels import as_given, as_shown
from sketch_analyzer.ink import Group, Sketch
from sketch_analyzer.labelling import Labelling

NO_LABEL = ""  # What the teacher gives a stroke to refuse any proposal for it.


@dataclass(frozen=True, eq=False)
class Proposer:
    """Parts are formed as the set will store them. One that holds a proposal is shown as unsure."""

    model: Analyser | None
    names: Sequence[str]
    subject: str | None

    def analyse(self, sketch: Sketch, previous: Labelling | None = None) -> Labelling:
        given, proposed = sketch.labels, sketch
        if self.model and None in given:
            whole = Group(tuple(sketch.index_by_id()), self.subject)  # A set's sketch is of one thing.
            found = as_shown(sketch, self.model.analyse(replace(sketch, things=(whole,))))
            free = {stroke.id for stroke, label in zip(sketch.strokes, given, strict=True) if label is None}
            free -= {span.stroke_id for span in sketch.spans}
            proposed = replace(
                sketch,
                labels=[new if old is None else old for old, new in zip(given, found.labels, strict=True)],
                spans=(*sketch.spans, *(span for span in found.spans if span.stroke_id in free)),
            )
        shown = as_given(proposed, self.names)
        parts = [
            replace(part, confidence=0) if any(given[i] is None for i in part.strokes) else part
            for part in shown.parts
        ]
        return replace(shown, subject=self.subject, parts=parts)
