"""Groups that only the labels suggest."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sketch_analyzer.labelling.grouping.parts import Cluster

REPEATS_IN = 0.25  # A label repeats if it forms several parts in more than this share of its sketches.


def repeating_labels(sketches: Iterable[list[int]], labels: int) -> list[bool]:
    """Which labels are like windows, and not like mouths, given the labels of each sketch's parts."""
    counts = [Counter(parts) for parts in sketches]
    return [
        sum(count[label] > 1 for count in counts) > REPEATS_IN * sum(count[label] > 0 for count in counts)
        for label in range(labels)
    ]


def without_duplicates(parts: list[Cluster], repeats: Sequence[bool]) -> list[Cluster]:
    """Merges the parts of each label that does not repeat: two lips, though they do not touch."""
    merged: dict[tuple[int, int], Cluster] = {}
    for index, part in enumerate(parts):
        first = merged.setdefault((part.label, index if repeats[part.label] else 0), part)
        if first is not part:
            first.absorb(part, "semantic")
    return list(merged.values())
