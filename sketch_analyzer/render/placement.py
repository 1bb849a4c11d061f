"""Finding room for tags around a drawing. Pure geometry, in pixels."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from sketch_analyzer.formats.raster import pieces
from sketch_analyzer.ink import Array

Box = tuple[int, int, int, int]  # Left, top, width, height.

CELL = 7  # Pixels at a scale of 1. Free space is reckoned on a grid of these.
CLEARANCE = 4  # Cells of clear paper that a tag should have around it.
SHORTLIST = 160  # Places whose leader lines are checked for crossings.

# The cost of each fault in a tag's place. A cell of leader line costs 1.
ON_INK = 400.0
CRAMPED = 14.0
ON_LEADER = 20.0
LEADER_OVER_INK = 1.5
LEADER_UNDER_TAG = 6.0
FAR = 3.0  # More for each cell of a leader that reaches past the middle of the drawing.
INSIDE = 0.5  # Of the drawing's size, for a tag within its outline, where more is likely to be drawn.


class FreeSpace:
    """The paper around some ink, from which tags take their places one by one."""

    def __init__(self, lines: Sequence[Array], area: Sequence[int], scale: float = 1.0) -> None:
        self.area, self.scale = area, scale
        self._cell = CELL * scale
        self._corner = complex(area[0], area[1])
        self._shape = (max(int(area[3] / self._cell), 1), max(int(area[2] / self._cell), 1))
        self._ink = np.zeros(self._shape, bool)
        self._ink[self._cells(pieces(lines, self._cell / 2)[0])] = True
        self._extent = int(max(self._ink.any(axis=0).sum(), self._ink.any(axis=1).sum()))
        self._tags = np.zeros(self._shape, bool)
        self._leaders = np.zeros(self._shape, bool)
        self._costs: dict[tuple[int, int], Array] = {}

    def is_free(self, box: Sequence[int]) -> bool:
        """Whether the box lies on the paper, clear of ink and tags."""
        rows, columns = self._span(box)
        return (
            min(rows.start, columns.start) >= 0
            and rows.stop <= self._shape[0]
            and columns.stop <= self._shape[1]
            and not (self._ink[rows, columns] | self._tags[rows, columns]).any()
        )

    def crowding(self, box: Sequence[int]) -> tuple[int, int]:
        """How many cells under the box hold a tag, and how many hold ink."""
        span = self._span(box)
        return int(self._tags[span].sum()), int(self._ink[span].sum())

    def holds(self, points: Array) -> Array:
        """Which of the points, given as x + iy, are on the paper."""
        at = points - self._corner
        return (at.real >= 0) & (at.imag >= 0) & (at.real <= self.area[2]) & (at.imag <= self.area[3])

    def take(self, box: Sequence[int], anchor: complex) -> None:
        self._tags[self._span(box)] = True
        centre = complex(box[0] + box[2] / 2, box[1] + box[3] / 2)
        self._leaders[self._cells(anchor + (centre - anchor) * np.linspace(0, 1, 64))] = True

    def unshared(self, points: Array, owners: Array) -> Array:
        """Which points have no other owner's within a few cells, so that a leader to them is unmistakable."""
        rows, columns = (cells // 2 + 1 for cells in self._cells(points, clip=True))
        shape = (rows.max() + 2, columns.max() + 2)
        lowest, highest = np.full(shape, owners.max()), np.full(shape, owners.min())
        np.minimum.at(lowest, (rows, columns), owners)
        np.maximum.at(highest, (rows, columns), owners)
        around = [(rows + down, columns + across) for down, across in product((-1, 0, 1), repeat=2)]
        return np.all([(lowest[near] >= owners) & (highest[near] <= owners) for near in around], axis=0)

    def find(self, size: tuple[int, int], points: Array) -> Box | None:
        """The best place for a tag that points at one of `points`; None when tags fill the paper."""
        # A cell to spare each way keeps tags from touching.
        cells = (int(size[1] / self._cell) + 2, int(size[0] / self._cell) + 2)
        if cells[0] > self._shape[0] or cells[1] > self._shape[1]:
            return None
        if cells not in self._costs:
            self._costs[cells] = self._ink_costs(cells)
        rows, columns = self._costs[cells].shape
        x = (np.arange(columns, dtype=np.float32) + cells[1] / 2) * self._cell + self._corner.real
        y = (np.arange(rows, dtype=np.float32) + cells[0] / 2) * self._cell + self._corner.imag

        targets = points[:: len(points) // 12 + 1].astype(np.complex64)[:, None]
        # Level leaders read best, so height counts for more.
        across, down = (x - targets.real) ** 2, (1.25 * (y - targets.imag)) ** 2
        length = np.sqrt((across[:, None, :] + down[:, :, None]).min(axis=0)) / self._cell
        cost = length + FAR * np.maximum(length - (self._extent + cells[1]) / 2, 0) + self._costs[cells]
        cost += ON_LEADER * _any_within(self._leaders, cells)
        cost[_any_within(self._tags, cells)] = np.inf

        best = np.argpartition(cost.ravel(), min(SHORTLIST, cost.size - 1))[:SHORTLIST]
        centres = x[best % columns] + 1j * y[best // columns]
        anchors = targets[np.abs(centres - targets).argmin(axis=0), 0]
        crossed = self._cells(anchors + (centres - anchors) * np.linspace(0.1, 0.9, 24)[:, None], clip=True)
        crossings = LEADER_OVER_INK * (self._ink[crossed] | self._leaders[crossed])
        crossings += LEADER_UNDER_TAG * self._tags[crossed]
        total = cost.ravel()[best] + crossings.mean(axis=0) * np.abs(centres - anchors) / self._cell
        if np.isinf(total.min()):
            return None
        centre = centres[total.argmin()]
        return round(centre.real - size[0] / 2), round(centre.imag - size[1] / 2), *size

    def _ink_costs(self, cells: tuple[int, int]) -> Array:
        """What the ink adds to the cost of a tag of this size, by its top left cell."""
        ink = self._ink
        cost = ON_INK * _any_within(ink, cells)
        for margin in (CLEARANCE // 2, CLEARANCE):
            cost += CRAMPED * _any_within(np.pad(ink, margin), (cells[0] + 2 * margin, cells[1] + 2 * margin))
        between = [
            np.logical_or.accumulate(ink, axis)
            & np.flip(np.logical_or.accumulate(np.flip(ink, axis), axis), axis)
            for axis in (0, 1)
        ]
        return (cost + INSIDE * self._extent * _any_within(between[0] | between[1], cells)).astype(np.float32)

    def _cells(self, points: Array, clip: bool = False) -> tuple[Array, Array]:
        """The rows and columns of the points that are on the paper or, with `clip`, the nearest ones."""
        at = (points - self._corner) / self._cell
        rows, columns = at.imag.clip(0, self._shape[0] - 1), at.real.clip(0, self._shape[1] - 1)
        kept = ... if clip else (np.abs(rows - at.imag) < 1) & (np.abs(columns - at.real) < 1)
        return rows.astype(int)[kept], columns.astype(int)[kept]

    def _span(self, box: Sequence[int]) -> tuple[slice, slice]:
        left, top = box[0] - self._corner.real, box[1] - self._corner.imag
        return (
            slice(int(top // self._cell), int((top + box[3]) // self._cell) + 1),
            slice(int(left // self._cell), int((left + box[2]) // self._cell) + 1),
        )


def _any_within(grid: Array, cells: tuple[int, int]) -> Array:
    """For each window of this many rows and columns, by its top left cell: is anything set in it?"""
    for size in cells:
        covered = 1
        while covered < size:
            step = min(covered, size - covered)
            grid = grid[:-step] | grid[step:]
            covered += step
        grid = grid.T
    return grid
