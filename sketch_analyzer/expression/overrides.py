"""What the user has set by hand. It is a field of the sketch, so Undo, the draft and saved files keep it."""

import dataclasses
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import chain, combinations, islice
from math import comb
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from sketch_analyzer.expression.faces import DrawnFace
from sketch_analyzer.expression.result import Control, Offset
from sketch_analyzer.expression.upright import EYES
from sketch_analyzer.ink import Sketch, Stroke

FIELD = "face_rig"
# A direction that was set by hand lasts until one of these parts is redrawn.
DIRECTIONS = {"head": ("head",), "gaze": EYES}

# Limits of the search for the strokes that an override of version 1.0 was set on.
LONGEST_RUN = 30  # Strokes drawn one after another.
MOST_TRIES = 5000

_Digest = Annotated[str, Meta(max_length=32)]


class Override(msgspec.Struct, frozen=True, omit_defaults=True):
    """A part's control, and the ids of the `strokes` that drew the part when it was set."""

    control: Control
    strokes: tuple[int, ...] = ()
    ink: _Digest | None = None  # Files of version 1.0 have this digest of the strokes in place of their ids.


class Direction(msgspec.Struct, frozen=True):
    """Where the head or the eyes point, in shares of their reach, and the ids of their `strokes`."""

    rightward: Offset
    upward: Offset
    strokes: tuple[int, ...] = ()


class Overrides(msgspec.Struct, frozen=True):
    """`parts` are by label, and `directions` by a key of DIRECTIONS.

    `is_face` is the user's word that the drawing is a face.
    """

    parts: dict[str, Override] = msgspec.field(default_factory=dict)
    is_face: bool = False
    directions: dict[str, Direction] = msgspec.field(default_factory=dict, name="aims")

    @classmethod
    def of(cls, sketch: Sketch) -> "Overrides":
        """A field of the same name that some other program wrote sets nothing."""
        try:
            return msgspec.convert(sketch.extra.get(FIELD, {}), cls)
        except msgspec.ValidationError:
            return cls()

    def onto(self, sketch: Sketch) -> Sketch:
        """The sketch with these overrides in place of its own."""
        others = {name: value for name, value in sketch.extra.items() if name != FIELD}
        kept = msgspec.json.decode(msgspec.json.encode(self))
        return dataclasses.replace(sketch, extra=others if self == Overrides() else {**others, FIELD: kept})

    def setting(self, label: str, control: Control | None, face: DrawnFace) -> "Overrides":
        """With one part set. None goes back to the part as it is drawn."""
        parts = {other: override for other, override in self.parts.items() if other != label}
        if control:
            parts[label] = Override(control, tuple(sorted(face.ids_of(label))))
        return replace(self, parts=parts)

    def pointing(self, name: str, rightward: float, upward: float, face: DrawnFace) -> "Overrides":
        """With the "head" or the "gaze" set."""
        direction = Direction(rightward, upward, tuple(sorted(face.ids_of(*DIRECTIONS[name]))))
        return replace(self, directions=self.directions | {name: direction})

    def in_force(self, face: DrawnFace) -> "Overrides":
        """Those whose parts have not been redrawn since."""

        def stands(strokes: Iterable[int], *labels: str) -> bool:
            # A stroke may since have been given to another part of the face, but none may be new or gone.
            return face.ids_of(*labels) <= set(strokes) <= face.ids_of()

        parts = {label: o for label, o in self.parts.items() if o.ink is None and stands(o.strokes, label)}
        directions = {
            n: direction
            for n, direction in self.directions.items()
            if n in DIRECTIONS and stands(direction.strokes, *DIRECTIONS[n])
        }
        return replace(self, parts=parts, directions=directions)


def with_stroke_ids(sketch: Sketch) -> Sketch:
    """The sketch with ids in place of the digests of version 1.0; the same object if it has no digest."""
    overrides = Overrides.of(sketch)
    if all(override.ink is None for override in overrides.parts.values()):
        return sketch
    parts = {}
    for label, override in overrides.parts.items():
        if override.ink is None:
            parts[label] = override
        elif (strokes := _find(override.ink, label, sketch)) is not None:
            parts[label] = Override(override.control, tuple(stroke.id for stroke in strokes))
    return replace(overrides, parts=parts).onto(sketch)


def _find(digest: str, label: str, sketch: Sketch) -> Sequence[Stroke] | None:
    """The strokes that have this digest. No labeller is asked: today's may differ from that version's."""
    strokes = sketch.strokes
    labelled = [stroke for stroke, given in zip(strokes, sketch.labels, strict=True) if given == label]
    runs = (strokes[start : start + n] for n in range(4, LONGEST_RUN) for start in range(len(strokes)))
    few = (combinations(strokes, count) for count in range(4) if comb(len(strokes), count) < MOST_TRIES)
    tries = islice(chain([labelled], *few, runs), 2 * MOST_TRIES)
    return next((some for some in tries if _digest(some) == digest), None)


def _digest(strokes: Iterable[Stroke]) -> str:
    summary = blake2b(digest_size=16)
    for stroke in strokes:
        summary.update(len(stroke).to_bytes(8) + (stroke.points + 0.0).astype("<f8").tobytes())
    return summary.hexdigest()
