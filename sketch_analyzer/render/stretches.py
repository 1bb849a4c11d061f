"""Which stretch of which stroke is shown in which colour. It needs no pygame."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sketch_analyzer.ink import Array, Sketch, Stroke, arc_lengths, stretch
from sketch_analyzer.labelling.result import Labelling, Part
from sketch_analyzer.render.colours import (
    INK,
    ChosenColours,
    Colour,
    Run,
    from_hex,
    label_colour,
    part_colour,
    thing_colour,
)


class ColouredStretch(NamedTuple):
    """A stroke between two shares of its length, in one colour."""

    stroke: Stroke
    start: float
    end: float
    colour: Colour

    @property
    def points(self) -> Array:
        """Shaped (points, 2), in the sketch's own units."""
        return stretch(self.stroke, self.start, self.end).points


def stretches_of(part: Part) -> list[tuple[int, float, float]]:
    """The part's ink: for each stretch, its stroke's index, and its start and end along that stroke."""
    cut = {piece.stroke for piece in part.pieces}
    whole = [(index, 0.0, 1.0) for index in part.strokes if index not in cut]
    return whole + [(piece.stroke, piece.start, piece.end) for piece in part.pieces]


def as_inked(sketch: Sketch) -> list[ColouredStretch]:
    """Each stroke in its own colour."""
    return [
        ColouredStretch(stroke, 0, 1, from_hex(stroke.colour) if stroke.colour else INK)
        for stroke in sketch.strokes
    ]


def by_label(
    sketch: Sketch, names: Iterable[str] = (), chosen: Mapping[str, str] | None = None
) -> list[ColouredStretch]:
    """In the colours of the sketch's own labels, with its spans over its strokes. See `label_colour`."""
    names, index = tuple(names) or sketch.used_labels(), sketch.index_by_id()
    labelled = [
        (stroke, 0.0, 1.0, label) for stroke, label in zip(sketch.strokes, sketch.labels, strict=True)
    ]
    labelled += [(sketch.strokes[index[s.stroke_id]], s.start, s.end, s.label) for s in sketch.spans]
    return [
        ColouredStretch(stroke, start, end, label_colour(label, names, chosen))
        for stroke, start, end, label in labelled
    ]


def by_part(sketch: Sketch, labelling: Labelling, chosen: ChosenColours) -> list[ColouredStretch]:
    """Each part in its label's colour, a named thing with no parts in one colour, and the rest plain."""
    colours = [INK] * len(sketch.strokes)
    for thing in labelling.things:
        if not thing.names:
            for index in thing.strokes:
                colours[index] = thing_colour(thing)
    cut: dict[int, dict[tuple[float, float], Colour]] = defaultdict(dict)
    for piece in labelling.pieces:
        cut[piece.stroke][piece.start, piece.end] = INK
    for part in labelling.parts:
        colour = part_colour(labelling, part, chosen)
        for index, start, end in stretches_of(part):
            if (start, end) == (0, 1):
                colours[index] = colour
            else:
                cut[index][start, end] = colour
    return [
        ColouredStretch(stroke, *ends, colour)
        for index, stroke in enumerate(sketch.strokes)
        for ends, colour in (cut.get(index) or {(0, 1): colours[index]}).items()
    ]


def by_run(sketch: Sketch, runs: Sequence[Run]) -> list[ColouredStretch]:
    """Runs that do not fit the sketch are left out, and a stroke that has none is plain."""
    by_stroke = defaultdict(list)
    for run in runs:
        by_stroke[run.stroke].append(run)
    stretches = []
    for index, stroke in enumerate(sketch.strokes):
        own = [run for run in by_stroke[index] if run.first <= run.last < len(stroke)]
        along = arc_lengths(stroke.points)
        shares = (along / (along[-1] or 1)).tolist()
        coloured = [ColouredStretch(stroke, shares[run.first], shares[run.last], run.colour) for run in own]
        stretches += coloured or [ColouredStretch(stroke, 0, 1, INK)]
    return stretches
