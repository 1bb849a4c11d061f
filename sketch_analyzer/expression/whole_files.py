"""Reading a file that is needed in one piece."""

from pathlib import Path

from sketch_analyzer.errors import SketchError


def read_at_most(path: Path, limit: int) -> bytes:
    """The bytes of an ordinary file, unless it has over `limit` of them."""
    try:
        if path.stat().st_size > limit:
            raise SketchError(f"{path}: too large: the limit is {limit // 2**20} MB")
        if not path.is_file():
            raise SketchError(f"{path}: is not a file")
        return path.read_bytes()
    except OSError as error:
        raise SketchError(f"{path}: cannot be read: {error.strerror or error}") from error
