"""The drawing in an InkML file."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import BinaryIO

import numpy as np
from lxml.etree import Element

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import markup, xml_tree
from sketch_analyzer.formats.colouring import pen_colour
from sketch_analyzer.formats.inkml.contexts import IDS, Context, Definitions
from sketch_analyzer.formats.inkml.traces import Motion, decode, number
from sketch_analyzer.formats.inkml.writing import AUTHOR, EXACT_LABEL, LABEL, SKETCH
from sketch_analyzer.formats.limits import MAX_ELEMENTS, MAX_NESTING, check_ink, check_limit
from sketch_analyzer.formats.lines import true_runs
from sketch_analyzer.ink import Array, Sketch, Span, Stroke, arc_lengths

INK = ("trace", "traceGroup", "traceView")
MOST_CHANNELS = 10  # Numbers to a point, when an oversized drawing is refused by its count of numbers.
LAST_POINT = 2**31  # Where a view ends if it gives no end.
CALENDAR_TIME = 1e11  # Milliseconds. A later time counts from 1970, whatever the file says it counts from.

# A view's `from` and `to`. Each is a path of indices from 1, down the groups to a point; empty is no bound.
Selection = tuple[list[int], list[int]]


@dataclass(slots=True)
class _Trace:
    """What holds for one `<trace>`: its context, its label, and those that views give to stretches of it."""

    context: Context
    label: str | None = None
    stretches: list[tuple[int, int, str]] = field(default_factory=list)  # First point, last point and label.


@dataclass(slots=True)
class _SketchGroup:
    """The traces of one sketch: those of a group that we wrote, or else of the whole document."""

    group: Element
    traces: dict[Element, _Trace] = field(default_factory=dict)


@dataclass(slots=True)
class _Chain:
    """A trace and those that continue it."""

    first: _Trace
    values: list[Array] = field(default_factory=list)
    motions: dict[str, Motion] = field(default_factory=dict)


def read(file: BinaryIO) -> Iterator[tuple[int, Sketch]]:
    """Each sketch, with the line on which it starts."""
    root = xml_tree.parse(file)
    ink = next(root.iter("ink"), None)  # Office wraps it in other XML.
    if ink is None:
        raise SketchError(f"not InkML: the document is <{root.tag}>")
    document = _InkDocument(ink)
    drawings = [drawing for drawing in document.drawings if drawing.traces or drawing.group is not ink]
    if not drawings:
        raise SketchError("holds no ink: there is no <trace> with points")
    for drawing in drawings:
        with xml_tree.at(drawing.group):
            sketch = _sketch(drawing, document.definitions)
        yield xml_tree.line_of(drawing.group), sketch


class _InkDocument:
    """Finds each trace's context and label, and the drawing that it is in."""

    def __init__(self, ink: Element) -> None:
        self.drawings = [_SketchGroup(ink)]
        self.definitions = Definitions(ink)
        self._notes = cache(_notes)
        self._visits = 0
        context = Context()
        for child in ink:
            with xml_tree.at(child):
                if child.tag == "context":  # Outside <definitions>, these hold for the traces that follow.
                    context = self.definitions.context(child, context)
                elif child.tag == "traceFormat":
                    context = replace(context, trace_format=child, source=None)
                self.definitions.channels(context)  # Refuses a bad format here, on its own line.
            self._visit(child, self.drawings[0], context, None, ([], []), 0)

    def _visit(
        self,
        element: Element,
        drawing: _SketchGroup,
        context: Context,
        label: str | None,
        ends: Selection,
        depth: int,
    ) -> None:
        self._visits += 1
        check_limit(self._visits, 2 * MAX_ELEMENTS, "XML elements, counting those that views repeat")
        check_limit(depth, MAX_NESTING, "levels of nesting, counting views")
        if element.tag not in INK:
            return
        with xml_tree.at(element):
            context = self._context_of(element, context)
            notes = self._notes(element)
            own = markup.label_from(notes.get(LABEL, notes.get("label")), notes.get(EXACT_LABEL))
            label = label if own is None else own
            viewed = self.definitions.linked(element, "traceDataRef")
            if "from" in element.attrib or "to" in element.attrib:
                ends = _indices(element.get("from")), _indices(element.get("to"))
        if SKETCH in notes:
            drawing = _SketchGroup(element)
            self.drawings.append(drawing)
        if viewed is not None:
            self._visit(viewed, drawing, context, label, ends, depth + 1)
        elif element.tag != "trace":
            children = [child for child in element if child.tag in INK]
            for child, inner in _selected(children, ends):
                self._visit(child, drawing, context, label, inner, depth + 1)
        elif element.get("type") != "penUp" and context.brush.shows and (element.text or "").strip():
            trace = drawing.traces.setdefault(element, _Trace(context))
            if label is not None and any(ends):
                trace.stretches.append(((ends[0] or [1])[0], (ends[1] or [LAST_POINT])[0], label))
            elif label is not None:
                trace.label = label

    def _context_of(self, element: Element, context: Context) -> Context:
        definitions = self.definitions
        if "contextRef" in element.attrib:
            context = definitions.context(definitions.linked(element, "contextRef"), Context())
        if "brushRef" in element.attrib:
            with suppress(SketchError):  # The ink is all there without its brush.
                context = replace(context, brush=definitions.brush(definitions.linked(element, "brushRef")))
        return context


def _indices(text: str | None) -> list[int]:
    return [int(number(index)) for index in text.split(":")] if text else []


def _selected(children: Sequence[Element], ends: Selection) -> Iterator[tuple[Element, Selection]]:
    """The children between the ends, each with what is selected of it."""
    (first, *start), (last, *stop) = ends[0] or [1], ends[1] or [len(children)]
    for place in range(max(first, 1), min(last, len(children)) + 1):
        yield children[place - 1], (start if place == first else [], stop if place == last else [])


def _notes(element: Element) -> dict[str, str]:
    """The element's annotations, by their type. One with no type is taken for a label."""
    return {note.get("type", "label"): note.text or "" for note in element.findall("annotation")}


def _sketch(drawing: _SketchGroup, definitions: Definitions) -> Sketch:
    texts = [element.text or "" for element in drawing.traces]
    check_ink(len(texts), sum(text.count(",") + 1 for text in texts))
    check_ink(0, sum(map(markup.count_numbers, texts)) / MOST_CHANNELS)
    # Points keep the numbers of the first trace's X channel, and other channels are scaled to match.
    unit = next((abs(definitions.channels(trace.context).x.scale) for trace in drawing.traces.values()), 1.0)
    strokes: list[Stroke] = []
    labels, spans = [], []
    for chain in _chains(drawing, definitions, unit):
        brush, values = chain.first.context.brush, np.concatenate(chain.values)
        width = brush.width and float(f"{brush.width / (unit if brush.measured else 1):.6g}")
        touching = true_runs(values[:, 3] != 0)
        for start, stop in touching:
            points, times = values[start:stop, :2], values[start:stop, 2]
            label, pieces = _labelled(chain.first, points, start, len(strokes))
            strokes.append(
                Stroke(points, None if np.isnan(times).any() else times, pen_colour(brush.colour), width)
            )
            labels.append(label)
            spans += pieces
        check_ink(len(strokes), 0)
    notes = _notes(drawing.group)
    author, word = (markup.label_from(notes.get(kind), None) for kind in (AUTHOR, LABEL))
    sketch = Sketch(strokes, labels, author, word, spans=spans)
    return markup.with_fields(sketch, notes[SKETCH]) if SKETCH in notes else sketch


def _chains(drawing: _SketchGroup, definitions: Definitions, unit: float) -> list[_Chain]:
    chains, by_name = [], dict[str | None, _Chain]()
    for element, trace in drawing.traces.items():
        if (chain := by_name.get(element.get("priorRef", "").removeprefix("#"))) is None:
            chains.append(chain := _Chain(trace))
        by_name |= {element.get(name): chain for name in IDS if element.get(name)}
        with xml_tree.at(element):
            chain.values.append(_values(element, trace.context, definitions, chain.motions, unit))
    return chains


def _values(
    trace: Element, context: Context, definitions: Definitions, motions: dict[str, Motion], unit: float
) -> Array:
    """As `decode`, with x and y on the canvas in steps of `unit` millimetres, and times on one clock."""
    channels = definitions.channels(context)
    values = decode(trace.text or "", channels, motions)
    with np.errstate(all="ignore"):  # `Stroke` refuses what overflows.
        if (affine := definitions.affine(context.transform)) is not None:
            values[:, :2] = values[:, :2] @ affine[:, :2].T + affine[:, 2]
        values[:, :2] *= [channels.x.scale / unit, channels.y.scale / unit]
        times = values[:, 2]
        times *= channels.time.scale if channels.time else 1
    Stroke(values[:, :2])  # Refuses bad points here, where their line is known.
    if channels.clock is not None:
        start = definitions.timestamp(definitions.linked(channels.clock, "respectTo"))
    else:
        # The standard counts from the trace's own start, but many programs have added its offset already.
        offset = number(trace.get("timeOffset", "0"))
        start = context.start + (offset if 0 <= times[0] < offset else 0)
    times += start if times[0] < CALENDAR_TIME else 0
    return values


def _labelled(trace: _Trace, points: Array, start: int, stroke_id: int) -> tuple[str | None, list[Span]]:
    """The label of most of a stroke that begins at point `start` of the trace, and those of its stretches."""
    if not trace.stretches:
        return trace.label, []
    along = arc_lengths(points)
    shares = along / along[-1] if along[-1] else np.linspace(0, 1, len(along))
    spans = []
    for first, last, label in trace.stretches:
        begin, end = shares[np.clip([first - 1 - start, last - 1 - start], 0, len(shares) - 1)].tolist()
        if begin < end:
            spans.append(Span(stroke_id, begin, end, label))
    longest = max(spans, key=lambda span: span.end - span.start, default=None)
    whole = longest is not None and longest.end - longest.start == 1
    return longest.label if longest else trace.label, [] if whole else spans
