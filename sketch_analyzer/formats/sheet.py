"""Laying sketches out on one picture, in rows."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from sketch_analyzer.errors import SketchError

T = TypeVar("T")

MAX_ON_SHEET = 100
CELL = 800  # Pixels a side for each sketch, while the sheet stays within WIDEST.
WIDEST = 4000  # Pixels.
MARGIN = 0.05  # Of a cell, on each side of a sketch.


@dataclass(frozen=True, slots=True)
class Sheet:
    """A grid of `count` square cells, as near to square as can be."""

    count: int

    @property
    def columns(self) -> int:
        return math.ceil(math.sqrt(self.count))

    @property
    def cell(self) -> int:
        """The side of a cell, in pixels."""
        return min(CELL, WIDEST // self.columns)

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of the whole, in pixels."""
        return self.columns * self.cell, math.ceil(self.count / self.columns) * self.cell

    def box(self, index: int, margin: float = 0.0) -> tuple[int, int, int, int]:
        """A cell's left, top, width and height, less a margin that is a share of its side."""
        row, column = divmod(index, self.columns)
        inset = round(margin * self.cell)
        side = self.cell - 2 * inset
        return column * self.cell + inset, row * self.cell + inset, side, side


def sheetful(sketches: Iterable[T]) -> list[T]:
    """The sketches as a list, if one picture can show them."""
    taken = list(islice(sketches, MAX_ON_SHEET + 1))
    if not 0 < len(taken) <= MAX_ON_SHEET:
        raise SketchError(f"a picture holds 1 to {MAX_ON_SHEET} drawings; .ndjson holds any number")
    return taken
