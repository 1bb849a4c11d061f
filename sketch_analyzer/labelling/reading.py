"""From a model's evidence about a batch of sketches to their labels and parts."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.evidence import evidence_of
from sketch_analyzer.labelling.grouping.parts import Cluster, Joiner, named_parts
from sketch_analyzer.labelling.grouping.ranking import best_grouping
from sketch_analyzer.labelling.grouping.semantic import without_duplicates
from sketch_analyzer.labelling.hints import Hints
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.paper import read_as_paper
from sketch_analyzer.labelling.result import Labelling
from sketch_analyzer.labelling.svm import softmax

_CERTAIN = 100.0  # A score that nothing outweighs.


def read(model: Model, described: Described, hints: Sequence[Hints]) -> list[Labelling]:
    """The labelling of each sketch of a batch."""
    fixed = [label for said in hints for label in said.fixed.values()]
    names = list(dict.fromkeys([*model.names, *fixed]))
    if model.paper is None:
        evidence, groupings = evidence_of(model, described), None
    else:  # The paper groups as it classifies. That grouping holds unless the user has changed labels.
        readings = [read_as_paper(model.paper, lines, model.groupings) for lines in described.layout.points]
        evidence = np.array([scores for scores, _ in readings])
        groupings = None if fixed or names != model.names else [clusters for _, clusters in readings]
    evidence, repeats = _under_names(names, model, evidence)
    for row, said in enumerate(hints):
        for index, label in said.fixed.items():
            evidence[row, index, names.index(label)] = _CERTAIN
    chances = softmax(evidence * model.sharpness).tolist()
    for row, said in enumerate(hints):
        for index, shown in said.shown.items():
            if shown in names:
                evidence[row, index, names.index(shown)] += settings.LOYALTY
    groupings = groupings or _search(described, evidence, model.groupings, repeats)
    return [_labelling(model.subject, names, *pair) for pair in zip(chances, groupings, strict=True)]


def _under_names(names: list[str | None], model: Model, evidence: Array) -> tuple[Array, list[bool]]:
    """The evidence and the labels that repeat, where labels were merged or a correction brought a new one."""
    if names == model.names:
        return evidence, model.repeats
    same = np.array([[name == known for known in model.names] for name in names])
    repeats = (same @ model.repeats) | (same.sum(axis=1) != 1)
    return np.where(same, evidence[:, :, None], -_CERTAIN).max(axis=3), repeats.tolist()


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
    by_name = [{name: p for name, p in zip(names, row, strict=True) if name is not None} for row in chances]
    return Labelling(
        subject, labels, confidence, parts, tuple(name for name in names if name is not None), by_name
    )
