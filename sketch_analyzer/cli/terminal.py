"""How a command meets its surroundings: its output, its warnings, and being told to stop."""

import errno
import json
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from glob import glob
from io import TextIOWrapper

import click
import msgspec

from sketch_analyzer.errors import is_broken_pipe
from sketch_analyzer.wording import printable


def expand_wildcards(arguments: list[str]) -> list[str]:
    """Does what Windows' shells leave to each program: `~`, `*` and `?`.

    click would also expand brackets, and so take `photo[1].png` for `photo1.png`.
    """
    expanded = []
    for argument in map(os.path.expanduser, arguments):
        matches = glob(argument.replace("[", "[[]"), recursive=True) if {"*", "?"} & set(argument) else []  # noqa: PTH207
        expanded += sorted(matches) or [argument]
    return expanded


def json_line(value: object) -> str:
    """One line of JSON. It is ASCII, so no shell misreads it and no name in it can steer a terminal."""
    return json.dumps(value, default=msgspec.to_builtins, separators=(",", ":"))


def warn(text: str) -> None:
    """Prints a warning as one line."""
    click.echo(f"Warning: {printable(text)}", err=True)


def prepare_output() -> None:
    """A name in any script must print. Files and pipes get UTF-8, where Windows would pick a code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(
                encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace"
            )


@contextmanager
def system_errors_explained() -> Iterator[None]:
    """Shows as one line an `OSError` that no reader or writer has explained: mostly a failure to print."""
    try:
        yield
    except OSError as error:
        if is_broken_pipe(error):  # The reader has had enough, and click ends quietly on this error.
            raise OSError(errno.EPIPE, error.strerror) from error
        try:
            sys.stdout.flush()
        except OSError:  # Python would try again as it exits, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        place = "cannot write the output" if error.filename is None else error.filename
        raise click.ClickException(printable(f"{place}: {error.strerror or error}")) from error


@contextmanager
def warnings_as_lines() -> Iterator[None]:
    """Shows a warning as one line, with no place in the source."""
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: warn(str(message))
        yield


@contextmanager
def tidy_exit_on_signals() -> Iterator[None]:
    """Being told to stop unwinds the command as Ctrl+C does, so that no half-written file stays."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    in_main_thread = threading.current_thread() is threading.main_thread()
    ours = [number for number in numbers if in_main_thread and signal.getsignal(number) == signal.SIG_DFL]
    for number in ours:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)
