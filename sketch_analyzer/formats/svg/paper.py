"""Telling a drawing from the paper that a program saved with it: background, frame and ruling."""

from collections import Counter

import numpy as np

from sketch_analyzer.formats.svg.css import parse_paint
from sketch_analyzer.formats.svg.document import SvgDocument
from sketch_analyzer.formats.svg.marks import SLACK, Paint, PaintMark, box_of
from sketch_analyzer.ink import Array

WHITE = Paint("#ffffff")
PALE = 50  # Of 255: how far from white a sheet that lies on a background may be.
MOST_BACKGROUNDS = 8  # Rectangles under such a sheet.
FEWEST_RULES = 8  # Fewer lines across the whole page may be the ground, or the walls of a cropped drawing.
# As shares of the sheet's width or height.
RULE = 0.75  # The least that a printed line, or a grid of dots, spans.
EDGE_TO_EDGE = 0.97  # The same, for a printed line in the drawing's own colour.
THIN = 0.01  # The most that a printed line or dot measures across.
STRAIGHT = 1e-6  # The same for a stroked line, whose width is not counted.


def without_paper(marks: list[PaintMark], document: SvgDocument) -> tuple[list[PaintMark], Paint]:
    """The marks on the page that are no part of the paper, and the paper's own paint."""
    ground, opacity = parse_paint(document.background)
    paper = Paint(ground) if ground and opacity == 1 else WHITE
    if document.page:
        low, high = np.zeros(2), np.array(document.page)
        marks = [mark for mark in marks if (mark.high >= low).all() and (mark.low <= high).all()]
    if not marks:
        return [], paper
    if not document.page:
        low, high = box_of(marks)
    sheet = high - low
    drawn: list[PaintMark] = []
    for index, mark in enumerate(marks):
        if not mark.fill:
            drawn.append(mark)
            continue
        background = (not mark.stroke or document.page) and mark.covers(low, high)
        inner_page = _fills_viewport(mark) and (mark.high - mark.low > sheet / 2).any()
        comes_first = not drawn and index < MOST_BACKGROUNDS and index + 1 < len(marks)
        pale = not mark.stroke and mark.fill.is_like(WHITE, PALE)
        pale_sheet = comes_first and pale and mark.covers(*box_of(marks[index:]))
        if (background or inner_page or pale_sheet) and mark.is_rectangle:
            sheet = np.minimum(mark.high - mark.low, high - low)
            paper = mark.fill if mark.fill.colour and mark.fill.opacity == 1 else paper
        else:
            drawn.append(mark)
    return _without_ruling(drawn, sheet), paper


def _fills_viewport(mark: PaintMark) -> bool:
    """Whether it is the size of the `<svg>` that it is in, as the page of a notebook is."""
    matrix = mark.placed.matrix
    size = np.abs([matrix.a, matrix.d]) * mark.placed.viewport
    return bool((np.abs(mark.high - mark.low - size) <= SLACK * size).all())


def _without_ruling(marks: list[PaintMark], sheet: Array) -> list[PaintMark]:
    """Leaves out lines and dots that are printed all over a sheet of this (width, height)."""

    def paint(mark: PaintMark) -> Paint | None:
        return mark.stroke or mark.fill

    def span(mark: PaintMark) -> float:
        """How much of the sheet its shortest line spans, if all run straight across or down."""
        if (mark.high - mark.low < RULE * sheet).all():
            return 0.0
        spans = np.array([np.ptp(line, axis=0) for line in mark.lines]) / sheet
        return (
            spans.max(axis=1).min() if spans.min(axis=1).max() < (STRAIGHT if mark.stroke else THIN) else 0.0
        )

    if not sheet.all():
        return marks
    spans = {mark: share for mark in marks if (share := span(mark)) > RULE}
    pens = {paint(mark) for mark in marks if mark not in spans}
    rules = {
        mark for mark, share in spans.items() if share > EDGE_TO_EDGE or (pens and paint(mark) not in pens)
    }
    printed = rules if sum(len(mark.lines) for mark in rules) >= FEWEST_RULES else set()
    printed |= _dot_grid(marks, sheet)
    return [mark for mark in marks if mark not in printed]


def _dot_grid(marks: list[PaintMark], sheet: Array) -> set[PaintMark]:
    """The marks of dotted paper: dots that come first, in rows and columns all over the sheet."""
    dots: list[PaintMark] = []
    for mark in marks:
        if any((np.ptp(line, axis=0) > THIN * sheet).any() for line in mark.lines):
            break
        dots.append(mark)
    places = np.array([line[0] for mark in dots for line in mark.lines]).reshape(-1, 2).round(3)
    columns, rows = (Counter(values) for values in places.T.tolist())
    counts = iter([min(columns[x], rows[y]) for x, y in places.tolist()])
    grid = {mark for mark in dots if min(next(counts) for _ in mark.lines) >= FEWEST_RULES}
    return grid if grid and (np.ptp(box_of([*grid]), axis=0) > RULE * sheet).any() else set()
