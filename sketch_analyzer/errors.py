"""The one error that is meant for users' eyes."""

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
