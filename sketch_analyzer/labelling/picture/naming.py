"""From the recogniser's probabilities to a thing's name, or to none."""

from itertools import islice

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.labelling.result import Thing
from sketch_analyzer.labelling.subjects import BUNDLED
from sketch_analyzer.things.names import NOTHING, WRITING
from sketch_analyzer.things.recogniser import Recogniser

GUESSES = 5
NAMED_ABOVE = 0.76  # The probability that a first guess needs,
WITH_PARTS_ABOVE = 0.48  # or less if it has parts, since a nameless thing gets none. Writing too.
SHOWN_FACTOR = 1.5  # The factor by which the subject on the screen is favoured,
CORRECTED_FACTOR = 1e4  # and once a person has corrected one of its labels.
LISTED_ABOVE = 0.002  # A less likely subject is left out of a thing's `probabilities`.


def has_parts(recogniser: Recogniser, subject: str | None) -> bool:
    return subject in BUNDLED or subject in recogniser.taught


def named(recogniser: Recogniser, edit: Edit, strokes: list[int], probabilities: Array) -> Thing:
    if declared := edit.declared_subject(strokes):
        return of_given_subject(declared, recogniser, strokes)
    names = recogniser.names
    if (shown := edit.shown_subject(strokes)) in names:
        probabilities[names.index(shown)] *= CORRECTED_FACTOR if edit.is_corrected(strokes) else SHOWN_FACTOR
        probabilities /= probabilities.sum()
    order = np.argsort(-probabilities).tolist()
    guesses = list(islice((index for index in order if names[index] not in (WRITING, NOTHING)), GUESSES))
    confidence = float(probabilities[guesses[0]])
    listed = order[: np.count_nonzero(probabilities > LISTED_ABOVE)]
    best = names[order[0]]
    sure = order[0] == guesses[0] and confidence > (
        WITH_PARTS_ABOVE if has_parts(recogniser, best) else NAMED_ABOVE
    )
    return Thing(
        best if sure else None,
        confidence,
        [names[index] for index in guesses],
        strokes,
        writing=best == WRITING and bool(probabilities[order[0]] > WITH_PARTS_ABOVE),
        probabilities={names[index]: float(probabilities[index]) for index in listed},
    )


def of_given_subject(subject: str, recogniser: Recogniser, strokes: list[int]) -> Thing:
    """A thing whose subject a person gave. Its other guesses are the subjects that look most like that."""
    guesses = [subject, *recogniser.most_like(subject, GUESSES - 1)]
    return Thing(subject, 1.0, guesses, strokes, probabilities={subject: 1.0})
