"""Sketches as InkML: a trace group a sketch, and in it a group for each labelled stroke."""

from collections.abc import Iterable
from typing import BinaryIO
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from sketch_analyzer.formats import markup
from sketch_analyzer.formats.limits import MAX_ELEMENTS, check_limit, check_strokes
from sketch_analyzer.formats.ndjson import compact
from sketch_analyzer.ink import Sketch

# Kinds of annotation.
SKETCH = "sketch-analyzer"  # Marks the group of a whole sketch, and holds its other fields as JSON.
LABEL = "truth"
EXACT_LABEL = "truth-json"
AUTHOR = "writer"

_Pen = tuple[str | None, float | None]  # Its colour and width.


def write(sketches: Iterable[Sketch], file: BinaryIO) -> None:
    """The sketches as one document."""
    root = Element("ink", xmlns="http://www.w3.org/2003/InkML")
    definitions = SubElement(root, "definitions")
    # Without a common timestamp, the standard would count each trace's times from its own start.
    SubElement(definitions, "timestamp", {"xml:id": "start"})
    clock = {"units": "ms", "respectTo": "#start"}
    for channels in ("XY", "XYT"):
        trace_format = SubElement(SubElement(definitions, "context", {"xml:id": channels}), "traceFormat")
        for name in channels:
            SubElement(trace_format, "channel", clock if name == "T" else {}, name=name, type="double")
    elements, brushes = 0, dict[_Pen, str]()
    for sketch in sketches:
        check_strokes(sketch.strokes)
        elements += 2 + len(sketch.strokes)
        check_limit(elements, MAX_ELEMENTS, "XML elements; .ndjson has no limit")
        _add_sketch(SubElement(root, "traceGroup"), sketch, brushes)
    for pen, name in brushes.items():
        brush = SubElement(definitions, "brush", {"xml:id": name})
        for kind, value in zip(("color", "width"), pen, strict=True):
            if value is not None:
                SubElement(brush, "brushProperty", name=kind, value=str(value))
    markup.write(root, file)


def _add_sketch(group: Element, sketch: Sketch, brushes: dict[_Pen, str]) -> None:
    """Adds the sketch to its group, and a name to `brushes` for each new pen that it uses."""
    _annotate(group, SKETCH, markup.fields_text(sketch))
    _annotate(group, AUTHOR, sketch.author and markup.plain(sketch.author))
    for stroke, label in zip(sketch.strokes, sketch.labels, strict=True):
        parent = group if label is None else SubElement(group, "traceGroup")
        for kind, text in zip((LABEL, EXACT_LABEL), markup.label_forms(label), strict=True):
            _annotate(parent, kind, text)
        values = stroke.points if stroke.times is None else np.column_stack([stroke.points, stroke.times])
        trace = SubElement(parent, "trace", contextRef="#XY" if stroke.times is None else "#XYT")
        if stroke.colour or stroke.width:
            name = brushes.setdefault((stroke.colour, stroke.width), f"brush{len(brushes)}")
            trace.set("brushRef", f"#{name}")
        trace.text = ", ".join(" ".join(map(str, point)) for point in compact(values))


def _annotate(group: Element, kind: str, text: str | None) -> None:
    if text is not None:
        SubElement(group, "annotation", type=kind).text = text
