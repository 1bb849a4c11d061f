"""Another program's marks as a sketch: the pen's strokes, and the colour inside them."""

from collections.abc import Iterator, Sequence

import shapely

from sketch_analyzer.formats import markup, xml_tree
from sketch_analyzer.formats.colouring import Fill, fill_within, pen_colour, with_fills
from sketch_analyzer.formats.limits import check_strokes
from sketch_analyzer.formats.lines import linestrings
from sketch_analyzer.formats.svg.layers import Layers, Patch, PenLine, layers_of
from sketch_analyzer.formats.svg.marks import Paint, PaintMark
from sketch_analyzer.formats.svg.pen import SAMPLES, SKETCHY, pen_strokes
from sketch_analyzer.formats.svg.writing import EXACT_LABEL, LABEL
from sketch_analyzer.ink import Sketch, Stroke, resample

OUTLINED = 0.7  # A patch with lines along this share of its edge colours them in, and is no stroke itself.
OUTLINE_REACH = 0.05  # Of a patch's perimeter: the furthest that those lines are from its edge.
MOST_FILLS = 500  # The colours of any more patches are not kept.


def drawing_of(marks: Sequence[PaintMark], paper: Paint) -> Sketch:
    """The sketch that these marks show on this paper. It has no strokes if they show nothing."""
    if not marks:
        return Sketch()
    layers = layers_of(marks, paper)
    lines = pen_strokes(layers)
    lines = sorted(lines + _bare_edges(lines, layers), key=lambda line: line.order)
    check_strokes([line.points for line in lines])
    sketch = Sketch(
        [Stroke(line.points, None, pen_colour(line.paint.colour), _stated_width(line)) for line in lines],
        [label_of(line.mark) for line in lines],
        traced=any(line.from_fill and len(line.points) > 1 for line in lines),
    )
    return with_fills(sketch, _fills(lines, layers))


def label_of(mark: PaintMark) -> str | None:
    """The label in its `data-label`, or in that of a group around it."""
    with xml_tree.at(mark.placed.element):
        return markup.label_from(mark.placed.style.get(LABEL), mark.placed.style.get(EXACT_LABEL))


def _bare_edges(lines: Sequence[PenLine], layers: Layers) -> list[PenLine]:
    """The edges of the patches that have no outline, as lines that take its place."""
    bare = [patch for patch in layers.patches if not patch.mark.stroke and not patch.area.is_empty]
    tree = shapely.STRtree(linestrings([line.points for line in lines]) if bare else [])
    edges = []
    for patch in bare:
        places = shapely.points(resample(patch.mark.lines, SAMPLES).reshape(-1, 2))
        near = tree.query_nearest(places, _reach(patch, layers), all_matches=False)[0]
        if len(near) < OUTLINED * len(places):
            edges += [PenLine(points, patch.paint, 0, patch.mark, patch.order) for points in patch.mark.lines]
    return edges


def _fills(lines: Sequence[PenLine], layers: Layers) -> Iterator[Fill | None]:
    tree = shapely.STRtree(linestrings([line.points for line in lines]) if layers.patches else [])
    for patch in layers.patches[:MOST_FILLS]:
        edge, reach = patch.area.boundary, _reach(patch, layers)
        if patch.paint.colour and edge is not None and edge.geom_type == "LineString":  # One piece, no holes.
            near = {int(index): lines[index].points for index in tree.query(edge, "dwithin", reach)}
            yield fill_within(near, shapely.get_coordinates(edge), patch.paint.colour, reach)


def _reach(patch: Patch, layers: Layers) -> float:
    """How far from its edge a patch's outline may be."""
    return max(min(SKETCHY * layers.size, OUTLINE_REACH * patch.area.length), 1e-9)


def _stated_width(line: PenLine) -> float | None:
    """Where the file gives no width, the line has the plain pen's."""
    stated = line.from_fill or "stroke-width" in line.mark.placed.style
    return float(f"{line.width:.4g}") if stated and line.width else None
