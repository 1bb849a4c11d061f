"""The one error that is meant for users' eyes."""

import errno
import sys
from collections.abc import Sequence
from os import PathLike


class SketchError(ValueError):
    """Something the user can put right. The message is one line that names the place and the cause."""


def check_choice(setting: str, value: str, choices: Sequence[str]) -> str:
    """The value, if it is one of the choices."""
    if not isinstance(value, str) or value not in choices:
        raise SketchError(f"there is no {setting} {value!r}: choose from {', '.join(choices)}")
    return value


def check_path(path: object) -> None:
    """Refuses what cannot name a file."""
    if not isinstance(path, str | PathLike):
        raise SketchError(f"expected a name or a path, not {type(path).__name__}")


def is_broken_pipe(error: OSError) -> bool:
    """Whether a write failed because its reader has gone, which Windows reports as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or error.errno == errno.EPIPE
