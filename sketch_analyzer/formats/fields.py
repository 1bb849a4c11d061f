"""The fields that we add to a Quick, Draw! record: how strokes look, and what a person said about them.

Other programs use the same names in their own ways. A field that has not exactly our shape, or that is
empty, is therefore no error: it stays in the sketch's `extra` and is written back.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, TypeVar

import msgspec

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Group, Sketch, Span

T = TypeVar("T")

DISPLACED = "original_"  # Put before the name of another program's field when we need that name too.

_Natural = Annotated[float, msgspec.Meta(ge=0, le=2**53, multiple_of=1)]  # Some programs write 3 as 3.0.


class _StoredSpan(msgspec.Struct, forbid_unknown_fields=True):
    stroke: _Natural
    start: float
    end: float
    label: str | None


class _StoredGroup(msgspec.Struct, forbid_unknown_fields=True):
    strokes: Annotated[list[_Natural], msgspec.Meta(min_length=1)]
    subject: str | None = None


def added_fields(sketch: Sketch) -> dict[str, Any]:
    """The fields of ours that this sketch needs, then those of its `extra`."""
    ours = _own_fields(sketch)
    others = dict(sketch.extra)
    for name in ours.keys() & others.keys():
        free = DISPLACED + name
        while free in others:
            free = DISPLACED + free
        others[free] = others.pop(name)
    return ours | others


def interpreted(sketch: Sketch) -> Sketch:
    """The sketch with our fields moved out of its `extra`, to where they belong."""
    if _READERS.keys().isdisjoint(sketch.extra):
        return sketch
    understood = set()
    for name, (shape, read) in _READERS.items():
        if name in sketch.extra:
            with suppress(msgspec.ValidationError, ValueError, IndexError):
                sketch = read(sketch, msgspec.convert(sketch.extra[name], shape))
                understood.add(name)
    ours = understood & _own_fields(sketch).keys()
    return replace(sketch, extra={name: value for name, value in sketch.extra.items() if name not in ours})


def versioned(value: object, kind: type[T], newest: int, what: str) -> T:
    """A field that has a `version`, as a `kind`. `what` it describes is named in an error."""
    if isinstance(value, dict) and isinstance(value.get("version"), int) and value["version"] > newest:
        raise SketchError(f"this {what} is from a newer Sketch Analyzer: update the program")
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        raise SketchError(f"the {what} is damaged: {error}") from error


def _own_fields(sketch: Sketch) -> dict[str, Any]:
    index = sketch.index_by_id()
    colours = [stroke.colour for stroke in sketch.strokes]
    widths = [stroke.width and float(stroke.width) for stroke in sketch.strokes]
    fields = {
        "traced": sketch.traced,
        "stroke_ids": list(index) != list(index.values()) and [*map(int, index)],
        "colours": any(colours) and colours,
        "widths": any(widths) and widths,
        "pieces": [
            {
                "stroke": index[span.stroke_id],
                "start": float(span.start),
                "end": float(span.end),
                "label": span.label,
            }
            for span in sketch.spans
        ],
        "things": [
            {"subject": thing.subject, "strokes": [index[id] for id in thing.stroke_ids]}
            for thing in sketch.things
        ],
        "parts": [{"strokes": [index[id] for id in part.stroke_ids]} for part in sketch.parts],
    }
    return {name: value for name, value in fields.items() if value}


def _with_ids(sketch: Sketch, ids: list[float]) -> Sketch:
    _check_distinct(ids)
    strokes = tuple(stroke.with_id(int(id)) for stroke, id in zip(sketch.strokes, ids, strict=True))
    return replace(sketch, strokes=strokes)


def _with_each(sketch: Sketch, name: str, values: list[Any]) -> Sketch:
    pairs = zip(sketch.strokes, values, strict=True)
    return replace(sketch, strokes=tuple(replace(stroke, **{name: value}) for stroke, value in pairs))


def _with_pieces(sketch: Sketch, pieces: list[_StoredSpan]) -> Sketch:
    spans = (
        Span(sketch.strokes[int(piece.stroke)].id, piece.start, piece.end, piece.label) for piece in pieces
    )
    return replace(sketch, spans=tuple(spans))


def _with_things(sketch: Sketch, things: list[_StoredGroup]) -> Sketch:
    return replace(sketch, things=_groups(sketch, things))


def _with_parts(sketch: Sketch, parts: list[_StoredGroup]) -> Sketch:
    if any(part.subject is not None for part in parts):
        raise SketchError("a part has no subject")
    return replace(sketch, parts=_groups(sketch, parts))


def _groups(sketch: Sketch, groups: list[_StoredGroup]) -> tuple[Group, ...]:
    _check_distinct([index for group in groups for index in group.strokes])
    return tuple(
        Group(tuple(sketch.strokes[int(index)].id for index in group.strokes), group.subject)
        for group in groups
    )


def _check_distinct(numbers: Sequence[float]) -> None:
    if len(set(numbers)) < len(numbers):
        raise SketchError("a stroke is named twice")


# Each field's shape, and what puts it into a sketch. Ids come before the fields that refer to them.
_READERS: dict[str, tuple[Any, Callable[[Sketch, Any], Sketch]]] = {
    "traced": (bool, lambda sketch, traced: replace(sketch, traced=traced)),
    "stroke_ids": (list[_Natural], _with_ids),
    "colours": (list[str | None], lambda sketch, colours: _with_each(sketch, "colour", colours)),
    "widths": (list[float | None], lambda sketch, widths: _with_each(sketch, "width", widths)),
    "pieces": (list[_StoredSpan], _with_pieces),
    "things": (list[_StoredGroup], _with_things),
    "parts": (list[_StoredGroup], _with_parts),
}
