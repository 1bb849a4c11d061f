"""Finding labels that swap in a mirror, such as left and right eye, from where they lie."""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.training.sketch import UNKNOWN, TrainingSketch

ONE_SIDED = 0.8  # The least excess of examples on one side of the middle, as a share of all.
LEAST_OFFSET = 0.06  # Sides, from the middle.
PARTNERS_WITHIN = 0.12  # Sides, between one label's mean place and size and the other's in a mirror.
LEAST_EXAMPLES = 5  # With fewer, any label may keep to one side by chance.


def mirror_labels(sketches: Sequence[TrainingSketch], labels: int) -> Array | None:
    """What each label becomes in a mirror, or None if a label keeps to one side and has no partner."""
    places: list[list[tuple[float, float, float]]] = [[] for _ in range(labels)]
    for sketch in [sketch for sketch in sketches if sketch.by_hand] or sketches:
        lines = sketch.lines
        for label in set(sketch.labels.tolist()) - {UNKNOWN}:
            ink = lines[sketch.labels == label]
            middle = ink.mean()
            places[label].append((middle.real, middle.imag, np.abs(ink - middle).mean()))
    sided = {}
    for label, seen in enumerate(map(np.array, places)):
        if (
            len(seen)
            and abs(np.sign(seen[:, 0]).mean()) > ONE_SIDED
            and abs(seen[:, 0].mean()) > LEAST_OFFSET
        ):
            sided[label] = seen.mean(axis=0)
    pairs = sorted(
        (np.linalg.norm(sided[left] * (-1, 1, 1) - sided[right]), left, right)
        for left in sided
        for right in sided
        if sided[left][0] < 0 < sided[right][0]
    )
    mirrored = np.arange(labels)
    for difference, left, right in pairs:
        if difference < PARTNERS_WITHIN and left in sided and right in sided:
            mirrored[[left, right]] = right, left
            del sided[left], sided[right]
    return None if any(len(places[label]) >= LEAST_EXAMPLES for label in sided) else mirrored
