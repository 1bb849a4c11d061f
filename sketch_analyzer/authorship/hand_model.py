"""The default method: a calibrated crowd for each level of detail."""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.authorship.calibration import Calibration, log_sum
from sketch_analyzer.authorship.crowd import Crowd
from sketch_analyzer.authorship.hand import Detail
from sketch_analyzer.authorship.metric import Metric
from sketch_analyzer.authorship.prior import shipped
from sketch_analyzer.authorship.style import Style
from sketch_analyzer.ink import Array

_ENOUGH_DRAWINGS = 3


class HandModel:
    """Knows the authors of `styles`, whom `people` numbers from 0."""

    def __init__(self, styles: Sequence[Style], people: Array) -> None:
        self._drawings: list[list[Style]] = [[] for _ in range(people.max() + 1)]
        for style, person in zip(styles, people, strict=True):
            self._drawings[person].append(style)
        self._drawings = [[each for each in own if each.enough_ink] or own for own in self._drawings]
        self._details = np.array([_usual_detail(own) for own in self._drawings])
        self._crowds: dict[Detail, tuple[Metric, Crowd, Calibration]] = {}
        for detail in set(self._details):
            self._crowd(Detail(detail))

    def log_probabilities(self, style: Style) -> Array:
        """Of each person, and last of someone new.

        Drawings are compared only on what both have. Everyone is weighed on the detail that all share;
        then those who have more, and someone new, divide their probability anew by that.
        """
        result = np.full(len(self._details) + 1, -np.log(len(self._details) + 1))
        for detail in map(Detail, sorted(set(np.minimum(self._details, style.detail)))):
            metric, crowd, calibration = self._crowd(detail)
            evidence = crowd.evidence(metric.place([style.attributes]))[0]
            among = np.append(self._details >= detail, True)
            result[among] = log_sum(result[among]) + calibration.log_probabilities(evidence)
        return result

    def _crowd(self, detail: Detail) -> tuple[Metric, Crowd, Calibration]:
        if detail not in self._crowds:
            drawings = [
                [style.attributes for style in self._drawings[person] if style.detail >= detail]
                for person in np.flatnonzero(self._details >= detail)
            ]
            rows = [row for own in drawings for row in own]
            people = np.arange(len(drawings)).repeat([len(own) for own in drawings])
            metric = shipped().metric(detail).adapted(rows, people)
            known = metric.place(rows), people, metric.between
            self._crowds[detail] = metric, Crowd(*known), Calibration.learn(*known)
        return self._crowds[detail]


def _usual_detail(styles: Sequence[Style]) -> Detail:
    """The most detail that enough of one person's drawings have: three, or half of them."""
    details = sorted((style.detail for style in styles), reverse=True)
    return details[min(_ENOUGH_DRAWINGS - 1, (len(details) - 1) // 2)]
