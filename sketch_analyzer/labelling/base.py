"""What every labeller does with a sketch."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace

from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling.hints import Hints
from sketch_analyzer.labelling.result import Labelling, Thing
from sketch_analyzer.threads import one_thread


class BaseLabeller(ABC):
    subject: str | None = None

    @one_thread()
    def label(
        self, sketch: Sketch, fixed: Mapping[int, str] | None = None, previous: Labelling | None = None
    ) -> Labelling:
        """Names the parts of a sketch.

        `fixed` holds the user's corrections, by stroke. `previous` is the answer for this sketch before it
        gained its last strokes: its subject and labels then change only on clearly better evidence.
        """
        hints = Hints(fixed or {}, shown=dict(enumerate(previous.labels)) if previous else {})
        return self._read([sketch], hints, previous.subject if previous else None)[0]

    def analyse(self, sketch: Sketch, previous: Labelling | None = None) -> Labelling:
        """As `label`, but keeps to all that a person has said in the sketch: labels, spans, parts, things."""
        fixed = {index: label for index, label in enumerate(sketch.labels) if label}
        if previous and sketch.strokes[: len(previous.ink)] != previous.ink:
            previous = None
        found = self.label(sketch, fixed, previous)
        guesses = [found.subject] if found.subject else []
        things = [Thing(found.subject, 1.0, guesses, list(range(len(sketch.strokes))), found.names)]
        return replace(found, things=things if sketch.strokes else [], ink=sketch.strokes)

    @one_thread()
    def label_many(self, sketches: Iterable[Sketch]) -> list[Labelling]:
        """The same as `label` of each sketch, several times faster."""
        return self._read(list(sketches), Hints(), None)

    @abstractmethod
    def _read(self, sketches: list[Sketch], hints: Hints, shown: str | None) -> list[Labelling]:
        """The labelling of each sketch. `shown` is the subject that the hints' shown labels belong to."""
