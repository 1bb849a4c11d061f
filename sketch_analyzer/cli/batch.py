"""What every command that takes FILE... shares: a bad file costs one line, and the rest are still done."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Self, TypeVar

import click

from sketch_analyzer.cli.terminal import system_errors_explained
from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import SMOOTHING_LEVELS, drawing_files
from sketch_analyzer.formats.atomic import Replacements
from sketch_analyzer.formats.files import PICTURE_SUFFIXES, Portion, file_size, portions
from sketch_analyzer.ink import Sketch
from sketch_analyzer.wording import counted, printable

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 0.4  # A shorter job shows no progress bar.
BAR_SECONDS = 0.1  # The least time between two of its updates.
TASK_BYTES = 2**18  # Of files, read and worked on at once.

T = TypeVar("T")
Named = tuple[str, Sketch]  # A drawing with its id.


@dataclass
class _ReadingTask:
    """Small files, or one portion of a large one."""

    portions: list[tuple[int, Portion]]  # Each with its file's number.
    bytes_done: int  # Of all the files, at the end of this task.


@dataclass
class _TaskResult(Generic[T]):
    """What a task gave, and the faults that it met."""

    first_file: int
    bytes_done: int
    drawings: int = 0
    results: list[T] = field(default_factory=list)  # One, unless there was no drawing.
    warnings: list[str] = field(default_factory=list)
    errors: dict[int, str] = field(default_factory=dict)  # By the file's number.


class Batch:
    """The drawings of some files and folders, as a stream of (id, sketch).

    Use it in a `with` block, which ends the command with status 1 if anything was reported. A file that is
    written within the block replaces an existing one only at its end, and only if nothing was.
    A long job shows a progress bar when standard error is a terminal.
    """

    def __init__(self, paths: Iterable[Path], smoothing: str = SMOOTHING_LEVELS[0]) -> None:
        self.failed = False
        self.count = 0
        self._smoothing = smoothing
        self._bar: Progress | None = None
        self._bar_due = time.monotonic() + QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self._out: Path | None = None
        self._files: list[Path] = []
        self._replacements = Replacements()
        for path in paths:
            try:
                self._files += drawing_files(path, self.warn)
            except SketchError as error:
                self.report(error)

    def __enter__(self) -> Self:
        self._replacements.__enter__()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        try:
            if self._bar:
                self._bar.stop()
            if kind is None and not self.failed:
                self._replacements.commit()
            if kind is None and self._out:
                click.echo(printable(self._outcome()), err=True)
            if kind is None and self.failed:
                raise click.exceptions.Exit(1)
        finally:
            self._replacements.__exit__()

    def __iter__(self) -> Iterator[Named]:
        """With nothing readable, ends the command at once, so that no empty output is written."""
        # Only a picture takes longer to read than its strokes take to come back from another process.
        traces = any(file.suffix.lower() in PICTURE_SUFFIXES for file in self._files)
        return chain.from_iterable(self.map(list, None if traces else 1))

    def map(self, work: Callable[[list[Named]], T], jobs: int | None) -> Iterator[T]:
        """What `work` makes of the drawings, some at a time and in order. See `in_order` for `jobs`."""
        from sketch_analyzer.cli.workers import in_order

        broken: set[int] = set()
        for done in in_order(partial(_do, work, self._smoothing), self._tasks(broken), jobs):
            if done.first_file in broken:  # As with one process, a file ends at its first fault.
                continue
            self.count += done.drawings
            self._show_progress(done.bytes_done)
            for text in done.warnings:
                self.warn(text)
            yield from done.results
            for number, error in done.errors.items():
                broken.add(number)
                self.report(error)
        if not self.count:
            raise click.exceptions.Exit(1)

    def sketches(self) -> Iterator[Sketch]:
        """The drawings without their ids."""
        return (sketch for _, sketch in self)

    def report(self, error: SketchError | str) -> None:
        """Tells of a fault in one line, and lets the work go on."""
        self.failed = True
        self.echo(f"Error: {printable(str(error))}", err=True)

    def echo(self, text: str, err: bool = False) -> None:
        """Prints a line without disturbing the progress bar."""
        bar = self._bar if err or sys.stdout.isatty() else None
        if bar:
            bar.stop()
        with system_errors_explained():  # Here, or the file that is being written would get the blame.
            click.echo(text, err=err)
        if bar:
            bar.start()

    def will_write(self, out: Path, *other_inputs: Path) -> None:
        """Refuses an output file that is one of the inputs, under any name. Its fate is told at the end."""
        for file in (*self._files, *other_inputs):
            if _is_same_file(out, file):
                raise SketchError(f"{out}: is also an input; choose another name for the output")
        self._out = out

    def _outcome(self) -> str:
        if self._replacements.waiting:
            return f"{self._out} was left as it was, since not all went well."
        return f"Wrote {self._out}" + (f", from {counted(self.count, 'drawing')}." if self.count else ".")

    def warn(self, text: str) -> None:
        """Tells in one line of what was passed over. The command still succeeds."""
        self.echo(f"Warning: {printable(text)}", err=True)

    def _tasks(self, broken: set[int]) -> Iterator[_ReadingTask]:
        small: list[tuple[int, Portion]] = []
        before = weight = 0
        for number, file in enumerate(self._files):
            size = file_size(file)
            for portion in portions(file, TASK_BYTES):
                if number in broken:
                    break
                small.append((number, portion))
                weight += portion.weight
                if weight >= TASK_BYTES or portion.continues:
                    yield _ReadingTask(small, before + portion.position)
                    small, weight = [], 0
            before += size
        if small:
            yield _ReadingTask(small, before)

    def _show_progress(self, bytes_done: int) -> None:
        if time.monotonic() < self._bar_due:
            return
        self._bar_due = time.monotonic() + BAR_SECONDS
        if self._bar is None:
            from rich.console import Console
            from rich.progress import Progress

            # Refreshing by itself would start a thread, beside which workers could not be forked safely.
            console = Console(stderr=True)
            self._bar = Progress(console=console, auto_refresh=False, transient=True, redirect_stdout=False)
            self._bar.add_task("", total=sum(map(file_size, self._files)) or None)
            self._bar.start()
        description = counted(self.count, "drawing")
        self._bar.update(self._bar.task_ids[0], completed=bytes_done, description=description, refresh=True)


def _do(work: Callable[[list[Named]], T], smoothing: str, task: _ReadingTask) -> _TaskResult[T]:
    done: _TaskResult[T] = _TaskResult(task.portions[0][0], task.bytes_done)
    named = []
    for number, portion in task.portions:
        try:
            for place, sketch in portion.read(smoothing, done.warnings.append):
                named.append((place if sketch.id is None else sketch.id, sketch))
        except SketchError as error:
            done.errors[number] = str(error)
    done.drawings, done.results = len(named), [work(named)] if named else []
    return done


def _is_same_file(a: Path, b: Path) -> bool:
    with suppress(OSError):
        return a.samefile(b)
    return False
