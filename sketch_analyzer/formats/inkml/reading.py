"""The drawing in an InkML file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import BinaryIO
from xml.etree.ElementTree import Element

import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import markup
from sketch_analyzer.formats.inkml.traces import Channels, decode, number
from sketch_analyzer.formats.inkml.writing import AUTHOR, EXACT_LABEL, LABEL, SKETCH
from sketch_analyzer.formats.limits import MAX_ELEMENTS, MAX_NESTING, check_ink, check_limit
from sketch_analyzer.ink import Sketch, Stroke

INK = ("trace", "traceGroup", "traceView")
DEFAULTS = ("#DefaultContext", "#DefaultTraceFormat")


@dataclass(slots=True)
class _Trace:
    channels: Channels
    label: str | None


@dataclass(slots=True)
class _Drawing:
    group: Element
    traces: dict[Element, _Trace] = field(default_factory=dict)


def read(file: BinaryIO) -> Iterator[tuple[int, Sketch]]:
    root = markup.parse(file)
    ink = next(root.iter("ink"), None)  # Office wraps it in other XML.
    if ink is None:
        raise SketchError(f"not InkML: the document is <{root.tag}>")
    document = _Document(ink)
    drawings = [drawing for drawing in document.drawings if drawing.traces or drawing.group is not ink]
    if not drawings:
        raise SketchError("holds no ink: there is no <trace> with points")
    for drawing in drawings:
        with markup.at(drawing.group):
            sketch = _sketch(drawing)
        yield int(drawing.group.attrib[markup.LINE]), sketch


class _Document:
    """Finds each trace's channels and label, and the drawing that it is in."""

    def __init__(self, ink: Element) -> None:
        self.drawings = [_Drawing(ink)]
        self._by_id = {element.get("id"): element for element in ink.iter()}
        self._declared = cache(Channels.declared)
        self._notes = cache(_notes)
        self._visits = 0
        channels = Channels()
        for child in ink:
            with markup.at(child):
                if child.tag == "context":  # Outside <definitions>, these hold for the traces that follow.
                    channels = self._context(child, channels)
                elif child.tag == "traceFormat":
                    channels = self._declared(child, None)
            self._visit(child, self.drawings[0], channels, None, 0)

    def _visit(
        self, element: Element, drawing: _Drawing, channels: Channels, label: str | None, depth: int
    ) -> None:
        self._visits += 1
        check_limit(self._visits, 2 * MAX_ELEMENTS, "XML elements, counting those that views repeat")
        check_limit(depth, MAX_NESTING, "levels of nesting, counting views")
        if element.tag not in INK:
            return
        with markup.at(element):
            if "contextRef" in element.attrib:
                channels = self._context(self._linked(element, "contextRef"), Channels())
            notes = self._notes(element)
            own = markup.label_from(notes.get(LABEL, notes.get("label")), notes.get(EXACT_LABEL))
            label = label if own is None else own
            viewed = self._linked(element, "traceDataRef")
        if SKETCH in notes:
            drawing = _Drawing(element)
            self.drawings.append(drawing)
        if element.tag == "trace" and element.get("type") != "penUp" and (element.text or "").strip():
            trace = drawing.traces.setdefault(element, _Trace(channels, label))
            trace.label = trace.label if label is None else label
        for child in element if viewed is None else [viewed]:
            self._visit(child, drawing, channels, label, depth + 1)

    def _context(self, context: Element | None, current: Channels) -> Channels:
        """The channels that a context declares or inherits."""
        for _ in range(MAX_NESTING):
            if context is None:
                return Channels()
            source = self._part(context, "inkSource")
            trace_format = self._part(context, "traceFormat")
            if trace_format is None and source is not None:
                trace_format = source.find("traceFormat")
            if trace_format is not None:
                return self._declared(trace_format, source)
            if "contextRef" not in context.attrib:
                return current
            context, current = self._linked(context, "contextRef"), Channels()
        raise SketchError("contexts refer to each other in a circle")

    def _part(self, context: Element, tag: str) -> Element | None:
        inside = context.find(tag)
        return self._linked(context, f"{tag}Ref") if inside is None else inside

    def _linked(self, element: Element, attribute: str) -> Element | None:
        link = element.get(attribute)
        if not link or link in DEFAULTS:
            return None
        if (found := self._by_id.get(link.removeprefix("#"))) is None:
            raise SketchError(f"{attribute} {link[:40]!r} is not in this file, and links are never followed")
        return found


def _notes(element: Element) -> dict[str, str]:
    """The element's annotations, by their type. One with no type is taken for a label."""
    return {note.get("type", "label"): note.text or "" for note in element.findall("annotation")}


def _sketch(drawing: _Drawing) -> Sketch:
    texts = [element.text or "" for element in drawing.traces]
    check_ink(len(texts), sum(text.count(",") + 1 for text in texts))
    check_ink(0, sum(map(markup.count_numbers, texts)) / 10)
    strokes: list[Stroke] = []
    labels = []
    places: dict[str, int] = {}
    # Points keep the numbers of the first trace's X channel, and other channels are scaled to match.
    unit = next((abs(trace.channels.x.scale) for trace in drawing.traces.values()), 1.0)
    for (element, trace), text in zip(drawing.traces.items(), texts, strict=True):
        with markup.at(element):
            points, times = decode(text, trace.channels, unit)
            offset = 0.0 if times is None else number(element.get("timeOffset", "0"))
            stroke = Stroke(points, times + offset if times is not None and 0 <= times[0] < offset else times)
        place = places.get(element.get("priorRef", "").removeprefix("#"), len(strokes))
        if place < len(strokes):
            strokes[place] = _continued(strokes[place], stroke)
        else:
            strokes.append(stroke)
            labels.append(trace.label)
        if name := element.get("id"):
            places[name] = place
    notes = _notes(drawing.group)
    author, word = (markup.label_from(notes.get(kind), None) for kind in (AUTHOR, LABEL))
    sketch = Sketch(strokes, labels, author, word)
    return markup.with_fields(sketch, notes[SKETCH]) if SKETCH in notes else sketch


def _continued(first: Stroke, second: Stroke) -> Stroke:
    times = None if first.times is None or second.times is None else np.append(first.times, second.times)
    return Stroke(np.vstack([first.points, second.points]), times)
