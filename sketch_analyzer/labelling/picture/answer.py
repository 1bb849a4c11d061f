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
        pieces += _moved(own.pieces, thing)
        for part in own.parts:
            strokes = [thing.strokes[place] for place in part.strokes]
            parts.append(
                Part(part.label, strokes, part.confidence, part.formed_by, number, _moved(part.pieces, thing))
            )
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


def as_said(count: int, hints: Hints, stray: str | None) -> Labelling:
    """For a thing with no labeller: only what a person has named. Its other strokes are labelled `stray`."""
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


def _moved(pieces: Sequence[Piece], thing: Thing) -> tuple[Piece, ...]:
    return tuple(replace(piece, stroke=thing.strokes[piece.stroke]) for piece in pieces)
