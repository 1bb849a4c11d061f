"""Choosing the subject."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sketch_analyzer.ink import Array, Sketch
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.base import BaseLabeller
from sketch_analyzer.labelling.detector import sketch_rows
from sketch_analyzer.labelling.hints import Hints
from sketch_analyzer.labelling.labeller import Labeller
from sketch_analyzer.labelling.layout import batches, lines_of
from sketch_analyzer.labelling.main_strokes import main_strokes
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.pipeline import label_parts
from sketch_analyzer.labelling.result import Labelling


class Auto(BaseLabeller):
    """Labels each sketch as the subject that it most looks like, or as none."""

    def __init__(self, labellers: Sequence[Labeller]) -> None:
        # The user's come first, so that a set wins a tie with its base.
        self._models = sorted((labeller.model for labeller in labellers), key=lambda model: model.own is None)
        self._head_starts = [self._head_start(model) for model in self._models]

    def _head_start(self, model: Model) -> float:
        """Whoever teaches their own houses wants those labels, however sure the bundled house is."""
        bundled = [other for other in self._models if other.own is None]
        if model.own is None or not bundled:
            return 0
        claims = np.max([_likeness(other, model.own) for other in bundled], axis=0)
        return max(float(np.median(claims)) + 1, 0)

    def _read(self, sketches: list[Sketch], hints: Hints, shown: str | None) -> list[Labelling]:
        chosen = np.full(len(sketches), len(self._models))
        for indices, layout in batches([lines[main_strokes(lines)] for lines in lines_of(sketches)]):
            chosen[indices] = self._choose(Described(layout), hints, shown)
        counts = (len(sketch.strokes) for sketch in sketches)
        labellings = [Labelling(None, [None] * count, [0.0] * count, []) for count in counts]
        for index, model in enumerate(self._models):
            rows = np.flatnonzero(chosen == index)
            said = hints if shown == model.subject else replace(hints, shown={})
            found = label_parts(model, [sketches[row] for row in rows], [said] * len(rows))
            for row, labelling in zip(rows, found, strict=True):
                labellings[row] = labelling
        return labellings

    def _choose(self, described: Described, hints: Hints, shown: str | None) -> Array:
        """The index of each sketch's model; one past the last for none."""
        rows = sketch_rows(described)
        scores = np.full((len(self._models) + 1, len(rows)), settings.KNOWN_ABOVE)
        for index, (model, head_start) in enumerate(zip(self._models, self._head_starts, strict=True)):
            likeness = _likeness(model, rows)
            scores[index] = likeness + head_start * (likeness > 0)
            if model.subject == shown and model.detector:
                scores[index] += np.inf if hints.fixed else settings.SUBJECT_LOYALTY
        return scores.argmax(axis=0)


def _likeness(model: Model, rows: Array) -> Array:
    return model.detector.scores(rows)[:, 0] if model.detector else np.full(len(rows), -np.inf)
