"""The drawing that an SVG file shows."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO

import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import markup
from sketch_analyzer.formats.limits import check_ink
from sketch_analyzer.formats.svg.fills import centre_lines
from sketch_analyzer.formats.svg.marks import Mark, marks_of, rejoined
from sketch_analyzer.formats.svg.paper import without_paper
from sketch_analyzer.formats.svg.scene import Scene, reading
from sketch_analyzer.formats.svg.shapes import transform
from sketch_analyzer.formats.svg.writing import EXACT_LABEL, LABEL, SKETCH, TIMES
from sketch_analyzer.ink import Sketch, Stroke


def read(file: BinaryIO) -> Iterator[tuple[int, Sketch]]:
    root = markup.parse(file)
    if root.tag != "svg":
        raise SketchError(f"not SVG: the document is <{root.tag}>")
    scene = Scene(root)
    marks = marks_of(scene.shapes, max(len(scene.sketches), 1))
    others = without_paper(rejoined([mark for mark in marks if mark.shown.sketch is None]), scene.page)
    if not others and not scene.sketches:
        raise SketchError("shows no lines or shapes on its page (text and embedded pictures are not read)")

    for group, matrix in scene.sketches.items():
        own = [mark for mark in marks if mark.shown.sketch is group]
        with reading(group):
            if len(scene.sketches) == 1:  # What was added in an editor belongs to the one sketch there is.
                for mark in others:
                    mark.lines = [transform(line, ~matrix) for line in mark.lines]
                own, others = own + others, []
            sketch = markup.with_fields(_sketch(own), group.attrib[SKETCH])
        yield int(group.attrib[markup.LINE]), sketch
    if others:
        yield 1, _sketch(others)


def _sketch(marks: Sequence[Mark]) -> Sketch:
    if not marks:
        return Sketch()
    size = float(np.ptp(np.concatenate([line for mark in marks for line in mark.lines]), axis=0).max())
    strokes, labels, is_traced = [], [], False
    for mark in marks:
        style, lines = mark.shown.style, mark.lines
        with reading(mark.shown.element):
            even_odd = style.get("fill-rule") == "evenodd"
            if mark.is_filled_outline and (traced := centre_lines(lines, even_odd, size, len(marks))):
                lines = traced
                is_traced |= len(traced[0]) > 1
            # Times no longer fit a stroke whose points were edited.
            times = np.array(mark.shown.element.get(TIMES, "").split(), float)
            strokes += [Stroke(line, times if len(line) == len(times) else None) for line in lines]
            labels += [markup.label_from(style.get(LABEL), style.get(EXACT_LABEL))] * len(lines)
    check_ink(len(strokes), sum(map(len, strokes)))
    return Sketch(strokes, labels, traced=is_traced)
