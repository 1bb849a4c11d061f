"""Finding the things in sketches: whatever they show, or given their subject."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.picture.candidates import within_what_was_said, without_finished
from sketch_analyzer.labelling.picture.colouring import through_colouring
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.labelling.picture.joining import joined
from sketch_analyzer.labelling.picture.naming import named, taken_for
from sketch_analyzer.labelling.result import Thing
from sketch_analyzer.things.grouping import Hierarchy, Weighing
from sketch_analyzer.things.links import Links, links_of
from sketch_analyzer.things.names import NOTHING
from sketch_analyzer.things.recogniser import Recogniser, features, second_look, wholeness

ANY_SUBJECT = Weighing()
# With the subject given, ink is likelier to belong together.
GIVEN_SUBJECT = replace(ANY_SUBJECT, split_below=-1.5, crowding=0, doubt=1.0)
PLAINLY_SHOWN = 0.5  # The probability of the given subject at which a thing is a drawing of it by itself,
POSSIBLY_SHOWN = 0.01  # and at which another thing beside that one is.


def any_things(recogniser: Recogniser, edits: Sequence[Edit]) -> list[list[Thing]]:
    found, hierarchies = [], []
    for edit, links in zip(edits, _links(edits), strict=True):
        finished, strokes, links = without_finished(links, edit)
        found.append(finished)
        hierarchies.append(Hierarchy(len(edit.sketch.strokes), strokes, links, ANY_SUBJECT, len(finished)))
    for edit, things, (groups, rows) in zip(edits, found, _best(recogniser, edits, hierarchies), strict=True):
        inks = [[edit.sketch.strokes[index] for index in group] for group in groups]
        rows = through_colouring(recogniser, inks, second_look(inks, rows))
        probabilities = recogniser.probabilities(rows, among=len(things) + len(groups))
        for strokes, row in zip(groups, probabilities, strict=True):
            unchanged = edit.unchanged.get(tuple(strokes))
            things.append(unchanged[0] if unchanged else named(recogniser, edit, strokes, row))
    return [joined(recogniser, edit, things) for edit, things in zip(edits, found, strict=True)]


def things_of(
    subject: str, recogniser: Recogniser, edits: Sequence[Edit], scattered: bool = False
) -> list[list[Thing]]:
    """A sketch is one drawing of the subject, unless a part of it plainly is one by itself.

    The parts of a `scattered` subject stand apart, so only a person divides a sketch of it.
    """
    every = [list(range(len(edit.sketch.strokes))) for edit in edits]
    found = [[taken_for(subject, recogniser, strokes)] if strokes else [] for strokes in every]
    # Most drawings have no link weak enough to break, and need no clustering.
    hierarchies = {
        index: Hierarchy(len(every[index]), every[index], links, GIVEN_SUBJECT)
        for index, links in enumerate(_links(edits))
        if (links.logits < GIVEN_SUBJECT.split_below + GIVEN_SUBJECT.doubt).any()
    }
    several = [index for index, hierarchy in hierarchies.items() if len(hierarchy.candidates) > 1]
    best = _best(recogniser, [edits[index] for index in several], [hierarchies[index] for index in several])
    for index, (groups, rows) in zip(several, best, strict=True):
        edit, probabilities = edits[index], recogniser.probabilities(rows)
        likeness = probabilities[:, recogniser.names.index(subject)]
        if (likeness.max() > PLAINLY_SHOWN and not scattered) or edit.things:
            things = [
                taken_for(edit.declared_subject(strokes) or subject, recogniser, strokes)
                if like >= min(POSSIBLY_SHOWN, likeness.max()) or edit.is_corrected(strokes)
                else named(recogniser, edit, strokes, row)
                for strokes, like, row in zip(groups, likeness, probabilities, strict=True)
            ]
            found[index] = joined(recogniser, edit, things)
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
