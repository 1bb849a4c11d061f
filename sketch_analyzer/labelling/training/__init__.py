"""Learning a model from labelled sketches.

`copies` varies the sketches, `passes` turns the copies into rows, and `svm` learns from rows.
To save memory, copies are made as they are needed, and only their rows are kept.
"""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.grouping.parts import Cluster, Joiner
from sketch_analyzer.labelling.grouping.semantic import repeating_labels
from sketch_analyzer.labelling.layout import batches, lines_of
from sketch_analyzer.labelling.main_strokes import main_strokes
from sketch_analyzer.labelling.model import Model, stray_label
from sketch_analyzer.labelling.paper import paper_kernel, paper_rows
from sketch_analyzer.labelling.result import OTHER
from sketch_analyzer.labelling.training.copies import Copier
from sketch_analyzer.labelling.training.passes import PassTrainer
from sketch_analyzer.labelling.training.sketch import TrainingSketch
from sketch_analyzer.labelling.training.svm import train_svm
from sketch_analyzer.threads import one_thread


@one_thread()
def train_model(
    sketches: Sequence[Sketch],
    subject: str,
    method: str,
    kernel: str,
    groupings: tuple[str, ...],
    base: Model | None,
    rng: np.random.Generator,
) -> Model:
    """The model of a subject. The paper's method has no use for a `base`."""
    base = base if method == "default" else None
    names = _names(sketches, base)
    originals = _training_sketches(sketches, names)
    parts = _parts(originals)
    repeats = repeating_labels(([part.label for part in sketch] for sketch in parts), len(names))
    model = Model(subject, names, repeats, groupings)
    copier = Copier(originals, len(names), stray_label(names), rng)
    trainer = PassTrainer(copier, len(names), kernel, rng)
    if base:
        model.extension = trainer.extension(base)
        model.repeats[: len(base.names)] = base.repeats
        model.sharpness = base.sharpness
    elif method == "paper":
        rows, targets = paper_rows([(sketch.lines, sketch.labels) for sketch in originals], parts)
        polynomial, scale = paper_kernel(kernel)
        model.paper = train_svm(rows, targets, len(names), polynomial, settings.PAPER_COST, rng, scale)
    else:
        model.passes, model.sharpness = trainer.passes(groupings)
    return model


def _names(sketches: Sequence[Sketch], base: Model | None) -> list[str | None]:
    """In order of appearance, so that renaming a label changes no result."""
    given = [label for sketch in sketches for label in sketch.labels if label is not None]
    if not given:
        raise SketchError("there is nothing to learn from: no stroke has a label")
    names = list(dict.fromkeys([*(base.names if base else ()), *given]))
    return names if OTHER in names or None in names else [*names, None]


def _training_sketches(sketches: Sequence[Sketch], names: list[str | None]) -> list[TrainingSketch]:
    labelled: list[TrainingSketch] = []
    for sketch, lines in zip(sketches, lines_of(sketches), strict=True):
        main = main_strokes(lines)
        labels = np.array([-1 if label is None else names.index(label) for label in sketch.labels], int)[main]
        if (labels >= 0).any():
            by_hand = not (sketch.extra.get("generated") or sketch.traced)
            labelled.append(TrainingSketch(lines[main], labels, labels >= 0, len(labelled), by_hand))
    return labelled


def _parts(sketches: Sequence[TrainingSketch]) -> list[list[Cluster]]:
    parts: list[list[Cluster]] = [[] for _ in sketches]
    for indices, layout in batches([sketch.lines for sketch in sketches]):
        joiner = Joiner(layout, settings.GROUPINGS)
        for row, index in enumerate(indices):
            parts[index] = joiner.clusters(row, sketches[index].labels.tolist())
    return parts
