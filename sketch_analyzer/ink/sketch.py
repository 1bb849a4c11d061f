"""A drawing, as every part of the program sees it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sketch_analyzer.errors import SketchError

LARGEST_NUMBER = 1e15  # Above any coordinate or clock in milliseconds, and safe to square.


def _frozen(values: ArrayLike, what: str) -> NDArray[np.float64]:
    try:
        array = np.array(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise SketchError(f"{what} must be numbers") from error
    if not np.abs(array).max(initial=0) <= LARGEST_NUMBER:
        raise SketchError(f"{what} must be finite numbers, at most {LARGEST_NUMBER:g} in size")
    array.flags.writeable = False
    return array


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Stroke:
    """Pen-down to pen-up: one or more (x, y) `points`, y downward, with optional `times` in milliseconds."""

    points: NDArray[np.float64]
    times: NDArray[np.float64] | None

    def __init__(self, points: ArrayLike, times: ArrayLike | None = None) -> None:
        points = _frozen(points, "a stroke's points")
        if points.ndim != 2 or points.shape[1] != 2 or not len(points):
            raise SketchError("a stroke needs one or more (x, y) points")
        if times is not None:
            times = _frozen(times, "a stroke's times")
            if times.shape != (len(points),):
                raise SketchError(f"a stroke has {len(points)} points but {times.size} times")
        object.__setattr__(self, "points", points)
        object.__setattr__(self, "times", times)

    def __len__(self) -> int:
        return len(self.points)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Stroke):
            return NotImplemented
        if self.times is None or other.times is None:
            return self.times is other.times and np.array_equal(self.points, other.points)
        return np.array_equal(self.points, other.points) and np.array_equal(self.times, other.times)

    def __hash__(self) -> int:
        return hash((len(self.points), *self.points[0].tolist(), *self.points[-1].tolist()))


@dataclass(frozen=True, slots=True, init=False)
class Sketch:
    """Strokes in the order drawn; each may be given as a `Stroke` or as an array of (x, y) points.

    `labels` has one entry a stroke, None where it is not known. `word` is what the sketch shows.
    `extra` keeps the fields of a file that we do not know, so that they can be written back.
    """

    strokes: tuple[Stroke, ...]
    labels: list[str | None]
    author: str | None
    word: str | None
    id: str | None
    extra: dict[str, Any]

    def __init__(
        self,
        strokes: Iterable[Stroke | ArrayLike] = (),
        labels: Iterable[str | None] | None = None,
        author: str | None = None,
        word: str | None = None,
        id: str | None = None,
        extra: Mapping[str, Any] | None = None,
    ) -> None:
        ink = tuple(stroke if isinstance(stroke, Stroke) else Stroke(stroke) for stroke in strokes)
        names = [None] * len(ink) if labels is None else list(labels)
        if len(names) != len(ink):
            raise SketchError(f"there are {len(names)} labels for {len(ink)} strokes")
        for field, value in zip(
            self.__slots__, (ink, names, author, word, id, dict(extra or {})), strict=True
        ):
            object.__setattr__(self, field, value)

    def with_labels(self, labels: Iterable[str | None]) -> "Sketch":
        """The same drawing under other labels."""
        return replace(self, labels=list(labels))

    def select(self, indices: Iterable[int]) -> "Sketch":
        """The sketch made of these strokes alone, with their labels."""
        kept = list(indices)
        return replace(
            self, strokes=tuple(self.strokes[i] for i in kept), labels=[self.labels[i] for i in kept]
        )
