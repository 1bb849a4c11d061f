"""Sketches of very many strokes. Relations grow with the square, so only the main strokes get them."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.result import OTHER, Labelling, Part


def main_strokes(lines: Array) -> Array:
    """The indices of the longest strokes, in order: all of them, in a sketch of any usual size."""
    if len(lines) <= settings.MOST_STROKES:
        return np.arange(len(lines))
    lengths = np.abs(np.diff(lines, axis=1)).sum(axis=1)
    return np.sort(np.argsort(-lengths, kind="stable")[: settings.MOST_STROKES])


def spread(labelling: Labelling, lines: Array, main: Array, fixed: Mapping[int, str | None]) -> Labelling:
    """The labelling of the `main` strokes, with every other stroke joined to the nearest of them.

    A stroke that is `fixed` to another label than that keeps it, in one part with all such strokes.
    """
    if len(main) == len(lines):
        return labelling
    ink = lines[main, ::4]
    middles = np.array_split(lines.mean(axis=1), len(lines) // 100)
    nearest = np.concatenate(
        [np.abs(some[:, None, None] - ink).min(axis=2).argmin(axis=1) for some in middles]
    )
    nearest[main] = np.arange(len(main))
    labels = [fixed.get(index, labelling.labels[near]) for index, near in enumerate(nearest)]
    confidence = [1.0 if index in fixed else labelling.confidence[near] for index, near in enumerate(nearest)]
    probabilities = [labelling.probabilities[near] for near in nearest] if labelling.probabilities else []
    apart: dict[str | None, list[int]] = {}
    for index, label in enumerate(labels):
        if label != labelling.labels[nearest[index]]:
            apart.setdefault(label, []).append(index)
            nearest[index] = -1
    parts = [
        replace(part, strokes=np.flatnonzero(np.isin(nearest, part.strokes)).tolist())
        for part in labelling.parts
    ]
    parts += [
        Part(label, strokes) for label, strokes in apart.items() if label is not None and label != OTHER
    ]
    return replace(labelling, labels=labels, confidence=confidence, parts=parts, probabilities=probabilities)
