"""Cross-validation, of labellers and of author recognisers alike."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Fold(NamedTuple):
    """The indices of the examples to learn from, and of those to be tested on."""

    learned: list[int]
    held: list[int]


def deal(groups: Sequence[Iterable[int]], count: int) -> list[Fold]:
    """Deals groups of indices in turn into at most `count` folds. A group is held out whole, and once."""
    placed = [(index, turn % count) for turn, group in enumerate(groups) for index in group]
    return [
        Fold([index for index, own in placed if own != fold], [index for index, own in placed if own == fold])
        for fold in range(min(count, len(groups)))
    ]


def cross_validate(
    folds: Iterable[Fold], answer: Callable[[list[int], list[int]], Iterable[T]]
) -> list[tuple[int, T]]:
    """Each held-out index with its answer. `answer` takes a fold's two lists, and answers the second."""
    return [pair for fold in folds for pair in zip(fold.held, answer(*fold), strict=True)]
