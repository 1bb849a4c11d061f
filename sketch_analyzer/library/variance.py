"""The paper's study of variance: how well each attribute tells a set's labels apart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array, Sketch
from sketch_analyzer.labelling import measures, shape_attributes
from sketch_analyzer.library.learning import chosen_sketches
from sketch_analyzer.library.training_set import TrainingSet

MOST_STUDIED = 500  # Sketches.
MOST_STROKES = 150  # Of one sketch.


@dataclass(frozen=True, slots=True)
class Separation:
    """How well one shape attribute tells the labels apart."""

    attribute: str
    share: float  # Of its variance, the part that lies between labels and not within them: 0 to 1.
    ranges: dict[str, Array]  # Each label's 5th, 25th, 50th, 75th and 95th percentile.


def variance_study(training_set: TrainingSet) -> list[Separation]:
    """Every attribute, the best first. Empty with fewer than two labels in use."""
    names = training_set.vocabulary().names()
    sketches = [*map(_thinned, chosen_sketches(training_set, MOST_STUDIED).values())]
    labels = [names.get(code) for sketch in sketches for code in measures.true_labels(sketch)]
    members = {
        name: np.array([label == name for label in labels]) for name in names.values() if name in labels
    }
    if len(members) < 2:
        return []
    separations = [
        _separation(attribute, {name: values[member] for name, member in members.items()})
        for attribute, values in _attributes(sketches).items()
    ]
    return sorted(separations, key=lambda separation: -separation.share)


def _thinned(sketch: Sketch) -> Sketch:
    """Evenly spaced strokes of a very large sketch, since their relations take time by the square."""
    return sketch.select(range(0, len(sketch.strokes), math.ceil(len(sketch.strokes) / MOST_STROKES)))


def _attributes(sketches: Sequence[Sketch]) -> dict[str, Array]:
    each = [shape_attributes(sketch) for sketch in sketches]
    return {name: np.concatenate([one[name] for one in each], dtype=np.float64) for name in each[0]}


def _separation(attribute: str, by_label: dict[str, Array]) -> Separation:
    values = np.concatenate(list(by_label.values()))
    between = sum(len(own) * (own.mean() - values.mean()) ** 2 for own in by_label.values())
    share = between / (len(values) * values.var()) if np.ptp(values) else 0.0
    ranges = {name: np.percentile(own, (5, 25, 50, 75, 95)) for name, own in by_label.items()}
    return Separation(attribute, float(share), ranges)
