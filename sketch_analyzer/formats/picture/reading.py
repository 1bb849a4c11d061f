"""A picture, or each page of a PDF or TIFF, traced into strokes."""

from collections.abc import Iterator
from typing import BinaryIO

from PIL import Image

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats.colouring import with_fills
from sketch_analyzer.formats.limits import check_strokes
from sketch_analyzer.formats.picture.colours import fills_of, line_colours
from sketch_analyzer.formats.picture.ink import find_ink
from sketch_analyzer.formats.picture.loading import pages, pdf_page
from sketch_analyzer.formats.picture.paper import paper_of
from sketch_analyzer.formats.tracing import trace
from sketch_analyzer.ink import Sketch, Stroke

DECIMALS = 2  # Of a pixel, in traced points.


def read(file: BinaryIO, smoothing: str) -> Iterator[tuple[int, Sketch | SketchError]]:
    """Each page's sketch, with its number from 1. Blank pages among others are left out, and named."""
    blank, number = [], 0
    for number, (image, scale) in enumerate(pages(file), 1):
        if (sketch := _traced(image, scale, smoothing)).strokes:
            yield number, sketch
        else:
            blank.append(number)
    if len(blank) == number:
        raise SketchError("the picture is blank: no lines were found in it")
    if blank:
        yield blank[0], _left_blank(blank)


def read_pdf_page(file: BinaryIO, smoothing: str, number: int) -> Iterator[tuple[int, Sketch | SketchError]]:
    """As `read`, for one page of several."""
    sketch = _traced(*pdf_page(file, number), smoothing)
    yield number, sketch if sketch.strokes else _left_blank([number])


def _left_blank(numbers: list[int]) -> SketchError:
    return SketchError(f"page {', '.join(map(str, numbers))}: left out as blank")


def _traced(image: Image.Image, scale: float, smoothing: str) -> Sketch:
    paper = paper_of(image)
    ink, colouring = find_ink(paper)
    lines = trace(ink, smoothing)
    check_strokes(lines)
    if paper.colours is None:
        return Sketch([(line * scale).round(DECIMALS) for line in lines], traced=True)
    coloured = zip(lines, line_colours(lines, paper.colours, colouring), strict=True)
    strokes = [Stroke((line * scale).round(DECIMALS), colour=colour) for line, colour in coloured]
    return with_fills(Sketch(strokes, traced=True), fills_of(lines, paper.colours, colouring))
