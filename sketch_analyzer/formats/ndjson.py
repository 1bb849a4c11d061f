"""Quick, Draw! ndjson, which is our own format too, and the same drawings as plain JSON."""

import io
import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO, TextIO

import msgspec
import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats.fields import added_fields, interpreted
from sketch_analyzer.formats.limits import MAX_JSON_BYTES, MAX_NESTING, check_ink, check_limit, check_strokes
from sketch_analyzer.formats.places import LineError
from sketch_analyzer.ink import Array, Sketch, Stroke
from sketch_analyzer.ink.stroke import strokes_of


class _Record(msgspec.Struct):
    """The fields that a `Sketch` has a place for, but for those of `fields.py`."""

    drawing: list[list[list[float]]]
    labels: list[str | None] | None = None
    key_id: str | int | None = None
    word: str | None = None
    author: str | int | None = None


_decode_record = msgspec.json.Decoder(_Record).decode
_decode_raw = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def decode_sketch(data: bytes) -> Sketch:
    """The sketch that one JSON object holds."""
    record, extra = _decode(data)
    check_ink(len(record.drawing), sum(len(lists[0]) for lists in record.drawing if lists))
    return _sketch(record, extra, strokes_of(record.drawing), record.labels)


def encode_sketch(sketch: Sketch) -> bytes:
    """The sketch as one line of ndjson, without the line's end."""
    labels = {"labels": sketch.labels} if any(label is not None for label in sketch.labels) else {}
    return _record(sketch, {"drawing": _drawing(sketch.strokes), **labels})


def encode_ink(strokes: Sequence[Stroke]) -> bytes:
    """A record of the strokes' points and times alone."""
    return _encode({"drawing": _drawing(strokes)})


def decode_ink(records: Iterable[bytes]) -> list[Stroke]:
    """Undoes `encode_ink`, for the strokes of all these records in turn."""
    return strokes_of([lists for data in records for lists in _decode_record(data).drawing])


def encode_fields(sketch: Sketch) -> bytes:
    """A record of all but the points, times and labels, for where those are kept in another way."""
    return _record(sketch, {"drawing": []})


def decode_fields(
    data: bytes, strokes: Iterable[Stroke], labels: Iterable[str | None] | None = None
) -> Sketch:
    """Undoes `encode_fields`, given the same strokes in the same order."""
    return _sketch(*_decode(data), strokes, labels)


def _decode(data: bytes) -> tuple[_Record, dict[str, Any]]:
    """The record, and its other fields by name."""
    # These counts are surely too low, but refuse a far oversized drawing before it is built.
    check_ink(data.count(b"[") // 10, data.count(b",") / 4)
    try:
        record = _decode_record(data)
        extra = {
            name: msgspec.json.decode(value)
            for name, value in _decode_raw(data).items()
            if name not in _Record.__struct_fields__
        }
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise SketchError(_explain(error, data)) from error
    _check_field(extra)
    return record, extra


def _sketch(
    record: _Record, extra: dict[str, Any], strokes: Iterable[Stroke], labels: Iterable[str | None] | None
) -> Sketch:
    author, id = (None if value is None else str(value) for value in (record.author, record.key_id))
    return interpreted(Sketch(strokes, labels, author, record.word, id, extra))


def _drawing(strokes: Sequence[Stroke]) -> list[list[Any]]:
    check_strokes(strokes)
    return [
        compact(stroke.points.T) + ([] if stroke.times is None else [compact(stroke.times)])
        for stroke in strokes
    ]


def _record(sketch: Sketch, ink: dict[str, Any]) -> bytes:
    """The fields in `ink`, with all the sketch's others."""
    _check_field(sketch.extra)
    named = {"key_id": sketch.id, "word": sketch.word, "author": sketch.author}
    added = {
        name: value for name, value in added_fields(sketch).items() if name not in _Record.__struct_fields__
    }
    return _encode({name: value for name, value in named.items() if value is not None} | ink | added)


def _encode(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except (TypeError, UnicodeError) as error:
        raise SketchError(f"a field cannot be written as JSON: {error}") from error


def compact(values: Array) -> list[Any]:
    """The values as lists, whole numbers without their `.0`."""
    whole = values.astype(np.int64)
    return (values if np.count_nonzero(whole != values) else whole).tolist()


def read(file: io.BufferedReader) -> Iterator[tuple[int, Sketch]]:
    """Each sketch, with the line on which it starts."""
    return ((line, decode_at(line, data)) for line, data in records(file))


def records(file: io.BufferedReader) -> Iterator[tuple[int, bytes]]:
    """Each drawing's JSON, with the line on which it starts."""
    # Bytes that are not text pass through, so that they are refused with their drawing and its line.
    with io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), "surrogateescape") as text:
        for line, value in _values(text):
            yield from _drawings(line, value.encode(errors="surrogateescape"))


def decode_at(line: int, data: bytes) -> Sketch:
    """As `decode_sketch`, with the line of any fault."""
    try:
        return decode_sketch(data)
    except SketchError as error:
        raise LineError(line + _lines_before_fault(error.__cause__, data), error) from error


def write(sketches: Iterable[Sketch], file: BinaryIO) -> None:
    """One sketch a line."""
    for sketch in sketches:
        file.write(encode_sketch(sketch) + b"\n")


def write_array(sketches: Iterable[Sketch], file: BinaryIO) -> None:
    """Plain JSON, which other programs expect of a `.json` file: one drawing, or an array of several."""
    lines = [encode_sketch(sketch) for sketch in sketches]
    text = lines[0] if len(lines) == 1 else b"[\n" + b",\n".join(lines) + b"\n]"
    check_limit(len(text), MAX_JSON_BYTES, "bytes of JSON; .ndjson has no limit")
    file.write(text + b"\n")


def _values(text: TextIO) -> Iterator[tuple[int, str]]:
    """Each top-level JSON value with its first line, however many lines it is spread over."""
    lines: list[str] = []
    start, size, before = 0, 0, ""
    for number, line in enumerate(iter(lambda: text.readline(MAX_JSON_BYTES + 1), ""), 1):
        content = line.strip()
        if before and content and _starts_value(before, line, only_line=number == start + 1):
            yield start, "".join(lines).rstrip()
            lines, size, before = [], 0, ""
        size += len(line)
        if size > MAX_JSON_BYTES:
            raise LineError(number, f"too large: the limit is {MAX_JSON_BYTES:,} bytes in one JSON value")
        if content and not before:
            if content[0] not in "{[":
                raise LineError(number, f"not a JSON drawing: it starts with {content[:20]!r}")
            start = number
        before = content or before
        if before:
            lines.append(line)
    if before:
        yield start, "".join(lines).rstrip()


def _starts_value(before: str, line: str, only_line: bool) -> bool:
    """Whether a new value starts on this line, the last one having ended or been cut off."""
    first = line.lstrip()[0]
    if before[-1] in "}]":
        return first not in ",]}"
    return first == "{" and (before[-1] not in ",:[" or (only_line and before[0] == line[0] == "{"))


def _drawings(line: int, data: bytes) -> Iterator[tuple[int, bytes]]:
    """The value itself or, of an array, each item, with its first line."""
    if not data.lstrip().startswith(b"["):
        yield line, data
        return
    try:
        items = msgspec.json.decode(data, type=list[msgspec.Raw])
    except (msgspec.DecodeError, RecursionError) as error:
        raise LineError(line + _lines_before_fault(error, data), _explain(error, data)) from error
    start = end = 0
    for item in map(bytes, items):
        found = data.index(item, end)
        line += data.count(b"\n", start, found)
        start, end = found, found + len(item)
        yield line, item


def _check_field(value: object, depth: int = 0) -> None:
    """Refuses what would not come back from a file as it went in."""
    check_limit(depth, MAX_NESTING, "levels of nesting")
    if isinstance(value, float) and not math.isfinite(value):
        raise SketchError("a field is NaN or infinite, which JSON cannot hold")
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            _check_field(item, depth + 1)


def _fault_offset(error: BaseException | None) -> int:
    found = re.search(r"\(byte (\d+)\)$", str(error))
    return int(found[1]) if found else 0


def _lines_before_fault(error: BaseException | None, data: bytes) -> int:
    return data.count(b"\n", 0, _fault_offset(error))


def _explain(error: Exception, data: bytes) -> str:
    if isinstance(error, UnicodeError) or "UTF-8" in str(error):
        return "not UTF-8 text; save it as UTF-8"
    if isinstance(error, RecursionError):
        return f"too large: the limit is {MAX_NESTING} levels of nesting"
    if isinstance(error, msgspec.ValidationError):
        return f"not a drawing: {error}"
    rest = data[_fault_offset(error) :].lstrip(b"-")
    if rest[:3].lower() in (b"nan", b"inf"):
        return "a number is NaN or infinite; points must be finite"
    if "truncated" in str(error):
        return "the drawing is cut off"
    return str(error)
