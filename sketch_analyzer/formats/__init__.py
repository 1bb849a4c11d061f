"""Reading and writing drawings: one module a file format, behind one reader and one writer."""

from sketch_analyzer.formats.atomic import atomic_write
from sketch_analyzer.formats.files import (
    READ_SUFFIXES,
    SMOOTHING_LEVELS,
    WRITE_SUFFIXES,
    PathLike,
    drawing_files,
    iter_placed,
    iter_sketches,
    read_sketches,
    write_sketches,
)
from sketch_analyzer.formats.ndjson import decode_sketch, encode_sketch

__all__ = [
    "READ_SUFFIXES",
    "SMOOTHING_LEVELS",
    "WRITE_SUFFIXES",
    "PathLike",
    "atomic_write",
    "decode_sketch",
    "drawing_files",
    "encode_sketch",
    "iter_placed",
    "iter_sketches",
    "read_sketches",
    "write_sketches",
]
