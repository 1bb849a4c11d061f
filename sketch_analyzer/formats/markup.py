"""XML as SVG and InkML share it: parsed within limits, and written so that text stays text."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO
from xml.etree.ElementTree import Element, ElementTree, TreeBuilder, indent
from xml.parsers import expat

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import ndjson
from sketch_analyzer.formats.limits import MAX_ELEMENTS, MAX_NESTING, MAX_XML_BYTES, check_limit
from sketch_analyzer.formats.places import LineError
from sketch_analyzer.ink import Sketch

LINE = "data-source-line"  # The attribute in which `parse` notes each element's line.
_NOT_FOR_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_DIGITS = bytes(ord("0" if chr(byte) in "0123456789." else " ") for byte in range(256))
_CUT_OFF = {
    expat.errors.codes[message]
    for message in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN)
}


def parse(file: BinaryIO) -> Element:
    """The document's root, with namespaces left out of all names. Nothing outside the file is read."""
    data = file.read(MAX_XML_BYTES + 1)
    check_limit(len(data), MAX_XML_BYTES, "bytes of XML")
    parser, tree = expat.ParserCreate(), TreeBuilder()
    depth = count = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth, count = depth + 1, count + 1
        check_limit(depth, MAX_NESTING, "levels of nesting")
        check_limit(count, MAX_ELEMENTS, "XML elements")
        named = {_local(name): value for name, value in attributes.items() if _is_standard(name)}
        tree.start(_local(tag), named | {LINE: str(parser.CurrentLineNumber)})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        tree.end(_local(tag))

    def entity(name: str, _: bool, value: str | None, *__: object) -> None:
        # Illustrator names its namespaces this way. The names are dropped, and lead nowhere.
        if not (name.startswith("ns_") and re.fullmatch(r"[\w:/.-]{1,80}", value or "")):
            raise SketchError(f"XML entities are never followed, and the file declares {name[:40]!r}")
        check_limit(data.count(b"&"), MAX_ELEMENTS, "XML entities")

    parser.buffer_text = parser.specified_attributes = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = tree.data, entity
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        cause = "the file is cut off" if error.code in _CUT_OFF else expat.ErrorString(error.code)
        raise LineError(error.lineno, f"not valid XML: {cause}") from error
    except (ValueError, LookupError) as error:  # One of ours, or an encoding that expat lacks.
        raise LineError(parser.CurrentLineNumber, error) from error
    return tree.close()


@contextmanager
def at(element: Any) -> Iterator[None]:
    """Gives a fault the line of this element, or of these attributes of one."""
    try:
        yield
    except LineError:
        raise
    except SketchError as error:
        raise LineError(int(element.get(LINE, 1)), error) from error


def write(root: Element, file: BinaryIO) -> None:
    """Writes the document, unless it is more than `parse` would read back."""
    check_limit(sum(1 for _ in root.iter()), MAX_ELEMENTS, "XML elements; .ndjson has no limit")
    indent(root)
    start = file.tell()
    ElementTree(root).write(file, encoding="utf-8", xml_declaration=True)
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
    return ndjson.decode_sketch(f'{{"word": {exact}, "drawing": []}}'.encode()).word


def fields_text(sketch: Sketch) -> str:
    """All of a sketch but its strokes and their labels, as JSON that XML can hold."""
    text = ndjson.encode_fields(sketch).decode()
    return _NOT_FOR_XML.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def with_fields(sketch: Sketch, text: str) -> Sketch:
    """Undoes `fields_text`."""
    return ndjson.decode_fields(text.encode(), sketch.strokes, sketch.labels)


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _is_standard(attribute: str) -> bool:
    """Whether it is the format's own, and not an editor's note such as `sodipodi:cx`."""
    return attribute != "xmlns" and (":" not in attribute or attribute.endswith((":href", "xml:id")))
