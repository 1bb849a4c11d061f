"""Pictures of sketches with their things named and their parts in colour."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import Element, SubElement

import pygame

from sketch_analyzer.formats import atomic_write, markup, write_sketches
from sketch_analyzer.formats.colouring import filled_shapes, hex_colour
from sketch_analyzer.formats.raster import fit, shown_width
from sketch_analyzer.formats.sheet import CELL, MARGIN, Sheet, sheetful
from sketch_analyzer.formats.svg.writing import NOT_INK, add_sketch, page
from sketch_analyzer.ink import Array, Sketch
from sketch_analyzer.labelling.records import answered
from sketch_analyzer.labelling.result import Labelling, Part
from sketch_analyzer.render import tags
from sketch_analyzer.render.annotation import Annotation, annotate, gathered
from sketch_analyzer.render.colours import PAPER, ChosenColours, Colour
from sketch_analyzer.render.ink import draw_fills, draw_strokes
from sketch_analyzer.render.stretches import ColouredStretch, as_inked, by_label, by_part

Labelled = tuple[Sketch, Labelling]

TAG_MARGIN = 0.18  # Of a picture, on each side of a lone thing: room for its tags.
MOST_TAGS = 14  # In one picture, unless they are all of one thing.
THUMBNAIL_MARGIN = 0.08  # Of its shorter side.
THINNEST_PEN = 1.4  # Pixels.
BASELINE = 0.36  # Of the text's size: how far its baseline lies below the middle of its box.


@dataclass(frozen=True)
class _LaidOut:
    """One sketch as it lies on a sheet. `zoom` and `offset` take its points to pixels."""

    sketch: Sketch
    labelling: Labelling
    box: Sequence[int]
    zoom: float
    offset: Array
    stretches: list[ColouredStretch]
    words: Annotation

    def line(self, stretch: ColouredStretch) -> Array:
        return stretch.points * self.zoom + self.offset


def write_labelled(
    labelled: Iterable[Labelled],
    path: str | Path,
    overwrite: bool = False,
    colours: ChosenColours | None = None,
    own_colours: bool = False,
    words: bool = True,
) -> None:
    """Writes sketches under the labels that they were given. PNG and SVG show names, colours and tags too.

    `colours` are those that the user chose for labels. With `own_colours` the ink stays as it was drawn,
    and without `words` there are no names or tags.
    """
    draw = {".png": _write_png, ".svg": _write_svg}.get(Path(path).suffix.lower())
    if draw is None:
        write_sketches((answered(sketch, given) for sketch, given in labelled), path, overwrite)
        return
    with atomic_write(path, overwrite) as file:
        shown = sheetful(labelled)
        sheet = Sheet(len(shown))
        cells = (_lay_out(sheet, index, *one, colours or {}, own_colours) for index, one in enumerate(shown))
        draw(
            sheet,
            cells if words else (replace(cell, words=Annotation()) for cell in cells),
            own_colours,
            file,
        )


def labelled_png(sketch: Sketch, labelling: Labelling, own_colours: bool = False) -> bytes:
    """The PNG file that `write_labelled` would write of one sketch."""
    sheet, file = Sheet(1), BytesIO()
    _write_png(sheet, [_lay_out(sheet, 0, sketch, labelling, {}, own_colours)], own_colours, file)
    return file.getvalue()


def thumbnail(
    sketch: Sketch,
    size: Sequence[int],
    names: Iterable[str] = (),
    paper: Colour | None = PAPER,
    colours: Mapping[str, str] | None = None,
) -> pygame.Surface:
    """A small picture, coloured by its labels, or else as drawn. With no `paper` it is transparent."""
    surface = pygame.Surface(size, 0 if paper else pygame.SRCALPHA)
    if paper:
        surface.fill(paper)
    labelled = names or sketch.used_labels()
    draw_fitted(surface, sketch, by_label(sketch, names, colours) if labelled else as_inked(sketch))
    return surface


def draw_fitted(surface: pygame.Surface, sketch: Sketch, stretches: Sequence[ColouredStretch]) -> None:
    """Draws these stretches of a sketch, scaled so that the whole sketch fills the surface."""
    side = min(surface.size)
    margins = -2 * THUMBNAIL_MARGIN * side
    zoom, offset = fit(sketch.strokes, tuple(surface.get_rect().inflate(margins, margins)))
    lines = [stretch.points * zoom + offset for stretch in stretches]
    pen = max(THINNEST_PEN, side**0.5 / 5.5)  # 2 pixels on a card, and 4 on a page.
    draw_strokes(surface, lines, [stretch.colour for stretch in stretches], pen)


def _lay_out(
    sheet: Sheet, index: int, sketch: Sketch, labelling: Labelling, colours: ChosenColours, own_colours: bool
) -> _LaidOut:
    box = sheet.box(index, TAG_MARGIN if len(labelling.things) < 2 else MARGIN)
    zoom, offset = fit(sketch.strokes, box)
    lines = [stroke.points * zoom + offset for stroke in sketch.strokes]
    named = [number for number, thing in enumerate(labelling.things) if thing.subject or thing.writing]
    words = annotate(labelling, named, _tagged(labelling), lines, sheet.box(index), _scale(sheet), colours)
    stretches = as_inked(sketch) if own_colours else by_part(sketch, labelling, colours)
    return _LaidOut(sketch, labelling, box, zoom, offset, stretches, words)


def _tagged(labelling: Labelling) -> list[Part]:
    """In a busy picture, the parts of those things that have most, for as long as they leave it readable."""
    by_thing: dict[int, list[Part]] = {}
    for part, _ in gathered(labelling.parts):
        by_thing.setdefault(part.thing, []).append(part)
    tagged: list[Part] = []
    for parts in sorted(by_thing.values(), key=len, reverse=True):
        tagged += parts if not tagged or len(tagged) + len(parts) <= MOST_TAGS else []
    return tagged


def _scale(sheet: Sheet) -> float:
    return max(sheet.cell / CELL, 0.75)


def _write_png(sheet: Sheet, cells: Iterable[_LaidOut], own_colours: bool, file: BinaryIO) -> None:
    surface = pygame.Surface(sheet.size)
    surface.fill(PAPER)
    for cell in cells:
        if own_colours:
            draw_fills(
                surface, [(fill, at * cell.zoom + cell.offset) for fill, at in filled_shapes(cell.sketch)]
            )
        widths = [shown_width(stretch.stroke.width, cell.zoom) for stretch in cell.stretches]
        draw_strokes(
            surface, [*map(cell.line, cell.stretches)], [stretch.colour for stretch in cell.stretches], widths
        )
        cell.words.draw(surface, _scale(sheet))
    pygame.image.save(surface, file, "png")


def _write_svg(sheet: Sheet, cells: Iterable[_LaidOut], own_colours: bool, file: BinaryIO) -> None:
    root = page(sheet.size)
    for cell in cells:
        paths = add_sketch(root, answered(cell.sketch, cell.labelling), cell.box)
        by_id = dict(zip(cell.sketch.index_by_id(), paths, strict=True))
        for stretch in [] if own_colours else cell.stretches:
            by_id[stretch.stroke.id].set("stroke", hex_colour(stretch.colour))
            if (stretch.start, stretch.end) != (0, 1):
                _add_piece(root, cell, stretch)
        _add_words(root, cell.words, _scale(sheet))
    markup.write(root, file)


def _add_piece(root: Element, cell: _LaidOut, stretch: ColouredStretch) -> None:
    """Its colour lies over the stroke, which stays one path."""
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in cell.line(stretch))
    width = shown_width(stretch.stroke.width, cell.zoom) + 0.5
    style = f"fill: none; stroke-width: {width:.2f}; stroke-linecap: round; stroke-linejoin: round"
    SubElement(
        root, "polyline", {NOT_INK: "piece"}, points=points, stroke=hex_colour(stretch.colour), style=style
    )


def _add_words(root: Element, words: Annotation, scale: float) -> None:
    style = (
        f"font-family: 'Noto Sans', sans-serif; font-size: {round(tags.TEXT_SIZE * scale)}px;"
        f" font-weight: bold; text-anchor: middle; stroke-width: {tags.LEADER_WIDTH * scale:.2f}"
    )
    group = SubElement(root, "g", style=style)

    def add(shape: str, **attributes: float | Colour) -> Element:
        texts = {
            name: hex_colour(value) if isinstance(value, tuple) else f"{value:g}"
            for name, value in attributes.items()
        }
        return SubElement(group, shape, texts | {NOT_INK: "tag"})  # On each, for an editor may ungroup them.

    for tag in words.tags:
        (x1, y1), (x2, y2) = tag.leader
        add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=tag.leader_colour)
    for tag in words.tags:
        box = tag.rect
        add(
            "rect",
            x=box.x,
            y=box.y,
            width=box.w,
            height=box.h,
            rx=box.h / 2,
            fill=tag.fill,
            stroke=tag.colour,
        )
        baseline = box.centery + BASELINE * tags.TEXT_SIZE * scale
        add("text", x=box.centerx, y=baseline, fill=tag.text_colour).text = markup.plain(tag.text)
    for caption in words.captions:
        baseline = caption.rect.centery + BASELINE * tags.TEXT_SIZE * scale
        add("text", x=caption.rect.centerx, y=baseline, fill=caption.colour).text = markup.plain(caption.text)
