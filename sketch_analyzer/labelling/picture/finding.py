"""Finding the things in sketches: whatever they show, or given their subject."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.picture.candidates import within_what_was_said, without_finished
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.labelling.picture.enclosure import enclosed
from sketch_analyzer.labelling.result import Thing
from sketch_analyzer.labelling.subjects import BUNDLED
from sketch_analyzer.things.grouping import Hierarchy, Weighing
from sketch_analyzer.things.links import Links, links_of
from sketch_analyzer.things.names import NOTHING, WRITING
from sketch_analyzer.things.recogniser import Recogniser, features, wholeness

GUESSES = 5
NAMED_ABOVE = 0.68  # The probability that a first guess needs,
WITH_PARTS_ABOVE = 0.45  # or less if it has parts, which would be lost with the name. Writing needs as much.
LOYALTY = 1.5  # The factor by which the subject on the screen is favoured,
CORRECTED_LOYALTY = 1e4  # and once a person has corrected one of its labels.
JUMBLE_ABOVE = 0.5  # The probability of several things at which enclosed ink stays apart.
LISTED_ABOVE = 0.002  # The least of a thing's `probabilities`.

ANY_SUBJECT = Weighing()
GIVEN_SUBJECT = replace(
    ANY_SUBJECT, split_below=-1.5, crowding=0, doubt=1.0
)  # Ink is then likelier to belong together.
PLAINLY_SHOWN = 0.5  # The probability of the given subject at which a thing is a drawing of it by itself,
POSSIBLY_SHOWN = 0.01  # and at which another thing beside that one is.


def any_things(recogniser: Recogniser, edits: Sequence[Edit]) -> list[list[Thing]]:
    found, hierarchies = [], []
    for edit, links in zip(edits, _links(edits), strict=True):
        finished, strokes, links = without_finished(links, edit)
        found.append(finished)
        hierarchies.append(Hierarchy(len(edit.sketch.strokes), strokes, links, ANY_SUBJECT, len(finished)))
    for edit, things, (groups, rows) in zip(edits, found, _best(recogniser, edits, hierarchies), strict=True):
        probabilities = recogniser.probabilities(rows, among=len(things) + len(groups))
        for strokes, row in zip(groups, probabilities, strict=True):
            unchanged = edit.unchanged.get(tuple(strokes))
            things.append(unchanged[0] if unchanged else _named(recogniser, edit, strokes, row))
    return [_with_enclosed(recogniser, edit, things) for edit, things in zip(edits, found, strict=True)]


def things_of(
    subject: str, recogniser: Recogniser, edits: Sequence[Edit], scattered: bool = False
) -> list[list[Thing]]:
    """A sketch is one drawing of the subject, unless a part of it plainly is one by itself.

    The parts of a `scattered` subject stand apart, so only a person divides a sketch of it.
    """
    every = [list(range(len(edit.sketch.strokes))) for edit in edits]
    found = [[_as(subject, recogniser, strokes)] if strokes else [] for strokes in every]
    hierarchies = [
        Hierarchy(len(strokes), strokes, links, GIVEN_SUBJECT)
        for strokes, links in zip(every, _links(edits), strict=True)
    ]
    several = [index for index, hierarchy in enumerate(hierarchies) if len(hierarchy.candidates) > 1]
    best = _best(recogniser, [edits[index] for index in several], [hierarchies[index] for index in several])
    for index, (groups, rows) in zip(several, best, strict=True):
        edit, probabilities = edits[index], recogniser.probabilities(rows)
        likeness = probabilities[:, recogniser.names.index(subject)]
        if (likeness.max() > PLAINLY_SHOWN and not scattered) or edit.things:
            things = [
                _as(_declared(edit, strokes) or subject, recogniser, strokes)
                if like >= min(POSSIBLY_SHOWN, likeness.max()) or edit.is_corrected(strokes)
                else _named(recogniser, edit, strokes, row)
                for strokes, like, row in zip(groups, likeness, probabilities, strict=True)
            ]
            found[index] = _with_enclosed(recogniser, edit, things)
    return found


def _links(edits: Sequence[Edit]) -> Iterator[Links]:
    return map(within_what_was_said, links_of([edit.sketch.strokes for edit in edits]), edits)


def _best(
    recogniser: Recogniser, edits: Sequence[Edit], hierarchies: Sequence[Hierarchy]
) -> Iterator[tuple[list[list[int]], Array]]:
    """Each sketch's best groups of strokes, and the recogniser's features of them."""
    inks = [
        [edit.sketch.strokes[index] for index in group]
        for edit, hierarchy in zip(edits, hierarchies, strict=True)
        for group in hierarchy.candidates
    ]
    rows, start = features(inks), 0
    for hierarchy in hierarchies:
        own, start = rows[start : start + len(hierarchy.candidates)], start + len(hierarchy.candidates)
        chosen = list(range(len(own)))
        if hierarchy.has_doubts:
            subjects = np.delete(recogniser.probabilities(own), recogniser.names.index(NOTHING), axis=1)
            chosen = hierarchy.best(wholeness(own), subjects.max(axis=1))
        yield [hierarchy.candidates[index] for index in chosen], own[chosen]


def _with_enclosed(recogniser: Recogniser, edit: Edit, things: list[Thing]) -> list[Thing]:
    """Each thing takes in what it encloses, unless the recogniser then sees a jumble."""
    joins = enclosed(things, edit, partial(_has_parts, recogniser))
    if not joins:
        return things
    unions = [things[host].strokes + things[guest].strokes for guest, host in joins.items()]
    jumbled = wholeness(features([[edit.sketch.strokes[index] for index in each] for each in unions]))[:, 2]
    kept = dict(enumerate(things))
    for (guest, host), jumble in zip(joins.items(), jumbled, strict=True):
        if jumble < JUMBLE_ABOVE:
            kept[host] = replace(kept[host], strokes=sorted(kept[host].strokes + kept.pop(guest).strokes))
    return list(kept.values())


def _has_parts(recogniser: Recogniser, subject: str | None) -> bool:
    return subject in BUNDLED or subject in recogniser.taught


def _named(recogniser: Recogniser, edit: Edit, strokes: list[int], probabilities: Array) -> Thing:
    if declared := _declared(edit, strokes):
        return _as(declared, recogniser, strokes)
    names = recogniser.names
    if (shown := edit.shown_subject(strokes)) in names:
        probabilities[names.index(shown)] *= CORRECTED_LOYALTY if edit.is_corrected(strokes) else LOYALTY
        probabilities /= probabilities.sum()
    order = np.argsort(-probabilities).tolist()
    guesses = list(islice((index for index in order if names[index] not in (WRITING, NOTHING)), GUESSES))
    confidence = float(probabilities[guesses[0]])
    listed = order[: np.count_nonzero(probabilities > LISTED_ABOVE)]
    best = names[order[0]]
    sure = order[0] == guesses[0] and confidence > (
        WITH_PARTS_ABOVE if _has_parts(recogniser, best) else NAMED_ABOVE
    )
    return Thing(
        best if sure else None,
        confidence,
        [names[index] for index in guesses],
        strokes,
        writing=best == WRITING and bool(probabilities[order[0]] > WITH_PARTS_ABOVE),
        probabilities={names[index]: float(probabilities[index]) for index in listed},
    )


def _declared(edit: Edit, strokes: list[int]) -> str | None:
    return next((subject for own, subject in edit.things if subject and own[0] in strokes), None)


def _as(subject: str, recogniser: Recogniser, strokes: list[int]) -> Thing:
    """A thing whose subject a person gave. Its other guesses are the subjects that look most like that."""
    guesses = [subject, *recogniser.most_like(subject, GUESSES - 1)]
    return Thing(subject, 1.0, guesses, strokes, probabilities={subject: 1.0})
