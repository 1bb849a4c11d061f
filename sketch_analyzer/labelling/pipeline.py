"""Naming the parts of one thing."""

from collections.abc import Sequence

from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.hints import Hints
from sketch_analyzer.labelling.layout import batches, lines_of
from sketch_analyzer.labelling.main_strokes import main_strokes, spread
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.reading import read
from sketch_analyzer.labelling.result import Labelling

PAIRS_AT_ONCE = 8000  # Of strokes.


def label_parts(
    model: Model, sketches: Sequence[Sketch], hints: Sequence[Hints] | None = None
) -> list[Labelling]:
    """The labels, pieces and parts of each sketch, which shows one thing of the model's subject.

    `hints` has one entry a sketch. What the sketches themselves say of their strokes is ignored.
    """
    drawn = lines_of(sketches)
    hints = hints or [Hints()] * len(drawn)
    mains = [main_strokes(lines) for lines in drawn]
    labellings = [Labelling(model.subject, [], [], []) for _ in drawn]
    main_lines = [lines[main] for lines, main in zip(drawn, mains, strict=True)]
    for indices, layout in batches(main_lines, PAIRS_AT_ONCE):
        placed = [_among(hints[index], mains[index].tolist()) for index in indices]
        for index, labelling in zip(indices, read(model, Described(layout), placed), strict=True):
            labellings[index] = spread(labelling, drawn[index], mains[index], hints[index].fixed)
    return labellings


def _among(hints: Hints, main: list[int]) -> Hints:
    return Hints(
        fixed={place: hints.fixed[index] for place, index in enumerate(main) if index in hints.fixed},
        shown={place: hints.shown[index] for place, index in enumerate(main) if index in hints.shown},
    )
