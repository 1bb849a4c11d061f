"""What a subject is drawn with: seeded choices, and marks made in the ways that people make them."""

from collections.abc import Mapping
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

import numpy as np

from sketch_analyzer.ink import Array, Sketch, Span
from training_sets.generator.hand import SHARP, Hand
from training_sets.generator.shapes import arc, mix, path, towards, turns


class PlannedStroke(NamedTuple):
    """One stroke, before the hand inks it."""

    when: float
    points: Array
    pieces: list[tuple[str, float]]  # The label and length of each stretch.
    either_way: bool


class SeededPen(Random):
    """Collects one drawing's labelled paths, in any unit, and inks them with a random hand."""

    def __init__(self, seed: str, kinds: Mapping[str, str]) -> None:
        super().__init__(seed)
        self.kinds = dict(kinds)
        self.facts: dict[str, Any] = {}  # Further fields for the sketch's `extra`.
        self.hand = Hand.random(self, self.choose("hand", neat=15, usual=50, rough=35))
        self.origin = 0j  # Added to the marks that follow.
        self.stretch = 1.0  # Of the finished drawing, across; a negative one mirrors it.
        self.tilt = 0.0  # Degrees clockwise.
        self._marks: list[PlannedStroke] = []
        self._label, self._when = "", 0.0

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def about(self, value: float, spread: float = 0.15) -> float:
        return value * self.uniform(1 - spread, 1 + spread)

    def choose(self, what: str, /, **odds: float) -> str:
        """One of the named kinds, by its odds, unless `what` is already settled."""
        drawn = self.choices(list(odds), list(odds.values()))[0]
        return self.kinds.setdefault(what, drawn)

    def has(self, what: str, probability: float) -> bool:
        return self.choose(what, yes=probability, no=1 - probability) == "yes"

    def part(self, label: str, when: float, spread: float = 0.0) -> None:
        """Labels the marks that follow. Parts are drawn in the order of `when`, give or take `spread`."""
        self._label, self._when = label, self.gauss(when, spread)

    def detail(self, label: str) -> None:
        """Labels the marks that follow, which are drawn along with the part before."""
        self._label = label

    def trace(self, *pieces: complex | Array) -> None:
        """One stroke, in the direction given."""
        self._mark(path(*pieces), either_way=False)

    def line(self, *pieces: complex | Array) -> None:
        """One stroke, from the end that the hand prefers."""
        self._mark(path(*pieces), either_way=True)

    def go_on(self, label: str, *pieces: complex | Array) -> None:
        """More of the last stroke, which goes on to draw another part."""
        last = self._marks.pop()
        more = self.origin + path(*pieces)
        stretch = label, np.abs(np.diff(more, prepend=last.points[-1])).sum()
        self._marks.append(PlannedStroke(last.when, path(last.points, more), [*last.pieces, stretch], False))

    def _mark(self, points: Array, either_way: bool) -> None:
        stretch = self._label, np.abs(np.diff(points)).sum()
        self._marks.append(PlannedStroke(self._when, self.origin + points, [stretch], either_way))

    def outline(self, *pieces: complex | Array, lifts: float = 1.0, rests: float = 0.0) -> None:
        """A path at whose corners the pen may lift.

        `lifts` scales the hand's habit, and `rests` is the chance of one more lift, anywhere.
        """
        points = path(*pieces)
        corners = np.flatnonzero(turns(points) > SHARP).tolist()
        cuts = [corner + 1 for corner in corners if self.chance(self.hand.lifts * lifts)]
        if self.chance(rests):
            cuts = sorted({*cuts, self.randrange(1, len(points) - 1)})
        for start, stop in zip([0, *cuts], [*cuts, len(points) - 1], strict=True):
            run = points[start : stop + 1].copy()
            for end, inner in ((0, 1), (-1, -2)):  # Each end overshoots or leaves a gap.
                run[end] = mix(run[end], run[inner], self.gauss(-0.01, 0.035) * self.hand.roughness)
            (self.line if abs(run[-1] - run[0]) > 0.3 * abs(run[1] - run[0]) else self.trace)(run)
        if self.chance(0.03 * self.hand.roughness):  # A short second stroke, to close a gap.
            self.line(mix(points[-1], points[-2], self.uniform(0.15, 0.5)), points[-1])

    def polygon(self, corners: Array, lifts: float = 1.0) -> None:
        """A closed outline, its corners given clockwise; most people begin at the top left."""
        if self.hand.clockwise == self.chance(0.25):
            corners = corners[::-1]
        start = int((corners.real + corners.imag).argmin())
        if self.chance(0.35):
            start = self.randrange(len(corners))
        self.outline(corners[start:], corners[: start + 1], lifts=lifts)

    def ring(self, across: float, down: float) -> Array:
        """An ellipse about the origin as a hand goes round it: from near the top, not quite closing."""
        start = self.gauss(-90, 40) if self.chance(0.9) else self.uniform(0, 360)
        sweep = 368 + self.uniform(-22, 34) * self.hand.roughness
        points = arc(0, across, down, start, start + (sweep if self.hand.clockwise else -sweep))
        growth = self.gauss(0, 0.06)
        lumps = sum(
            self.gauss(0, height) * np.sin(count * np.angle(points) + self.uniform(0, 7))
            for count, height in ((2, 0.028), (3, 0.018), (4, 0.008))
        )
        spiral = growth * (np.arange(len(points)) / len(points) - 0.5)
        return points * (1 + (spiral + lumps) * self.hand.roughness)

    def loop(self, centre: complex, across: float, down: float | None = None) -> None:
        squash = self.about(1, 0.13 * self.hand.roughness)
        points = self.ring(across * squash, (down or across) / squash)
        self.trace(centre + points * towards(self.gauss(0, 9) * self.hand.roughness))

    def fill(self, centre: complex, across: float, down: float | None = None) -> None:
        """A scribble that blacks out an ellipse, round and round or to and fro."""
        down = down or across
        if self.chance(0.6):
            points = arc(0, across, down, -90, -90 - 360 * self.uniform(2.2, 4.5))
            self.trace(centre + points * np.linspace(1, 0.15, len(points))[:: self.choice((1, -1))])
        else:
            x = np.linspace(-0.95, 0.95, self.randint(6, 12))
            points = (x + 1j * np.sqrt(1 - x * x) * (-1) ** np.arange(len(x))) * towards(self.uniform(0, 50))
            self.trace(centre + points.real * across + 1j * points.imag * down)

    def dot(self, centre: complex, radius: float) -> None:
        """A tap, a tiny tick or a tiny scribble."""
        manner = self.choose("dots", tap=2, tick=3, ring=2, scribble=2)
        if manner == "tap":
            self.trace(centre)
        elif manner == "tick":
            self.trace(centre, centre + radius * towards(self.gauss(80, 50)))
        elif manner == "ring":
            self.loop(centre, radius)
        else:
            self.fill(centre, radius)

    def sketch(self, word: str, id: str) -> Sketch:
        marks = sorted(self._marks, key=lambda mark: mark.when)
        paths, turn = [], towards(self.tilt)
        for _, points, _, either_way in marks:
            points = (points + (self.stretch - 1) * points.real) * turn
            span = points[-1] - points[0]
            backward = span.real + 1.2 * span.imag < 0
            paths.append(
                points[::-1] if either_way and backward != self.chance(self.hand.contrary) else points
            )
        strokes = self.hand.ink(paths, np.random.default_rng(self.getrandbits(64)))
        extra = {"generated": True, **self.facts, "kinds": self.kinds}
        spans = [span for index, mark in enumerate(marks) for span in _spans(index, mark)]
        return Sketch(strokes, map(_main_label, marks), word=word, id=id, extra=extra, spans=spans)


def _main_label(mark: PlannedStroke) -> str:
    """That of most of its length."""
    names = (label for label, _ in mark.pieces)
    return max(names, key=lambda name: sum(length for label, length in mark.pieces if label == name))


def _spans(index: int, mark: PlannedStroke) -> list[Span]:
    if len(mark.pieces) == 1:
        return []
    ends = np.cumsum([0, *(length for _, length in mark.pieces)])
    shares = pairwise((ends / ends[-1]).round(3).tolist())
    return [Span(index, *pair, label) for pair, (label, _) in zip(shares, mark.pieces, strict=True)]
