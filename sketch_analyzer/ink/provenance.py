"""Which strokes were drawn on our canvas and how they have been moved since, which authorship needs."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import msgspec
import numpy as np

from sketch_analyzer.ink.geometry import Array
from sketch_analyzer.ink.sketch import Sketch
from sketch_analyzer.ink.stroke import Stroke

FIELD = "canvas"  # Of `Sketch.extra`.
DECIMALS = 6  # Kept of a point that is moved back, which removes the rounding errors of the way there.


@dataclass(frozen=True, slots=True)
class Similarity:
    """Takes each point x + iy to `factor` * (x + iy) + `shift`: a move, a turn and a change of size."""

    factor: complex = 1
    shift: complex = 0

    @classmethod
    def about(cls, centre: complex, factor: complex) -> "Similarity":
        """The one that leaves `centre` where it is."""
        return cls(factor, centre * (1 - factor))

    def __call__(self, points: Array) -> Array:
        """The new places of (x, y) points, shaped (points, 2) as they are."""
        moved = (points[:, 0] + 1j * points[:, 1]) * self.factor + self.shift
        return np.column_stack([moved.real, moved.imag])

    def of(self, point: complex) -> complex:
        return point * self.factor + self.shift

    def after(self, first: "Similarity") -> "Similarity":
        return Similarity(self.factor * first.factor, self.factor * first.shift + self.shift)

    def inverse(self) -> "Similarity":
        return Similarity(1 / self.factor, -self.shift / self.factor)


@dataclass(frozen=True)
class Provenance:
    """`own` says that every stroke was drawn on our canvas.

    `moves` takes a stroke from where the hand put it to where it is, by the stroke's id. Each holds the real
    and imaginary parts of a `Similarity`'s factor, then those of its shift.
    """

    own: bool = False
    moves: dict[str, tuple[float, float, float, float]] = field(default_factory=dict)

    @classmethod
    def of(cls, sketch: Sketch) -> "Provenance":
        """A field of the same name that some other program wrote is ignored."""
        try:
            return msgspec.convert(sketch.extra.get(FIELD, {}), cls)
        except msgspec.ValidationError:
            return cls()

    def onto(self, sketch: Sketch) -> Sketch:
        """The sketch with this note, less the moves of strokes that it does not have."""
        keys = (str(stroke.id) for stroke in sketch.strokes) if self.moves else ()
        moves = {key: list(self.moves[key]) for key in keys if key in self.moves}
        note = {name: value for name, value in (("own", self.own), ("moves", moves)) if value}
        others = {name: value for name, value in sketch.extra.items() if name != FIELD}
        return replace(sketch, extra={**others, FIELD: note} if note else others)

    def move_of(self, stroke_id: int) -> Similarity:
        a, b, x, y = self.moves.get(str(stroke_id), (1, 0, 0, 0))
        return Similarity(complex(a, b) or 1, complex(x, y))

    def with_moves(self, moves: Iterable[tuple[int, Similarity]]) -> "Provenance":
        """`moves` are by stroke id, and take the place of those strokes' earlier ones."""
        noted = dict(self.moves)
        for id, move in moves:
            noted[str(id)] = move.factor.real, move.factor.imag, move.shift.real, move.shift.imag
            if move == Similarity():
                del noted[str(id)]
        return replace(self, moves=noted)


def made_here(sketch: Sketch) -> bool:
    """Whether all of it was drawn on our own canvas, so that its points and times are a known device's."""
    return Provenance.of(sketch).own


def as_drawn(sketch: Sketch) -> Sketch:
    """The same strokes in the same order, each where the hand put it and in steps of the pointer.

    It undoes whatever the canvas has moved, turned or resized, and the zoom at which a stroke was drawn.
    """
    provenance = Provenance.of(sketch)
    if not provenance.moves:
        return sketch

    def restored(stroke: Stroke) -> Stroke:
        if str(stroke.id) not in provenance.moves:
            return stroke
        return replace(stroke, points=provenance.move_of(stroke.id).inverse()(stroke.points).round(DECIMALS))

    return Provenance(provenance.own).onto(replace(sketch, strokes=tuple(map(restored, sketch.strokes))))
