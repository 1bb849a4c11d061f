"""Tables as CSV that a spreadsheet opens rightly: in any script, and with text that stays text."""

import csv
import io
import re
from collections.abc import Iterable
from typing import BinaryIO

Cell = str | int | float | None

# What a spreadsheet may take for a formula, a number, a truth value or a date.
_NOT_TAKEN_AS_TEXT = re.compile(
    r"[\W\d].*|true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d[\d\W]*",
    re.IGNORECASE | re.DOTALL,
)


def write_csv(rows: Iterable[Iterable[Cell]], file: BinaryIO) -> None:
    """Writes the rows as they come. None is an empty cell."""
    # Without the byte order mark, Excel reads the file in the computer's own code page.
    text = io.TextIOWrapper(file, "utf-8-sig", errors="replace", newline="")
    try:
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    finally:
        text.detach()


def _as_text(cell: Cell) -> Cell:
    """A leading tab does not show, and keeps `=1+1`, `007` and `May 5` as they are."""
    return f"\t{cell}" if isinstance(cell, str) and _NOT_TAKEN_AS_TEXT.fullmatch(cell) else cell
