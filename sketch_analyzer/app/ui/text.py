"""Fitting text into a width. All sizes are in pixels."""

from bisect import bisect_right
from functools import lru_cache

from sketch_analyzer.render.fonts import text_width

LONGEST_LINE = 400  # Characters; more than any window holds.


@lru_cache(1024)
def shorten(text: str, width: int, size: int, bold: bool) -> str:
    if len(text) <= LONGEST_LINE and text_width(text, size, bold) <= width:
        return text
    return text[: _fitting(text, width - text_width("…", size, bold), size, bold)].rstrip() + "…"


@lru_cache(256)
def wrap(text: str, width: int, size: int, bold: bool) -> list[str]:
    """Lines break at spaces or, in a path or a script that has none, anywhere."""
    lines = []
    for rest in text.split("\n"):
        while (count := max(_fitting(rest, width, size, bold), 1)) < len(rest):
            space = rest.rfind(" ", 1, count + 1)
            end = space if space > 0 else count
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return lines


def _fitting(text: str, width: int, size: int, bold: bool) -> int:
    """How many characters fit."""
    counts = range(1, min(len(text), LONGEST_LINE) + 1)
    return bisect_right(counts, width, key=lambda count: text_width(text[:count], size, bold))
