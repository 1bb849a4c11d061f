"""Markdown tables of figures, and their places in docs/benchmarks.md."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

PAGE = Path(__file__).parent.parent / "docs/benchmarks.md"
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
    """Puts each table printed so far under its title on the page. Returns the titles that the page lacks."""
    text, missing = PAGE.read_text("utf-8"), []
    while printed:
        title, table = printed.popitem()
        place = re.compile(rf"^### {re.escape(title)}\n(?:[^|#\n].*\n|\n)*((?:\|.*\n)+)", re.MULTILINE)
        if found := place.search(text):
            text = text[: found.start(1)] + table + text[found.end(1) :]
        else:
            missing.append(title)
    PAGE.write_text(text, "utf-8")
    return missing
