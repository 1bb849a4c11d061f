"""A class's marks as a spreadsheet or as a page to print."""

import csv
import io
import re
from pathlib import Path

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import atomic_write
from sketch_analyzer.lessons.marks import Presence
from sketch_analyzer.lessons.page import page
from sketch_analyzer.lessons.table import ClassTable, listed

# What a spreadsheet may take for a formula, a number, a truth value or a date.
_NOT_TAKEN_AS_TEXT = re.compile(
    r"[\W\d].*|true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d[\d\W]*",
    re.IGNORECASE | re.DOTALL,
)


def check_export_name(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".html", ".htm"):
        raise SketchError(f"{path}: marks are written as .csv, or as .html to print")


def export_marks(table: ClassTable, path: Path, overwrite: bool = False) -> None:
    """Writes the kind of file that the name ends in, whole or not at all."""
    check_export_name(path)
    # Without the byte order mark, Excel reads a CSV file in the computer's own code page.
    text = "\ufeff" + _spreadsheet(table) if path.suffix.lower() == ".csv" else page(table)
    with atomic_write(path, overwrite) as file:
        file.write(text.encode(errors="replace"))


def _spreadsheet(table: ClassTable) -> str:
    asked = [
        f"{one.name} (of {one.count})" if one.count > 1 else one.name for one in table.lesson.requirements
    ]
    rows: list[list[str | int]] = [["Pupil", "Verdict", *asked, "Missing", "Unsure", "Comment"]]
    for row in table.rows:
        counts = [finding.count for finding in row.mark.findings]
        lacking = [listed(row.mark.having(presence)) for presence in (Presence.MISSING, Presence.UNSURE)]
        rows.append([row.name, row.mark.verdict, *counts, *lacking, row.mark.comment])
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _as_text(cell: str | int) -> str | int:
    """A leading tab does not show, and keeps `=1+1`, `007` and `May 5` as they are."""
    return f"\t{cell}" if isinstance(cell, str) and _NOT_TAKEN_AS_TEXT.fullmatch(cell) else cell
