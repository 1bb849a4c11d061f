"""Writing a file whole or not at all."""

import os
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO, Self

from sketch_analyzer.errors import SketchError

RETRY_PAUSES = (0.02, 0.08, 0.2, 0.7)  # Seconds.


class Replacements:
    """Within its `with` block, `atomic_write` replaces an existing file only when `commit` is called."""

    def __init__(self) -> None:
        self.waiting: dict[Path, Path] = {}  # Each draft, with the path that it is for.

    def __enter__(self) -> Self:
        self._token = _replacements.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _replacements.reset(self._token)
        for draft in self.waiting:
            _remove(draft)

    def commit(self) -> None:
        """Replaces the files. Without this call, they stay as they were."""
        for draft, path in self.waiting.items():
            with _explained(path):
                replace_file(draft, Path(os.path.realpath(path)))
        self.waiting.clear()


_replacements: ContextVar[Replacements | None] = ContextVar("replacements", default=None)


@contextmanager
def atomic_write(path: str | os.PathLike[str], overwrite: bool = False) -> Iterator[BinaryIO]:
    """A binary file that becomes `path` when the block ends. After any error, `path` is as it was."""
    path = Path(path)
    if os.path.lexists(path) and not overwrite:
        raise SketchError(
            f"{path}: already exists; choose another name, or give --overwrite (overwrite=True)"
        )
    target = Path(os.path.realpath(path))  # A link keeps pointing at the file.
    draft = target.parent / f".{os.urandom(6).hex()}.part"
    with _explained(path), ExitStack() as tidying:
        tidying.callback(_remove, draft)
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            if not overwrite:
                raise SketchError("another program made it meanwhile")
            shutil.copymode(target, draft)
            if replacements := _replacements.get():
                replacements.waiting[draft] = path
                tidying.pop_all()
                return
        replace_file(draft, target)


def replace_file(draft: Path, target: Path) -> None:
    """Windows refuses while either file is open, as a virus scanner has each new one for a moment."""
    for pause in RETRY_PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    try:
        draft.replace(target)
    except PermissionError as error:
        raise PermissionError(error.errno, "it is read-only, or open in another program") from error


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except SketchError as error:
        raise SketchError(f"{path}: not written: {error}") from error
    except BrokenPipeError:
        raise  # The caller's output, not this file.
    except OSError as error:
        raise SketchError(f"{path}: cannot be written: {error.strerror or error}") from error


def _remove(draft: Path) -> None:
    with suppress(OSError):
        draft.chmod(stat.S_IWRITE)  # Windows would not delete a read-only file.
    with suppress(OSError):
        draft.unlink()
