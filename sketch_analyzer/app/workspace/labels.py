"""Labellings that need no model: none at all, a person's own, and an earlier one carried over an edit."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Labelling, Piece, parts_of
from sketch_analyzer.labelling.records import answered


def unlabelled(sketch: Sketch) -> Labelling:
    count = len(sketch.strokes)
    return Labelling(None, [None] * count, [0.0] * count, [], probabilities=[{}] * count)


def as_given(sketch: Sketch, names: Sequence[str] = ()) -> Labelling:
    """The sketch's own labels and spans, and the parts that they form."""
    sketch, index = sketch.relabelled(lambda label: label or None), sketch.index_by_id()
    pieces = [Piece(index[span.stroke_id], span.start, span.end, span.label) for span in sketch.spans]
    names, certain = tuple(names or sketch.used_labels()), [1.0] * len(sketch.strokes)
    return Labelling(sketch.word, sketch.labels, certain, parts_of(sketch), names, pieces=pieces)


def as_shown(sketch: Sketch, labelling: Labelling) -> Sketch:
    """The sketch with the labelling's labels and pieces as its own. Its things and parts stay a person's."""
    return replace(answered(sketch, labelling), things=sketch.things, parts=sketch.parts)


def carried(labelling: Labelling, old: Sketch, new: Sketch) -> Labelling:
    """The labelling of the `old` sketch, for those of its strokes that the `new` one has."""
    if old.strokes is new.strokes:
        return labelling
    places = old.index_by_id()
    sources = [places.get(stroke.id) for stroke in new.strokes]
    now = {source: index for index, source in enumerate(sources) if source is not None}

    def strokes(indices: Iterable[int]) -> list[int]:
        return [now[index] for index in indices if index in now]

    def pieces(some: Iterable[Piece]) -> list[Piece]:
        return [replace(piece, stroke=now[piece.stroke]) for piece in some if piece.stroke in now]

    things, parts, cut = labelling.things, labelling.parts, labelling.pieces
    if sources[: len(old.strokes)] != list(range(len(old.strokes))):  # Otherwise every index still holds.
        remaining = [
            (number, kept) for number, thing in enumerate(things) if (kept := strokes(thing.strokes))
        ]
        numbers = {number: place for place, (number, _) in enumerate(remaining)}
        things, cut = [replace(things[number], strokes=kept) for number, kept in remaining], pieces(cut)
        parts = [
            replace(part, strokes=kept, thing=numbers.get(part.thing, 0), pieces=tuple(pieces(part.pieces)))
            for part in parts
            if (kept := strokes(part.strokes))
        ]
    return replace(
        labelling,
        labels=[None if i is None else labelling.labels[i] for i in sources],
        confidence=[0.0 if i is None else labelling.confidence[i] for i in sources],
        probabilities=[
            {} if i is None or not labelling.probabilities else labelling.probabilities[i] for i in sources
        ],
        parts=parts,
        things=things,
        pieces=cut,
    )
