"""How often a labeller is right. Strokes without a label are not scored, and no answer is a wrong answer."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling.labeller import Auto, Labeller
from sketch_analyzer.labelling.result import Labelling

Answers = Iterable[Labelling]


def label_live(labeller: Labeller | Auto, sketches: Iterable[Sketch]) -> list[Labelling]:
    """The label that each stroke gets as it is finished, when the later ones are not there yet."""
    answers = []
    for sketch in sketches:
        steps = labeller.label_many(sketch.select(range(count + 1)) for count in range(len(sketch.strokes)))
        answers.append(Labelling(None, [s.labels[-1] for s in steps], [s.confidence[-1] for s in steps], []))
    return answers


def accuracy(sketches: Iterable[Sketch], answers: Answers) -> float:
    """The share of a sketch's labelled strokes that get the right label, averaged over sketches."""
    judged = (_judged(sketch, answer) for sketch, answer in zip(sketches, answers, strict=True))
    shares = [fmean(true == given for true, given in pairs) for pairs in judged if pairs]
    if not shares:
        raise SketchError("there is nothing to score: no stroke has a label")
    return fmean(shares)


def confusions(sketches: Iterable[Sketch], answers: Answers) -> Counter[tuple[str, str | None]]:
    """How many strokes of each true label got each wrong one."""
    judged = (_judged(sketch, answer) for sketch, answer in zip(sketches, answers, strict=True))
    return Counter((true, given) for pairs in judged for true, given in pairs if true != given)


def cross_validate(
    sketches: Sequence[Sketch],
    folds: int,
    make_labeller: Callable[[], Labeller],
) -> list[Labelling]:
    """Each sketch's labelling by a labeller that did not learn from it."""
    answers = {}
    for learned, held in split(len(sketches), folds):
        labeller = make_labeller().fit(sketches[index] for index in learned)
        answers.update(zip(held, labeller.label_many(sketches[index] for index in held), strict=True))
    return [answers[index] for index in range(len(sketches))]


def split(count: int, folds: int, seed: int = 0) -> list[tuple[list[int], list[int]]]:
    """For each fold, the indices to learn from, in random order, and those held out."""
    if not 2 <= folds <= count:
        raise SketchError(f"{folds} folds need at least as many labelled sketches, and there are {count}")
    order = np.random.default_rng(seed).permutation(count).tolist()
    return [
        ([index for place, index in enumerate(order) if place % folds != fold], order[fold::folds])
        for fold in range(folds)
    ]


def _judged(sketch: Sketch, answer: Labelling) -> list[tuple[str, str | None]]:
    return [
        (true, given) for true, given in zip(sketch.labels, answer.labels, strict=True) if true is not None
    ]
