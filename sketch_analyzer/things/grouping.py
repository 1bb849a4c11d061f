"""From the links between strokes to things: where the links leave a doubt, the recogniser decides."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np

from sketch_analyzer.ink import Array, Stroke
from sketch_analyzer.things.links import Links
from sketch_analyzer.things.merging import merges
from sketch_analyzer.things.names import NOTHING
from sketch_analyzer.things.recogniser import FRAGMENT, SEVERAL, Recogniser, features, wholeness


@dataclass(frozen=True)
class Thresholds:
    """For the mean log-odds of the links between two groups of strokes."""

    split_below: float
    crowding: float  # `split_below` rises by this times the logarithm of the number of things in the picture.
    doubt: float  # Further than this from `split_below`, the links alone decide.


PLAINLY_APART = 0.5  # Log-odds. Things are counted, for crowding, only if this far below `split_below`.
CROWDED = 5  # Things. More make no difference.
MOST_DOUBTS, MORE_FOR_EACH_STROKE = 8, 0.1  # Each doubt takes the recogniser about a millisecond.
LARGEST_DOUBTED = 200  # Strokes. The recogniser cannot judge a larger group, so the links alone do.

# A group scores this much, plus the weighted log-probabilities that it is no fragment, that it is not
# several things, and that it shows its likeliest subject.
THING_SCORE = 0.5
WEIGHTS = np.array([3.0, 0.8, 1.0])
LEAST_PROBABILITY = 0.001
# The halves of a group that the links favour need no look, if the recogniser has these probabilities for it.
SUBJECT_ABOVE, SEVERAL_BELOW = 0.2, 0.1


@dataclass(slots=True, eq=False)
class Candidate:
    """Strokes that may be one thing. If that is in doubt, it has `halves`, with the `logit` of their link."""

    strokes: list[int]
    halves: tuple["Candidate", ...] = ()
    logit: float = 0.0
    logits_within: float = 0.0  # The sum of that, its halves' logits, and so on down.


def candidates_of(
    count: int, strokes: Sequence[int], links: Links, thresholds: Thresholds, others: int = 0
) -> list[Candidate]:
    """The largest groups that some `strokes` of a picture's `count` could form.

    `links` holds only pairs of those strokes. The rest of the picture is `others` things.
    """
    logits = links.logits - thresholds.split_below
    made = merges(count, links.pairs, logits, above=-thresholds.doubt)
    things = others + len(strokes) - sum(merge.logit > -PLAINLY_APART for merge in made)
    shift = thresholds.crowding * log(min(max(things, 1), CROWDED))
    sureness = sorted(abs(merge.logit - shift) for merge in made)
    most = MOST_DOUBTS + int(MORE_FOR_EACH_STROKE * len(strokes))
    doubt = min([thresholds.doubt, *sureness[most : most + 1]])

    groups = {index: Candidate([index]) for index in strokes}
    for cluster, merge in enumerate(made, count):
        if merge.first not in groups or merge.second not in groups:  # An earlier merge was not made.
            continue
        logit, first, second = merge.logit - shift, groups[merge.first], groups[merge.second]
        if abs(logit) < doubt and len(first.strokes) + len(second.strokes) <= LARGEST_DOUBTED:
            within = logit + first.logits_within + second.logits_within
            groups[cluster] = Candidate(first.strokes + second.strokes, (first, second), logit, within)
        elif logit > 0:
            smaller, larger = sorted((first.strokes, second.strokes), key=len)
            larger += smaller
            groups[cluster] = Candidate(larger)
        else:
            continue
        del groups[merge.first], groups[merge.second]
    return list(groups.values())


def best_groups(
    recogniser: Recogniser, pictures: Sequence[tuple[Sequence[Stroke], list[Candidate]]]
) -> list[list[tuple[list[int], Array]]]:
    """The groups that best explain each picture, given as its strokes and candidates, and their features."""
    rows, scores = _recognised(recogniser, pictures)
    best: dict[Candidate, tuple[float, list[Candidate]]] = {}
    for candidate in reversed(scores):  # Halves come before their whole.
        best[candidate] = scores[candidate] + candidate.logits_within, [candidate]
        if candidate.halves and candidate.halves[0] in best:
            (one, some), (other, more) = (best[half] for half in candidate.halves)
            if one + other > best[candidate][0]:
                best[candidate] = one + other, some + more
    return [
        [(group.strokes, rows[group]) for candidate in largest for group in best[candidate][1]]
        for _, largest in pictures
    ]


def _recognised(
    recogniser: Recogniser, pictures: Sequence[tuple[Sequence[Stroke], list[Candidate]]]
) -> tuple[dict[Candidate, Array], dict[Candidate, float]]:
    """The features and the score of each candidate, and then of the halves of those that stay in doubt."""
    rows: dict[Candidate, Array] = {}
    scores: dict[Candidate, float] = {}
    waiting = [(strokes, candidate) for strokes, largest in pictures for candidate in largest]
    while waiting:
        candidates = [candidate for _, candidate in waiting]
        for candidate in candidates:
            candidate.strokes.sort()
        seen = features([[strokes[index] for index in candidate.strokes] for strokes, candidate in waiting])
        extent, subjects = wholeness(seen), recogniser.probabilities(seen)
        subjects[:, recogniser.names.index(NOTHING)] = 0
        subject = subjects.max(axis=1)
        factors = np.array([1 - extent[:, FRAGMENT], 1 - extent[:, SEVERAL], subject])
        own = THING_SCORE + WEIGHTS @ np.log(factors.clip(LEAST_PROBABILITY))
        rows.update(zip(candidates, seen, strict=True))
        scores.update(zip(candidates, own.tolist(), strict=True))
        plain = (subject > SUBJECT_ABOVE) & (extent[:, SEVERAL] < SEVERAL_BELOW)
        waiting = [
            (strokes, half)
            for (strokes, candidate), is_plain in zip(waiting, plain.tolist(), strict=True)
            if not (is_plain and candidate.logit > 0)
            for half in candidate.halves
        ]
    return rows, scores
