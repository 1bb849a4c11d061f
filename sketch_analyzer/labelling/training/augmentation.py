"""One copy of a sketch, drawn as someone else might have: unfinished, mirrored, askew, in bits, in one go.

Points are complex, and lengths are shares of the sketch's longer side.
"""

from dataclasses import dataclass, replace

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.training.clutter import clutter
from sketch_analyzer.labelling.training.sketch import DETAIL, UNKNOWN, TrainingSketch, in_detail

# The share of copies changed in each way.
UNFINISHED = 0.25
SHUFFLED = 0.1
CUT = 0.07
CLUTTERED = 0.1
WITHOUT_OUTLINE = 0.12  # Of the sketches that have one stroke around most of the others.
IN_PIECES = 0.6  # Of the sketches that have strokes of several parts.
EARLIER_TAUGHT = 0.3  # The share of an unfinished copy's lines before its last that are learned from.
WIDEST_HOP = 0.12  # The widest gap between two lines over which the pen may be kept down.
ENCLOSED = 0.8  # Turns that an outline makes about a line that it encloses.

# Deviations of the distortions.
LINE_WARP = 0.04
LINE_SHIFT = 0.005
SHEAR = 0.07
BEND = 0.08
TILT, FAR_TILT = 0.1, 0.4  # Radians.
TILTED_FAR = 0.1  # The share of copies.


@dataclass
class Augmenter:
    """Makes random copies. `mirrored` is what each label becomes in a mirror, and `stray` that of clutter."""

    mirrored: Array | None
    stray: int
    pen_down: float  # The share of copies drawn with the pen kept down.
    rng: np.random.Generator

    def varied(self, sketch: TrainingSketch) -> TrainingSketch:
        """A copy with any of the changes."""
        rng, copy = self.rng, self.redrawn(sketch)
        unfinished, shuffled, cut, cluttered, without_outline, pen_down = rng.random(6)
        if without_outline < WITHOUT_OUTLINE and len(copy.lines) > 3:
            copy = copy.select(np.flatnonzero(~_outline(copy.lines)))
        if cut < CUT:
            copy = self._cut(copy)
        count = len(copy.lines)
        if shuffled < SHUFFLED:
            copy = copy.select(rng.permutation(count))
        elif cluttered < CLUTTERED and count > 2:
            copy = self._cluttered(copy)
        elif unfinished < UNFINISHED / (1 - SHUFFLED - CLUTTERED) and count > 1:
            copy = copy.select(np.arange(rng.integers(1, count)))
            copy.taught[:-1] &= rng.random(len(copy.lines) - 1) < EARLIER_TAUGHT
        return self.pen_kept_down(copy) if pen_down < self.pen_down else copy

    def redrawn(self, sketch: TrainingSketch) -> TrainingSketch:
        """Perhaps mirrored; turned, stretched and bent a little, as a whole and line by line."""
        lines, labels, rng = sketch.lines, sketch.labels, self.rng
        noise = rng.standard_normal((4 + 3 * len(lines), 2)).view(complex)
        far, mirror, in_pieces = rng.random(3)
        own = noise[4:].reshape(3, -1, 1)
        offsets = lines - lines.sum(axis=1, keepdims=True) / DETAIL
        # The pieces of one stroke must still meet.
        alone = ~(sketch.continues | np.append(sketch.continues[1:], False))[:, None]
        own = own * alone
        lines = lines + LINE_WARP * (own[0] * offsets + own[1] * offsets.conj()) + LINE_SHIFT * own[2]
        bent = BEND * lines * (noise[2] * lines + noise[3] * lines.conj())
        tilt = noise[1].real * (FAR_TILT if far < TILTED_FAR else TILT)
        lines = (lines + SHEAR * noise[0] * lines.conj() + bent) * np.exp(1j * tilt)
        if self.mirrored is not None and mirror < 1 / 2:
            lines, labels = -lines.conj(), np.where(labels == UNKNOWN, UNKNOWN, self.mirrored[labels])
        return replace(
            sketch, lines=lines, labels=labels, continues=sketch.continues & (in_pieces > IN_PIECES)
        )

    def pen_kept_down(self, sketch: TrainingSketch) -> TrainingSketch:
        """With the pen left on the paper wherever the next line has an end nearby."""
        lines, continues = sketch.lines.copy(), sketch.continues.copy()
        hop = self.rng.uniform(WIDEST_HOP / 4, WIDEST_HOP)
        for index in range(1, len(lines)):
            to_start, to_end = np.abs(lines[index, [0, -1]] - lines[index - 1, -1])
            if not continues[index] and min(to_start, to_end) < hop:
                continues[index] = True
                if to_start > hop:
                    lines[index] = lines[index, ::-1].copy()
        return replace(sketch, lines=lines, continues=continues)

    def _cut(self, sketch: TrainingSketch) -> TrainingSketch:
        """With the pen lifted in about half of the lines."""
        twice = self.rng.random(len(sketch.lines)) < 1 / 2
        pieces = []
        for line, cut in zip(sketch.lines, twice, strict=True):
            at, gap = self.rng.integers([DETAIL // 4, 0], [3 * DETAIL // 4, 3])
            pieces += [line[: at + 1], line[at + gap :]] if cut else [line]
        return replace(sketch.select(np.arange(len(twice)).repeat(1 + twice)), lines=in_detail(pieces))

    def _cluttered(self, sketch: TrainingSketch) -> TrainingSketch:
        """With something else beside it, mostly drawn afterwards."""
        marks, count = in_detail(clutter(sketch.lines, self.rng)), len(sketch.lines)
        at = [min(int(self.rng.integers(2 * count)), count)] * len(marks)
        return replace(
            sketch,
            lines=np.insert(sketch.lines, at, marks, axis=0),
            labels=np.insert(sketch.labels, at, self.stray),
            taught=np.insert(sketch.taught & (self.rng.random(count) < 1 / 2), at, True),
            continues=np.insert(sketch.continues & (np.arange(count) != at[0]), at, False),
        )


def _outline(lines: Array) -> Array:
    """Marks the largest line, if it runs around at least three others and half of them all."""
    middles = lines.mean(axis=1, keepdims=True)
    largest = np.abs(lines - middles).sum(axis=1).argmax()
    around = lines[largest] - middles
    turns = np.abs(np.angle(around[:, 1:] * around[:, :-1].conj()).sum(axis=1)) / (2 * np.pi)
    enclosed = (turns > ENCLOSED).sum() - 1
    return (np.arange(len(lines)) == largest) & (enclosed >= max(3, len(lines) / 2))
