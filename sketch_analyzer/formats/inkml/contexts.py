"""What holds for a trace beside its values: channels, brush, clock and place on the canvas."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache

import numpy as np
from lxml.etree import Element

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats.inkml.traces import UNITS, Channels, number
from sketch_analyzer.formats.limits import MAX_NESTING
from sketch_analyzer.ink import Array

IDS = ("{http://www.w3.org/XML/1998/namespace}id", "id")
CLEAR = 255  # The transparency of a brush that leaves nothing.


@dataclass(frozen=True, slots=True)
class Brush:
    """How a trace looks. `width` is in millimetres if `measured`, else in steps of the X channel."""

    colour: str | None = None
    width: float | None = None
    measured: bool = False
    shows: bool = True


@dataclass(frozen=True, slots=True)
class Context:
    """Each part is inherited unless a `<context>` gives it. `start` is its timestamp in milliseconds."""

    trace_format: Element | None = None
    source: Element | None = None
    brush: Brush = Brush()
    start: float = 0.0
    transform: Element | None = None


class Definitions:
    """Follows the references within one document."""

    def __init__(self, ink: Element) -> None:
        self._by_id = {element.get(name): element for element in ink.iter() for name in IDS}
        self._declared = cache(Channels.declared)
        self._ancestry = cache(self._ancestors)
        self.context, self.brush = cache(self._context), cache(self._brush)
        self.timestamp, self.affine = cache(self._timestamp), cache(_affine)

    def linked(self, element: Element, attribute: str) -> Element | None:
        """What the attribute refers to; None if it is absent or names one of the standard's defaults."""
        link = element.get(attribute, "")
        found = self._by_id.get(link.removeprefix("#")) if link else None
        if found is None and link and not link.startswith("#Default"):
            raise SketchError(f"{attribute} {link[:40]!r} is not in this file, and links are never followed")
        return found

    def channels(self, context: Context) -> Channels:
        """Those that the context's trace format declares."""
        if context.trace_format is None:
            return Channels()
        return self._declared(context.trace_format, context.source)

    def _context(self, element: Element | None, current: Context) -> Context:
        """The context that this element declares. What it neither gives nor refers to is as in `current`."""
        if element is None or "contextRef" in element.attrib:
            current = Context()
        for each in self._ancestry(element, "contextRef"):
            parts = {}
            for tag in ("inkSource", "traceFormat", "brush", "timestamp", "canvasTransform"):
                if (inside := each.find(tag)) is not None or f"{tag}Ref" in each.attrib:
                    parts[tag] = self.linked(each, f"{tag}Ref") if inside is None else inside
            if (source := parts.get("inkSource")) is not None and source.find("traceFormat") is not None:
                parts.setdefault("traceFormat", source.find("traceFormat"))
            current = Context(
                parts.get("traceFormat", current.trace_format),
                parts.get("inkSource", current.source),
                self.brush(parts["brush"]) if "brush" in parts else current.brush,
                self.timestamp(parts["timestamp"]) if "timestamp" in parts else current.start,
                parts.get("canvasTransform", current.transform),
            )
        return current

    def _brush(self, element: Element | None) -> Brush:
        brush = Brush()
        for each in self._ancestry(element, "brushRef"):
            for setting in each.iter("brushProperty"):
                name, value = setting.get("name"), setting.get("value", "").strip()
                if name == "color" and re.fullmatch("#[0-9a-fA-F]{6}", value):
                    brush = replace(brush, colour=value.lower())
                elif name == "width" and re.fullmatch(r"\d*\.?\d+([eE][-+]?\d\d?)?", value):
                    unit = UNITS.get(setting.get("units", ""))
                    brush = replace(brush, width=number(value) * (unit or 1) or None, measured=bool(unit))
                elif name == "transparency":
                    brush = replace(brush, shows=value != str(CLEAR))
        return brush

    def _timestamp(self, element: Element | None) -> float:
        """Milliseconds since 1970, or since the start if the file gives no date."""
        time = 0.0
        for each in self._ancestry(element, "timestampRef"):
            if "time" in each.attrib:
                time = number(each.attrib["time"])
            elif "timeString" in each.attrib:
                time = _milliseconds(each.attrib["timeString"])
            time += number(each.get("timeOffset", "0"))
        return time

    def _ancestors(self, element: Element | None, attribute: str) -> list[Element]:
        """The element, after those that it inherits from."""
        chain: list[Element] = []
        while element is not None:
            if len(chain) == MAX_NESTING:
                raise SketchError(f"{attribute} leads round in a circle")
            chain.insert(0, element)
            element = self.linked(element, attribute)
        return chain


def _milliseconds(text: str) -> float:
    try:
        time = datetime.fromisoformat(text.strip())
    except ValueError as error:
        raise SketchError(f"{text[:40]!r} is not a date and time") from error
    return round(1000 * time.replace(tzinfo=time.tzinfo or UTC).timestamp(), 3)


def _affine(transform: Element | None) -> Array | None:
    """The rows that give X and Y on the canvas from (X, Y, 1); None if the ink stays where it is."""
    mapping = None if transform is None else transform.find("mapping")
    if mapping is None or mapping.get("type", "unknown") in ("identity", "unknown"):
        return None
    text = mapping.findtext("affine") or mapping.findtext("matrix") or ""
    sources, targets = (
        [name for bind in mapping.findall("bind") if (name := bind.get(end))] or ["X", "Y"]
        for end in ("source", "target")
    )
    try:
        matrix = np.array([[*map(number, row.split())] for row in text.split(",") if row.strip()])
        rows, columns = ([names.index("X"), names.index("Y")] for names in (targets, sources))
        return np.column_stack(
            [matrix[rows][:, columns], matrix[rows, -1] * (matrix.shape[1] > len(sources))]
        )
    except (ValueError, IndexError) as error:
        raise SketchError(
            "a canvas transform can only be read if it is an affine mapping of X and Y"
        ) from error
