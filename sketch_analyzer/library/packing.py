"""Sketches and plain values, as the columns that hold them."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import blake2b
from typing import Any

import msgspec

from sketch_analyzer.formats import decode_sketch, encode_sketch
from sketch_analyzer.ink import Sketch, Stroke
from sketch_analyzer.library.database import Row


def seal(data: bytes) -> bytes:
    """Adds a checksum, since SQLite does not notice a changed byte within a value. It compresses nothing."""
    return zlib.compress(data, level=0)


def unseal(data: bytes) -> bytes:
    return zlib.decompress(data)


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def from_json(text: str) -> Any:
    return msgspec.json.decode(text)


def pack_ink(strokes: Iterable[Stroke]) -> bytes:
    return seal(encode_sketch(Sketch(strokes)))


def unpack_ink(ink: bytes) -> tuple[Stroke, ...]:
    return decode_sketch(unseal(ink)).strokes


def pack_details(sketch: Sketch) -> bytes:
    return seal(
        encode_sketch(Sketch(word=sketch.word, id=sketch.id, extra=sketch.extra, traced=sketch.traced))
    )


def unpack_details(details: bytes) -> Sketch:
    """A sketch with the word, id and extra fields, and nothing else."""
    return decode_sketch(unseal(details))


def pack(sketch: Sketch) -> dict[str, Any]:
    """The columns `ink` and `details`. Labels and author are not in them: they can be renamed."""
    return {"ink": pack_ink(sketch.strokes), "details": pack_details(sketch)}


def unpack(row: Row, labels: Any = None, author: str | None = None) -> Sketch:
    return replace(
        unpack_details(row["details"]), strokes=unpack_ink(row["ink"]), labels=labels, author=author
    )


def digest(strokes: Sequence[Stroke]) -> str:
    """The same for two drawings exactly when their points are the same."""
    summary = blake2b(digest_size=16)
    for stroke in strokes:
        summary.update(len(stroke).to_bytes(8))
        summary.update((stroke.points + 0.0).astype("<f8").tobytes())  # Adding 0 turns -0 into 0.
    return summary.hexdigest()
