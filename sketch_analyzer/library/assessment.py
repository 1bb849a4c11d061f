"""How well a set has been learned, and what would improve it."""

from collections import Counter
from dataclasses import dataclass, replace

import msgspec

from sketch_analyzer.labelling.evaluation import Confusion
from sketch_analyzer.library.cross_validation import FEWEST_SKETCHES, CrossValidation, cross_validate_set
from sketch_analyzer.library.labels import Label
from sketch_analyzer.library.training_set import TrainingSet
from sketch_analyzer.wording import counted

CACHED_AS = "trial"


@dataclass(frozen=True, slots=True)
class Assessment:
    """A set's labels, its cross-validation, and advice."""

    labels: list[Label]
    trial: CrossValidation
    advice: str  # What to draw next, as a sentence.
    current: bool  # False if the cross-validation is older than the sketches, or still to be made.

    @property
    def confusion(self) -> Confusion | None:
        """The commonest mistake of one label for another."""
        return _commonest(self.trial)


def assess(training_set: TrainingSet) -> Assessment:
    """Cross-validates the set, unless that is cached. Takes as long as several trainings.

    If the set changes meanwhile, it stops early, with an assessment that is not `current`.
    """
    cached = cached_assessment(training_set)
    if cached.current:
        return cached
    revision = training_set.revision
    trial = cross_validate_set(training_set, revision)
    if trial is None:
        return cached_assessment(training_set)
    training_set.cache.put(CACHED_AS, revision, msgspec.json.encode(trial))
    return _assessment(training_set, trial, current=True)


def cached_assessment(training_set: TrainingSet) -> Assessment:
    """At once: today's counts and advice, with the last cross-validation."""
    current = training_set.cache.get(CACHED_AS)
    data = current or training_set.cache.get(CACHED_AS, stale=True) or b"{}"
    try:
        return _assessment(training_set, msgspec.json.decode(data, type=CrossValidation), current is not None)
    except msgspec.DecodeError:
        return _assessment(training_set, CrossValidation(), current=False)


def _assessment(training_set: TrainingSet, trial: CrossValidation, current: bool) -> Assessment:
    labels, trial = training_set.labels(), _named(training_set, trial)
    return Assessment(labels, trial, _advice(training_set, labels, trial), current)


def _named(training_set: TrainingSet, trial: CrossValidation) -> CrossValidation:
    """The results under today's labels, without what has been deleted since."""
    names, ids = training_set.vocabulary().names(), set(training_set.ids())
    pairs: Counter[tuple[str, str | None]] = Counter()
    for confusion in trial.confusions:
        if confusion.label in names and (not confusion.given or confusion.given in names):
            pairs[names[confusion.label], names.get(confusion.given)] += confusion.strokes
    suspects = [
        replace(suspect, label=names[suspect.label], likely=names[suspect.likely])
        for suspect in trial.suspects
        if suspect.id in ids and len({names.get(suspect.label), names.get(suspect.likely)} - {None}) == 2
    ]
    confusions = [Confusion(*pair, count) for pair, count in pairs.most_common()]
    return replace(trial, confusions=confusions, suspects=suspects)


def _commonest(trial: CrossValidation) -> Confusion | None:
    return next((pair for pair in trial.confusions if pair.given not in (pair.label, None)), None)


def _advice(training_set: TrainingSet, labels: list[Label], trial: CrossValidation) -> str:
    if not any(label.examples for label in labels):
        if training_set.ids():
            return "Open a sketch and label its strokes."
        return "Draw a sketch, label its parts, and add it to the set."
    if len(labels) == 1 and not training_set.base:
        return f'Add a second label. With only one, every stroke is "{labels[0].name}".'
    scarcest = min(
        (label for label in labels if label.needs_more), key=lambda label: label.sketches, default=None
    )
    if scarcest and not scarcest.sketches:
        return f'Draw a sketch with "{scarcest.name}" in it: that label has no example yet.'
    missing = FEWEST_SKETCHES - len(training_set.labelled_ids())
    if missing > 0:
        return f"Add {counted(missing, 'more sketch')} to see how well it has learned."
    if trial.accuracy is None and trial.copies:
        return "Draw some new sketches: copies of one another cannot show how well it has learned."
    if scarcest:
        return f'Draw more sketches with "{scarcest.name}": it is in only {scarcest.sketches}.'
    if confusion := _commonest(trial):
        return f'Draw a few more sketches with both "{confusion.label}" and "{confusion.given}".'
    return "Try other sizes, styles and stroke orders, or let someone else draw a few."
