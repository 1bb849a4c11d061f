"""A set's model: trained from its sketches, cached until they change, and given today's names."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Labeller, bundled
from sketch_analyzer.library.sets import Sets
from sketch_analyzer.library.training_set import TrainingSet

MOST_TRAINED = 650  # Sketches. It bounds the time that training takes.


def labeller_of(training_set: TrainingSet, method: str = "default") -> Labeller:
    """The set's model, trained now unless the cached one is current."""
    labeller = cached_labeller(training_set, method)
    return labeller or named(training_set, _fit(training_set, method))


def cached_labeller(
    training_set: TrainingSet, method: str = "default", stale: bool = False
) -> Labeller | None:
    """The set's model if it needs no training. With `stale`, the last one trained, under today's labels."""
    data = training_set.cache.get(f"model {method}", stale)
    if data is not None:
        with suppress(SketchError):  # One made for other attributes is trained again.
            return named(training_set, Labeller.from_bytes(data))
    if training_set.base and (stale or not training_set.labelled_ids()):
        return named(training_set, bundled(training_set.base, method))
    return None


def train(training_set: TrainingSet) -> None:
    """Brings the cached model up to date. Meant for a background process; `cached_labeller` then has it."""
    labeller_of(training_set)


def labellers_for_auto(sets: Sets, method: str = "default") -> list[Labeller]:
    """The models of all the sets that have something to go by."""
    return [labeller_of(found, method) for found in sets.all() if found.labelled_ids()]


def chosen_sketches(training_set: TrainingSet, most: int) -> dict[int, Sketch]:
    """The `chosen_ids` sketches, oldest first, with codes for labels."""
    return training_set.sketches(sorted(chosen_ids(training_set, most)), training_set.vocabulary().classes())


def chosen_ids(training_set: TrainingSet, most: int) -> list[int]:
    """At most `most` labelled sketches. Labels take turns to choose their newest, so a rare one is kept."""
    holders = defaultdict(list)
    for id, classes in reversed(training_set.classes().items()):
        for code in dict.fromkeys(filter(None, classes)):
            holders[code].append(id)
    return list(dict.fromkeys(id for turn in zip_longest(*holders.values()) for id in turn if id))[:most]


def _fit(training_set: TrainingSet, method: str) -> Labeller:
    revision = training_set.revision
    sketches = list(chosen_sketches(training_set, MOST_TRAINED).values())
    if not sketches:
        raise SketchError(f'the set "{training_set.name}" has no labelled sketch yet: add one to teach it')
    data = Labeller(method=method, base=training_set.base).fit(sketches).to_bytes()
    training_set.cache.put(f"model {method}", revision, data)
    # Read back, so that the first answer is the same as those from the cache.
    return Labeller.from_bytes(data)


def named(training_set: TrainingSet, labeller: Labeller) -> Labeller:
    """A labeller that learned codes, answering under the set's name and labels."""
    vocabulary, base = training_set.vocabulary(), training_set.base
    names = vocabulary.answers(base)
    renamed = labeller.renamed(training_set.name, {code: names.get(code) for code in labeller.names})
    return Labeller.from_model(replace(renamed.model, uncut=vocabulary.uncut(base)))
