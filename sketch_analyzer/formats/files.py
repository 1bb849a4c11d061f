"""Choosing a file's format by its name, and saying which file an error is in."""

import gzip
import os
import re
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any

from sketch_analyzer.errors import SketchError, check_choice
from sketch_analyzer.formats.atomic import atomic_write
from sketch_analyzer.formats.places import LineError
from sketch_analyzer.ink import Sketch

PathLike = str | os.PathLike[str]

# A format's module is imported on first use, so that reading ndjson does not wait for the tracer.
_PICTURES = (".png", ".jpg", ".jpeg", ".webp")
_READERS = {
    **dict.fromkeys((".ndjson", ".jsonl", ".json"), "ndjson"),
    **dict.fromkeys((".svg", ".svgz"), "svg.reading"),
    **dict.fromkeys((".inkml", ".xml"), "inkml.reading"),
    **dict.fromkeys(_PICTURES, "picture.reading"),
}
_WRITERS = {
    ".ndjson": "ndjson:write",
    ".jsonl": "ndjson:write",
    ".json": "ndjson:write_array",
    ".svg": "svg.writing:write",
    ".inkml": "inkml.writing:write",
    ".xml": "inkml.writing:write",
    ".png": "picture.writing:write",
}
SMOOTHING_LEVELS = ("low", "medium", "high")
READ_SUFFIXES = (*_READERS, ".gz")
WRITE_SUFFIXES = tuple(_WRITERS)


def read_sketches(path: PathLike, smoothing: str = "low") -> list[Sketch]:
    """Every drawing in a file or folder. A fault anywhere in it raises `SketchError`.

    A picture is traced into strokes, with `smoothing` low, medium or high.
    """
    return list(iter_sketches(path, smoothing))


def iter_sketches(path: PathLike, smoothing: str = "low") -> Iterator[Sketch]:
    """As `read_sketches`, one drawing at a time: ndjson of any size takes constant memory."""
    return (sketch for _, sketch in iter_placed(path, smoothing))


def iter_placed(
    path: PathLike,
    smoothing: str = "low",
    progress: Callable[[int], None] | None = None,
    left_out: Callable[[str], None] = warnings.warn,
) -> Iterator[tuple[str, Sketch]]:
    """As `iter_sketches`, each drawing with its place: `file:line`.

    `progress` is told how many bytes of the current file have been read, and `left_out` of each
    fault that cost only a part of a file.
    """
    check_choice("smoothing", smoothing, SMOOTHING_LEVELS)
    for file in drawing_files(path):
        try:
            yield from _read_file(file, smoothing, progress, left_out)
        except LineError as error:
            raise SketchError(f"{file}, {error}") from error
        except SketchError as error:
            raise SketchError(f"{file}: {error}") from error
        except UnicodeError as error:
            raise SketchError(f"{file}: not UTF-8 text; is it really a {_suffix(file)} file?") from error
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise SketchError(f"{file}: cut off, damaged or not gzip: {error}") from error
        except OSError as error:
            raise SketchError(f"{file}: cannot be read: {error.strerror or error}") from error


def drawing_files(path: PathLike) -> list[Path]:
    """The file itself or, of a folder, the drawings in it and its subfolders, by name."""
    path = Path(path)
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return [path]
    found = [
        file
        for file in sorted(path.rglob("*"), key=_natural_order)
        if _suffix(file) in _READERS
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and file.is_file()
    ]
    if not found:
        raise SketchError(f"{path}: this folder holds no drawings")
    return found


def write_sketches(sketches: Iterable[Sketch] | Sketch, path: PathLike, overwrite: bool = False) -> None:
    """Writes the format that the name ends in, whole or not at all. Replaces a file only if asked."""
    path = Path(path)
    if _suffix(path) not in _WRITERS:
        raise SketchError(f"{path}: cannot write this kind of file; use {', '.join(WRITE_SUFFIXES)}")
    module, name = _WRITERS[_suffix(path)].split(":")
    with (
        atomic_write(path, overwrite) as file,
        gzip.GzipFile("", "wb", 6, file, mtime=0) if _zipped(path) else nullcontext(file) as stream,
    ):
        rest = iter([sketches] if isinstance(sketches, Sketch) else sketches)
        if (first := next(rest, None)) is None:
            raise SketchError("there are no drawings to write")
        getattr(_format(module), name)(chain([first], rest), stream)


def _read_file(
    path: Path, smoothing: str, progress: Callable[[int], None] | None, left_out: Callable[[str], None]
) -> Iterator[tuple[str, Sketch]]:
    with path.open("rb") as raw, gzip.open(raw) if _zipped(path) else raw as file:
        if _suffix(path) not in _READERS:
            raise SketchError(f"not a kind of file that can be read: {', '.join(READ_SUFFIXES)}")
        if not file.peek(1):
            raise SketchError("the file is empty")
        line = 0
        read = _format(_READERS[_suffix(path)]).read
        for line, sketch in read(file, smoothing) if _suffix(path) in _PICTURES else read(file):
            if progress and raw.seekable():
                progress(raw.tell())
            if isinstance(sketch, SketchError):
                left_out(f"{path}, {sketch}")
            else:
                yield f"{path}:{line}", sketch
        if not line:
            raise SketchError("the file holds no drawing")


def _natural_order(path: Path) -> list[str]:
    """Sorts as a file manager does: 9 before 10."""
    return [
        re.sub(r"\d+", lambda digits: digits[0].zfill(20), part.lower()) + f"\0{part}" for part in path.parts
    ]


def _format(name: str) -> Any:
    return import_module(f"{__package__}.{name}")


def _zipped(path: Path) -> bool:
    return path.suffix.lower() in (".gz", ".svgz")


def _suffix(path: Path) -> str:
    """The suffix that names the format, in lower case and under any `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix
