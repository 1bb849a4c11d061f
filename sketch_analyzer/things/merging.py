"""Average-linkage clustering of strokes, on the pairs that have a score."""

from dataclasses import dataclass
from heapq import heapify, heappop, heappush

import numpy as np

from sketch_analyzer.ink import Array


@dataclass(frozen=True, slots=True)
class Merge:
    """Clusters 0 to n - 1 are single strokes, and the k-th merge makes cluster n + k."""

    first: int
    second: int
    logit: float  # The mean of the pairs between the two.


def merges(count: int, pairs: Array, logits: Array, above: float) -> list[Merge]:
    """Surest first, for as long as the mean is `above`. `pairs` is shaped (2, pairs), and may repeat one."""
    keys, which = np.unique(pairs.min(axis=0) * count + pairs.max(axis=0), return_inverse=True)
    totals, numbers = np.bincount(which, logits).tolist(), np.bincount(which).tolist()
    links: list[dict[int, tuple[float, int]]] = [{} for _ in range(count)]
    queue = []
    for key, total, number in zip(keys.tolist(), totals, numbers, strict=True):
        first, second = divmod(key, count)
        links[first][second] = links[second][first] = total, number
        queue.append((-total / number, first, second))
    heapify(queue)

    made: list[Merge] = []
    cluster = list(range(count))  # The one that each place in `links` holds.
    while queue and -queue[0][0] > above and len(made) < count - 1:
        cost, kept, gone = heappop(queue)
        link = links[kept].get(gone)
        if link is None or -link[0] / link[1] != cost:  # An earlier merge has outdated this entry.
            continue
        if len(links[kept]) < len(links[gone]):
            kept, gone = gone, kept
        made.append(Merge(cluster[kept], cluster[gone], -cost))
        cluster[kept] = count + len(made) - 1
        del links[kept][gone], links[gone][kept]
        for other, (total, number) in links[gone].items():
            del links[other][gone]
            more, many = links[kept].get(other, (0.0, 0))
            links[kept][other] = links[other][kept] = total + more, number + many
            heappush(queue, (-(total + more) / (number + many), kept, other))
        links[gone] = {}
    return made
