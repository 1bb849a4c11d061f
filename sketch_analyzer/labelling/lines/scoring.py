"""Scoring the lines of many things at once, and choosing among revisions of them by their scores."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.layout import DOT_LENGTH, Layout, batches
from sketch_analyzer.labelling.lines.line import Line
from sketch_analyzer.labelling.scorers import Scorer

PAIRS_AT_ONCE = 8000  # Of lines.
PRIOR_WEIGHT = 0.4  # The share of a line's scores that comes from its prior, if it has one.


@dataclass(slots=True)
class ScoredLines:
    """One thing's lines. They are sketch number `row` of the `layout`."""

    lines: list[Line]
    scores: Array  # (lines, labels + 1). The last is for drawing several parts.
    layout: Layout
    row: int

    def mean_scores(self, indices: Sequence[int]) -> Array:
        """Of some lines, by length."""
        return self._weights(indices) @ self.scores[indices]

    def fit(self, indices: Sequence[int], several: bool = False) -> float:
        """How plainly some lines each draw one part, or `several`: their mean best score, by length."""
        return float(self._weights(indices) @ self.scores[indices, : None if several else -1].max(axis=1))

    def _weights(self, indices: Sequence[int]) -> Array:
        lengths = np.array([self.lines[index].length + DOT_LENGTH for index in indices])
        return lengths / lengths.sum()


@dataclass(slots=True)
class Revision:
    """A proposal to replace some lines by others. It wins if they score better, with the `bonus`."""

    old: list[int]
    new: list[Line]
    bonus: float
    several: bool = False  # Whether a new line may draw several parts, as it can still be cut.


def score(scorer: Scorer, things: Sequence[list[Line]]) -> list[ScoredLines]:
    """The scores of each thing's lines."""
    scored = {}
    for indices, layout in batches([[line.points for line in lines] for lines in things], PAIRS_AT_ONCE):
        for row, (index, scores) in enumerate(zip(indices, scorer.scores(layout), strict=True)):
            for place, line in enumerate(things[index]):
                if line.prior is not None:
                    scores[place] += PRIOR_WEIGHT * (line.prior - scores[place])
            scored[index] = ScoredLines(things[index], scores, layout, row)
    return [scored[index] for index in range(len(things))]


def revise(
    scorer: Scorer, things: Sequence[ScoredLines], proposals: Sequence[list[Revision]]
) -> list[ScoredLines]:
    """Each thing under those of its proposed revisions that win when all are tried together."""
    revised = list(things)
    tried = [index for index, revisions in enumerate(proposals) if revisions]
    trials = score(scorer, [revised_lines(things[index].lines, proposals[index]) for index in tried])
    mixed = {}
    for index, trial in zip(tried, trials, strict=True):
        place = {line: place for place, line in enumerate(trial.lines)}
        won = [
            revision
            for revision in proposals[index]
            if trial.fit([place[line] for line in revision.new], revision.several) + revision.bonus
            > things[index].fit(revision.old)
        ]
        if len(won) == len(proposals[index]):
            revised[index] = trial
        elif won:
            mixed[index] = revised_lines(things[index].lines, won)
    for index, thing in zip(mixed, score(scorer, list(mixed.values())), strict=True):
        revised[index] = thing
    return revised


def revised_lines(lines: list[Line], revisions: list[Revision]) -> list[Line]:
    """The lines after all these revisions."""
    places = [[line] for line in lines]
    for revision in revisions:
        for index in revision.old:
            places[index] = []
        places[min(revision.old)] = revision.new
    return [line for place in places for line in place]
