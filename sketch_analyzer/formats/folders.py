"""Finding the drawings in a folder, and saying what was passed over."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

NAMES_TOLD = 10  # Of the files that were passed over.
_CLUTTER = ("thumbs.db", "desktop.ini")  # Windows hides these, as other systems do names with a leading dot.


def files_in(folder: Path, wanted: Callable[[Path], bool], left_out: Callable[[str], None]) -> list[Path]:
    """The `wanted` files in a folder and its subfolders, linked ones too, by name.

    A subfolder that cannot be listed is among them, as is a broken link, so that opening it gives the cause.
    `left_out` is told of all else that is not hidden.
    """
    found, others = [], []
    for path, unreachable in _walk(folder, set()):
        if unreachable or (wanted(path) and os.path.isfile(path)):  # noqa: PTH113 (it must not raise)
            found.append(path)
        elif path.suffix.lower() != ".lesson":  # It belongs among the drawings that were handed in for it.
            others.append(str(path.relative_to(folder)))
    if others:
        more = f", and {len(others) - NAMES_TOLD:,} more" if len(others) > NAMES_TOLD else ""
        names = ", ".join(others[:NAMES_TOLD])
        left_out(f"{folder}: passed over files that are not drawings: {names}{more}")
    return found


def _walk(folder: Path, seen: set[str]) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it is out of reach. A folder to which several links lead is entered once."""
    if (real := os.path.realpath(folder)) in seen:
        return
    seen.add(real)
    try:
        paths = sorted(folder.iterdir(), key=_natural_order)
    except OSError:
        yield folder, True
        return
    for path in paths:
        if path.name.startswith(".") or path.name.lower() in _CLUTTER:
            continue
        if os.path.isdir(path):  # noqa: PTH112 (it must not raise)
            yield from _walk(path, seen)
        else:
            yield path, not os.path.exists(path)  # noqa: PTH110 (it must not raise)


def _natural_order(path: Path) -> tuple[str, str]:
    """Sorts as a file manager does: 9 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.lower()), path.name
