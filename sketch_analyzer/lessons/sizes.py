"""How large each part of a subject usually is.

A labeller must call every stroke something, so in a house with no door a lone line may become one. That
such a part is far too small or too thin shows only when it is seen whole, beside those of other drawings.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from sketch_analyzer.ink import Array, Sketch, resample
from sketch_analyzer.labelling import Labelling, Part
from sketch_analyzer.render.stretches import stretches_of

BUNDLED_SIZES = Path(__file__).with_name("sizes.json")
POINTS = 24  # Each stroke is resampled to this many.
FEWEST_EXAMPLES = 4
SMALL = 0.2  # The share of a thing's size that is added to each measure, so that a dot may be an eye.
LEAST_DEVIATION = 0.2  # Of a measure's logarithm, however alike the examples are.


@dataclass(frozen=True, slots=True)
class UsualSize:
    """The means and deviations of the logarithms of a part's width, height and thickness."""

    means: list[float]
    deviations: list[float]

    def shortfall(self, measures: Array) -> float:
        """How many standard deviations the part's smallest measure lies below its mean."""
        return float(((self.means - measures) / self.deviations).max())


def measured_parts(sketch: Sketch, labelling: Labelling, thing: int) -> list[tuple[Part, Array]]:
    """Each part of a thing, with the logarithms of its measures as shares of the size of all its parts."""
    parts = [part for part in labelling.parts if part.thing == thing]
    if not parts:
        return []
    lines, last = resample([stroke.points for stroke in sketch.strokes], POINTS), POINTS - 1
    inks = [
        np.concatenate(
            [lines[i, round(start * last) : round(end * last) + 1] for i, start, end in stretches_of(part)]
        )
        for part in parts
    ]
    extent = np.ptp(np.concatenate(inks), axis=0)
    box = np.maximum([*extent, extent.mean()], SMALL * extent.max()) + 1e-12
    return [(part, np.log(_extents(ink) / box + SMALL)) for part, ink in zip(parts, inks, strict=True)]


def usual_sizes(examples: Iterable[tuple[Sketch, Labelling]]) -> dict[str, UsualSize]:
    """By label."""
    measures = defaultdict(list)
    for sketch, labelling in examples:
        for thing in range(len(labelling.things)):
            for part, measured in measured_parts(sketch, labelling, thing):
                measures[part.label].append(measured)
    return {
        label: UsualSize(
            np.mean(rows, axis=0).round(2).tolist(),
            np.hypot(np.std(rows, axis=0), LEAST_DEVIATION).round(2).tolist(),
        )
        for label, rows in measures.items()
        if len(rows) >= FEWEST_EXAMPLES
    }


@cache
def bundled_sizes() -> dict[str, dict[str, UsualSize]]:
    """By subject and label."""
    return msgspec.json.decode(BUNDLED_SIZES.read_bytes(), type=dict[str, dict[str, UsualSize]])


def _extents(ink: Array) -> Array:
    """Width, height, and thickness across the direction in which the ink is longest."""
    centred = ink - ink.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    return np.array([*np.ptp(ink, axis=0), np.ptp(centred @ axes[:, 0])])
