"""What every command that takes FILE... shares: a bad file costs one line, and the rest are still done."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

import click

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import SMOOTHING_LEVELS, drawing_files, iter_placed
from sketch_analyzer.ink import Sketch
from sketch_analyzer.wording import counted, printable

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 0.4  # A shorter job shows no progress bar.


class Batch:
    """The drawings of some files and folders, as a stream of (id, sketch).

    Use it in a `with` block, which ends the command with status 1 if anything was reported.
    A long job shows a progress bar when standard error is a terminal.
    """

    def __init__(self, paths: Iterable[Path], smoothing: str = SMOOTHING_LEVELS[0]) -> None:
        self.failed = False
        self.count = 0
        self._smoothing = smoothing
        self._bar: Progress | None = None
        self._bar_due = time.monotonic() + QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self._bytes_done = 0
        self._files: list[Path] = []
        for path in paths:
            try:
                self._files += drawing_files(path)
            except SketchError as error:
                self.report(error)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if self._bar:
            self._bar.stop()
        if self.failed and kind is None:
            raise click.exceptions.Exit(1)

    def __iter__(self) -> Iterator[tuple[str, Sketch]]:
        """With nothing readable, ends the command at once, so that no empty output is written."""
        for file in self._files:
            try:
                for place, sketch in iter_placed(file, self._smoothing, self._show_progress, self._warn):
                    self.count += 1
                    yield place if sketch.id is None else sketch.id, sketch
            except SketchError as error:
                self.report(error)
            self._bytes_done += _size(file)
        if not self.count:
            raise click.exceptions.Exit(1)

    def sketches(self) -> Iterator[Sketch]:
        return (sketch for _, sketch in self)

    def report(self, error: SketchError | str) -> None:
        """Tells of a fault in one line, and lets the work go on."""
        self.failed = True
        self.echo(f"Error: {printable(str(error))}", err=True)

    def echo(self, text: str | bytes, err: bool = False) -> None:
        """Prints a line without disturbing the progress bar."""
        bar = self._bar if err or sys.stdout.isatty() else None
        if bar:
            bar.stop()
        click.echo(text, err=err)
        if bar:
            bar.start()

    def protect(self, out: Path, *other_inputs: Path) -> None:
        """Refuses an output file that is one of the inputs, under any name."""
        for file in (*self._files, *other_inputs):
            same = False
            with suppress(OSError):
                same = out.samefile(file)
            if same:
                raise SketchError(f"{out}: is also an input; choose another name for the output")

    def _warn(self, text: str) -> None:
        self.echo(f"Warning: {printable(text)}", err=True)

    def _show_progress(self, position: int) -> None:
        if time.monotonic() < self._bar_due:
            return
        self._bar_due = time.monotonic() + 0.1
        if self._bar is None:
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            self._bar.add_task("", total=sum(map(_size, self._files)) or None)
            self._bar.start()
        done = self._bytes_done + position
        self._bar.update(self._bar.task_ids[0], completed=done, description=counted(self.count, "drawing"))


def _size(file: Path) -> int:
    with suppress(OSError):
        return file.stat().st_size
    return 0
