"""Finding labels that swap in a mirror, such as left and right eye, from where they lie."""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.training.sketch import TrainingSketch


def mirror_labels(sketches: Sequence[TrainingSketch], labels: int) -> Array | None:
    """What each label becomes in a mirror, or None if a label keeps to one side and has no partner."""
    places: list[list[tuple[float, float, float]]] = [[] for _ in range(labels)]
    for sketch in sketches:
        lines = sketch.centred()
        for label in set(sketch.labels.tolist()) - {-1}:
            ink = lines[sketch.labels == label]
            middle = ink.mean()
            places[label].append((middle.real, middle.imag, np.abs(ink - middle).mean()))
    sided = {}
    for label, seen in enumerate(map(np.array, places)):
        if len(seen) and abs(np.sign(seen[:, 0]).mean()) > 0.8 and abs(seen[:, 0].mean()) > 0.06:
            sided[label] = seen.mean(axis=0)
    pairs = sorted(
        (np.linalg.norm(sided[left] * (-1, 1, 1) - sided[right]), left, right)
        for left in sided
        for right in sided
        if sided[left][0] < 0 < sided[right][0]
    )
    mirrored = np.arange(labels)
    for unlikeness, left, right in pairs:
        if unlikeness < 0.12 and left in sided and right in sided:
            mirrored[[left, right]] = right, left
            del sided[left], sided[right]
    # Any label keeps to one side by chance, if it has only a few examples.
    return None if any(len(places[label]) >= 5 for label in sided) else mirrored
