"""A set's sketches and random copies of them: many copies of a few, and few of very many."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.attributes import Features
from sketch_analyzer.labelling.layout import DOT_LENGTH, batches
from sketch_analyzer.labelling.lines.segments import Segments
from sketch_analyzer.labelling.training.augmentation import Augmenter
from sketch_analyzer.labelling.training.mirror import mirror_labels
from sketch_analyzer.labelling.training.rows import Rows
from sketch_analyzer.labelling.training.sketch import UNKNOWN, TrainingSketch

# Each sketch gets this many copies, times the set's number of strokes to this power.
COPIES, COPIES_EXPONENT = 48, -0.18
GENERATED_SHARE = 0.2  # Copies of a generated or traced sketch for each copy of a drawn one.
MOST_COPIED = 100_000  # Strokes in all copies together.
TAUGHT_SHARE = 0.85  # Of a varied copy's strokes, on average.
BEGINNINGS = 3  # Further copies that stop at each stroke.
LONGEST_BEGINNING = 25  # Strokes.
AT_ONCE = 1000  # Copies in memory.
SEGMENTS_A_COPY = 24  # The segments of one copy that are learned from.

# Cutting gets more of the effort in a set that has strokes of several parts.
CUT_IN = 0.05  # The share of its sketches that must have such a stroke.
PEN_DOWN = {False: 0.12, True: 0.3}  # The share of copies drawn with the pen kept down.
SEGMENT_SHARE = {False: 0.08, True: 0.3}  # Segments to learn from, for each line.
LEAST_SEGMENTS, MOST_SEGMENTS = 800, 24_000


@dataclass
class CopyBatch:
    """Copies with the same number of lines. The arrays are shaped (copies, lines)."""

    features: Features
    labels: Array
    taught: Array
    folds: Array


class Copies:
    """A supply of varied copies, which teach about `most_lines` lines at most beside the originals' own.

    `labels` counts the labels; a stroke of several parts gets the next number. Clutter gets `stray`.
    """

    def __init__(
        self,
        originals: list[TrainingSketch],
        labels: int,
        stray: int,
        rng: np.random.Generator,
        most_lines: float = np.inf,
    ) -> None:
        self.originals, self._several, self._rng = originals, labels, rng
        self._cut = bool(np.mean([sketch.continues.any() for sketch in originals]) > CUT_IN)
        self._augmenter = Augmenter(mirror_labels(originals, labels), stray, PEN_DOWN[self._cut], rng)
        strokes = np.array([len(sketch.lines) for sketch in originals])
        shares = np.array([1 if sketch.by_hand else GENERATED_SHARE for sketch in originals])
        self._shares = shares / shares.max()
        copies = min(COPIES * strokes.sum() ** COPIES_EXPONENT, MOST_COPIED / strokes.sum())
        # A sketch of many strokes is many examples already.
        self._counts = (
            copies * shares / shares.mean() / np.sqrt(strokes) / (1 / np.sqrt(strokes)).mean()
        ).astype(int)
        known = np.array([sketch.taught.sum() for sketch in originals])
        copied = known @ (TAUGHT_SHARE * self._counts + BEGINNINGS * self._shares)
        self._made_share = min(1, most_lines / max(copied, 1))  # The share of the copies that are made.
        self.lines = int(known.sum() + self._made_share * copied)  # About how many lines the copies teach.

    def batches(self, embedded: bool, most_lines: float = np.inf) -> Iterator[CopyBatch]:
        """New copies each time, of which about `most_lines` lines are taught."""
        stream = self._copies(min(most_lines / self.lines, 1))
        # All copies of a sketch share a fold, unless there are too few sketches to go round.
        by_original = len(self.originals) >= settings.FOLDS
        while copies := list(islice(stream, AT_ONCE)):
            for indices, layout in batches([copy.lines[:, ::2] for copy in copies]):
                folds = np.array([copies[index].original if by_original else index for index in indices])
                yield CopyBatch(
                    Features(layout, embedded),
                    np.array([copies[index].labels for index in indices]),
                    np.array([copies[index].taught for index in indices]),
                    folds[:, None].repeat(layout.count, axis=1) % settings.FOLDS,
                )

    def segments(self) -> list[Array]:
        """The rows and labels of some segments of copies."""
        rng, rows = self._rng, Rows()
        count = min(LEAST_SEGMENTS + int(self.lines * SEGMENT_SHARE[self._cut]), MOST_SEGMENTS)
        odds = np.sqrt(self._shares)
        for index in rng.choice(len(odds), count // SEGMENTS_A_COPY + 1, p=odds / odds.sum()):
            original = self.originals[index]
            copy = (
                self._augmenter.varied(original)
                if rng.random() < 1 / 2
                else self._augmenter.redrawn(original)
            )
            if rng.random() < 1 / 2 or original.continues.any():
                copy = self._augmenter.pen_kept_down(copy)
            segments, lines = _segments(copy)
            # Small parts have few segments, and matter as much as large ones.
            weights = 1 / np.sqrt(np.bincount(lines)[lines])
            chosen = np.argsort(rng.exponential(size=len(lines)) / weights)[:SEGMENTS_A_COPY]
            labels = copy.labels[lines[chosen]]
            rows.add(labels != UNKNOWN, segments.rows(chosen), labels)
        return rows.arrays()

    def _copies(self, kept: float) -> Iterator[TrainingSketch]:
        rng, augmenter = self._rng, self._augmenter
        for sketch, count, share in zip(self.originals, self._counts, self._shares, strict=True):
            if rng.random() < kept:
                yield sketch.strokes(self._several)
            for _ in range(rng.binomial(count, self._made_share * kept)):
                yield augmenter.varied(sketch).strokes(self._several)
            # Beginnings teach how the newest stroke looks before the rest are drawn.
            for _ in range(BEGINNINGS):
                copy = augmenter.redrawn(sketch).strokes(self._several)
                steps = np.arange(1, min(len(copy.lines), LONGEST_BEGINNING))
                for step in steps[rng.random(len(steps)) < share * self._made_share * kept]:
                    beginning = copy.select(np.arange(step))
                    beginning.taught[:-1] = False
                    yield beginning


def _segments(sketch: TrainingSketch) -> tuple[Segments, Array]:
    """The segments of a sketch's strokes, and the line that each lies on."""
    ink = sketch.lines.ravel()
    low, high = np.array([ink.real.min(), ink.imag.min()]), np.array([ink.real.max(), ink.imag.max()])
    side = max((high - low).max(), DOT_LENGTH)
    segments = Segments.of([path / side for path in sketch.paths()])
    along = np.abs(np.diff(ink, prepend=ink[0])).cumsum() / side
    starts = along[:: sketch.lines.shape[1]]
    middles = starts[~sketch.continues][segments.line] + segments.start + segments.length / 2
    return segments, np.searchsorted(starts, middles, "right") - 1
