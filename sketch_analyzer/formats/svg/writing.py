"""Sketches as SVG. The points keep their own coordinates, and `data-` attributes keep the rest."""

from collections.abc import Iterable, Sequence
from typing import BinaryIO
from xml.etree.ElementTree import Element, SubElement

from sketch_analyzer.formats import markup
from sketch_analyzer.formats.limits import check_ink
from sketch_analyzer.formats.ndjson import compact
from sketch_analyzer.formats.raster import INK, PEN_WIDTH, fit
from sketch_analyzer.formats.sheet import MARGIN, Sheet, sheetful
from sketch_analyzer.ink import Sketch

SKETCH = "data-sketch"  # On the group of a sketch's strokes: its other fields, as JSON.
LABEL = "data-label"
EXACT_LABEL = "data-label-json"
TIMES = "data-times"
NOT_INK = "data-not-ink"  # On what is only there to be looked at, such as tags.


def write(sketches: Iterable[Sketch], file: BinaryIO) -> None:
    shown = sheetful(sketches)
    sheet = Sheet(len(shown))
    root = page(sheet.size)
    for index, sketch in enumerate(shown):
        add_sketch(root, sketch, sheet.box(index, MARGIN))
    markup.write(root, file)


def page(size: tuple[int, int]) -> Element:
    width, height = map(str, size)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=width, height=height)
    root.set("viewBox", f"0 0 {width} {height}")
    SubElement(root, "rect", {NOT_INK: "paper"}, width=width, height=height, fill="white")
    return root


def add_sketch(root: Element, sketch: Sketch, box: Sequence[int]) -> list[Element]:
    """Adds the sketch, fitted to the box, and returns each stroke's path."""
    check_ink(len(sketch.strokes), sum(map(len, sketch.strokes)))
    scale, (left, top) = fit(sketch.strokes, box)
    pen = {
        "fill": "none",
        "stroke": hex_colour(INK),
        "stroke-width": f"{PEN_WIDTH / scale:.4g}",
        "stroke-linecap": "round",
        "stroke-linejoin": "round",
    }
    transform = f"matrix({scale} 0 0 {scale} {left} {top})"
    group = SubElement(root, "g", {SKETCH: markup.fields_text(sketch), **pen}, transform=transform)
    for stroke, label in zip(sketch.strokes, sketch.labels, strict=True):
        points = " ".join(f"{x},{y}" for x, y in compact(stroke.points))
        text, exact = markup.label_forms(label)
        times = None if stroke.times is None else " ".join(map(str, compact(stroke.times)))
        notes = {LABEL: text, EXACT_LABEL: exact, TIMES: times}
        path = SubElement(group, "path", {name: note for name, note in notes.items() if note is not None})
        path.set("d", f"M{points}z" if len(stroke) == 1 else f"M{points}")  # A closed point shows as a dot.
    return list(group)


def hex_colour(colour: tuple[int, int, int]) -> str:
    return f"#{bytes(colour).hex()}"
