"""A class's marks as a spreadsheet or as a page to print."""

from pathlib import Path

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import atomic_write
from sketch_analyzer.formats.spreadsheet import write_csv
from sketch_analyzer.lessons.marks import Presence
from sketch_analyzer.lessons.page import page
from sketch_analyzer.lessons.table import ClassTable, listed


def check_export_name(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".html", ".htm"):
        raise SketchError(f"{path}: marks are written as .csv, or as .html to print")


def export_marks(table: ClassTable, path: Path, overwrite: bool = False) -> None:
    """Writes the kind of file that the name ends in, whole or not at all."""
    check_export_name(path)
    with atomic_write(path, overwrite) as file:
        if path.suffix.lower() == ".csv":
            write_csv(_spreadsheet(table), file)
        else:
            file.write(page(table).encode(errors="replace"))


def _spreadsheet(table: ClassTable) -> list[list[str | int]]:
    asked = [
        f"{one.name} (of {one.count})" if one.count > 1 else one.name for one in table.lesson.requirements
    ]
    rows: list[list[str | int]] = [["Pupil", "Verdict", *asked, "Missing", "Unsure", "Comment"]]
    for row in table.rows:
        counts = [finding.count for finding in row.mark.findings]
        lacking = [listed(row.mark.having(presence)) for presence in (Presence.MISSING, Presence.UNSURE)]
        rows.append([row.name, row.mark.verdict, *counts, *lacking, row.mark.comment])
    return rows
