"""One answer for a picture, from those for its things."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling.hints import Hints
from sketch_analyzer.labelling.result import OTHER, Labelling, Origin, Part, Piece, Thing


def combined(
    sketch: Sketch, things: Sequence[Thing], labellings: Sequence[Labelling], subject: str | None
) -> Labelling:
    """Each labelling is of its thing's strokes alone. With no `subject` given, the main thing's is taken."""
    count = len(sketch.strokes)
    labels: list[str | None] = [None] * count
    confidence, probabilities = [0.0] * count, [dict[str, float]()] * count
    parts, pieces = list[Part](), list[Piece]()
    for number, (thing, own) in enumerate(zip(things, labellings, strict=True)):
        for place, index in enumerate(thing.strokes):
            labels[index], confidence[index] = own.labels[place], own.confidence[place]
            probabilities[index] = own.probabilities[place]
        more_parts, more_pieces = moved(own, thing.strokes, number)
        parts += more_parts
        pieces += more_pieces
    things = [replace(thing, names=own.names) for thing, own in zip(things, labellings, strict=True)]
    main = max(things, key=lambda thing: (bool(thing.names), len(thing.strokes)), default=None)
    return Labelling(
        subject or (main.subject if main else None),
        labels,
        confidence,
        parts,
        tuple(dict.fromkeys(name for thing in things for name in thing.names)),
        probabilities,
        things,
        sorted(pieces, key=lambda piece: piece.stroke),
        Origin(sketch, tuple(labellings)),
    )


def from_corrections(count: int, hints: Hints, stray: str | None) -> Labelling:
    """For a thing with no labeller: only a person's own labels. Its other strokes are labelled `stray`."""
    labels = [hints.fixed.get(index, stray) for index in range(count)]
    part_of = {index: number for number, part in enumerate(hints.parts) for index in part}
    members: dict[tuple[str | None, int | None], list[int]] = defaultdict(list)
    cut = {span.stroke for span in hints.spans}
    whole = [Piece(index, 0, 1, label) for index, label in hints.fixed.items() if index not in cut]
    for piece in (*whole, *hints.spans):
        members[piece.label, part_of.get(piece.stroke)].append(piece.stroke)
    parts = [
        Part(
            label,
            sorted(set(own)),
            pieces=tuple(s for s in hints.spans if s.label == label and s.stroke in own),
        )
        for (label, _), own in members.items()
        if label and label != OTHER
    ]
    confidence = [float(label is not None) for label in labels]
    return Labelling(None, labels, confidence, parts, probabilities=[{}] * count, pieces=list(hints.spans))


def moved(labelling: Labelling, strokes: Sequence[int], thing: int = 0) -> tuple[list[Part], list[Piece]]:
    """The parts and pieces of a labelling of those `strokes`, as they are numbered in the whole sketch."""

    def pieces(some: Sequence[Piece]) -> list[Piece]:
        return [Piece(strokes[piece.stroke], piece.start, piece.end, piece.label) for piece in some]

    parts = [
        replace(part, strokes=[strokes[i] for i in part.strokes], thing=thing, pieces=(*pieces(part.pieces),))
        for part in labelling.parts
    ]
    return parts, pieces(labelling.pieces)
