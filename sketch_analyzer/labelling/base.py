"""What every labeller does with a sketch: resample it, describe its main strokes, and read them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace

from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.layout import Layout, batches, lines_of
from sketch_analyzer.labelling.main_strokes import main_strokes, spread
from sketch_analyzer.labelling.reading import Hints
from sketch_analyzer.labelling.result import Labelling, Thing
from sketch_analyzer.threads import one_thread

PAIRS_AT_ONCE = 8000  # Of strokes. Many, since `Auto` and rescoring split each batch further.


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
        (lines,) = lines_of([sketch])
        if not len(lines):
            return Labelling(self.subject, [], [], [])
        main = main_strokes(lines)
        fixed, shown = fixed or {}, previous.labels if previous else []
        hints = Hints(
            {place: fixed[index] for place, index in enumerate(main.tolist()) if index in fixed},
            previous.subject if previous else None,
            {place: shown[index] for place, index in enumerate(main.tolist()) if index < len(shown)},
        )
        (labelling,) = self._read(Described(Layout.of(lines[None, main])), hints)
        return spread(labelling, lines, main, fixed if labelling.subject else {})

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
        drawn = lines_of(list(sketches))
        mains = [main_strokes(lines) for lines in drawn]
        labellings = [Labelling(self.subject, [], [], []) for _ in drawn]
        main_lines = [lines[main] for lines, main in zip(drawn, mains, strict=True)]
        for indices, layout in batches(main_lines, PAIRS_AT_ONCE):
            for index, labelling in zip(indices, self._read(Described(layout), Hints()), strict=True):
                labellings[index] = spread(labelling, drawn[index], mains[index], {})
        return labellings

    @abstractmethod
    def _read(self, described: Described, hints: Hints) -> list[Labelling]:
        """The labelling of each sketch of a batch."""
