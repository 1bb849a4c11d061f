"""A drawing's ink in the colours of what was found in it."""

from sketch_analyzer.formats.raster import INK
from sketch_analyzer.ink import Array, Sketch, Stroke, stretch
from sketch_analyzer.labelling import Labelling, Part, Piece, Thing
from sketch_analyzer.lessons.marks import Mark
from sketch_analyzer.render.colours import Colour, label_colour


def finding_colours(mark: Mark) -> list[Colour]:
    """A colour for each finding."""
    names = [finding.required.name for finding in mark.findings]
    return [label_colour(name, names) for name in names]


def coloured_lines(lines: list[Array], mark: Mark) -> list[tuple[Array, Colour]]:
    """Lines to draw in order: each stroke's (x, y) points in plain ink or in colour, and then its pieces."""
    whole, pieces = [INK] * len(lines), []
    # Things come first, so that their parts show on top of them.
    coloured = zip(mark.findings, finding_colours(mark), strict=True)
    for finding, colour in sorted(coloured, key=lambda pair: not pair[0].required.thing):
        if finding.ruling is False and finding.found >= finding.required.count:
            continue
        for index, start, end in finding.ink:
            if (start, end) == (0, 1):
                whole[index] = colour
            else:
                pieces.append((stretch(Stroke(lines[index]), start, end).points, colour))
    return [*zip(lines, whole, strict=True), *pieces]


def as_labelling(mark: Mark, sketch: Sketch) -> Labelling:
    """The findings as the canvas colours them: each is one part, named for what was asked."""
    labels: list[str | None] = [None] * len(sketch.strokes)
    parts = []
    for finding in sorted(mark.findings, key=lambda finding: not finding.required.thing):
        name, strokes = finding.required.name, sorted({index for index, _, _ in finding.ink})
        pieces = tuple(Piece(*stretch, name) for stretch in finding.ink if stretch[1:] != (0, 1))
        parts += [Part(name, strokes, pieces=pieces)] if strokes else []
        for index in strokes:
            labels[index] = name
    names = tuple(finding.required.name for finding in mark.findings)
    things = [Thing(None, 1, [], list(range(len(labels))), names)] if labels else []
    cut = [piece for part in parts for piece in part.pieces]
    return Labelling(None, labels, [1.0] * len(labels), parts, names, things=things, pieces=cut)
