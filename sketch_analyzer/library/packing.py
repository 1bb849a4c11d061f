"""Sketches and plain values, as the columns that hold them."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import blake2b
from typing import Any

import msgspec

from sketch_analyzer.formats.ndjson import decode_fields, decode_ink, encode_fields, encode_ink
from sketch_analyzer.ink import Sketch, Stroke
from sketch_analyzer.library.database import Row


def seal(data: bytes) -> bytes:
    """Adds a checksum, since SQLite does not notice a changed byte within a value. It compresses nothing."""
    return zlib.compress(data, level=0)


def unseal(data: bytes) -> bytes:
    """Undoes `seal`. Raises `zlib.error` if the data is damaged."""
    return zlib.decompress(data)


def to_json(value: object) -> str:
    """A value as the text of a column."""
    return msgspec.json.encode(value).decode()


def from_json(text: str) -> Any:
    """Undoes `to_json`."""
    return msgspec.json.decode(text)


def pack_ink(strokes: Sequence[Stroke]) -> bytes:
    """The strokes' points and times, for the column `ink`."""
    return seal(encode_ink(strokes))


def unpack_ink(inks: Iterable[bytes]) -> list[Stroke]:
    """The strokes of all these values of `pack_ink`, in turn."""
    return decode_ink(map(unseal, inks))


def pack_details(sketch: Sketch) -> bytes:
    """All but the points, the times, the strokes' labels and the author."""
    return seal(encode_fields(sketch if sketch.author is None else replace(sketch, author=None)))


def with_details(
    details: bytes, strokes: Iterable[Stroke], labels: Iterable[str | None] | None, author: str | None
) -> Sketch:
    """Undoes `pack_details`, given what that left out."""
    sketch = decode_fields(unseal(details), strokes, labels)
    return sketch if author is None else replace(sketch, author=author)


def pack(sketch: Sketch) -> dict[str, Any]:
    """The columns `ink` and `details`. Labels and author are not in them: they can be renamed."""
    return {"ink": pack_ink(sketch.strokes), "details": pack_details(sketch)}


def unpack(
    row: Row | dict[str, Any], labels: Iterable[str | None] | None = None, author: str | None = None
) -> Sketch:
    """Undoes `pack`."""
    return with_details(row["details"], unpack_ink([row["ink"]]), labels, author)


def digest(strokes: Sequence[Stroke]) -> str:
    """The same for two drawings exactly when their points are the same."""
    summary = blake2b(digest_size=16)
    for stroke in strokes:
        points = (stroke.points + 0.0).astype("<f8", copy=False)  # Adding 0 turns -0 into 0.
        summary.update(len(points).to_bytes(8) + points.tobytes())
    return summary.hexdigest()
