"""A set's sketch as a row, whose labels are all in the column `tokens`, where they are quick to count.

That column has an entry for each stroke: its code or, if it has spans, a list of its code and theirs.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sketch_analyzer.ink import Sketch
from sketch_analyzer.library.database import Row
from sketch_analyzer.library.packing import from_json, pack, to_json, unpack

LabelCode = str | None  # None is no label.


def to_row(sketch: Sketch) -> dict[str, Any]:
    """The columns `tokens`, `ink` and `details` of a sketch whose labels are codes."""
    by_id = {stroke.id: [code] for stroke, code in zip(sketch.strokes, sketch.labels, strict=True)}
    for span in sketch.spans:
        by_id[span.stroke_id].append(span.label)
    return {
        "tokens": to_json([codes if len(codes) > 1 else codes[0] for codes in by_id.values()]),
        **pack(sketch.relabelled(lambda _: None) if sketch.spans else sketch),
    }


def from_row(row: Row, names: Mapping[LabelCode, str], author: str | None = None) -> Sketch:
    """The sketch, with `names` for its codes."""
    labels = [map(names.get, codes) for codes in map(_listed, from_json(row["tokens"]))]
    sketch = unpack(row, map(next, labels), author)
    if not sketch.spans:
        return sketch
    index = sketch.index_by_id()
    spans = (replace(span, label=next(labels[index[span.stroke_id]], None)) for span in sketch.spans)
    return replace(sketch, spans=tuple(spans))


def names_in(column: str, names: Mapping[LabelCode, str]) -> list[str | None]:
    """Stroke by stroke, each name that it or its spans have, once; None for a stroke that has none."""
    entries = from_json(column)
    if column.count("[") == 1:  # Most sketches have no spans, and are counted far faster so.
        return [*map(names.get, entries)]
    strokes = ({names[code] for code in _listed(entry) if code in names} for entry in entries)
    return [name for stroke in strokes for name in (sorted(stroke) if stroke else [None])]


def _listed(entry: LabelCode | list[LabelCode]) -> list[LabelCode]:
    return entry if isinstance(entry, list) else [entry]
