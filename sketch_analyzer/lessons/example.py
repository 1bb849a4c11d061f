"""The picture that a lesson may show beside its task."""

import io
import warnings
from pathlib import Path

from PIL import Image, ImageOps

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import iter_sketches
from sketch_analyzer.formats.limits import MAX_PIXELS, check_limit
from sketch_analyzer.formats.raster import INK, fit_lines, patches
from sketch_analyzer.ink import Sketch

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
SIDE = 640  # Pixels: the most that is kept, enough for a dense screen.
MARGIN = 24  # Pixels around a drawing.
PEN_WIDTH = 6  # Pixels.


def example_from_file(path: Path) -> bytes:
    """A picture or any readable drawing, as a small PNG. A photo's place, date and camera are left out."""
    if path.suffix.lower() not in PICTURE_SUFFIXES:
        return example_from_sketch(next(iter_sketches(path)))
    try:
        picture = _opened(path, MAX_PIXELS)
    except SketchError as error:
        raise SketchError(f"{path}: {error}") from error
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    return _png(paper)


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
    """A lesson's example, in RGBA."""
    return _opened(io.BytesIO(example), SIDE * SIDE)


def _opened(file: Path | io.BytesIO, most_pixels: int) -> Image.Image:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(file, formats=("PNG", "JPEG", "WEBP")) as image,
        ):
            check_limit(image.width * image.height, most_pixels, "pixels")
            image.thumbnail((SIDE, SIDE))
            return ImageOps.exif_transpose(image).convert("RGBA")
    except SketchError:
        raise
    except Image.UnidentifiedImageError as error:
        raise SketchError("not a PNG, JPEG or WebP picture") from error
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise SketchError(
            f"the picture cannot be read: {getattr(error, 'strerror', None) or error}"
        ) from error


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
