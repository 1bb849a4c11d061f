"""The drawing that an SVG file shows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import BinaryIO

import numpy as np
from lxml.etree import Element
from svgelements import Matrix

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import markup, xml_tree
from sketch_analyzer.formats.limits import check_ink
from sketch_analyzer.formats.svg.document import SvgDocument
from sketch_analyzer.formats.svg.drawing import drawing_of, label_of
from sketch_analyzer.formats.svg.marks import PaintMark, marks_of
from sketch_analyzer.formats.svg.paper import without_paper
from sketch_analyzer.formats.svg.shapes import transform
from sketch_analyzer.formats.svg.writing import COUNT, INDEX, SKETCH, TIMES
from sketch_analyzer.ink import Array, Sketch, Stroke

MOST_FAULTS = 5  # Any more are only counted.


def read(file: BinaryIO) -> Iterator[tuple[int, Sketch | SketchError]]:
    """First the faults that cost only a shape, then the sketches, each with its line."""
    root = xml_tree.parse(file)
    if root.tag != "svg":
        raise SketchError(f"not SVG: the document is <{root.tag}>")
    document = SvgDocument(root)
    marks: dict[Element | None, list[PaintMark]] = {group: [] for group in (None, *document.sketches)}
    for mark in marks_of(document):
        marks[mark.placed.sketch].append(mark)
    other = drawing_of(*without_paper(marks[None], document))
    if not other.strokes and not document.sketches:
        raise next(iter(document.faults.values()), None) or SketchError(
            "shows no lines or shapes on its page (text and embedded pictures are not read)"
        )
    for element, fault in islice(document.faults.items(), MOST_FAULTS):
        yield xml_tree.line_of(element), fault
    if len(document.faults) > MOST_FAULTS:
        yield 1, SketchError(f"and {len(document.faults) - MOST_FAULTS:,} more such faults")

    for group, matrix in document.sketches.items():
        with xml_tree.at(group):
            sketch = _saved(group, marks[group])
            if len(document.sketches) == 1:  # What was added in an editor belongs to the one sketch there is.
                sketch, other = _extended(sketch, other, matrix), Sketch()
        yield xml_tree.line_of(group), sketch
    if other.strokes:
        yield 1, other


def _saved(group: Element, marks: Sequence[PaintMark]) -> Sketch:
    """A sketch that we wrote, as an editor may have left it."""
    lines = [(mark, points) for mark in marks for points in mark.lines]
    count = _whole_number(group.get(COUNT), len(lines))
    check_ink(max(count, len(lines)), sum(len(points) for _, points in lines))
    # The fields refer to the strokes as they were written, so they are read onto that many placeholders.
    written = markup.with_fields(Sketch([Stroke([[0, 0]])] * count), group.attrib[SKETCH])
    strokes, present = [], set()
    for position, (mark, points) in enumerate(lines):
        element = mark.placed.element
        index = _whole_number(element.get(INDEX), count) if COUNT in group.attrib else position
        stroke = Stroke(points, _times(element, len(points)))
        if index < count:
            was = written.strokes[index]
            stroke = Stroke(points, stroke.times, was.colour, was.width, was.id)
            present.add(index)
        strokes.append(stroke)
    labels = [label_of(mark) for mark, _ in lines]
    return replace(written.select(present), strokes=tuple(strokes), labels=labels)


def _extended(sketch: Sketch, added: Sketch, matrix: Matrix) -> Sketch:
    """The sketch with strokes added from the page, on which `matrix` places it."""
    try:
        strokes = [
            Stroke(transform(each.points, ~matrix), None, each.colour, each.width and each.width / matrix.a)
            for each in added.strokes
        ]
    except (ValueError, ArithmeticError) as error:
        raise SketchError("the sketch's transform cannot be undone") from error
    return replace(sketch, strokes=(*sketch.strokes, *strokes), labels=sketch.labels + added.labels)


def _times(element: Element, count: int) -> Array | None:
    """The path's times, unless an editor has changed its number of points."""
    with suppress(ValueError):
        if len(times := np.array(element.get(TIMES, "").split(), float)) == count:
            return times
    return None


def _whole_number(text: str | None, otherwise: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else otherwise
