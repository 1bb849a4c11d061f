"""Sketches as a PNG of plain ink on white."""

from collections.abc import Iterable
from typing import BinaryIO

from PIL import Image

from sketch_analyzer.formats.raster import INK, PEN_WIDTH, fit_lines, patches
from sketch_analyzer.formats.sheet import MARGIN, Sheet, sheetful
from sketch_analyzer.ink import Sketch


def write(sketches: Iterable[Sketch], file: BinaryIO) -> None:
    shown = sheetful(sketches)
    sheet = Sheet(len(shown))
    image = Image.new("RGB", sheet.size, "white")
    for index, sketch in enumerate(shown):
        lines = fit_lines(sketch.strokes, sheet.box(index, MARGIN))
        for corner, alpha in patches(lines, PEN_WIDTH, sheet.box(index)):
            image.paste(INK, corner, Image.fromarray(alpha))
    image.save(file, "PNG")
