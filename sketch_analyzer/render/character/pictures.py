"""Files that show poses: a sheet of them, a GIF, or a table for another rig."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import ceil, sqrt
from pathlib import Path
from typing import BinaryIO

import pygame
from PIL import GifImagePlugin, Image

from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression import Animation, Expression, Pose, write_live_link
from sketch_analyzer.formats import atomic_write
from sketch_analyzer.formats.sheet import sheetful
from sketch_analyzer.render.character import BACKDROP, draw_character
from sketch_analyzer.render.colours import INK, PAPER
from sketch_analyzer.render.fonts import render_text
from sketch_analyzer.render.ink import draw_box
from sketch_analyzer.render.pictures import thumbnail

GIF_SIZE = 480
GIF_RATE = 25  # A GIF counts time in hundredths of a second, which 30 and 60 frames do not divide.


def write_poses(poses: Iterable[Pose], path: str | Path, rate: int = 60, overwrite: bool = False) -> None:
    """Writes a .png of the sketches beside the character, a looping .gif, or a .csv at `rate` a second."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".png", ".gif", ".csv"):
        raise SketchError(f"{path}: poses are written as .png, .gif or .csv")
    with atomic_write(path, overwrite) as file:
        if suffix == ".csv":
            write_live_link(Animation(list(poses)).frames(rate), rate, file)
        elif suffix == ".gif":
            _write_gif(sheetful(poses), file)
        else:
            pygame.image.save(_sheet(sheetful(poses)), file, "png")


def _sheet(poses: Sequence[Pose]) -> pygame.Surface:
    columns = max(round(sqrt(len(poses) / 1.3)), 1)
    side = min(max(1000 // columns, 240), 600)
    gap, width = side // 24, side * 3 // 2
    sheet = pygame.Surface((columns * (width + gap) + gap, ceil(len(poses) / columns) * (side + gap) + gap))
    sheet.fill(PAPER)
    for index, pose in enumerate(poses):
        row, column = divmod(index, columns)
        card = pygame.Rect(gap + column * (width + gap), gap + row * (side + gap), width, side)
        draw_box(sheet, card, gap, BACKDROP)
        paper = pygame.Rect(card.left + gap, card.top + gap, side // 2, side // 2)
        draw_box(sheet, paper, gap, PAPER)
        sheet.blit(thumbnail(pose.sketch, paper.size, paper=None), paper)
        caption = render_text(pose.expression.emotion or "no face", side // 16, INK, True)
        sheet.blit(caption, caption.get_rect(midtop=(paper.centerx, paper.bottom + gap)))
        sheet.blit(draw_character(pose.expression, side), (card.right - side, card.top))
    return sheet


def _write_gif(poses: Sequence[Pose], file: BinaryIO) -> None:
    """Frame by frame: Pillow's `save` would hold them all, which is 200 MB for a full strip."""
    palette = _palette(poses)
    header, _ = GifImagePlugin.getheader(palette.resize((GIF_SIZE, GIF_SIZE)), info={"loop": 0})
    file.writelines(header)
    for face, alike in groupby(Animation(poses, loop=True).frames(GIF_RATE)):
        frame = _frame(face, GIF_SIZE).quantize(palette=palette)
        file.writelines(GifImagePlugin.getdata(frame, duration=len(list(alike)) * 1000 // GIF_RATE))
    file.write(b";")


def _palette(poses: Sequence[Pose]) -> Image.Image:
    """One for all frames, so that what does not move does not flicker. More poses are sampled smaller."""
    side = round(GIF_SIZE / 2 / sqrt(max(len(poses) / 4, 1)))
    samples = Image.new("RGB", (side, side * len(poses)))
    for index, pose in enumerate(poses):
        samples.paste(_frame(pose.expression, side), (0, side * index))
    return samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)


def _frame(expression: Expression, size: int) -> Image.Image:
    surface = pygame.Surface((size, size))
    surface.fill(BACKDROP)
    surface.blit(draw_character(expression, size))
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
