"""One mark of the pen."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sketch_analyzer.errors import SketchError
from sketch_analyzer.wording import counted

LARGEST_NUMBER = 1e15  # Above any coordinate or clock in milliseconds, and safe to square.
ID_BITS = 48  # Too many for two ids to meet by chance, and few enough for any JSON reader.
NO_ID = -1  # A stroke's id until it joins a sketch.

_COLOUR = re.compile("#[0-9a-f]{6}")


def new_id() -> int:
    """A stroke id that no drawing has used."""
    return secrets.randbits(ID_BITS)


def checked_colour(colour: str | None) -> str | None:
    """The "#rrggbb" colour in lower case, or None for none."""
    if colour is not None and not _COLOUR.fullmatch(colour := str(colour).lower()):
        raise SketchError(f'a colour is written like "#d94f30", not {colour[:20]!r}')
    return colour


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
    """Pen-down to pen-up: one or more `points`, shape (n, 2), with optional `times`, shape (n,).

    Points are (x, y), y downward, in any unit, and times are in milliseconds. Both are kept read-only.
    `colour` is "#rrggbb" and `width` is in the units of the points; None is the plain pen's.
    `id` tells the stroke from the others of its sketch, however it is moved. Equality ignores it.
    """

    points: NDArray[np.float64]
    times: NDArray[np.float64] | None
    colour: str | None
    width: float | None
    id: int

    def __init__(
        self,
        points: ArrayLike,
        times: ArrayLike | None = None,
        colour: str | None = None,
        width: float | None = None,
        id: int = NO_ID,
    ) -> None:
        points = _frozen(points, "a stroke's points")
        if points.ndim != 2 or points.shape[1] != 2 or not len(points):
            raise SketchError("a stroke needs one or more (x, y) points")
        if times is not None:
            times = _frozen(times, "a stroke's times")
            if times.shape != (len(points),):
                raise SketchError(f"a stroke has {len(points)} points but {times.size} times")
        if width is not None and not (isinstance(width, Real) and 0 < width <= LARGEST_NUMBER):
            raise SketchError("a stroke's width must be a finite number above 0")
        self._fill(points, times, checked_colour(colour), width, id)

    def _fill(self, points: object, times: object, colour: str | None, width: float | None, id: int) -> Self:
        assign = object.__setattr__
        assign(self, "points", points)
        assign(self, "times", times)
        assign(self, "colour", colour)
        assign(self, "width", width)
        assign(self, "id", id)
        return self

    def with_id(self, id: int) -> "Stroke":
        """The same ink under another id. Unlike `dataclasses.replace`, it copies no points."""
        return object.__new__(Stroke)._fill(self.points, self.times, self.colour, self.width, id)

    def __repr__(self) -> str:
        lasts = "" if self.times is None else f", {self.times[-1] - self.times[0]:,.0f} ms"
        return f"<Stroke: {counted(len(self), 'point')}{lasts}>"

    def __len__(self) -> int:
        return len(self.points)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Stroke):
            return NotImplemented
        if (self.colour, self.width) != (other.colour, other.width):
            return False
        if self.times is None or other.times is None:
            return self.times is other.times and np.array_equal(self.points, other.points)
        return np.array_equal(self.points, other.points) and np.array_equal(self.times, other.times)

    def __hash__(self) -> int:
        return hash((len(self.points), *self.points[0].tolist(), *self.points[-1].tolist()))


def strokes_of(drawing: Sequence[Sequence[list[float]]]) -> list[Stroke]:
    """The strokes of a Quick, Draw! drawing, in which each is `[xs, ys]` or `[xs, ys, times]`.

    Their ids are their indices. They share their arrays, which is far quicker than making each by itself.
    """
    xs, ys, ts = list[float](), list[float](), list[float]()
    for number, lists in enumerate(drawing, 1):
        if fault := _fault(lists):
            raise SketchError(f"stroke {number}: {fault}")
        xs += lists[0]
        ys += lists[1]
        ts += lists[2] if len(lists) == 3 else ()
    points = _frozen(np.fromiter(xs + ys, float).reshape(2, -1).T, "a stroke's points")
    all_times = _frozen(np.fromiter(ts, float), "a stroke's times")
    strokes, end, times_end = [], 0, 0
    for id, lists in enumerate(drawing):
        start, end, times = end, end + len(lists[0]), None
        if len(lists) == 3:
            times = all_times[times_end : times_end + len(lists[2])]
            times_end += len(times)
        strokes.append(object.__new__(Stroke)._fill(points[start:end], times, None, None, id))
    return strokes


def _fault(lists: Sequence[list[float]]) -> str | None:
    if len(lists) not in (2, 3):
        return f"expected [x values, y values] and optional times, not {len(lists)} lists"
    if (count := len(lists[0])) != len(lists[1]):
        return f"there are {count} x values but {len(lists[1])} y values"
    if count != len(lists[-1]):
        return f"there are {count} points but {len(lists[-1])} times"
    return None if count else "a stroke needs one or more (x, y) points"
