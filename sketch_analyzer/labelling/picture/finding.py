"""Finding the things in sketches: whatever they show, or given their subject."""

from collections.abc import Iterator, Sequence

import numpy as np

from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.labelling.picture.naming import named, of_given_subject
from sketch_analyzer.labelling.picture.outlines import without_colouring
from sketch_analyzer.labelling.picture.regrouping import (
    near_the_change,
    with_declared_groups,
    without_finished,
)
from sketch_analyzer.labelling.picture.reuniting import reunited
from sketch_analyzer.labelling.result import Thing
from sketch_analyzer.things.grouping import Thresholds, best_groups, candidates_of
from sketch_analyzer.things.links import Links, links_of
from sketch_analyzer.things.recogniser import Recogniser, with_mirror_images

ANY_SUBJECT = Thresholds(split_below=-0.3, crowding=1.15, doubt=2.0)
# With the subject given, ink is likelier to belong together.
GIVEN_SUBJECT = Thresholds(split_below=-1.5, crowding=0, doubt=1.0)
PLAINLY_SHOWN = 0.5  # The probability of the given subject at which a thing is a drawing of it by itself,
POSSIBLY_SHOWN = 0.01  # and at which another thing beside that one is.


def any_things(recogniser: Recogniser, edits: Sequence[Edit]) -> list[list[Thing]]:
    """The things of each sketch, whatever they show. Those that have not changed keep their names."""
    found, pictures, nearby = [], [], [near_the_change(edit) for edit in edits]
    for edit, links in zip(edits, _links(edits, nearby), strict=True):
        finished, strokes, links = without_finished(links, edit)
        ink = edit.sketch.strokes
        found.append(finished)
        pictures.append((ink, candidates_of(len(ink), strokes, links, ANY_SUBJECT, len(finished))))
    changed, inks, rows = [], [], []
    for edit, things, groups in zip(edits, found, best_groups(recogniser, pictures), strict=True):
        among = len(things) + len(groups)
        for strokes, row in groups:
            if unchanged := edit.unchanged.get(tuple(strokes)):
                things.append(unchanged[0])
            else:
                changed.append((edit, things, strokes, among))
                inks.append([edit.sketch.strokes[index] for index in strokes])
                rows.append(row)
    if changed:
        seen = without_colouring(recogniser, inks, with_mirror_images(inks, np.array(rows)))
        by_thing = recogniser.probabilities(seen, [among for *_, among in changed])
        for (edit, things, strokes, _), probabilities in zip(changed, by_thing, strict=True):
            things.append(named(recogniser, edit, strokes, probabilities))
    return [reunited(recogniser, *picture) for picture in zip(edits, found, nearby, strict=True)]


def things_of(
    subject: str, recogniser: Recogniser, edits: Sequence[Edit], scattered: bool = False
) -> list[list[Thing]]:
    """A sketch is one drawing of the subject, unless a part of it plainly is one by itself.

    The parts of a `scattered` subject stand apart, so only a person divides a sketch of it.
    """
    every = [list(range(len(edit.sketch.strokes))) for edit in edits]
    found = [[of_given_subject(subject, recogniser, strokes)] if strokes else [] for strokes in every]
    # Most drawings have no link weak enough to break, and need no clustering.
    candidates = {
        index: candidates_of(len(every[index]), every[index], links, GIVEN_SUBJECT)
        for index, links in enumerate(_links(edits, every))
        if (links.logits < GIVEN_SUBJECT.split_below + GIVEN_SUBJECT.doubt).any()
    }
    several = [index for index, largest in candidates.items() if len(largest) > 1 or largest[0].halves]
    best = best_groups(recogniser, [(edits[index].sketch.strokes, candidates[index]) for index in several])
    for index, chosen in zip(several, best, strict=True):
        groups, rows = zip(*chosen, strict=True)
        edit, probabilities = edits[index], recogniser.probabilities(np.array(rows))
        likeness = probabilities[:, recogniser.names.index(subject)]
        if (likeness.max() > PLAINLY_SHOWN and not scattered) or edit.things:
            things = [
                of_given_subject(edit.declared_subject(strokes) or subject, recogniser, strokes)
                if like >= min(POSSIBLY_SHOWN, likeness.max()) or edit.is_corrected(strokes)
                else named(recogniser, edit, strokes, row)
                for strokes, like, row in zip(groups, likeness, probabilities, strict=True)
            ]
            found[index] = reunited(recogniser, edit, things, every[index])
    return found


def _links(edits: Sequence[Edit], chosen: Sequence[list[int]]) -> Iterator[Links]:
    """For each sketch, the links among the chosen strokes."""
    inks = [[edit.sketch.strokes[i] for i in strokes] for edit, strokes in zip(edits, chosen, strict=True)]
    for edit, strokes, links in zip(edits, chosen, links_of(inks), strict=True):
        yield with_declared_groups(Links(np.array(strokes, int)[links.pairs], links.logits), edit)
