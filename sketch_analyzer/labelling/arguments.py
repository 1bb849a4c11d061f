"""The labels that a caller gives beside sketches, checked and written into them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Integral

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.ink.checks import check_sketch, check_sketches
from sketch_analyzer.wording import key

StrokeLabels = Iterable[Iterable[str | None]]  # For each sketch, a label or None for each stroke.


def with_only(sketch: Sketch, fixed: Mapping[int, str] | None = None) -> Sketch:
    """The sketch's ink with the `fixed` labels, and without its own labels, spans and groups."""
    check_sketch(sketch)
    if fixed is not None and not _is_labels_by_index(fixed):
        raise SketchError('fixed must map stroke indices to labels, like {0: "head"}')
    return Sketch(sketch.strokes, map((fixed or {}).get, range(len(sketch.strokes))), traced=sketch.traced)


def labelled(sketches: Iterable[Sketch], y: StrokeLabels | None) -> list[Sketch]:
    """The sketches under the labels in `y`, if it is given. A stroke whose label changes loses its spans."""
    sketches = list(check_sketches(sketches))
    if isinstance(y, str):
        raise SketchError(f"y holds the strokes' labels: to name the subject, give subject={y!r}")
    rows = [sketch.labels for sketch in sketches] if y is None else list(y) if _is_list(y) else []
    if len(rows) != len(sketches) or not all(map(_is_list, rows)):
        raise SketchError(f"y must hold a list of stroke labels for each of the {len(sketches):,} sketches")
    for number, (sketch, row) in enumerate(zip(sketches, map(list, rows), strict=True)):
        if len(row) != len(sketch.strokes) or not all(isinstance(label, str | None) for label in row):
            raise SketchError(
                f"the sketch at index {number} needs a label, as text or None, "
                f"for each of its {len(sketch.strokes):,} strokes"
            )
        if row != sketch.labels:
            index = sketch.index_by_id()
            same = {id for id, i in index.items() if row[i] == sketch.labels[i]}
            spans = tuple(span for span in sketch.spans if span.stroke_id in same)
            sketches[number] = replace(sketch, labels=[label and str(label) for label in row], spans=spans)
    return sketches


def in_one_spelling(sketches: Iterable[Sketch], known: Iterable[str] = ()) -> list[Sketch]:
    """Labels that differ only in case or spacing become the `known` one, or the first. A blank is none."""
    spellings: dict[str, str | None] = {"": None, **{key(label): label for label in known}}
    return [sketch.relabelled(lambda label: spellings.setdefault(key(label), label)) for sketch in sketches]


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _is_labels_by_index(value: object) -> bool:
    return isinstance(value, Mapping) and all(
        isinstance(index, Integral) and int(index) >= 0 and isinstance(label, str | None)
        for index, label in value.items()
    )
