"""Telling who drew a sketch. Every figure is on people whom the shipped metric never saw."""

from pathlib import Path

from benchmarks.authorship import checking, naming, papers_results
from benchmarks.authorship.held_out import HeldOut


def run(data: Path) -> None:
    sets = HeldOut(data / "authors")
    for topic in (naming, checking, papers_results):
        topic.run(sets)
