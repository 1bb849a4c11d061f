"""Quick, Draw! records that are already in memory. They pass the same checks as those in a file."""

from datetime import date
from typing import Any

import msgspec

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats.ndjson import decode_sketch
from sketch_analyzer.ink import Sketch


def sketch_of(record: Any) -> Sketch:
    """What `Sketch.from_record` gives."""
    if isinstance(record, str | bytes):
        line = record.encode(errors="replace") if isinstance(record, str) else record
        return decode_sketch(b'{"drawing":%b}' % line if line.lstrip().startswith(b"[") else line)
    fields = dict(record.items()) if hasattr(record, "items") else {"drawing": record}
    if isinstance(fields.get("drawing"), str):  # As in the CSV edition of Quick, Draw!
        fields["drawing"] = msgspec.Raw(fields["drawing"].encode(errors="replace"))
    try:
        return decode_sketch(msgspec.json.encode(fields, enc_hook=_plain))
    except (TypeError, UnicodeError, RecursionError) as error:
        raise SketchError(f"not a drawing: {error}") from error


def _plain(value: Any) -> object:
    """NumPy's arrays and numbers and pandas' time stamps, as values that JSON has."""
    if isinstance(value, date):
        return value.isoformat()
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a record cannot hold a {type(value).__name__}")
