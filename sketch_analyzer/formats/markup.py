"""XML as SVG and InkML share it: written so that text stays text, and a sketch's fields read back."""

import json
import re
from typing import BinaryIO
from xml.etree import ElementTree

import msgspec

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import ndjson
from sketch_analyzer.formats.limits import MAX_ELEMENTS, MAX_XML_BYTES, check_limit
from sketch_analyzer.ink import Sketch

_NOT_FOR_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Turns each digit and point into "0" and every other byte into a space.
_DIGITS = bytes(ord("0" if chr(byte) in "0123456789." else " ") for byte in range(256))


def write(root: ElementTree.Element, file: BinaryIO) -> None:
    """Writes the document, unless it is more than `xml_tree.parse` would read back."""
    check_limit(sum(1 for _ in root.iter()), MAX_ELEMENTS, "XML elements; .ndjson has no limit")
    ElementTree.indent(root)
    start = file.tell()
    ElementTree.ElementTree(root).write(file, encoding="utf-8", xml_declaration=True)
    file.write(b"\n")
    check_limit(file.tell() - start, MAX_XML_BYTES, "bytes of XML; .ndjson has no limit")


def count_numbers(text: str) -> int:
    """About how many numbers the text holds, found far faster than they could be parsed."""
    data = text.encode().translate(_DIGITS)
    return max(data.count(b" 0") + data.startswith(b"0"), text.count("."))


def plain(text: str) -> str:
    """The text as XML can hold it."""
    return _NOT_FOR_XML.sub("\ufffd", text).strip()


def label_forms(label: str | None) -> tuple[str | None, str | None]:
    """A label as plain text and, only if that is not exact, as a JSON string."""
    if label is None:
        return None, None
    return plain(label), None if label and plain(label) == label else json.dumps(label)


def label_from(text: str | None, exact: str | None) -> str | None:
    """Undoes `label_forms`."""
    if exact is None:
        return (text or "").strip() or None
    try:
        return msgspec.json.decode(exact, type=str | None)
    except msgspec.DecodeError as error:
        raise SketchError(f"a label's exact form is not a JSON string: {error}") from error


def fields_text(sketch: Sketch) -> str:
    """All of a sketch but its strokes and their labels, as JSON that XML can hold."""
    text = ndjson.encode_fields(sketch).decode()
    return _NOT_FOR_XML.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def with_fields(sketch: Sketch, text: str) -> Sketch:
    """Undoes `fields_text`."""
    return ndjson.decode_fields(text.encode(), sketch.strokes, sketch.labels)
