"""Sketches as SVG. The points keep their own coordinates, and `data-` attributes keep the rest."""

from collections.abc import Iterable, Sequence
from typing import BinaryIO
from xml.etree.ElementTree import Element, SubElement

from sketch_analyzer.formats import markup
from sketch_analyzer.formats.colouring import filled_shapes, hex_colour
from sketch_analyzer.formats.limits import check_strokes
from sketch_analyzer.formats.ndjson import compact
from sketch_analyzer.formats.raster import INK, PEN_WIDTH, fit, shown_width
from sketch_analyzer.formats.sheet import MARGIN, Sheet, sheetful
from sketch_analyzer.ink import Array, Sketch

SKETCH = "data-sketch"  # On the group of a sketch's strokes: its other fields, as JSON.
COUNT = "data-strokes"  # On that group: how many strokes the sketch had when it was written.
INDEX = "data-index"  # On a path: its index then, since an editor may remove or reorder paths.
LABEL = "data-label"
EXACT_LABEL = "data-label-json"
TIMES = "data-times"
NOT_INK = "data-not-ink"  # On what is only there to be looked at, such as tags.


def write(sketches: Iterable[Sketch], file: BinaryIO) -> None:
    """The sketches side by side, on one page."""
    shown = sheetful(sketches)
    sheet = Sheet(len(shown))
    root = page(sheet.size)
    for index, sketch in enumerate(shown):
        add_sketch(root, sketch, sheet.box(index, MARGIN))
    markup.write(root, file)


def page(size: tuple[int, int]) -> Element:
    """The root of an empty, white document of this size in pixels."""
    width, height = map(str, size)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=width, height=height)
    root.set("viewBox", f"0 0 {width} {height}")
    SubElement(root, "rect", {NOT_INK: "paper"}, width=width, height=height, fill="white")
    return root


def add_sketch(root: Element, sketch: Sketch, box: Sequence[int]) -> list[Element]:
    """Adds the sketch, fitted to the box, and returns each stroke's path."""
    check_strokes(sketch.strokes)
    scale, (left, top) = fit(sketch.strokes, box)
    pen = {
        "fill": "none",
        "stroke": hex_colour(INK),
        "stroke-width": f"{PEN_WIDTH / scale:.4g}",
        "stroke-linecap": "round",
        "stroke-linejoin": "round",
    }
    transform = f"matrix({scale} 0 0 {scale} {left} {top})"
    fields = {SKETCH: markup.fields_text(sketch), COUNT: str(len(sketch.strokes))}
    group = SubElement(root, "g", fields | pen, transform=transform)
    for colour, outline in filled_shapes(sketch):
        SubElement(group, "polygon", {NOT_INK: "fill"}, points=_listed(outline), fill=colour, stroke="none")
    paths = []
    for index, (stroke, label) in enumerate(zip(sketch.strokes, sketch.labels, strict=True)):
        text, exact = markup.label_forms(label)
        attributes = {
            INDEX: str(index),
            LABEL: text,
            EXACT_LABEL: exact,
            TIMES: None if stroke.times is None else " ".join(map(str, compact(stroke.times))),
            "stroke": stroke.colour,
            "stroke-width": stroke.width and f"{shown_width(stroke.width, scale) / scale:.4g}",
            "d": f"M{_listed(stroke.points)}" + "z" * (len(stroke) == 1),  # A closed point shows as a dot.
        }
        given = {name: value for name, value in attributes.items() if isinstance(value, str)}
        paths.append(SubElement(group, "path", given))
    return paths


def _listed(points: Array) -> str:
    return " ".join(f"{x},{y}" for x, y in compact(points))
