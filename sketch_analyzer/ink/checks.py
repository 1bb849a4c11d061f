"""Clear errors for a caller who passes something else where sketches belong."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink.sketch import Sketch


def check_sketch(value: object) -> Sketch:
    """The value, if it is a sketch."""
    if not isinstance(value, Sketch):
        raise SketchError(f"expected a Sketch, not {type(value).__name__}{_advice(value)}")
    return value


def check_sketches(values: object) -> Iterator[Sketch]:
    """The sketches of any iterable, each checked as it is reached."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise SketchError(f"expected a list of sketches, not {type(values).__name__}{_advice(values)}")
    return map(check_sketch, values)


def _advice(value: object) -> str:
    if isinstance(value, str | PathLike):
        return ": read_sketches(path) reads a file"
    if isinstance(value, Mapping):
        return ": Sketch.from_record(record) takes a Quick, Draw! record"
    if isinstance(value, list | tuple):
        several = value and isinstance(value[0], Sketch)
        return ": give one at a time" if several else ": Sketch(strokes) takes lists of (x, y) points"
    return ": put it in a list" if isinstance(value, Sketch) else ""
