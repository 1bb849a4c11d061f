"""Choosing a file's format by its name, and saying which file an error is in."""

import gzip
import os
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from sketch_analyzer.errors import SketchError, check_choice, check_path
from sketch_analyzer.formats import ndjson
from sketch_analyzer.formats.atomic import atomic_write
from sketch_analyzer.formats.folders import files_in
from sketch_analyzer.formats.places import LineError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.ink.checks import check_sketches

PathLike = str | os.PathLike[str]

# A format's module is imported on first use, so that reading ndjson does not wait for the tracer.
PICTURE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".webp", ".heic", ".heif", ".avif"),
    *(".tif", ".tiff", ".bmp", ".gif", ".pdf"),
)
_READERS = {
    **dict.fromkeys((".ndjson", ".jsonl", ".json"), "ndjson"),
    **dict.fromkeys((".svg", ".svgz"), "svg.reading"),
    **dict.fromkeys((".inkml", ".xml"), "inkml.reading"),
    **dict.fromkeys(PICTURE_SUFFIXES, "picture.reading"),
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
_NO_DRAWING = "the file holds no drawing"
_XML_SLOWER = 4  # How many times longer XML takes to read than as many bytes of JSON.
SMOOTHING_LEVELS = ("low", "medium", "high")
READ_SUFFIXES = (*_READERS, ".gz")
WRITE_SUFFIXES = tuple(_WRITERS)


def read_sketches(path: PathLike, smoothing: str = "low") -> list[Sketch]:
    """Every drawing in the file or folder at `path`. A fault anywhere in it raises `SketchError`.

    A picture is traced into strokes, with `smoothing` low, medium or high.
    """
    return list(iter_sketches(path, smoothing))


def iter_sketches(path: PathLike, smoothing: str = "low") -> Iterator[Sketch]:
    """As `read_sketches`, one drawing at a time: ndjson of any size takes constant memory."""
    return (sketch for _, sketch in iter_placed(path, smoothing))


def iter_placed(
    path: PathLike, smoothing: str = "low", left_out: Callable[[str], None] = warnings.warn
) -> Iterator[tuple[str, Sketch]]:
    """As `iter_sketches`, each drawing with its place: `file:line`.

    `left_out` is told of each fault that cost only a part of a file, and of a folder's other kinds of file.
    """
    check_choice("smoothing", smoothing, SMOOTHING_LEVELS)
    for file in drawing_files(path, left_out):
        with _explained(file):
            yield from _read_file(file, smoothing, left_out)


def drawing_files(path: PathLike, left_out: Callable[[str], None] = warnings.warn) -> list[Path]:
    """The file itself or, of a folder, the drawings in it and its subfolders, by name."""
    check_path(path)
    path = Path(path)
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return [path]
    found = files_in(path, lambda file: _suffix(file) in _READERS, left_out)
    if not found:
        raise SketchError(f"{path}: this folder holds no drawings")
    return found


@dataclass
class Portion:
    """A file, or some lines or a page of one. It is not decoded yet, so is quick to send to a process."""

    file: Path
    weight: int  # How long it takes to read, as bytes of JSON.
    position: int = 0  # The bytes of the file up to its end.
    records: list[tuple[int, bytes]] | None = None  # Each with its line. None stands for the whole file.
    page: int | None = None  # Of a PDF that has several, from 1.
    continues: bool = False  # An earlier portion has the start of the file.
    fault: str | None = None  # What ended the file after these records.

    def read(self, smoothing: str, left_out: Callable[[str], None]) -> Iterator[tuple[str, Sketch]]:
        """Its drawings with their places, as `iter_placed` gives them."""
        with _explained(self.file):
            if self.records is None:
                yield from _read_file(self.file, smoothing, left_out, self.page)
            for line, data in self.records or ():
                yield _place(self.file, line), ndjson.decode_at(line, data)
        if self.fault:
            raise SketchError(self.fault)


def portions(path: Path, weight: int) -> Iterator[Portion]:
    """A JSON file in portions of about this `weight`, a PDF by pages, or any other file as one.

    A fault in the file is raised only when its portion is read.
    """
    size = file_size(path)
    if _READERS.get(_suffix(path)) == "ndjson":
        yield from _json_portions(path, weight)
    elif _suffix(path) == ".pdf" and (count := _page_count(path)) > 1:
        for page in range(1, count + 1):
            yield Portion(path, weight, size * page // count, page=page, continues=page > 1)
    else:
        yield Portion(path, weight if _suffix(path) in PICTURE_SUFFIXES else size * _XML_SLOWER, size)


def file_size(path: Path) -> int:
    """In bytes; 0 if the file is out of reach."""
    with suppress(OSError):
        return path.stat().st_size
    return 0


def _page_count(path: Path) -> int:
    """Of a PDF; 0 if it cannot be read."""
    with suppress(SketchError), _explained(path), _opened(path) as (_, file):
        return _format("picture.loading").pdf_page_count(file)
    return 0


def _json_portions(path: Path, weight: int) -> Iterator[Portion]:
    records: list[tuple[int, bytes]] = []
    portion = Portion(path, 0, records=records)
    try:
        with _explained(path), _opened(path) as (raw, file):
            for record in ndjson.records(file):
                if portion.weight >= weight:
                    yield portion
                    records = []
                    portion = Portion(path, 0, records=records, continues=True)
                records.append(record)
                portion.weight += len(record[1])
                portion.position = raw.tell() if raw.seekable() else 0
            if not records:
                raise SketchError(_NO_DRAWING)
    except SketchError as error:
        portion.fault = str(error)
    yield portion


def write_sketches(sketches: Iterable[Sketch] | Sketch, path: PathLike, overwrite: bool = False) -> None:
    """Writes the format that `path` ends in, whole or not at all. Replaces a file only with `overwrite`."""
    check_path(path)
    path = Path(path)
    if _suffix(path) not in _WRITERS:
        raise SketchError(f"{path}: cannot write this kind of file; use {', '.join(WRITE_SUFFIXES)}")
    module, name = _WRITERS[_suffix(path)].split(":")
    with (
        atomic_write(path, overwrite) as file,
        gzip.GzipFile("", "wb", 6, file, mtime=0) if _zipped(path) else nullcontext(file) as stream,
    ):
        rest = check_sketches([sketches] if isinstance(sketches, Sketch) else sketches)
        if (first := next(rest, None)) is None:
            raise SketchError("there are no drawings to write")
        getattr(_format(module), name)(chain([first], rest), stream)


def _read_file(
    path: Path, smoothing: str, left_out: Callable[[str], None], page: int | None = None
) -> Iterator[tuple[str, Sketch]]:
    with _opened(path) as (_, file):
        reader, line = _format(_READERS[_suffix(path)]), 0
        if page:
            found = reader.read_pdf_page(file, smoothing, page)
        else:
            found = reader.read(file, smoothing) if _suffix(path) in PICTURE_SUFFIXES else reader.read(file)
        for line, sketch in found:
            if isinstance(sketch, SketchError):
                left_out(f"{path}, {sketch}")
            else:
                yield _place(path, line), sketch
        if not line:
            raise SketchError(_NO_DRAWING)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[BinaryIO, Any]]:
    """The file as it is on the disk, and unzipped."""
    with path.open("rb") as raw, gzip.open(raw) if _zipped(path) else raw as file:
        if _suffix(path) not in _READERS:
            raise SketchError(f"not a kind of file that can be read: {', '.join(READ_SUFFIXES)}")
        if not file.peek(1):
            raise SketchError("the file is empty")
        yield raw, file


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        yield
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


def _place(path: Path, line: int) -> str:
    """`file:line`. It may become an id, so bytes of the name that are not UTF-8 are escaped."""
    return f"{os.fsencode(path).decode(errors='backslashreplace')}:{line}"


def _format(name: str) -> Any:
    return import_module(f"{__package__}.{name}")


def _zipped(path: Path) -> bool:
    return path.suffix.lower() in (".gz", ".svgz")


def _suffix(path: Path) -> str:
    """The suffix that names the format, in lower case and under any `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix
