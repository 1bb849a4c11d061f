"""A PNG, JPEG or WebP picture, traced into strokes."""

import warnings
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats.limits import MAX_PIXELS, check_ink, check_limit
from sketch_analyzer.formats.picture.paper import find_ink
from sketch_analyzer.formats.tracing import trace
from sketch_analyzer.ink import Sketch

# Pictures are traced with their longer side between these, in pixels.
SMALLEST, LARGEST = 300, 1600


def read(file: BinaryIO, smoothing: str) -> Iterator[tuple[int, Sketch]]:
    image, scale = _load(file)
    lines = trace(find_ink(image), smoothing)
    if not lines:
        raise SketchError("the picture is blank: no lines were found in it")
    check_ink(len(lines), sum(map(len, lines)))
    yield 1, Sketch([(line * scale).round(2) for line in lines], traced=True)


def _load(file: BinaryIO) -> tuple[Image.Image, float]:
    """The picture upright, opaque and at a size for tracing, and the file's pixels to one of its own."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Of size, checked here, and of damaged EXIF.
            image: Image.Image = Image.open(file, formats=("PNG", "JPEG", "WEBP"))
            check_limit(image.width * image.height, MAX_PIXELS, "pixels")
            side = max(image.size)
            scale = side / min(max(side, SMALLEST), LARGEST)
            image.draft(None, _scaled(image, scale))  # JPEG decodes much faster at a half or a quarter.
            ImageOps.exif_transpose(image, in_place=True)
    except SketchError:
        raise
    except Image.DecompressionBombError as error:
        raise SketchError(f"too large: the limit is {MAX_PIXELS:,} pixels") from error
    except Image.UnidentifiedImageError as error:
        raise SketchError("not a PNG, JPEG or WebP picture") from error
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise SketchError(f"the picture is cut off or damaged: {error}") from error

    if image.mode.startswith("I"):  # Pillow would clip sixteen bits to eight, not scale them.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    image = image.resize(_scaled(image, scale * max(image.size) / side), Image.Resampling.BICUBIC)
    return _opaque(image) if mode == "RGBA" else image, scale


def _scaled(image: Image.Image, scale: float) -> tuple[int, int]:
    return max(round(image.width / scale), 1), max(round(image.height / scale), 1)


def _opaque(image: Image.Image) -> Image.Image:
    """The picture laid on white or, if all that shows of it is pale, on black."""
    alpha = np.asarray(image.getchannel("A"))
    shown = np.asarray(image.convert("L"))[alpha > alpha.max() / 2]
    pale = shown.size < alpha.size / 2 and shown.min(initial=255) > 160
    paper = Image.new("RGB", image.size, "black" if pale else "white")
    paper.paste(image, mask=image)
    return paper
