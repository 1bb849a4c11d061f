"""From the links between strokes to things: where the links leave a doubt, the recogniser decides."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.things.links import Links
from sketch_analyzer.things.merging import Merge, merges


@dataclass(frozen=True)
class Weighing:
    """All in log-odds, or as factors of logarithms."""

    split_below: float = -0.3  # The links favour joining two groups above this mean logit.
    crowding: float = 1.15  # That rises by this times the logarithm of the number of things in the picture.
    doubt: float = 2.0  # Further from it than this, the links alone decide.
    thing: float = 0.5  # What each group scores before the next three, which can only take away.
    fragment: float = 3.0  # Of a group's log-probability of not being a fragment.
    jumble: float = 0.8  # Of its log-probability of not being several things.
    subject: float = 1.0  # Of the log-probability of its likeliest subject.


PLAINLY_APART = 0.5  # Log-odds. Things are counted, for crowding, only if this far below `split_below`.
LEAST_PROBABILITY = 0.001
CROWDED = 5  # Things. More make no difference.
MOST_DOUBTS, MORE_FOR_EACH_STROKE = 8, 0.1  # Each doubt takes the recogniser about a millisecond.


class Hierarchy:
    """The ways in which some strokes of a picture could form things. `candidates` lists every such group."""

    def __init__(
        self, count: int, strokes: Sequence[int], links: Links, weighing: Weighing, others: int = 0
    ) -> None:
        """`links` holds only pairs of `strokes`, which are some of the picture's `count`.

        The rest of them form `others` things.
        """
        self._weighing = weighing
        made = merges(count, links.pairs, links.logits - weighing.split_below, above=-weighing.doubt)
        things = others + len(strokes) - sum(merge.logit > -PLAINLY_APART for merge in made)
        shift = weighing.crowding * np.log(np.clip(things, 1, CROWDED))
        made = [Merge(merge.first, merge.second, merge.logit - shift) for merge in made]
        sureness = sorted(abs(merge.logit) for merge in made)
        most = MOST_DOUBTS + int(MORE_FOR_EACH_STROKE * len(strokes))
        doubt = min([weighing.doubt, *sureness[most : most + 1]])

        groups = {index: [index] for index in strokes}
        self._doubts: list[tuple[int, Merge]] = []
        for cluster, merge in enumerate(made, count):
            if merge.logit >= doubt and not self._doubts:
                smaller, larger = sorted((groups.pop(merge.first), groups.pop(merge.second)), key=len)
                larger += smaller
                groups[cluster] = larger
            elif merge.logit > -doubt:
                groups[cluster] = groups[merge.first] + groups[merge.second]
                self._doubts.append((cluster, merge))
            else:
                break
        self._clusters = list(groups)
        self.candidates = [sorted(group) for group in groups.values()]

    @property
    def has_doubts(self) -> bool:
        """If not, the candidates are the things."""
        return bool(self._doubts)

    def best(self, wholeness: Array, confidence: Array) -> list[int]:
        """The candidates that together explain the ink best, given the recogniser's view of each."""
        weighing, factors = self._weighing, np.array([1 - wholeness[:, 1], 1 - wholeness[:, 2], confidence])
        weights = np.array([weighing.fragment, weighing.jumble, weighing.subject])
        scores = (weighing.thing + weights @ np.log(factors.clip(LEAST_PROBABILITY))).tolist()
        place = {cluster: index for index, cluster in enumerate(self._clusters)}
        best = {index: (score, [index]) for index, score in enumerate(scores)}
        joined = [0.0] * len(scores)  # The logits of the doubtful merges within each candidate.
        for cluster, merge in self._doubts:
            own, first, second = place[cluster], place[merge.first], place[merge.second]
            joined[own] = joined[first] + joined[second] + merge.logit
            (one, some), (other, more) = best.pop(first), best.pop(second)
            best[own] = max((scores[own] + joined[own], [own]), (one + other, some + more))
        return [index for _, chosen in best.values() for index in chosen]
