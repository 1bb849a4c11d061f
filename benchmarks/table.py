"""Markdown tables of figures, and their places in the docs."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"
printed: dict[str, str] = {}  # By title.


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a table, each row as soon as it is measured."""
    lines = [f"| {' | '.join(header)} |", f"|{'---|' * len(header)}"]
    print(f"\n### {title}\n", *lines, sep="\n", flush=True)
    for row in rows:
        cells = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        lines.append(f"| {' | '.join(cells)} |")
        print(lines[-1], flush=True)
    printed[title] = "\n".join(lines) + "\n"


def update_docs() -> list[str]:
    """Puts each table printed so far under its title in the docs. Returns the titles that no page has."""
    missing = []
    while printed:
        title, table = printed.popitem()
        place = re.compile(rf"^### {re.escape(title)}\n(?:[^|#\n].*\n|\n)*((?:\|.*\n)+)", re.MULTILINE)
        for page in DOCS.glob("*.md"):
            if found := place.search(text := page.read_text("utf-8")):
                page.write_text(text[: found.start(1)] + table + text[found.end(1) :], "utf-8")
                break
        else:
            missing.append(title)
    return missing
