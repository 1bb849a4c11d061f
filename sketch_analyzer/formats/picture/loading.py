"""The pages of a picture file or a PDF: upright, opaque and at a size for tracing."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any, BinaryIO

import numpy as np
from PIL import Image, ImageOps, PngImagePlugin

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats.limits import MAX_PAGES, MAX_PIXELS, check_limit

# Pictures are traced with their longer side between these, in pixels.
SMALLEST, LARGEST = 300, 1600
KINDS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
PIXELS_A_POINT = 96 / 72  # A PDF is measured in pixels of 1/96 inch, as SVG is.
PDF_OBJECTS_SEEN = 3  # A scan is among a page's first objects...
WHOLE_PAGE = 0.7  # ...and covers this share of its longer side.
FAX_ASPECTS = (1.5, 3)  # A fax's pixels are between this many times taller than wide.
PALE = 160  # Of 255. Ink that is all brighter was meant for a dark page.
THUMBNAIL = 254  # The TIFF tag whose lowest bit marks a small copy of another page.

# Editors keep their history in a PNG's text. Pillow still limits all of it together to this.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY
_PDFIUM = threading.Lock()  # It must not be called from two threads at once.

# A picture, and how many of the file's pixels each of its own stands for.
Page = tuple[Image.Image, float]


def pages(file: BinaryIO) -> Iterator[Page]:
    """Each page of a PDF or TIFF, or the one picture of any other kind. The content tells the kind."""
    if not file.seekable():
        file = io.BytesIO(file.read())
    start = file.read(1024)
    file.seek(0)
    if start.lstrip(b"\xef\xbb\xbf\r\n ").startswith(b"%PDF-"):
        with _pdf(file) as (document, count):
            yield from (_rendered(document, index) for index in range(count))
        return
    with _decoding():
        image = Image.open(file, formats=_phone_kinds() if start[4:8] == b"ftyp" else KINDS)
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        check_limit(count, MAX_PAGES, "pages")
    for index in range(count):
        with _decoding():
            if index:
                image.seek(index)
            if count > 1 and getattr(image, "tag_v2", {}).get(THUMBNAIL, 0) & 1:
                continue
            page = _prepared(image)
        yield page


def pdf_page_count(file: BinaryIO) -> int:
    """How many pages a PDF has."""
    with _pdf(file) as (_, count):
        return count


def pdf_page(file: BinaryIO, number: int) -> Page:
    """One page of a PDF, counting from 1."""
    with _pdf(file) as (document, _):
        return _rendered(document, number - 1)


def _phone_kinds() -> tuple[str, ...]:
    from pi_heif import register_heif_opener  # Slow to import, and most files do without.

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return "HEIF", "AVIF"


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Of size, which is checked, and of damaged EXIF.
            yield
    except SketchError:
        raise
    except Image.DecompressionBombError as error:
        raise SketchError(f"too large: the limit is {MAX_PIXELS:,} pixels") from error
    except Image.UnidentifiedImageError as error:
        raise SketchError("not a PNG, JPEG or WebP picture, nor HEIC, AVIF, TIFF, BMP, GIF or PDF") from error
    except Exception as error:  # Decoders raise many kinds.
        raise SketchError(f"the picture is cut off or damaged: {' '.join(str(error).split())}") from error


@contextmanager
def _pdf(file: BinaryIO) -> Iterator[tuple[Any, int]]:
    """The open document, and its number of pages."""
    import pypdfium2  # Slow to import, and most files do without.

    try:
        with _PDFIUM:
            document = pypdfium2.PdfDocument(file)
            count = len(document)
        try:
            check_limit(count, MAX_PAGES, "pages")
            yield document, count
        finally:
            with _PDFIUM:
                document.close()
    except (pypdfium2.PdfiumError, ValueError) as error:
        if isinstance(error, SketchError):
            raise
        locked = "password" in str(error).lower()
        raise SketchError(f"the PDF {'needs a password' if locked else 'is cut off or damaged'}") from error


def _rendered(document: Any, index: int) -> Page:
    with _PDFIUM, closing(document[index]) as page:
        scale = _pdf_side(page) / max(page.get_size())
        with closing(page.render(scale)) as bitmap:
            return bitmap.to_pil().convert("RGB"), PIXELS_A_POINT / scale


def _pdf_side(page: Any) -> float:
    """The pixels to draw a page's longer side in. A scan is not enlarged, which would show its blocks."""
    from pypdfium2 import PdfImage

    side = max(page.get_size())
    for part in islice(page.get_objects(max_depth=1), PDF_OBJECTS_SEEN):
        if isinstance(part, PdfImage):
            left, bottom, right, top = part.get_bounds()
            if (covered := max(right - left, top - bottom)) > WHOLE_PAGE * side:
                return min(max(max(part.get_px_size()) * side / covered, SMALLEST), LARGEST)
    return LARGEST


def _prepared(image: Image.Image) -> Page:
    """The picture upright, opaque, in RGB and at a size for tracing."""
    check_limit(image.width * image.height, MAX_PIXELS, "pixels")
    side = max(image.size)
    scale = side / min(max(side, SMALLEST), LARGEST)
    across, down = image.info.get("dpi", (1, 1))
    image.draft(None, _scaled(image, scale))  # JPEG decodes much faster at a half or a quarter.
    ImageOps.exif_transpose(image, in_place=True)
    fax = image.format == "TIFF" and FAX_ASPECTS[0] * down < across < FAX_ASPECTS[1] * down
    if image.mode == "F":
        image = image.point(lambda value: value * 255) if np.asarray(image).max() <= 1 else image
    elif image.mode.startswith("I"):  # Pillow would clip sixteen bits to eight, not scale them.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    width, height = _scaled(image, scale * max(image.size) / side)
    image = image.resize((width, round(height * across / down) if fax else height), Image.Resampling.BICUBIC)
    return _opaque(image) if mode == "RGBA" else image.convert("RGB"), scale


def _scaled(image: Image.Image, scale: float) -> tuple[int, int]:
    return max(round(image.width / scale), 1), max(round(image.height / scale), 1)


def _opaque(image: Image.Image) -> Image.Image:
    """The picture laid on white or, if all that shows of it is pale, on black."""
    alpha = np.asarray(image.getchannel("A"))
    shown = np.asarray(image.convert("L"))[alpha > alpha.max() / 2]
    pale = shown.size < alpha.size / 2 and shown.min(initial=255) > PALE
    paper = Image.new("RGB", image.size, "black" if pale else "white")
    paper.paste(image, mask=image)
    return paper
