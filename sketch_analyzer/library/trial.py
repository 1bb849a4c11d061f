"""Cross-validating a set: each sketch is labelled by a model that learned from others."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from sketch_analyzer.ink import Sketch
from sketch_analyzer.ink.copies import families
from sketch_analyzer.labelling import Labeller, Labelling, evaluation, measures
from sketch_analyzer.labelling.measures import JudgedStroke
from sketch_analyzer.library.learning import chosen_ids, chosen_sketches, named
from sketch_analyzer.library.training_set import TrainingSet

FEWEST_SKETCHES = 5  # With fewer, an accuracy says next to nothing.
MOST_TRIED = 5000  # Sketches.
MOST_LEARNED = 200  # Sketches, over all folds; the others are only tried.
MOST_COPIED = 1000  # Strokes that each fold learns from varied copies. More would gain about a point.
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
    copies: int = 0  # Sketches that copy another. No model that learned from one is tried on the other.


def _folds(
    training_set: TrainingSet, sketches: dict[int, Sketch]
) -> Iterator[tuple[list[Sketch], list[int]]]:
    """For each fold, the sketches to learn from, in random order, and the ids of those held out."""
    ids, teachers = list(sketches), set(chosen_ids(training_set, MOST_LEARNED))
    for learned, held in evaluation.split(list(sketches.values()), FOLDS):
        yield [sketches[ids[i]] for i in learned if ids[i] in teachers], [ids[i] for i in held]


def tried_on(training_set: TrainingSet, learned: list[Sketch], unseen: list[Sketch]) -> list[Labelling]:
    """The answers, with tokens for `labels`, of a quick model that has learned some of the set's sketches."""
    labeller = named(training_set, Labeller(base=training_set.base).fit(learned, most_copied=MOST_COPIED))
    vocabulary = training_set.vocabulary()
    names = vocabulary.names()
    tokens: dict[str | None, str] = {names[token]: chosen for token, chosen in vocabulary.classes().items()}
    answers = evaluation.answers_to(labeller, unseen)
    return [replace(answer, labels=[*map(tokens.get, answer.labels)]) for answer in answers]


def run_trial(training_set: TrainingSet, revision: int) -> Trial | None:
    """With tokens for labels. Gives up once the set has left `revision`, to make way for training."""
    sketches = chosen_sketches(training_set, MOST_TRIED)
    seen_in = Counter(label for sketch in sketches.values() for label in sketch.used_labels())
    copies = len(sketches) - len(families(list(sketches.values())))
    if len(sketches) - copies < FEWEST_SKETCHES or (len(seen_in) < 2 and not training_set.base):
        return Trial(len(sketches), copies=copies)
    answers: dict[int, Labelling] = {}
    for learned, held in _folds(training_set, sketches):
        if training_set.revision != revision:
            return None
        answers.update(zip(held, tried_on(training_set, learned, [sketches[id] for id in held]), strict=True))
    judged = dict(
        zip(sketches, measures.judge(sketches.values(), map(answers.__getitem__, sketches)), strict=True)
    )
    pairs = Counter(
        (stroke.label, stroke.label if stroke.right else stroke.given or UNANSWERED)
        for strokes in judged.values()
        for stroke in strokes
    )
    suspects = (_suspect(id, strokes, answers[id], seen_in) for id, strokes in judged.items())
    return Trial(
        len(sketches),
        measures.accuracy(sketches.values(), (answers[id] for id in sketches)),
        [Confusion(*pair, count) for pair, count in pairs.most_common()],
        sorted(filter(None, suspects), key=lambda suspect: -suspect.confidence),
        copies,
    )


def _suspect(id: int, judged: list[JudgedStroke], answer: Labelling, seen_in: Counter[str]) -> Suspect | None:
    doubted: dict[tuple[str, str], list[int]] = {}
    for one in judged:
        sure = answer.confidence[one.stroke] >= SUSPECT_CONFIDENCE
        if one.given and not one.right and sure and seen_in[one.label] >= FEWEST_TO_DOUBT:
            doubted.setdefault((one.label, one.given), []).append(one.stroke)
    suspects = [
        Suspect(id, strokes, *pair, max(answer.confidence[index] for index in strokes))
        for pair, strokes in doubted.items()
    ]
    return max(suspects, key=lambda suspect: suspect.confidence, default=None)
