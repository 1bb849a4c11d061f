"""XML as SVG and InkML share it: parsed within limits, and written so that text stays text."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO
from xml.etree import ElementTree

from lxml import etree

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import ndjson
from sketch_analyzer.formats.limits import MAX_ELEMENTS, MAX_NESTING, MAX_XML_BYTES, check_limit
from sketch_analyzer.formats.places import LineError
from sketch_analyzer.ink import Sketch

_NOT_FOR_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_DIGITS = bytes(ord("0" if chr(byte) in "0123456789." else " ") for byte in range(256))


def parse(file: BinaryIO) -> etree.Element:
    """The document's root, with namespaces left out of its tags. Nothing outside the file is read."""
    data = file.read(MAX_XML_BYTES + 1)
    check_limit(len(data), MAX_XML_BYTES, "bytes of XML")
    # Real files have ids such as "7" and undeclared prefixes, so only a fault in the XML itself is refused.
    events = etree.iterparse(
        io.BytesIO(data),
        ("start", "end"),
        recover=True,
        resolve_entities="internal",
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    depth = count = 0
    with suppress(etree.XMLSyntaxError):  # The log has it too.
        for event, element in events:
            if event == "end":
                depth -= 1
                continue
            depth, count = depth + 1, count + 1
            if count == 1:
                _check_entities(element)
            check_limit(depth, MAX_NESTING, "levels of nesting")
            check_limit(count, MAX_ELEMENTS, "XML elements")
    for fault in events.error_log.filter_from_fatals():
        cut_off = (
            count and fault.line >= data.rstrip().count(b"\n") + 1 and "NOT_FINISHED" in str(events.error_log)
        )
        cause = "the file is cut off" if cut_off else " ".join(fault.message.split())[:100]
        raise LineError(max(fault.line, 1), f"not valid XML: {cause}")
    if events.root is None:
        raise SketchError("not valid XML: it has no element")
    for element in events.root.iter(etree.Element):
        element.tag = re.split("[:}]", element.tag)[-1] or "_"
    return events.root


def _check_entities(root: etree.Element) -> None:
    """Entities may only be names for plain text, as Illustrator's namespaces and styles are."""
    declarations = root.getroottree().docinfo.internalDTD
    for entity in [] if declarations is None else declarations.iterentities():
        if entity.system_url or re.search("[<&]", entity.content or ""):
            raise SketchError(
                f"XML entities that hold links or markup are never followed: {entity.name[:40]!r}"
            )


def line_of(element: etree.Element) -> int:
    return element.sourceline or 1


@contextmanager
def at(element: etree.Element) -> Iterator[None]:
    """Gives a fault the line of this element."""
    try:
        yield
    except LineError:
        raise
    except SketchError as error:
        raise LineError(line_of(element), error) from error


def write(root: ElementTree.Element, file: BinaryIO) -> None:
    """Writes the document, unless it is more than `parse` would read back."""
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
    return ndjson.decode_sketch(f'{{"word": {exact}, "drawing": []}}'.encode()).word


def fields_text(sketch: Sketch) -> str:
    """All of a sketch but its strokes and their labels, as JSON that XML can hold."""
    text = ndjson.encode_fields(sketch).decode()
    return _NOT_FOR_XML.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def with_fields(sketch: Sketch, text: str) -> Sketch:
    """Undoes `fields_text`."""
    return ndjson.decode_fields(text.encode(), sketch.strokes, sketch.labels)
