"""A sketch as training sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.layout import POINTS, evenly_spaced

UNKNOWN = -1  # In place of a label's number.
DETAIL = 2 * POINTS - 1  # Points a line. A layout takes every second one; segments need sharper corners.


def in_detail(paths: Sequence[Array]) -> Array:
    """Paths as lines of a `TrainingSketch`."""
    return evenly_spaced(paths, DETAIL)


@dataclass(slots=True)
class TrainingSketch:
    """Lines of one part each, about the origin, with a longer side of 1. Arrays have an entry a line."""

    lines: Array
    labels: Array
    taught: Array  # Whether to learn from it.
    continues: Array  # Whether the pen stayed down since the line before.
    original: int  # The sketch that this is, or is a copy of.
    by_hand: bool = True  # And not by a generator or the tracer.

    def select(self, indices: Array) -> "TrainingSketch":
        """The sketch of these lines, in this order."""
        continues = self.continues[indices]
        continues[1:] &= indices[1:] == indices[:-1] + 1
        continues[0] = False
        lines, labels, taught = self.lines[indices], self.labels[indices], self.taught[indices]
        return replace(self, lines=lines, labels=labels, taught=taught, continues=continues)

    def paths(self) -> list[Array]:
        """Each stroke's points, from pen-down to pen-up."""
        return [lines.ravel() for lines in np.split(self.lines, np.flatnonzero(~self.continues)[1:])]

    def strokes(self, several: int) -> "TrainingSketch":
        """The sketch with one line a stroke. A stroke whose lines differ in label is labelled `several`."""
        if not self.continues.any():
            return self
        starts = np.flatnonzero(~self.continues)
        least, most = np.minimum.reduceat(self.labels, starts), np.maximum.reduceat(self.labels, starts)
        labels = np.where((least == most) | (least == UNKNOWN), least, several)
        taught = np.logical_or.reduceat(self.taught, starts) & (labels != UNKNOWN)
        lines = in_detail(self.paths())
        return replace(self, lines=lines, labels=labels, taught=taught, continues=self.continues[starts])
