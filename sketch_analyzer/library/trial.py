"""Cross-validating a set: each sketch is labelled by a model that learned from others."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Labeller, Labelling, evaluation
from sketch_analyzer.library.learning import chosen_ids, chosen_sketches
from sketch_analyzer.library.training_set import TrainingSet

FEWEST_SKETCHES = 5  # With fewer, an accuracy says next to nothing.
MOST_TRIED = 5000  # Sketches.
MOST_LEARNED = 200  # Sketches, over all folds; the others are only tried.
FOLDS = 5
UNANSWERED = ""
SUSPECT_CONFIDENCE = 0.9
FEWEST_TO_DOUBT = 3  # Sketches of a label. With fewer, a miss is the model's fault, not the label's.


@dataclass(frozen=True, slots=True)
class Confusion:
    label: str
    given: str  # UNANSWERED, if the strokes were taken for stray marks.
    strokes: int


@dataclass(frozen=True, slots=True)
class Suspect:
    """Strokes of one sketch that a model which never saw it is sure have another label."""

    id: int
    strokes: list[int]
    label: str
    likely: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Trial:
    """Each sketch, labelled by a model that was trained on others."""

    sketches: int = 0
    accuracy: float | None = None  # 0 to 1; None while there are too few sketches, or only one label.
    confusions: list[Confusion] = field(default_factory=list)  # Every pair, right ones too; commonest first.
    suspects: list[Suspect] = field(default_factory=list)  # The surest first, at most one a sketch.


def folds(training_set: TrainingSet, sketches: dict[int, Sketch]) -> Iterator[tuple[list[Sketch], list[int]]]:
    """For each fold, the sketches to learn from, in random order, and the ids of those held out."""
    ids, teachers = list(sketches), set(chosen_ids(training_set, MOST_LEARNED))
    for learned, held in evaluation.split(len(ids), FOLDS):
        yield [sketches[ids[i]] for i in learned if ids[i] in teachers], [ids[i] for i in held]


def run_trial(training_set: TrainingSet, revision: int) -> Trial | None:
    """With tokens for labels. Gives up once the set has left `revision`, to make way for training."""
    sketches = chosen_sketches(training_set, MOST_TRIED)
    seen_in = Counter(label for sketch in sketches.values() for label in set(sketch.labels) if label)
    if len(sketches) < FEWEST_SKETCHES or (len(seen_in) < 2 and not training_set.base):
        return Trial(len(sketches))
    answers: dict[int, Labelling] = {}
    for learned, held in folds(training_set, sketches):
        if training_set.revision != revision:
            return None
        labeller = Labeller(base=training_set.base).fit(learned)
        answers.update(zip(held, labeller.label_many(sketches[id] for id in held), strict=True))
    pairs = Counter(
        (label, given or UNANSWERED)
        for id, sketch in sketches.items()
        for label, given in zip(sketch.labels, answers[id].labels, strict=True)
        if label
    )
    suspects = (_suspect(id, sketch, answers[id], seen_in) for id, sketch in sketches.items())
    return Trial(
        len(sketches),
        evaluation.accuracy(sketches.values(), (answers[id] for id in sketches)),
        [Confusion(*pair, count) for pair, count in pairs.most_common()],
        sorted(filter(None, suspects), key=lambda suspect: -suspect.confidence),
    )


def _suspect(id: int, sketch: Sketch, answer: Labelling, seen_in: Counter[str]) -> Suspect | None:
    doubted: dict[tuple[str, str], list[int]] = {}
    for index, (label, given) in enumerate(zip(sketch.labels, answer.labels, strict=True)):
        sure = answer.confidence[index] >= SUSPECT_CONFIDENCE
        if label and given and label != given and sure and seen_in[label] >= FEWEST_TO_DOUBT:
            doubted.setdefault((label, given), []).append(index)
    suspects = [
        Suspect(id, strokes, *pair, max(answer.confidence[index] for index in strokes))
        for pair, strokes in doubted.items()
    ]
    return max(suspects, key=lambda suspect: suspect.confidence, default=None)
