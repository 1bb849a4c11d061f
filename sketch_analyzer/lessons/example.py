"""The picture that a lesson may show beside its task."""

import io
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import iter_sketches
from sketch_analyzer.formats.files import PICTURE_SUFFIXES
from sketch_analyzer.formats.picture.loading import pages
from sketch_analyzer.formats.raster import INK, fit_lines, patches
from sketch_analyzer.ink import Sketch

SIDE = 640  # Pixels: the most that is kept, enough for a dense screen.
MARGIN = 24  # Pixels around a drawing.
PEN_WIDTH = 6  # Pixels.


def example_from_file(path: Path) -> bytes:
    """A picture or any readable drawing, as a small PNG. A photo's place, date and camera are left out."""
    if path.suffix.lower() not in PICTURE_SUFFIXES:
        return example_from_sketch(next(iter_sketches(path)))
    try:
        with path.open("rb") as file:
            return _png(_small(file))
    except SketchError as error:
        raise SketchError(f"{path}: {error}") from error
    except OSError as error:
        raise SketchError(f"{path}: cannot be read: {error.strerror or error}") from error


def example_from_sketch(sketch: Sketch) -> bytes:
    """The drawing as a small PNG."""
    if not sketch.strokes:
        raise SketchError("the example has no ink in it")
    paper = Image.new("RGB", (SIDE, SIDE), "white")
    lines = fit_lines(sketch.strokes, (MARGIN, MARGIN, SIDE - 2 * MARGIN, SIDE - 2 * MARGIN))
    for corner, alpha in patches(lines, PEN_WIDTH, (0, 0, SIDE, SIDE)):
        paper.paste(INK, corner, Image.fromarray(alpha))
    return _png(paper.convert("L"))


def example_picture(example: bytes) -> Image.Image:
    """A lesson's example, in RGB."""
    if not example.startswith(b"\x89PNG"):
        raise SketchError("the example is not a PNG picture")
    return _small(io.BytesIO(example))


def _small(file: BinaryIO) -> Image.Image:
    for picture, _ in pages(file):
        picture.thumbnail((SIDE, SIDE))
        picture.info.clear()
        return picture
    raise SketchError("the file holds no picture")


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
