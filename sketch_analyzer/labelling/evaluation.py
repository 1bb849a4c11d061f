"""Trying a labeller on sketches whose labels, subjects or things are known. `measures` does the scoring."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from statistics import fmean

import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.folds import Fold, cross_validate, deal
from sketch_analyzer.ink import Sketch
from sketch_analyzer.ink.copies import families
from sketch_analyzer.labelling import measures
from sketch_analyzer.labelling.arguments import in_one_spelling
from sketch_analyzer.labelling.labeller import Labeller
from sketch_analyzer.labelling.measures import SceneScores, ThingScores, accuracy
from sketch_analyzer.labelling.result import Labelling

# To judge every stroke as it ends takes time by the square of their number. So after the first strokes,
# the new ones are judged together each time that the drawing has doubled.
JUDGED_SINGLY = 64  # Strokes.
POINTS_AT_ONCE = 200_000  # Bounds the memory that labelling takes. A stroke counts for STROKE_POINTS more.
STROKE_POINTS = 50


@dataclass(frozen=True)
class Confusion:
    """How many strokes of one label were given a label, or None."""

    label: str
    given: str | None
    strokes: int


@dataclass(frozen=True)
class Evaluation:
    """`sketches` counts the labelled ones. A score is None if the sketches hold no truth for it."""

    sketches: int = 0
    accuracy: float | None = None
    live_accuracy: float | None = None
    confusions: list[Confusion] = field(default_factory=list)
    things: ThingScores | None = None
    scenes: SceneScores | None = None


def evaluate(
    labeller: Labeller, sketches: Iterable[Sketch], subjects: Collection[str] = (), seed: int = 0
) -> Evaluation:
    """Scores the sketches that have labels, those that have things, and lone drawings of `subjects`.

    `subjects` are those that the labeller chooses among. With any, accuracy is averaged over each `word`
    first, as the sketches may show several.
    """
    known = set(map(measures.subject_key, subjects))

    def is_lone(sketch: Sketch) -> bool:
        return not sketch.things and measures.subject_key(sketch.word) in known

    sketches = [one for one in in_one_spelling(sketches) if one.used_labels() or one.things or is_lone(one)]
    if not sketches:
        raise SketchError("there is nothing to score: no stroke has a label, and no drawing a known subject")
    answers = list(answers_to(labeller, sketches))

    def chosen(wanted: Iterable[object]) -> tuple[list[Sketch], list[Labelling]]:
        indices = [index for index, want in enumerate(wanted) if want]
        return [sketches[index] for index in indices], [answers[index] for index in indices]

    result = Evaluation()
    labelled, finished = chosen(sketch.used_labels() for sketch in sketches)
    if labelled:
        result = _of_labels(labelled, finished, label_live(labeller, labelled, finished), bool(subjects))
    lone, named = chosen(map(is_lone, sketches))
    if lone:
        result = replace(result, things=measures.thing_scores(lone, named))
    scenes, grouped = chosen(sketch.things for sketch in sketches)
    if scenes:
        scores = measures.scene_scores(scenes, grouped, subjects)
        result = replace(result, scenes=replace(scores, shuffled=shuffled_overlap(labeller, scenes, seed)))
    return result


def evaluate_by_folds(
    sketches: Iterable[Sketch], folds: int, method: str, train_size: int | None = None, seed: int = 0
) -> Evaluation:
    """Each sketch is judged by a labeller that learned from the other folds, or from `train_size` of them."""
    labelled = _labelled(in_one_spelling(sketches))

    def answer(learned: list[int], held: list[int]) -> Iterable[tuple[Labelling, Labelling]]:
        examples = sample([labelled[index] for index in learned], train_size or len(learned), seed)
        labeller = Labeller(method, random_state=seed).fit(examples)
        unseen = [labelled[index] for index in held]
        finished = list(answers_to(labeller, unseen))
        return zip(finished, label_live(labeller, unseen, finished), strict=True)

    answers = dict(cross_validate(random_folds(families(labelled), folds, seed), answer))
    finished, live = map(list, zip(*answers.values(), strict=True))
    return _of_labels([labelled[index] for index in answers], finished, live, by_word=False)


def answers_to(labeller: Labeller, sketches: Iterable[Sketch]) -> Iterator[Labelling]:
    """The answer to each sketch's ink alone, so that nothing gives the truth away."""
    chunk: list[Sketch] = []
    size = 0
    for sketch in sketches:
        strokes = (stroke.with_id(index) for index, stroke in enumerate(sketch.strokes))
        chunk.append(Sketch(strokes, traced=sketch.traced))
        size += sum(map(len, sketch.strokes)) + STROKE_POINTS * len(sketch.strokes)
        if size >= POINTS_AT_ONCE:
            yield from labeller.label_many(chunk)
            chunk, size = [], 0
    yield from labeller.label_many(chunk) if chunk else ()


def label_live(
    labeller: Labeller, sketches: Sequence[Sketch], finished: Sequence[Labelling] | None = None
) -> list[Labelling]:
    """The label that each stroke gets as it is finished, when the later ones are not there yet.

    `finished`, the answers to the whole sketches, saves asking for them again.
    """
    finished = finished or list(answers_to(labeller, sketches))
    beginnings = answers_to(
        labeller, (sketch.select(range(count)) for sketch in sketches for count in _pauses(sketch))
    )
    live = []
    for sketch, whole in zip(sketches, finished, strict=True):
        labels: list[str | None] = []
        confidence: list[float] = []
        for answer in chain(islice(beginnings, len(_pauses(sketch))), [whole]):
            labels += answer.labels[len(labels) :]
            confidence += answer.confidence[len(confidence) :]
        live.append(Labelling(None, labels, confidence, []))
    return live


def shuffled_overlap(labeller: Labeller, scenes: Sequence[Sketch], seed: int = 0) -> float:
    """The scenes' overlap when their strokes come in random order."""
    rng = np.random.default_rng(seed)
    shuffled = [scene.select(rng.permutation(len(scene.strokes)).tolist()) for scene in scenes]
    return measures.scene_scores(shuffled, list(answers_to(labeller, shuffled)), ()).overlap


def sample(sketches: Iterable[Sketch], count: int, seed: int) -> list[Sketch]:
    """A seeded draw of labelled sketches."""
    labelled = _labelled(sketches)
    if count > len(labelled):
        raise SketchError(f"cannot learn from {count} sketches: there are only {len(labelled)} to learn from")
    return [labelled[index] for index in np.random.default_rng(seed).permutation(len(labelled))[:count]]


def random_folds(groups: Sequence[list[int]], count: int, seed: int = 0) -> list[Fold]:
    """`groups` holds the indices of each sketch and its copies, which share a fold."""
    if not 2 <= count <= len(groups):
        copies = ", not counting copies" if any(len(group) > 1 for group in groups) else ""
        raise SketchError(
            f"{count} folds need at least as many labelled sketches, and there are {len(groups)}{copies}"
        )
    return deal([groups[index] for index in np.random.default_rng(seed).permutation(len(groups))], count)


def _pauses(sketch: Sketch) -> list[int]:
    """The numbers of strokes after which the unfinished sketch is judged."""
    counts = list(range(1, min(len(sketch.strokes), JUDGED_SINGLY + 1)))
    # A pause shortly before the end would add little to the answer for the whole sketch.
    while len(counts) >= JUDGED_SINGLY and 3 * counts[-1] < len(sketch.strokes):
        counts.append(2 * counts[-1])
    return counts


def _labelled(sketches: Iterable[Sketch]) -> list[Sketch]:
    return [sketch for sketch in sketches if sketch.used_labels()]


def _of_labels(
    sketches: list[Sketch], finished: list[Labelling], live: list[Labelling], by_word: bool
) -> Evaluation:
    groups: dict[str, list[int]] = {}
    for index, sketch in enumerate(sketches):
        groups.setdefault(measures.subject_key(sketch.word) if by_word else "", []).append(index)

    def mean_accuracy(answers: list[Labelling]) -> float:
        return fmean(
            accuracy((sketches[index] for index in group), (answers[index] for index in group))
            for group in groups.values()
        )

    commonest = measures.confusions(sketches, finished).most_common()
    confusions = [Confusion(*pair, strokes) for pair, strokes in commonest]
    return Evaluation(len(sketches), mean_accuracy(finished), mean_accuracy(live), confusions)
