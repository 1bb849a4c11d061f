"""The search for the best grouping: the most distinct labels, and the fewest duplicates."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.grouping.parts import Cluster

MOST_MOVES = 4  # With at most three made together, the search tries 14 other groupings at the most.
MANY_LINES = 50  # Beyond this each try is slow, and two moves must do.


def rank(labels: Iterable[int], repeats: Sequence[bool]) -> int:
    """Distinct labels less duplicated ones, given each part's label. Some labels may repeat freely."""
    counts = Counter(labels)
    return len(counts) - sum(count > 1 and not repeats[label] for label, count in counts.items())


def best_grouping(
    losses: Array,
    likeliest: list[int],
    cluster: Callable[[list[int]], list[Cluster]],
    repeats: Sequence[bool],
) -> list[Cluster]:
    """The best-ranked grouping among those whose score is within the margin of the best.

    `losses` is how far each line's score for each label falls short of its best. A move gives one
    line another label; `cluster` then forms the parts anew.
    """
    best = cluster(likeliest)
    counts = Counter(part.label for part in best)
    duplicated = [index for index, label in enumerate(likeliest) if counts[label] > 1 and not repeats[label]]
    if duplicated:  # A second mouth needs less score against it.
        losses = losses.copy()
        losses[duplicated] *= settings.MARGIN / settings.DUPLICATE_MARGIN
    lines, labels = np.nonzero(losses < settings.MARGIN)
    if len(lines) == len(likeliest):
        return best
    close = zip(losses[lines, labels].tolist(), lines.tolist(), labels.tolist(), strict=True)
    moves = sorted((loss, line, label) for loss, line, label in close if label != likeliest[line])
    del moves[MOST_MOVES if len(likeliest) <= MANY_LINES else 2 :]
    best_merit = (rank((part.label for part in best), repeats), 0.0)
    for chosen in (subset for size in (1, 2, 3) for subset in combinations(moves, size)):
        loss = sum(loss for loss, _, _ in chosen)
        if loss < settings.MARGIN:
            moved = {line: label for _, line, label in chosen}
            parts = cluster([moved.get(line, label) for line, label in enumerate(likeliest)])
            merit = (rank((part.label for part in parts), repeats), -loss)
            if merit > best_merit:
                best, best_merit = parts, merit
    return best
