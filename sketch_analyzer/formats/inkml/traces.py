"""The values of one trace, under the channels that its context declares."""

import re
from dataclasses import dataclass
from typing import Self
from xml.etree.ElementTree import Element

import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Array

# Millimetres or milliseconds in each unit.
UNITS = {
    "m": 1000,
    "cm": 10,
    "mm": 1,
    "himetric": 0.01,
    "in": 25.4,
    "pt": 25.4 / 72,
    "pc": 25.4 / 6,
    "s": 1000,
}

# Values need no space between them where a sign, a prefix or a second point shows the break.
_VALUE = re.compile(
    r"""([!'"]?)\s*+([-+]?\s*+(?:#[0-9A-Fa-f]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|[TF*?])|(\S)"""
)
_ORDERS = {"!": 0, "'": 1, '"': 2}


@dataclass(frozen=True, slots=True)
class Channel:
    column: int
    scale: float = 1.0  # Millimetres or milliseconds a step; negative if it runs backwards.


@dataclass(frozen=True, slots=True)
class Channels:
    x: Channel = Channel(0)
    y: Channel = Channel(1)
    time: Channel | None = None

    @classmethod
    def declared(cls, trace_format: Element, source: Element | None) -> Self:
        """From a `<traceFormat>`, and the `<inkSource>` that gives its resolutions."""
        properties = [] if source is None else source.iter("channelProperty")
        resolutions = {each.get("channel"): each for each in properties if each.get("name") == "resolution"}
        found = {}
        for column, channel in enumerate(trace_format.iter("channel")):
            name = channel.get("name", "")
            scale = UNITS.get(channel.get("units", ""), 1.0)
            if name in ("X", "Y", "T") and name in resolutions:
                steps = number(resolutions[name].get("value", "0"))
                unit = resolutions[name].get("units", "").removeprefix("1/")
                scale = UNITS.get(unit, scale) / steps if steps > 1e-9 else scale
            found[name.upper()] = Channel(column, -scale if channel.get("orientation") == "-ve" else scale)
        if "X" not in found or "Y" not in found:
            raise SketchError("the trace format has no X and Y channels")
        return cls(found["X"], found["Y"], found.get("T"))


def decode(text: str, channels: Channels, unit: float) -> tuple[Array, Array | None]:
    """The points, in steps of `unit` millimetres, and their times if every one has a time."""
    rows = [_VALUE.findall(point.strip()) for point in text.strip().removesuffix(",").split(",")]
    for index, row in enumerate(rows, 1):
        if any(stray for _, _, stray in row) or len(row) <= max(channels.x.column, channels.y.column):
            raise SketchError(f"point {index} of the trace needs finite numbers for x and y")
    with np.errstate(all="ignore"):  # `Stroke` refuses what overflows.
        points = np.column_stack(
            [_column(rows, axis) * (axis.scale / unit) for axis in (channels.x, channels.y)]
        )
        time = channels.time
        if time is None or any(len(row) <= time.column or row[time.column][1] == "?" for row in rows):
            return points, None
        return points, _column(rows, time) * time.scale


def number(text: str) -> float:
    try:
        text = "".join(text.split())
        value = float(int(text.replace("#", ""), 16)) if "#" in text else float(text)
    except (ValueError, OverflowError):
        value = np.nan
    if not np.isfinite(value):
        raise SketchError(f"{text[:20]!r} is not a finite number")
    return value


def _column(rows: list[list[tuple[str, str, str]]], channel: Channel) -> Array:
    """One channel's values. A prefix says that from here on they are first or second differences."""
    values: list[float] = []
    order, value, velocity, acceleration = 0, 0.0, 0.0, 0.0
    for row in rows:
        prefix, text, _ = row[channel.column]
        order = _ORDERS.get(prefix, order)
        given = (value, velocity, acceleration)[order] if text == "*" else number(text)  # * repeats.
        step = (given - value if values else 0.0, given, velocity + given)[order]
        value, velocity, acceleration = value + step if order else given, step, step - velocity
        values.append(value)
    return np.array(values)
