"""Short straight segments of lines, with attributes that hardly depend on where the pen was lifted.

Lengths are in sides.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.layout import TINY, planes

STRAIGHTNESS = 0.012  # How far a line may stray from its segments. It bends most at their ends.
LONGEST = 0.08
DOT = 0.015  # Added to a segment's length where it counts as ink.
BOX_MARGIN = 0.02
REACHES = np.array([0.06, 0.15, 0.35])[:, None]  # How far along its line a segment looks, either way.
BLURS = np.array([0.05, 0.13], np.float32)[:, None, None, None]  # Deviations of the Gaussian cells.
CELLS = np.array([-1.8, 0, 1.8], np.float32)[:, None]  # Their places along each axis, in deviations.
RAY_DECAYS = np.array([0.12, 1.0], np.float32)[:, None, None]
_SLOPES = np.array([1, 1j, -1, -1j])[:, None]  # Doubled angles: level, falling, upright, rising.


@dataclass(slots=True)
class Segments:
    """The segments of a thing's lines, in order. Arrays have an entry a segment."""

    line: Array
    start: Array  # Along its line.
    length: Array
    middle: Array
    heading: Array  # A unit vector.

    @classmethod
    def of(cls, paths: Sequence[Array]) -> "Segments":
        """Cuts paths of complex points at their corners (Douglas-Peucker), and long sides evenly."""
        owner = np.arange(len(paths)).repeat([len(path) + 1 for path in paths])
        # Each path ends on a repeated point, since shapely has no line of one.
        ink = np.concatenate([points for path in paths for points in (path, path[-1:])])
        along = np.abs(np.diff(ink, prepend=ink[0])).cumsum()
        along -= along[np.searchsorted(owner, owner)]
        lines = shapely.linestrings(ink.real, ink.imag, along, indices=owner)
        simple = shapely.simplify(lines, STRAIGHTNESS, preserve_topology=False)
        xyz, owner = shapely.get_coordinates(simple, include_z=True, return_index=True)
        corners, along = xyz[:, 0] + 1j * xyz[:, 1], xyz[:, 2]
        counts = np.where(owner[1:] == owner[:-1], np.abs(np.diff(corners)) // LONGEST + 1, 0).astype(int)
        side = np.arange(len(counts)).repeat(counts)
        place = np.arange(len(side)) - (counts.cumsum() - counts)[side]
        step, length = np.diff(corners)[side] / counts[side], np.diff(along)[side] / counts[side]
        middle = corners[side] + step * (place + 0.5)
        return cls(owner[side], along[side] + length * place, length, middle, step / (np.abs(step) + TINY))

    def rows(self, wanted: Array) -> Array:
        """The attributes of the segments with these indices, shaped (wanted, attributes)."""
        xy = planes(self.middle)
        low, high = xy.min(axis=1, keepdims=True), xy.max(axis=1, keepdims=True)
        extent = high - low + BOX_MARGIN
        place = (xy[:, wanted] - (low + high) / 2) / extent
        slope = self.heading[wanted] ** 2
        own = [*place, np.abs(place[0]), np.hypot(*place), *planes(slope), (slope * slope).real]
        whole = [
            np.full(len(wanted), value)
            for value in (extent[0, 0] - extent[1, 0], np.log1p(self.length.sum()))
        ]
        # The place is given twice, so that it counts for more among the many cells.
        blocks = [np.array([*own, *own[:4], *whole]), self._course(wanted), self._surroundings(wanted)]
        return np.concatenate(blocks, dtype=np.float32).T

    def _course(self, wanted: Array) -> Array:
        """How the line runs on to either side. Drawing it backwards changes nothing."""
        along = self.length.cumsum() - self.length / 2 + self.line  # Each line apart from the one before.
        line = self.line[wanted]
        first, last = (
            along[np.searchsorted(self.line, line)],
            along[np.searchsorted(self.line, line, "right") - 1],
        )
        places = np.clip(along[wanted] + np.array([-REACHES, REACHES]), first, last)
        back, on = (np.interp(places, along, self.middle) - self.middle[wanted]) / REACHES
        bend, chord = back + on, (on - back) / 2
        slope = chord * chord / (np.abs(chord) + TINY)
        run = (places[1] - places[0]) / REACHES
        return np.concatenate([*planes(bend), np.abs(bend), *planes(slope), np.abs(chord), run])

    def _surroundings(self, wanted: Array) -> Array:
        """How much ink of each slope lies in the cells around a segment, and across rays from it."""
        xy = planes(self.middle).astype(np.float32)
        offset = xy[:, None] - xy[:, wanted, None]  # (axis, wanted, segments)
        ink = (np.maximum((self.heading**2 * _SLOPES.conj()).real, 0) * (self.length + DOT)).astype(
            np.float32
        )
        across, down = np.exp(np.square(offset[:, None, :, None] / BLURS - CELLS).clip(max=50) / -2)
        cells = (across[..., None, :] * ink).reshape(*across.shape[:2], -1, len(self.line)) @ down.swapaxes(
            2, 3
        )
        cells = (cells / BLURS).transpose(0, 2, 3, 1).reshape(-1, len(wanted))
        # A level ray is crossed by upright ink in its own row of cells, and an upright one by level ink.
        crossing = np.array([down[0, :, 1] * ink[2], across[0, :, 1] * ink[0]]) / BLURS[0]
        fading = crossing[:, None] * np.exp(-np.abs(offset[:, None]) / RAY_DECAYS)
        sides = np.array([offset < -2 * DOT, offset > 2 * DOT], np.float32)
        rays = np.vecdot(fading, sides[:, :, None]).reshape(-1, len(wanted))
        return np.sqrt(np.concatenate([cells, rays]))
