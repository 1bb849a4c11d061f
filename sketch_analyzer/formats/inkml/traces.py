"""The values of one trace, under the channels that its context declares."""

import math
import re
from dataclasses import dataclass
from operator import itemgetter
from typing import Self

import numpy as np
from lxml.etree import Element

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
    "ms": 1,
}

# Values need no space between them where a sign, a prefix or a second point shows the break.
_VALUE = re.compile(
    r"""([!'"]?)\s*+([-+]?\s*+(?:#[0-9A-Fa-f]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|[TF*?])|(\S)"""
)
_stray = itemgetter(2)  # Of a match of that: a character that is no part of any value.
_ORDERS = {"!": 0, "'": 1, '"': 2}
_WORDS = {"T": 1.0, "F": 0.0, "?": np.nan}

# A channel's last value, with its first and second differences.
Motion = tuple[float, float, float]


@dataclass(frozen=True, slots=True)
class Channel:
    """Where one quantity stands among a point's values, and what it measures."""

    column: int
    scale: float = 1.0  # Millimetres or milliseconds a step; negative if it runs backwards.
    default: float = 0.0


@dataclass(frozen=True, slots=True)
class Channels:
    """The channels that are read. Without a `<traceFormat>` they are X and Y."""

    x: Channel = Channel(0)
    y: Channel = Channel(1)
    time: Channel | None = None
    switch: Channel | None = None  # Whether the tip touches the surface.
    clock: Element | None = None  # The `<channel>` of time, if it names the timestamp that it counts from.

    @classmethod
    def declared(cls, trace_format: Element, source: Element | None) -> Self:
        """From a `<traceFormat>`, and the `<inkSource>` that gives its resolutions."""
        properties = [] if source is None else source.iter("channelProperty")
        resolutions = {each.get("channel"): each for each in properties if each.get("name") == "resolution"}
        found, clock = {}, None
        for column, channel in enumerate(trace_format.iter("channel")):
            name = channel.get("name", "").upper()
            if name not in ("X", "Y", "T", "S"):
                continue
            scale = UNITS.get(channel.get("units", ""), 1.0)
            if name in resolutions and (value := number(resolutions[name].get("value", "0"))) > 1e-9:
                unit = resolutions[name].get("units", "")  # Either steps to a unit, or the size of a step.
                scale = UNITS[unit] * value if unit in UNITS else UNITS.get(unit[2:], scale) / value
            sign = -1 if channel.get("orientation") == "-ve" else 1
            default = {"true": "T", "false": "F"}.get(text := channel.get("default") or "0", text)
            found[name] = Channel(
                column, sign * scale, _WORDS[default] if default in _WORDS else number(default)
            )
            clock = channel if name == "T" and channel.get("respectTo") else clock
        if "X" not in found or "Y" not in found:
            raise SketchError("the trace format has no X and Y channels")
        return cls(found["X"], found["Y"], found.get("T"), found.get("S"), clock)


def decode(text: str, channels: Channels, motions: dict[str, Motion]) -> Array:
    """Rows of x, y, time and whether the tip is down, each in its channel's steps. Unknown values are NaN.

    `motions` is where each channel stood at the end of the trace that this one continues, and is updated.
    """
    rows = [_VALUE.findall(point.strip()) for point in text.strip().removesuffix(",").split(",")]
    needed = max(channels.x.column, channels.y.column) + 1
    for index, row in enumerate(rows, 1):
        if len(row) < needed or any(map(_stray, row)):
            raise SketchError(f"point {index} of the trace needs finite numbers for x and y")
    values = np.full((len(rows), 4), np.nan)
    for column, name in enumerate(("x", "y", "time", "switch")):
        channel = getattr(channels, name)
        if channel and (name in motions or any(len(row) > channel.column for row in rows)):
            values[:, column], motions[name] = _column(rows, channel, motions.get(name))
    return values


def number(text: str) -> float:
    """A finite number, in decimal or, after `#`, in hexadecimal."""
    try:
        text = "".join(text.split())
        value = float(int(text.replace("#", ""), 16) if "#" in text else text)
    except (ValueError, OverflowError):
        value = np.nan
    if not math.isfinite(value):
        raise SketchError(f"{text[:20]!r} is not a finite number")
    return value


def _column(
    rows: list[list[tuple[str, str, str]]], channel: Channel, before: Motion | None
) -> tuple[list[float], Motion]:
    """One channel's values. A prefix says that from here on they are first or second differences."""
    values: list[float] = []
    order = 0
    value, velocity, acceleration = before or (channel.default, 0.0, 0.0)
    for row in rows:
        # An intermittent value that is left off has not changed.
        prefix, text, _ = row[channel.column] if channel.column < len(row) else ("", "*", "")
        order = _ORDERS.get(prefix, order)
        if text == "?":
            values.append(np.nan)
            continue
        if text == "*":
            given = (value, velocity, acceleration)[order]
        else:
            given = _WORDS[text] if text in _WORDS else number(text)
        step = (given - value if values or before else 0.0, given, velocity + given)[order]
        value, velocity, acceleration = value + step if order else given, step, step - velocity
        values.append(value)
    return values, (value, velocity, acceleration)
