"""Asking for a number."""

from collections.abc import Callable
from math import nan

from sketch_analyzer.app.services import Ask
from sketch_analyzer.errors import SketchError


def ask_number(
    ask: Ask, title: str, now: float, low: float, high: float, accept: Callable[[float], object]
) -> None:
    """Asks until it is given a number from `low` to `high`, with a decimal point or comma."""

    def check(text: str) -> None:
        try:
            number = float(text.replace(",", "."))
        except ValueError:
            number = nan
        if not low <= number <= high:
            raise SketchError(f"give a number from {low:g} to {high:g}")
        accept(number)

    ask.text(title, check, f"{now:g}")
