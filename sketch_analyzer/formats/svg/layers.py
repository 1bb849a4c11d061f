"""A page's marks as the lines of a pen, the patches coloured in, and what an eraser wiped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely

from sketch_analyzer.formats.lines import linestrings
from sketch_analyzer.formats.svg.centre_lines import centre_lines
from sketch_analyzer.formats.svg.marks import OPAQUE, Paint, PaintMark, box_of
from sketch_analyzer.ink import Array

SAME_PEN = 110  # Of 255: how far pressure may shift a colour, or a border differ from what it borders.
FEWEST_OUTLINE_POINTS = 16  # A bordered shape with fewer was made with a shape tool, not with a pen.
FEWEST_HATCHES = 6
PARALLEL = 0.7  # From 0 to 1: how well hatching keeps to one direction and to the one across it.
HATCHING_SPILL = 0.15  # Of its box's sides: how far hatching may reach beyond the shape that it colours.
ERASER_INSET = 0.1  # Of its stroke's width. A filled eraser shrinks by this, to spare a line on its edge.
MOST_RINGS = 50  # Only the largest subpaths of a fill give it its area.
MOST_UNDERNEATH = 50  # Only the latest patches are looked for under paint in the paper's colour.


@dataclass(slots=True, eq=False)
class PenLine:
    """Where the middle of the pen went, as (x, y) points. `order` is the mark's place in the painting."""

    points: Array
    paint: Paint
    width: float
    mark: PaintMark
    order: int
    from_fill: bool = False  # It is the centre line of a filled shape.
    doubled: bool = False  # Its path drew it twice, to look sketchy.


@dataclass(frozen=True, slots=True, eq=False)
class Patch:
    """An area of paint: colouring, or an eraser's."""

    area: shapely.Geometry
    paint: Paint
    mark: PaintMark
    order: int


@dataclass(slots=True)
class Layers:
    """A page's paint, sorted by what it is for. `size` is the longer side of the drawing's box."""

    size: float
    lines: list[PenLine] = field(default_factory=list)
    patches: list[Patch] = field(default_factory=list)
    erasers: list[Patch] = field(default_factory=list)


def layers_of(marks: Sequence[PaintMark], paper: Paint) -> Layers:
    """Sorts the marks. Paint in the paper's colour is an eraser, unless there is no other paint."""

    def is_paper(paint: Paint | None) -> bool:
        return paint is not None and paint.is_like(paper)

    inked = [
        mark for mark in marks if any(paint and not is_paper(paint) for paint in (mark.fill, mark.stroke))
    ]
    layers = Layers(float(np.ptp(box_of(inked or marks), axis=0).max()))
    filled = sum(mark.fill is not None for mark in marks)
    for order, (mark, following) in enumerate(zip(marks, [*marks[1:], None], strict=True)):
        wipes_fill, wipes_stroke = (bool(inked) and is_paper(paint) for paint in (mark.fill, mark.stroke))
        if mark.fill and wipes_fill and mark.fill.opacity >= OPAQUE:
            wiped = _area(mark).buffer(-ERASER_INSET * mark.width)
            layers.erasers.append(Patch(wiped, mark.fill, mark, order))
        if mark.stroke and wipes_stroke and mark.stroke.opacity >= OPAQUE and (wipes_fill or not mark.fill):
            wiped = geometry(mark.lines).buffer(mark.width / 2, quad_segs=4)
            layers.erasers.append(Patch(wiped, mark.stroke, mark, order))
        on_colour = (wipes_fill or wipes_stroke) and _is_on_colour(mark, layers.patches, paper)
        fill = None if wipes_fill and not on_colour else mark.fill
        stroke = None if wipes_stroke and (fill or not on_colour) else mark.stroke
        if stroke and following and _is_hatching(mark, following):
            layers.patches.append(Patch(geometry(mark.lines).convex_hull, stroke, mark, order))
            continue
        if fill and _may_be_pen_shape(mark, fill, stroke):
            even_odd = mark.placed.style.get("fill-rule") == "evenodd"
            centres, width = centre_lines(mark.lines, even_odd, layers.size, filled)
            width += mark.width if stroke else 0
            layers.lines += [PenLine(points, fill, width, mark, order, from_fill=True) for points in centres]
            if centres:
                continue
        if fill:
            layers.patches.append(Patch(_area(mark), fill, mark, order))
        if stroke:
            layers.lines += [PenLine(points, stroke, mark.width, mark, order) for points in mark.lines]
    return layers


def geometry(lines: Sequence[Array]) -> shapely.Geometry:
    """Lines of (x, y) points as one geometry."""
    return shapely.multilinestrings(linestrings(lines))


def _may_be_pen_shape(mark: PaintMark, fill: Paint, stroke: Paint | None) -> bool:
    """Whether the mark may be a pen stroke's filled outline, with or without a border."""
    if stroke is None:
        return True
    if any((line[0] != line[-1]).any() for line in mark.lines):
        return False
    freehand = (
        mark.placed.element.tag in ("path", "polygon") and sum(map(len, mark.lines)) >= FEWEST_OUTLINE_POINTS
    )
    return freehand or stroke.is_like(fill)


def _area(mark: PaintMark) -> shapely.Geometry:
    """What the fill covers. A ring within another is a hole."""
    area = shapely.Polygon()
    for ring in _rings(mark):
        area = area.difference(ring) if area.contains(ring) else area.union(ring)
    return area


def _rings(mark: PaintMark) -> Iterator[shapely.Geometry]:
    rings = sorted(
        (shapely.Polygon(line) for line in mark.lines if len(line) > 2), key=lambda ring: -ring.area
    )
    return (shapely.make_valid(ring, method="structure", keep_collapsed=False) for ring in rings[:MOST_RINGS])


def _is_on_colour(mark: PaintMark, patches: Sequence[Patch], paper: Paint) -> bool:
    """Whether paint in the paper's colour shows here, as the white of an eye does on a yellow face."""
    outline = geometry(mark.lines)
    return any(
        not patch.paint.is_like(paper) and patch.area.contains(outline)
        for patch in patches[-MOST_UNDERNEATH:]
    )


def _is_hatching(mark: PaintMark, following: PaintMark) -> bool:
    """Whether the mark is hatching that colours in the shape that follows it."""
    if len(mark.lines) < FEWEST_HATCHES or not following.stroke or following.stroke == mark.stroke:
        return False
    runs = np.array([line[-1] - line[0] for line in mark.lines]) @ [1, 1j]
    inset = HATCHING_SPILL * (mark.high - mark.low)
    # The fourth power makes directions equal that differ by a right angle.
    parallel = abs((runs**4).sum()) > PARALLEL * (np.abs(runs) ** 4).sum()
    return bool(parallel) and following.covers(mark.low + inset, mark.high - inset)
