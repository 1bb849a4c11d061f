"""The default method: a metric, PLDA and a calibration for each level of detail."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from sketch_analyzer.authorship.calibration import Calibration, log_sum
from sketch_analyzer.authorship.hand import Detail
from sketch_analyzer.authorship.metric import group_means
from sketch_analyzer.authorship.plda import Plda
from sketch_analyzer.authorship.prior import shipped
from sketch_analyzer.authorship.style import Style
from sketch_analyzer.ink import Array

_ENOUGH_DRAWINGS = 3  # That have a level of detail, for their author to be compared on it.
_SOME_DRAWINGS, _MOST_PEOPLE = 0.1, 0.6  # Shares.
# People are taken to share a device if they differ by less than this share of what is usual between devices.
_SHARED_SPREAD = 0.4
# The weight, in people, of the training data's average hand. A shared device shifts everyone away from it.
OWN_ANCHOR, _SHARED_ANCHOR = 3.0, 0.2


class HandModel:
    """Knows the authors of `styles`, whom `people` numbers from 0."""

    def __init__(self, styles: Sequence[Style], people: Array) -> None:
        self._drawings: list[list[Style]] = [[] for _ in range(people.max() + 1)]
        for style, person in zip(styles, people, strict=True):
            self._drawings[person].append(style)
        self._drawings = [[each for each in own if each.enough_ink] or own for own in self._drawings]
        self.details = np.array([_usual_detail(own) for own in self._drawings])
        # Where most people have some evenly spaced drawings, an app resampled the others too.
        even = np.array([np.mean([each.detail is Detail.ORDER for each in own]) for own in self._drawings])
        if np.mean(even > _SOME_DRAWINGS) > _MOST_PEOPLE:
            self.details = np.minimum(self.details, Detail.ORDER)
        self._levels: dict[Detail, _Level] = {}
        for detail in set(self.details):
            self._level(Detail(detail))

    def log_probabilities(self, styles: Sequence[Style]) -> Array:
        """Shaped (styles, people + 1). The last is that of someone new."""
        return np.array([*map(self._log_probabilities, styles)])

    def _log_probabilities(self, style: Style) -> Array:
        """Compares drawings only on what both have.

        Everyone is weighed on the detail that all share. Then those who have more, and someone new, divide
        their probability anew by that.
        """
        result = np.full(len(self.details) + 1, -np.log(len(self.details) + 1))
        for detail in map(Detail, sorted(set(np.minimum(self.details, style.detail)))):
            among = np.append(self.details >= detail, True)
            result[among] = log_sum(result[among]) + self._level(detail).log_probabilities(style)
        return result

    def _level(self, detail: Detail) -> "_Level":
        if detail not in self._levels:
            drawings = [
                [style for style in self._drawings[person] if style.detail >= detail]
                for person in np.flatnonzero(self.details >= detail)
            ]
            people = np.arange(len(drawings)).repeat([len(own) for own in drawings])
            self._levels[detail] = _Level([style for own in drawings for style in own], people, detail)
        return self._levels[detail]


class _Level:
    """The people who have this much detail, compared on just that."""

    def __init__(self, styles: Sequence[Style], people: Array, detail: Detail) -> None:
        features = [style.features for style in styles]
        # One person alone shows nothing of how hands differ on their device.
        shared = bool(people.any()) and (
            all(style.own_canvas for style in styles) or _spread(features, people, detail) < _SHARED_SPREAD
        )
        self._metric = metric = shipped().metric(detail, shared)
        self._usual = metric.rows(features).mean(axis=0)
        embeddings = metric.embed(features, self._usual)
        fit = partial(Plda, between=metric.between, anchor=_SHARED_ANCHOR if shared else OWN_ANCHOR)
        self._plda = fit(embeddings, people)
        self._calibration = Calibration.learn(embeddings, people, fit)

    def log_probabilities(self, style: Style) -> Array:
        scores = self._plda.scores(self._metric.embed([style.features], self._usual))[0]
        return self._calibration.log_probabilities(scores)


def _spread(features: Sequence[Array], people: Array, detail: Detail) -> float:
    """The variance between two or more people, as a share of that between people on their own devices."""
    metric = shipped().metric(detail)
    # Most of a device's mark lies along the axes on which people differ most.
    points = metric.rows(features) @ metric.axes * np.sqrt(metric.between)
    means, counts = group_means(points, people)
    within = (metric.between.sum() + ((points - means[people]) ** 2).sum()) / (1 + len(points) - len(means))
    between = means.var(axis=0, ddof=1).sum() - within * (1 / counts).mean()
    return float(between / (metric.between**2).sum())


def _usual_detail(styles: Sequence[Style]) -> Detail:
    """The most detail that enough of one person's drawings have: three, or half of them."""
    details = sorted((style.detail for style in styles), reverse=True)
    return details[min(_ENOUGH_DRAWINGS - 1, (len(details) - 1) // 2)]
