"""Telling a drawing from the paper that a program saved with it: background, frame and ruling."""

import numpy as np

from sketch_analyzer.formats.svg.marks import Mark
from sketch_analyzer.formats.svg.scene import Size
from sketch_analyzer.ink import Array

WHITE = "#ffffff"
FEWEST_RULES = 8  # Fewer lines across the whole page may be the ground, or the walls of a cropped drawing.
RULE = 0.97  # Of the page's width or height: the least that a printed line spans.
DOTTED = 0.9  # The same for a grid of dots.


def without_paper(marks: list[Mark], page: Size | None) -> list[Mark]:
    """The marks without the paper, and without those off the page or in the paper's own colour."""
    if page:
        low, high = np.zeros(2), np.array(page)
        marks = [mark for mark in marks if (mark.high >= low).all() and (mark.low <= high).all()]
        marks = _without_ruling(marks, high)
    elif marks:
        low, high = _box(marks)
    paper = WHITE
    seen: list[Mark] = []
    unseen: list[Mark] = []
    for index, mark in enumerate(marks):
        background = mark.fill and (page or not mark.stroke) and mark.covers(low, high)
        # A white sheet on a coloured ground, under all that follows.
        sheet = (
            not seen and paper != WHITE == mark.fill and not mark.stroke and mark.covers(*_box(marks[index:]))
        )
        if mark.fill and (background or sheet) and mark.is_rectangle:
            paper = mark.fill
        elif {mark.fill, mark.stroke} - {paper, None} or any(
            under.fill not in (paper, None) and under.covers(mark.low, mark.high) for under in seen[-50:]
        ):
            seen.append(mark)
        else:
            unseen.append(mark)
    # White ink alone was meant for a dark page.
    return seen or unseen


def _box(marks: list[Mark]) -> tuple[Array, Array]:
    return np.min([mark.low for mark in marks], 0), np.max([mark.high for mark in marks], 0)


def _without_ruling(marks: list[Mark], page: Array) -> list[Mark]:
    def is_rule(line: Array) -> bool:
        return len(line) == 2 and (spans := np.ptp(line, axis=0) / page).min() < 1e-6 and spans.max() > RULE

    def is_dotted(mark: Mark) -> bool:
        spread = len(mark.lines) > FEWEST_RULES**2 and ((mark.high - mark.low) / page).min() > DOTTED
        return spread and all((line == line[0]).all() for line in mark.lines)

    drawn = [mark for mark in marks if not (all(map(is_rule, mark.lines)) or is_dotted(mark))]
    rules = sum(len(mark.lines) for mark in marks) - sum(len(mark.lines) for mark in drawn)
    return drawn if rules >= FEWEST_RULES else marks
