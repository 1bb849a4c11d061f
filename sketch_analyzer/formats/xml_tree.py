"""Parsing XML within limits, and naming the line of a fault in it."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from lxml import etree

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats.limits import MAX_ELEMENTS, MAX_NESTING, MAX_XML_BYTES, check_limit
from sketch_analyzer.formats.places import LineError

LONGEST_CAUSE = 100  # Characters of the parser's message, which may quote the file.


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
    root, depth, count = None, 0, 0
    with suppress(etree.XMLSyntaxError):  # The log has it too.
        for event, element in events:
            if event == "end":
                depth -= 1
                continue
            depth, count = depth + 1, count + 1
            if count == 1:
                _check_entities(root := element)
            check_limit(depth, MAX_NESTING, "levels of nesting")
            check_limit(count, MAX_ELEMENTS, "XML elements")
    for fault in events.error_log.filter_from_fatals():
        on_last_line = fault.line > data.rstrip().count(b"\n")
        cut_off = root is not None and on_last_line and not _has_end_tag(root, data)
        cause = "the file is cut off" if cut_off else " ".join(fault.message.split())[:LONGEST_CAUSE]
        raise LineError(max(fault.line, 1), f"not valid XML: {cause}")
    if events.root is None:
        raise SketchError("not valid XML: it has no element")
    for element in events.root.iter(etree.Element):
        element.tag = _local_name(element)
    return events.root


def _local_name(element: etree.Element) -> str:
    return re.split("[:}]", element.tag)[-1] or "_"


def _has_end_tag(root: etree.Element, data: bytes) -> bool:
    """libxml2 cannot tell us: its fault for a missing one differs between the versions on each system."""
    return bool(re.search(rf"</(\w+:)?{re.escape(_local_name(root))}\s*>".encode(), data))


def _check_entities(root: etree.Element) -> None:
    """Entities may only be names for plain text, as Illustrator's namespaces and styles are."""
    declarations = root.getroottree().docinfo.internalDTD
    for entity in [] if declarations is None else declarations.iterentities():
        if entity.system_url or re.search("[<&]", entity.content or ""):
            raise SketchError(
                f"XML entities that hold links or markup are never followed: {entity.name[:40]!r}"
            )


def line_of(element: etree.Element) -> int:
    """The line on which the element starts."""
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
