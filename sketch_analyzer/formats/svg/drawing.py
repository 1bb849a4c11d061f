"""Another program's marks as a sketch: the pen's strokes, and the colour inside them."""

from collections.abc import Sequence

import numpy as np
import shapely

from sketch_analyzer.formats import markup
from sketch_analyzer.formats.colouring import Fill, pen_colour, with_fills
from sketch_analyzer.formats.limits import check_ink
from sketch_analyzer.formats.svg.layers import Layers, Line, Patch, geometry, layers_of
from sketch_analyzer.formats.svg.marks import Mark, Paint
from sketch_analyzer.formats.svg.pen import SAMPLES, SKETCHY, pen_strokes
from sketch_analyzer.formats.svg.writing import EXACT_LABEL, LABEL
from sketch_analyzer.ink import Array, Sketch, Stroke, resample

OUTLINED = 0.7  # A patch with lines along this share of its edge colours them in, and is no stroke itself.


def drawing_of(marks: Sequence[Mark], paper: Paint) -> Sketch:
    """The sketch that these marks show on this paper. It has no strokes if they show nothing."""
    if not marks:
        return Sketch()
    layers = layers_of(marks, paper)
    lines, borders = _with_patches(pen_strokes(layers), layers)
    check_ink(len(lines), sum(len(line.points) for line in lines))
    ids = {line: index for index, line in enumerate(lines)}
    sketch = Sketch(
        [Stroke(line.points, None, pen_colour(line.paint.colour), _stated_width(line)) for line in lines],
        [label_of(line.mark) for line in lines],
        traced=any(line.from_fill and len(line.points) > 1 for line in lines),
    )
    fills = (
        Fill(patch.paint.colour, [ids[line] for line in border])
        for patch, border in borders.items()
        if patch.paint.colour and border
    )
    return with_fills(sketch, fills)


def label_of(mark: Mark) -> str | None:
    with markup.at(mark.shown.element):
        return markup.label_from(mark.shown.style.get(LABEL), mark.shown.style.get(EXACT_LABEL))


def _with_patches(lines: list[Line], layers: Layers) -> tuple[list[Line], dict[Patch, list[Line]]]:
    """The lines and the edges of the patches that have no outline, and the lines around each patch."""
    if not layers.patches:
        return lines, {}
    tree = shapely.STRtree([geometry([line.points]) for line in lines])
    edges, borders = [], {}
    for patch in layers.patches:
        if patch.area.is_empty:
            continue
        rim = patch.area.boundary
        reach = min(SKETCHY * layers.size, patch.area.length / 20)
        near = [lines[index] for index in np.sort(tree.query(patch.area, "dwithin", reach))[:200]]
        border = [line for line in near if line.mark is patch.mark] or [
            line for line in near if _share_along([line.points], rim, reach) > OUTLINED
        ]
        around = geometry([line.points for line in near]) if near else shapely.LineString()
        if not patch.mark.stroke and _share_along(patch.mark.lines, around, reach) < OUTLINED:
            border = [Line(points, patch.paint, 0, patch.mark, patch.order) for points in patch.mark.lines]
            edges += border
        borders[patch] = (
            border if rim.geom_type == "LineString" else []
        )  # A fill is of one piece, with no holes.
    return sorted(lines + edges, key=lambda line: line.order), borders


def _share_along(lines: Sequence[Array], other: shapely.Geometry, reach: float) -> float:
    samples = shapely.points(resample(lines, SAMPLES).reshape(-1, 2))
    return float(shapely.dwithin(samples, other, reach).mean())


def _stated_width(line: Line) -> float | None:
    """Where the file gives no width, the line has the plain pen's."""
    stated = line.from_fill or "stroke-width" in line.mark.shown.style
    return float(f"{line.width:.4g}") if stated and line.width else None
