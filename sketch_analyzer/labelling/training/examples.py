"""A set's labelled sketches as lines with numbered labels, and what can be counted from them."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.grouping.parts import Cluster, Clusterer
from sketch_analyzer.labelling.grouping.semantic import repeating_labels
from sketch_analyzer.labelling.hints import Hints
from sketch_analyzer.labelling.layout import batches
from sketch_analyzer.labelling.lines.fills import find_fills, hosts, hull, patches
from sketch_analyzer.labelling.lines.joining import with_plain_joins
from sketch_analyzer.labelling.lines.line import Line, StrokeBatch, main_lines
from sketch_analyzer.labelling.result import OTHER
from sketch_analyzer.labelling.training.sketch import UNKNOWN, TrainingSketch, in_detail

FILLS_IN = 0.02  # Hatching can have a label if that is hatched in this share of the sketches that use it.
# The largest patch that such a label may have is this many times this quantile of its patches' areas.
FILL_ROOM, FILL_QUANTILE = 2.0, 0.9


class Examples:
    """The `sketches` that have any label, their `parts`, and the labels' `names`, the `known` ones first.

    With `mend`, strokes that were broken or overdrawn are first joined into one line.
    """

    def __init__(
        self, sketches: Sequence[Sketch], known: Sequence[str | None] = (), mend: bool = True
    ) -> None:
        sketches = [sketch for sketch in sketches if sketch.used_labels()]
        if not sketches:
            raise SketchError("there is nothing to learn from: no stroke has a label")
        strokes = StrokeBatch(sketches)
        drawn = strokes.lines(find_fills(strokes), [Hints.of(sketch) for sketch in sketches])
        things = [main_lines(lines)[0] for lines in drawn]
        self._things = with_plain_joins(things) if mend else things
        self.names = _names(self._things, known)
        pairs = enumerate(zip(sketches, self._things, strict=True))
        self.sketches = [
            _training_sketch(number, sketch, lines, self.names) for number, (sketch, lines) in pairs
        ]
        self.parts = _parts(self.sketches)

    def repeats(self) -> list[bool]:
        """By label, whether a thing may have several such parts."""
        drawn = [parts for parts, sketch in zip(self.parts, self.sketches, strict=True) if sketch.by_hand]
        return repeating_labels(
            ([part.label for part in parts] for parts in drawn or self.parts), len(self.names)
        )

    def largest_fills(self) -> list[float]:
        """By label, the area of the largest patch of hatching that is a part by itself, as hair is."""
        areas: dict[str | None, list[float]] = {name: [] for name in self.names}
        for lines, clusters in zip(self._things, self.parts, strict=True):
            if fills := patches(lines):
                members = [[lines[index] for index in cluster.lines] for cluster in clusters]
                for patch, host in zip(fills, hosts(fills, members), strict=True):
                    around = OTHER if host is None else members[host][0].fixed
                    for label in {line.fixed for line in patch} - {None, around}:
                        areas[label].append(hull(patch).area)
        seen = Counter(label for lines in self._things for label in {line.fixed for line in lines})
        return [
            FILL_ROOM * float(np.quantile(some, FILL_QUANTILE)) if len(some) > FILLS_IN * seen[name] else 0.0
            for name, some in areas.items()
        ]


def _names(things: Sequence[list[Line]], known: Sequence[str | None]) -> list[str | None]:
    """In order of appearance, so that renaming a label changes no result."""
    given = [line.fixed for lines in things for line in lines if line.fixed is not None]
    names = list(dict.fromkeys([*known, *given]))
    return names if OTHER in names or None in names else [*names, None]


def _training_sketch(
    number: int, sketch: Sketch, lines: list[Line], names: list[str | None]
) -> TrainingSketch:
    labels = np.array([UNKNOWN if line.fixed is None else names.index(line.fixed) for line in lines])
    strokes = np.array([line.stretches[0].stroke for line in lines])
    continues = np.diff(strokes, prepend=-1) == 0
    by_hand = not (sketch.extra.get("generated") or sketch.traced)
    detailed = in_detail([line.path for line in lines])
    return TrainingSketch(detailed, labels, labels != UNKNOWN, continues, number, by_hand)


def _parts(sketches: Sequence[TrainingSketch]) -> list[list[Cluster]]:
    parts: list[list[Cluster]] = [[] for _ in sketches]
    for indices, layout in batches([sketch.lines[:, ::2] for sketch in sketches]):
        clusterer = Clusterer(layout, settings.GROUPINGS)
        for row, index in enumerate(indices):
            parts[index] = clusterer.clusters(row, sketches[index].labels.tolist())
    return parts
