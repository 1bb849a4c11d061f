"""Cross-validating a set: each sketch is labelled by a model that learned from others."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import takewhile

from sketch_analyzer.folds import cross_validate
from sketch_analyzer.ink import Sketch
from sketch_analyzer.ink.copies import families
from sketch_analyzer.labelling import Labeller, Labelling, evaluation, measures
from sketch_analyzer.labelling.evaluation import Confusion
from sketch_analyzer.labelling.measures import JudgedStroke
from sketch_analyzer.library.learning import chosen_ids, chosen_sketches, named
from sketch_analyzer.library.training_set import TrainingSet

FEWEST_SKETCHES = 5  # With fewer, an accuracy says next to nothing.
MOST_TESTED = 5000  # Sketches.
MOST_LEARNED = 120  # Sketches, in each fold.
MOST_COPIED = 1000  # Strokes that each fold learns from varied copies. More would gain about a point.
SMALL_SET = 40  # Sketches. Below this, three folds would find fewer of the wrong labels than five do.
SUSPECT_CONFIDENCE = 0.9  # The probability from which another answer casts doubt on a label.
FEWEST_TO_DOUBT = 3  # Sketches of a label. With fewer, a miss is the model's fault, not the label's.


@dataclass(frozen=True, slots=True)
class Suspect:
    """Strokes of one sketch that a model which never saw it is sure have another label."""

    id: int
    strokes: list[int]
    label: str
    likely: str
    confidence: float


@dataclass(frozen=True, slots=True)
class CrossValidation:
    """Each sketch, labelled by a model that was trained on others."""

    sketches: int = 0
    accuracy: float | None = None  # 0 to 1; None while there are too few sketches, or only one label.
    confusions: list[Confusion] = field(default_factory=list)  # Every pair, right ones too; commonest first.
    suspects: list[Suspect] = field(default_factory=list)  # The surest first, at most one a sketch.
    copies: int = 0  # Sketches that copy another. No model that learned from one is tested on the other.

    @property
    def learned(self) -> int:
        """About how many sketches each model learned from."""
        folds = _fold_count(self.sketches - self.copies)
        return min(round(self.sketches * (folds - 1) / folds), MOST_LEARNED)


def _fold_count(sketches: int) -> int:
    """Each fold takes a training, so there are no more than a set of this size needs."""
    return 5 if sketches < SMALL_SET else 3 if sketches < 2 * MOST_LEARNED else 2


def quick_answers(training_set: TrainingSet, learned: list[Sketch], unseen: list[Sketch]) -> list[Labelling]:
    """The answers, with codes for `labels`, of a quick model that has learned some of the set's sketches."""
    labeller = named(
        training_set, Labeller(base=training_set.base).fit(learned, most_copied_strokes=MOST_COPIED)
    )
    vocabulary = training_set.vocabulary()
    names = vocabulary.names()
    codes: dict[str | None, str] = {names[code]: chosen for code, chosen in vocabulary.classes().items()}
    answers = evaluation.answers_to(labeller, unseen)
    return [replace(answer, labels=[*map(codes.get, answer.labels)]) for answer in answers]


def cross_validate_set(training_set: TrainingSet, revision: int) -> CrossValidation | None:
    """With codes for labels. None once the set has changed since `revision`, to make way for training."""
    sketches = chosen_sketches(training_set, MOST_TESTED)
    seen_in = Counter(label for sketch in sketches.values() for label in sketch.used_labels())
    groups = families(list(sketches.values()))
    copies = len(sketches) - len(groups)
    if len(groups) < FEWEST_SKETCHES or (len(seen_in) < 2 and not training_set.base):
        return CrossValidation(len(sketches), copies=copies)
    ids, ordered = list(sketches), list(sketches.values())
    rank = {id: place for place, id in enumerate(chosen_ids(training_set, MOST_TESTED))}

    def answer(learned: list[int], held: list[int]) -> list[Labelling]:
        chosen = sorted(learned, key=lambda index: rank.get(ids[index], 0))[:MOST_LEARNED]
        examples = [ordered[index] for index in chosen]
        return quick_answers(training_set, examples, [ordered[index] for index in held])

    folds = evaluation.random_folds(groups, _fold_count(len(groups)))
    by_index = dict(cross_validate(takewhile(lambda _: training_set.revision == revision, folds), answer))
    if len(by_index) < len(ordered):
        return None
    return _summary(sketches, [by_index[index] for index in range(len(ordered))], copies, seen_in)


def _summary(
    sketches: dict[int, Sketch], answers: list[Labelling], copies: int, seen_in: Counter[str]
) -> CrossValidation:
    judged = measures.judge(sketches.values(), answers)
    pairs = Counter(
        (stroke.label, stroke.label if stroke.right else stroke.given)
        for strokes in judged
        for stroke in strokes
    )
    suspects = (_suspect(*each, seen_in) for each in zip(sketches, judged, answers, strict=True))
    return CrossValidation(
        len(sketches),
        measures.accuracy(sketches.values(), answers),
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
