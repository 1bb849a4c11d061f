"""Pictures of sketches with their parts in colour."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import Element, SubElement

import pygame

from sketch_analyzer.formats import atomic_write, markup, write_sketches
from sketch_analyzer.formats.raster import fit_lines
from sketch_analyzer.formats.sheet import CELL, Sheet, sheetful
from sketch_analyzer.formats.svg.writing import NOT_INK, add_sketch, hex_colour, page
from sketch_analyzer.ink import Array, Sketch
from sketch_analyzer.labelling.records import answered
from sketch_analyzer.labelling.result import Labelling
from sketch_analyzer.render.colours import PAPER, Colour, label_colour, stroke_colours
from sketch_analyzer.render.ink import draw_strokes
from sketch_analyzer.render.tags import LEADER_WIDTH, TEXT_SIZE, Tag, draw_tags, place_tags

Labelled = tuple[Sketch, Labelling]

TAG_MARGIN = 0.18  # Of a picture, on each side of the sketch: room for tags.


def write_labelled(labelled: Iterable[Labelled], path: str | Path, overwrite: bool = False) -> None:
    """Writes sketches under the labels that they were given. PNG and SVG show colours and tags too."""
    draw = {".png": _write_png, ".svg": _write_svg}.get(Path(path).suffix.lower())
    if draw is None:
        write_sketches((answered(sketch, given) for sketch, given in labelled), path, overwrite)
        return
    with atomic_write(path, overwrite) as file:
        draw(sheetful(labelled), file)


def thumbnail(
    sketch: Sketch, size: Sequence[int], names: Iterable[str] = (), paper: Colour | None = PAPER
) -> pygame.Surface:
    """A small picture, coloured by the sketch's own labels. With no `paper` it is transparent."""
    surface = pygame.Surface(size, 0 if paper else pygame.SRCALPHA)
    if paper:
        surface.fill(paper)
    side = min(size)
    box = surface.get_rect().inflate(-side * 0.16, -side * 0.16)
    names = tuple(names) or tuple(label for label in sketch.labels if label is not None)
    colours = [label_colour(label, names) for label in sketch.labels]
    draw_strokes(surface, fit_lines(sketch.strokes, tuple(box)), colours, max(1.4, side**0.5 / 5.5))
    return surface


def _lay_out(sheet: Sheet, index: int, sketch: Sketch, labelling: Labelling) -> tuple[list[Array], list[Tag]]:
    lines = fit_lines(sketch.strokes, sheet.box(index, TAG_MARGIN))
    return lines, place_tags(labelling.parts, lines, sheet.box(index), _tag_scale(sheet), labelling.names)


def _tag_scale(sheet: Sheet) -> float:
    return max(sheet.cell / CELL, 0.75)


def _write_png(labelled: Sequence[Labelled], file: BinaryIO) -> None:
    sheet = Sheet(len(labelled))
    surface = pygame.Surface(sheet.size)
    surface.fill(PAPER)
    for index, (sketch, labelling) in enumerate(labelled):
        lines, tags = _lay_out(sheet, index, sketch, labelling)
        draw_strokes(surface, lines, stroke_colours(labelling))
        draw_tags(surface, tags, _tag_scale(sheet))
    pygame.image.save(surface, file, "png")


def _write_svg(labelled: Sequence[Labelled], file: BinaryIO) -> None:
    sheet = Sheet(len(labelled))
    root = page(sheet.size)
    for index, (sketch, labelling) in enumerate(labelled):
        paths = add_sketch(root, answered(sketch, labelling), sheet.box(index, TAG_MARGIN))
        for path, colour in zip(paths, stroke_colours(labelling), strict=True):
            path.set("stroke", hex_colour(colour))
        _add_tags(root, _lay_out(sheet, index, sketch, labelling)[1], _tag_scale(sheet))
    markup.write(root, file)


def _add_tags(root: Element, tags: Sequence[Tag], scale: float) -> None:
    style = (
        f"font-family: 'Noto Sans', sans-serif; font-size: {round(TEXT_SIZE * scale)}px; font-weight: bold;"
        f" text-anchor: middle; stroke-width: {LEADER_WIDTH * scale:.2f}"
    )
    group = SubElement(root, "g", style=style)

    def add(shape: str, **attributes: float | Colour) -> Element:
        texts = {
            name: hex_colour(value) if isinstance(value, tuple) else f"{value:g}"
            for name, value in attributes.items()
        }
        return SubElement(group, shape, texts | {NOT_INK: "tag"})  # On each, for an editor may ungroup them.

    for tag in tags:
        (x1, y1), (x2, y2) = tag.leader
        add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=tag.leader_colour)
    for tag in tags:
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
        baseline = box.centery + 0.36 * TEXT_SIZE * scale
        add("text", x=box.centerx, y=baseline, fill=tag.text_colour).text = markup.plain(tag.text)
