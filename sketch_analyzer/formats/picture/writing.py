"""Sketches as a PNG on white, in their own colours and widths."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import BinaryIO

from PIL import Image, ImageDraw

from sketch_analyzer.formats.colouring import filled_shapes
from sketch_analyzer.formats.raster import INK, fit, patches, shown_width
from sketch_analyzer.formats.sheet import MARGIN, Sheet, sheetful
from sketch_analyzer.ink import Sketch


def write(sketches: Iterable[Sketch], file: BinaryIO) -> None:
    """The sketches side by side, in one picture."""
    shown = sheetful(sketches)
    sheet = Sheet(len(shown))
    image = Image.new("RGB", sheet.size, "white")
    for index, sketch in enumerate(shown):
        scale, offset = fit(sketch.strokes, sheet.box(index, MARGIN))
        for colour, outline in filled_shapes(sketch):
            ImageDraw.Draw(image).polygon((outline * scale + offset).ravel().tolist(), colour)
        for (colour, width), strokes in groupby(sketch.strokes, attrgetter("colour", "width")):
            lines = [stroke.points * scale + offset for stroke in strokes]
            for corner, alpha in patches(lines, shown_width(width, scale), sheet.box(index)):
                image.paste(colour or INK, corner, Image.fromarray(alpha))
    image.save(file, "PNG")
