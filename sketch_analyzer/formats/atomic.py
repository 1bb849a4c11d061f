"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sketch_analyzer.errors import SketchError


@contextmanager
def atomic_write(path: str | os.PathLike[str], overwrite: bool = False) -> Iterator[BinaryIO]:
    """A binary file that becomes `path` when the block ends. After any error, `path` is as it was."""
    path = Path(path)
    if os.path.lexists(path) and not overwrite:
        raise SketchError(f"{path}: already exists; choose another name, or ask to overwrite it")
    target = Path(os.path.realpath(path))  # A link keeps pointing at the file.
    draft = target.parent / f".{os.urandom(6).hex()}.part"
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            if not overwrite:
                raise SketchError("another program made it meanwhile")
            shutil.copymode(target, draft)
        draft.replace(target)
    except SketchError as error:
        raise SketchError(f"{path}: not written: {error}") from error
    except BrokenPipeError:
        raise  # The caller's output, not this file.
    except OSError as error:
        raise SketchError(f"{path}: cannot be written: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()
