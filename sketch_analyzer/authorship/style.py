"""A drawing's style: all that the recognizers know of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sketch_analyzer.authorship.dictionary import Dictionary
from sketch_analyzer.authorship.hand import Detail, hand_features
from sketch_analyzer.authorship.hand.trajectory import Trajectory
from sketch_analyzer.authorship.prior import shipped
from sketch_analyzer.authorship.segments import SplineSegments, features_of, segment
from sketch_analyzer.ink import Array, Sketch, Stroke
from sketch_analyzer.ink.checks import check_sketch
from sketch_analyzer.ink.copies import fingerprint
from sketch_analyzer.ink.provenance import as_drawn, made_here
from sketch_analyzer.threads import one_thread

LEAST_INK = 6  # Segments, with each stroke's first counted twice. With less, nobody is named.
_MOST_SAMPLES = 200_000  # Half an hour of drawing. More would cost memory, and show nothing new of the hand.
_DOT = Sketch([[(0, 0)]])


@dataclass(frozen=True, eq=False)
class Style:
    """What is measured of one drawing.

    `segments` has SAR's four features, a row a segment, and `histogram` their 60 bins. `features` are those
    of the hand, for every level up to `detail`. `fingerprint` tells copies apart from new drawings, and
    `own_canvas` says that it was drawn in our window.
    """

    segments: Array
    histogram: Array
    features: Array
    detail: Detail
    enough_ink: bool
    fingerprint: Array
    own_canvas: bool

    def limited_to(self, detail: Detail) -> "Style":
        """The same drawing, as if it recorded no more than this."""
        detail = min(detail, self.detail)
        return replace(self, features=self.features[: len(shipped().metric(detail).centre)], detail=detail)


class StyleReader:
    """Reads styles, and remembers the last sketch's segments, so that a growing drawing is cut only once."""

    def __init__(self, dictionary: Dictionary | None = None) -> None:
        self._dictionary = dictionary or shipped().dictionary
        self._known: dict[Stroke, SplineSegments] = {}

    @one_thread()
    def read(self, sketch: Sketch) -> Style:
        """The style of the ink as the hand made it, before anything was moved or resized."""
        sketch = as_drawn(sketch) if check_sketch(sketch).strokes else _DOT
        strokes = self._segments(sketch.strokes)
        segments = features_of(strokes)
        ink = len(segments) + sum(len(each.ends) > 0 for each in strokes)
        sketch = _beginning(sketch)
        pen = Trajectory(sketch.strokes)
        levels = hand_features(sketch, pen)
        return Style(
            segments,
            self._dictionary.histogram(segments),
            np.concatenate([values for level in levels for values in level.values()], dtype=np.float32),
            Detail(len(levels) - 1),
            ink >= LEAST_INK,
            fingerprint(sketch.strokes),
            made_here(sketch),
        )

    def elements(self, sketch: Sketch) -> list[tuple[Array, Array]]:
        """For each stroke: the share of its length at which each segment ends, and that segment's leaf."""
        strokes = self._segments(as_drawn(sketch).strokes)
        leaves = self._dictionary.paths(features_of(strokes))[:, -1]
        cuts = np.cumsum([len(each.ends) for each in strokes], dtype=int)
        return list(zip((each.ends for each in strokes), np.split(leaves, cuts), strict=False))

    def _segments(self, strokes: Sequence[Stroke]) -> list[SplineSegments]:
        known = self._known
        new = [stroke for stroke in strokes if stroke not in known]
        known = known | dict(zip(new, segment(new), strict=True))
        self._known = {stroke: known[stroke] for stroke in strokes}
        return [known[stroke] for stroke in strokes]


def _beginning(sketch: Sketch) -> Sketch:
    """The sketch up to its `_MOST_SAMPLES`th sample."""
    room = _MOST_SAMPLES
    for index, stroke in enumerate(sketch.strokes):
        if len(stroke) >= room:
            last = Stroke(stroke.points[:room], None if stroke.times is None else stroke.times[:room])
            return replace(sketch.select(range(index + 1)), strokes=(*sketch.strokes[:index], last))
        room -= len(stroke)
    return sketch


def style_of(sketch: Sketch) -> Style:
    """The style of a drawing that is read only once."""
    return StyleReader().read(sketch)


@one_thread()
def style_histogram(sketch: Sketch) -> Array:
    """SAR's histogram: how much `sketch` uses each element of the shipped dictionary, shape (60,)."""
    return shipped().dictionary.histogram(features_of(segment(check_sketch(sketch).strokes)))
