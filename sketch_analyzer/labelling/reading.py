"""From a model's evidence about a batch of sketches to their labels and parts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.grouping.parts import Cluster, Joiner, named_parts
from sketch_analyzer.labelling.grouping.ranking import best_grouping
from sketch_analyzer.labelling.grouping.semantic import without_duplicates
from sketch_analyzer.labelling.grouping.structural import seams
from sketch_analyzer.labelling.layout import FAR, Layout, as_lines, batches
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.paper import read_as_paper
from sketch_analyzer.labelling.passes import Extension, Passes
from sketch_analyzer.labelling.result import OTHER, Labelling
from sketch_analyzer.labelling.svm import softmax

_CERTAIN = 100.0  # A score that nothing outweighs.


@dataclass(frozen=True)
class Hints:
    """What is known of a sketch beside its ink. Labels are by stroke."""

    fixed: Mapping[int, str] = field(default_factory=dict)
    subject: str | None = None  # The subject that is shown now,
    shown: Mapping[int, str | None] = field(default_factory=dict)  # and its labels.


def read(model: Model, described: Described, hints: Hints) -> list[Labelling]:
    """The labelling of each sketch of a batch."""
    names = list(dict.fromkeys([*model.names, *hints.fixed.values()]))
    if model.paper is not None:
        readings = [read_as_paper(model.paper, lines, model.groupings) for lines in described.layout.points]
        evidence, groupings = np.array([scores for scores, _ in readings]), [parts for _, parts in readings]
    else:
        passes = model.extension or model.passes
        assert passes is not None
        evidence = passes.evidence(described)
        if described.layout.count <= settings.MOST_READ_AGAIN:
            nameless = np.array([name in (None, OTHER) for name in model.names])
            _leave_out_strays(passes, described.layout, evidence, nameless)
            if "structural" in model.groupings:
                _mend(passes, described.layout, evidence)
    repeats = model.repeats
    if names != model.names:  # Labels were merged, or a correction brought one that the model lacks.
        same = np.array([[name == known for known in model.names] for name in names])
        evidence = np.where(same, evidence[:, :, None], -_CERTAIN).max(axis=3)
        repeats = ((same @ repeats) | (same.sum(axis=1) != 1)).tolist()
    for index, label in hints.fixed.items():
        evidence[:, index, names.index(label)] = _CERTAIN
    chances = softmax(evidence * model.sharpness).tolist()
    if model.paper is None or hints.fixed or names != model.names:
        if hints.subject == model.subject:
            for index, shown in hints.shown.items():
                if shown in names:
                    evidence[:, index, names.index(shown)] += settings.LOYALTY
        groupings = _search(described, evidence, model.groupings, repeats)
    return [_labelling(model.subject, names, *pair) for pair in zip(chances, groupings, strict=True)]


def _leave_out_strays(passes: Passes | Extension, layout: Layout, evidence: Array, nameless: Array) -> None:
    """A sun or a scribble beside the subject shifts every position, so the rest is scored again alone."""
    kept = ~nameless[evidence.argmax(axis=2)]
    if kept.all():
        return
    extent = np.where(kept, layout.high, -FAR).max(axis=2) - np.where(kept, layout.low, FAR).min(axis=2)
    shifted = np.flatnonzero((extent < settings.SHIFTED_BELOW * layout.extent[..., 0]).any(axis=0))
    for indices, rest in batches([layout.points[row, kept[row]] for row in shifted]):
        for row, scores in zip(shifted[indices], passes.evidence(Described(rest)), strict=True):
            evidence[row, kept[row]] = scores


def _mend(passes: Passes | Extension, layout: Layout, evidence: Array) -> None:
    """Adds the evidence of a reading in which each broken line is one stroke."""
    broken = seams(layout)
    rows = np.flatnonzero(broken.any(axis=1))
    lines = [np.concatenate([[0], np.cumsum(~broken[row])]) for row in rows]  # The line of each stroke.
    mended = [
        as_lines([layout.points[row, line == index].ravel() for index in range(line[-1] + 1)])
        for row, line in zip(rows, lines, strict=True)
    ]
    for indices, whole in batches(mended):
        for index, scores in zip(indices, passes.evidence(Described(whole)), strict=True):
            row = rows[index]
            weight = 1 - settings.CHANCE_SEAM ** broken[row].sum()
            evidence[row] += weight * (scores[lines[index]] - evidence[row])


def _search(
    described: Described, evidence: Array, kinds: tuple[str, ...], repeats: list[bool]
) -> list[list[Cluster]]:
    joiner = Joiner(described.layout, kinds)
    likeliest = evidence.argmax(axis=2).tolist()
    if "semantic" not in kinds:
        return [joiner.clusters(row, labels) for row, labels in enumerate(likeliest)]
    losses = evidence.max(axis=2, keepdims=True) - evidence
    best = (
        best_grouping(losses[row], labels, partial(joiner.clusters, row), repeats)
        for row, labels in enumerate(likeliest)
    )
    return [without_duplicates(parts, repeats) for parts in best]


def _labelling(
    subject: str, names: list[str | None], chances: list[list[float]], clusters: list[Cluster]
) -> Labelling:
    labels: list[str | None] = [None] * len(chances)
    confidence = [0.0] * len(chances)
    for cluster in clusters:
        for index in cluster.strokes:
            labels[index], confidence[index] = names[cluster.label], chances[index][cluster.label]
    parts = named_parts(clusters, names, confidence)
    if None in names:
        stray = names.index(None)
        chances = [row[:stray] + row[stray + 1 :] for row in chances]
    return Labelling(
        subject, labels, confidence, parts, tuple(name for name in names if name is not None), chances
    )
