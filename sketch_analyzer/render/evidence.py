"""Pictures of the evidence on a questioned drawing, and of someone's progress towards a style."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pygame

from sketch_analyzer.authorship import Verdict, style_histogram
from sketch_analyzer.authorship.style import StyleReader
from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import atomic_write
from sketch_analyzer.formats.raster import fit_lines
from sketch_analyzer.ink import Sketch
from sketch_analyzer.render.colours import ACCENT, INK, LINE, MUTED, PAPER, Colour
from sketch_analyzer.render.fonts import render_text
from sketch_analyzer.render.ink import draw_box, draw_ink, draw_strokes
from sketch_analyzer.render.style import ELEMENT_COLOURS, ELEMENT_ORDER, element_runs, stray_runs

EVIDENCE_SIZE = (800, 440)  # At a scale of 1.
STRAY_KEY = "Blue follows the genuine movement; amber and red stray from it."


def evidence_picture(sketch: Sketch, verdict: Verdict, scale: float = 1) -> pygame.Surface:
    """The questioned drawing beside the nearest genuine one, each above its stroke-style histogram."""
    surface = _paper([round(side * scale) for side in EVIDENCE_SIZE])

    def box(*place: float) -> pygame.Rect:
        return pygame.Rect([round(value * scale) for value in place])

    size = round(14 * scale)
    headline = f"{verdict.headline}: it scores {verdict.score:+.1f}, and higher is more genuine"
    _write(surface, headline, box(0, 8, 800, 28).center, round(18 * scale), INK, bold=True)
    for left, title, shown in ((12, "Questioned", sketch), (406, "Nearest genuine example", verdict.nearest)):
        draw_box(surface, box(left, 44, 382, 360), round(10 * scale), None, LINE)
        _write(surface, title, box(left, 50, 382, 24).center, size, INK, bold=True)
        lines = fit_lines(shown.strokes, tuple(box(left + 24, 86, 334, 250)))
        draw_ink(surface, lines, INK, 2 * scale)
        if verdict.strays is None:
            runs = element_runs(shown, StyleReader().elements(shown))
        else:
            runs = stray_runs(verdict.strays) if left == 12 else []
        pieces = [lines[index][first : last + 1] for index, first, last, _ in runs]
        draw_strokes(surface, pieces, [colour for *_, colour in runs], 3 * scale)
        _draw_histogram(surface, shown, box(left + 24, 350, 334, 42))
    key = f"{STRAY_KEY} The bars count segment shapes."
    if verdict.strays is None:
        key = "Each colour is one shape of segment, and the bars show how often each occurs."
    _write(surface, key, box(0, 410, 800, 24).center, round(13 * scale), MUTED)
    return surface


def progress_chart(similarities: Sequence[float], size: Sequence[int], scale: float = 1) -> pygame.Surface:
    """Similarity, from 0 to 1, over one or more attempts."""
    surface = _paper(size)
    text = round(11 * scale)
    plot = pygame.FRect(44 * scale, 10 * scale, size[0] - 56 * scale, size[1] - 36 * scale)
    for share in (0, 0.5, 1):
        y = plot.bottom - share * plot.height
        surface.fill(LINE, (plot.left - 6 * scale, y, plot.width + 12 * scale, max(round(scale), 1)))
        _write(surface, f"{share:.0%}", (17 * scale, y), text, MUTED)
    count = len(similarities)
    x = np.linspace(plot.left, plot.right, count) if count > 1 else np.array([plot.centerx])
    points = np.column_stack([x, plot.bottom - np.multiply(similarities, plot.height)])
    draw_ink(surface, [points[i : i + 2] for i in range(count)], ACCENT, 2 * scale)
    if count <= 40:
        draw_ink(surface, list(points[:, None]), ACCENT, 4.5 * scale)
    for attempt in {*np.linspace(0, count - 1, 8 if count <= 8 else 4).round().astype(int)}:
        _write(surface, str(attempt + 1), (x[attempt], plot.bottom + 15 * scale), text, MUTED)
    return surface


def write_picture(surface: pygame.Surface, path: Path, overwrite: bool = False) -> None:
    if path.suffix.lower() != ".png":
        raise SketchError(f"{path}: this picture is a PNG; end its name in .png")
    with atomic_write(path, overwrite) as file:
        pygame.image.save(surface, file, "png")


def _paper(size: Sequence[int]) -> pygame.Surface:
    surface = pygame.Surface(size)
    surface.fill(PAPER)
    return surface


def _write(
    surface: pygame.Surface, text: str, centre: Sequence[float], size: int, colour: Colour, bold: bool = False
) -> None:
    words = render_text(text, size, colour, bold)
    surface.blit(words, words.get_rect(center=centre))


def _draw_histogram(surface: pygame.Surface, sketch: Sketch, box: pygame.Rect) -> None:
    values = style_histogram(sketch)
    step = box.width / len(values)
    for place, element in enumerate(ELEMENT_ORDER):
        height = max(round(values[element] / (values.max() or 1) * box.height), 1)
        surface.fill(
            ELEMENT_COLOURS[element], (box.left + place * step, box.bottom - height, step * 0.75, height)
        )
