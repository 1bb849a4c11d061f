"""A drawing's ink in the colours of what was found in it."""

from itertools import pairwise

from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Labelling, Part, Piece, Thing
from sketch_analyzer.lessons.marks import Mark
from sketch_analyzer.render.colours import Colour, label_colour
from sketch_analyzer.render.stretches import ColouredStretch, by_part


def finding_colours(mark: Mark) -> list[Colour]:
    """A colour for each finding."""
    names = [finding.required.name for finding in mark.findings]
    return [label_colour(name, names) for name in names]


def coloured_stretches(sketch: Sketch, mark: Mark) -> list[ColouredStretch]:
    """All of the ink, with what was found in its finding's colour."""
    return by_part(sketch, as_labelling(mark, sketch), {})


def as_labelling(mark: Mark, sketch: Sketch) -> Labelling:
    """Each finding as one part, named for what was asked. One that the teacher rejected is left out."""
    labels: list[str | None] = [None] * len(sketch.strokes)
    parts = []
    # Things come first, so that the colours of their parts replace theirs.
    for finding in sorted(mark.findings, key=lambda finding: not finding.required.thing):
        rejected = finding.ruling is False and finding.found >= finding.required.count
        if rejected or not finding.ink:
            continue
        name, strokes = finding.required.name, sorted({index for index, _, _ in finding.ink})
        pieces = tuple(Piece(*stretch, name) for stretch in finding.ink if stretch[1:] != (0, 1))
        parts.append(Part(name, strokes, pieces=pieces))
        for index in strokes:
            labels[index] = name
    names = tuple(finding.required.name for finding in mark.findings)
    things = [Thing(None, 1, [], list(range(len(labels))), names)] if labels else []
    cut = _with_gaps([piece for part in parts for piece in part.pieces])
    return Labelling(None, labels, [1.0] * len(labels), parts, names, things=things, pieces=cut)


def _with_gaps(pieces: list[Piece]) -> list[Piece]:
    """These, and unlabelled ones for the rest of their strokes: a cut stroke is drawn by its pieces alone."""
    ends: dict[int, set[float]] = {}
    for piece in pieces:
        ends.setdefault(piece.stroke, {0.0, 1.0}).update((piece.start, piece.end))
    labels = {(piece.stroke, piece.start, piece.end): piece.label for piece in pieces}
    return [
        Piece(stroke, start, end, labels.get((stroke, start, end)))
        for stroke, shares in ends.items()
        for start, end in pairwise(sorted(shares))
    ]
