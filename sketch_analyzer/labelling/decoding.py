"""From the scores of a thing's lines, and a person's corrections, to their labels and parts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.grouping.parts import Cluster
from sketch_analyzer.labelling.grouping.ranking import best_grouping
from sketch_analyzer.labelling.grouping.semantic import without_duplicates
from sketch_analyzer.labelling.hints import Hints
from sketch_analyzer.labelling.lines.line import Line
from sketch_analyzer.labelling.lines.scoring import ScoredLines
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.result import OTHER
from sketch_analyzer.things.network import softmax

_CERTAIN = 100.0  # A score that nothing outweighs.


@dataclass(slots=True)
class Decoded:
    """A thing's lines in clusters, whose labels are indices into `names`."""

    names: list[str | None]
    lines: list[Line]
    probabilities: list[list[float]]  # By line and label.
    clusters: list[Cluster]


def decode(
    model: Model, thing: ScoredLines, hints: Hints, cluster: Callable[[list[int]], list[Cluster]]
) -> Decoded:
    """The best-ranked grouping that the scores allow. `cluster` forms parts, given each line's label."""
    lines = thing.lines
    names, scores, repeats = _under_names(model, thing)
    for members in _stated_parts(lines):
        scores[members] = scores[members].mean(axis=0)
    for index, line in enumerate(lines):
        if line.fixed is not None:
            scores[index, names.index(line.fixed)] = _CERTAIN
    probabilities = softmax(scores * model.inverse_temperature).tolist()
    for index, line in enumerate(lines if hints.shown else ()):
        stroke, start, end, _ = line.stretches[0]
        if end - start == 1 and line.part is None and hints.shown.get(stroke, "") in names:
            scores[index, names.index(hints.shown[stroke])] += settings.HYSTERESIS
    likeliest = scores.argmax(axis=1).tolist()
    if "semantic" in model.groupings:
        losses = scores.max(axis=1, keepdims=True) - scores
        clusters = without_duplicates(best_grouping(losses, likeliest, cluster, repeats), repeats)
    else:
        clusters = cluster(likeliest)
    return Decoded(names, lines, probabilities, with_stated_parts(clusters, lines, likeliest))


def with_stated_parts(clusters: list[Cluster], lines: Sequence[Line], labels: Sequence[int]) -> list[Cluster]:
    """The clusters, with the lines that a person has made a part taken out to form it."""
    stated: dict[tuple[int, int], Cluster] = {}
    for index, (line, label) in enumerate(zip(lines, labels, strict=True)):
        if line.part is not None:
            stated.setdefault((line.part, label), Cluster(label, [])).lines.append(index)
    for cluster in clusters if stated else ():
        cluster.lines = [index for index in cluster.lines if lines[index].part is None]
    return [cluster for cluster in (*clusters, *stated.values()) if cluster.lines]


def _stated_parts(lines: Sequence[Line]) -> list[list[int]]:
    parts: dict[int, list[int]] = {}
    for index, line in enumerate(lines):
        if line.part is not None:
            parts.setdefault(line.part, []).append(index)
    return list(parts.values())


def _under_names(model: Model, thing: ScoredLines) -> tuple[list[str | None], Array, list[bool]]:
    """The distinct labels, their scores and whether they repeat. Labels may have been merged or added."""
    known, repeats = model.names, model.repeats
    scores = thing.scores[:, :-1].copy()
    # A line of several parts scores low for each of them, and is not unknown for that.
    floor = settings.UNKNOWN_BELOW - np.maximum(thing.scores[:, -1] + 1, 0)
    for index, name in enumerate(known):
        if name is None or name == OTHER:
            scores[:, index] = np.maximum(scores[:, index], floor)
    names = list(dict.fromkeys([*known, *(line.fixed for line in thing.lines if line.fixed is not None)]))
    if names == known:
        return names, scores, repeats
    same = np.array([[name == other for other in known] for name in names])
    merged = np.where(same, scores[:, None], -_CERTAIN).max(axis=2)
    return names, merged, ((same @ repeats) | (same.sum(axis=1) == 0)).tolist()
