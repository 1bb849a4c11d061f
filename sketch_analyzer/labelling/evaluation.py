"""How often a labeller is right. Strokes without a label are not scored, and no answer is a wrong answer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean

import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling.base import BaseLabeller
from sketch_analyzer.labelling.labeller import Labeller
from sketch_analyzer.labelling.result import Labelling


@dataclass(frozen=True)
class Confusion:
    label: str
    given: str | None
    strokes: int


@dataclass(frozen=True)
class Evaluation:
    sketches: int
    accuracy: float
    live_accuracy: float
    confusions: list[Confusion]


def evaluate(labeller: BaseLabeller, sketches: Iterable[Sketch]) -> Evaluation:
    labelled = _labelled(sketches)
    return _evaluation(labelled, labeller.label_many(labelled), label_live(labeller, labelled))


def evaluate_by_folds(
    sketches: Iterable[Sketch], folds: int, method: str, train_size: int | None = None, seed: int = 0
) -> Evaluation:
    """Each sketch is judged by a labeller that learned from the other folds, or from `train_size` of them."""
    labelled = _labelled(sketches)
    judged, finished, live = [], [], []
    for learned, held in split(len(labelled), folds, seed):
        examples = sample([labelled[index] for index in learned], train_size or len(learned), seed)
        labeller = Labeller(method, random_state=seed).fit(examples)
        unseen = [labelled[index] for index in held]
        judged += unseen
        finished += labeller.label_many(unseen)
        live += label_live(labeller, unseen)
    return _evaluation(judged, finished, live)


def sample(sketches: Iterable[Sketch], count: int, seed: int) -> list[Sketch]:
    """A seeded draw of labelled sketches."""
    labelled = _labelled(sketches)
    if count > len(labelled):
        raise SketchError(f"cannot learn from {count} sketches: there are only {len(labelled)} to learn from")
    return [labelled[index] for index in np.random.default_rng(seed).permutation(len(labelled))[:count]]


def label_live(labeller: BaseLabeller, sketches: Sequence[Sketch]) -> list[Labelling]:
    """The label that each stroke gets as it is finished, when the later ones are not there yet."""
    beginnings = (
        sketch.select(range(last + 1)) for sketch in sketches for last in range(len(sketch.strokes))
    )
    newest: list[tuple[str | None, float]] = []
    while chunk := list(islice(beginnings, 500)):
        newest += [
            (labelling.labels[-1], labelling.confidence[-1]) for labelling in labeller.label_many(chunk)
        ]
    stream = iter(newest)
    by_sketch = (list(islice(stream, len(sketch.strokes))) for sketch in sketches)
    return [Labelling(None, [label for label, _ in own], [sure for _, sure in own], []) for own in by_sketch]


def accuracy(sketches: Iterable[Sketch], labellings: Iterable[Labelling]) -> float:
    """The share of a sketch's labelled strokes that get the right label, averaged over sketches."""
    judged = (_judged(sketch, labelling) for sketch, labelling in zip(sketches, labellings, strict=True))
    shares = [fmean(true == given for true, given in pairs) for pairs in judged if pairs]
    if not shares:
        raise SketchError("there is nothing to score: no stroke has a label")
    return fmean(shares)


def confusions(
    sketches: Iterable[Sketch], labellings: Iterable[Labelling]
) -> Counter[tuple[str, str | None]]:
    """How many strokes of each true label got each wrong one."""
    judged = (_judged(sketch, labelling) for sketch, labelling in zip(sketches, labellings, strict=True))
    return Counter((true, given) for pairs in judged for true, given in pairs if true != given)


def split(count: int, folds: int, seed: int = 0) -> list[tuple[list[int], list[int]]]:
    """For each fold, the indices to learn from, in random order, and those held out."""
    if not 2 <= folds <= count:
        raise SketchError(f"{folds} folds need at least as many labelled sketches, and there are {count}")
    order = np.random.default_rng(seed).permutation(count).tolist()
    return [
        ([index for place, index in enumerate(order) if place % folds != fold], order[fold::folds])
        for fold in range(folds)
    ]


def _labelled(sketches: Iterable[Sketch]) -> list[Sketch]:
    return [sketch for sketch in sketches if any(label is not None for label in sketch.labels)]


def _evaluation(sketches: list[Sketch], finished: list[Labelling], live: list[Labelling]) -> Evaluation:
    commonest = [Confusion(*pair, strokes) for pair, strokes in confusions(sketches, finished).most_common()]
    return Evaluation(len(sketches), accuracy(sketches, finished), accuracy(sketches, live), commonest)


def _judged(sketch: Sketch, labelling: Labelling) -> list[tuple[str, str | None]]:
    return [
        (true, given) for true, given in zip(sketch.labels, labelling.labels, strict=True) if true is not None
    ]
