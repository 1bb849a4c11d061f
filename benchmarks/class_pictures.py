"""Generated pictures of a sketch as a class makes them: coloured in, on ruled paper, scanned askew."""

from itertools import pairwise

import numpy as np
import shapely
from PIL import Image, ImageDraw
from scipy import ndimage

from benchmarks.photos import ink_of
from sketch_analyzer import Sketch
from sketch_analyzer.formats.raster import fit_lines
from sketch_analyzer.ink import Array

COLOURS = [
    *((250, 220, 70), (245, 140, 50), (225, 55, 50), (250, 170, 190), (250, 205, 165)),
    *((90, 185, 80), (120, 195, 240), (55, 105, 210), (160, 95, 195), (155, 100, 55)),
]
PENS = [(15, 15, 15), (40, 40, 55), (25, 35, 120), (80, 80, 85)]  # Marker, fine liner, ballpoint and pencil.
RULINGS = [(160, 190, 235), (120, 160, 220), (175, 175, 175), (150, 205, 205)]
MOST_ASKEW = np.radians(3)


def classroom(
    sketch: Sketch,
    colouring: str = "none",
    paper: str = "plain",
    seed: int = 0,
    side: int = 800,
    lit: bool = False,
) -> tuple[Image.Image, list[Array]]:
    """The picture, and where the strokes are in it.

    `colouring` is none, flat or crayon, and `paper` is plain, lined or squared. `lit` adds uneven light.
    """
    random = np.random.default_rng(seed)
    angle = random.uniform(-MOST_ASKEW, MOST_ASKEW) * (paper != "plain")
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    margin = random.uniform(0.1, 0.2) * side
    lines = fit_lines(sketch.strokes, (margin, margin, side - 2 * margin, side - 2 * margin))
    lines = [(line - side / 2) @ turn + side / 2 for line in lines]
    picture = _ruled(paper, turn, side, random)
    if colouring != "none":
        picture = _coloured(picture, lines, colouring, random)
    ink = ink_of(lines, (side, side), random.uniform(2.5, 4.5) * side / 800)[..., None]
    picture *= 1 - ink * (1 - np.float32(PENS[random.integers(len(PENS))]) / 255)
    if lit:
        y, x = np.indices((side, side, 1), np.float32)[:2] / side
        picture *= np.float32([0.93, 0.9, 0.84]) * (
            1 - random.uniform(0.1, 0.3) * y - random.uniform(0, 0.2) * x
        )
    picture = 255 * ndimage.gaussian_filter(picture, (0.6, 0.6, 0))
    picture += (3 if lit else 1) * random.standard_normal((side, side, 1), np.float32)
    return Image.fromarray(picture.clip(0, 255).astype(np.uint8)), lines


def _ruled(paper: str, turn: Array, side: int, random: np.random.Generator) -> Array:
    y, x = np.indices((side, side), np.float32) - side / 2
    across, down = x * turn[0, 0] + y * turn[0, 1], x * turn[1, 0] + y * turn[1, 1]
    spacing, width = random.uniform(0.025, 0.05) * side, random.uniform(1, 2) * side / 800
    printed = np.float32(RULINGS[random.integers(len(RULINGS))]) / 255

    def rule(distance: Array, colour: Array) -> Array:
        return 1 - (width / 2 + 0.5 - np.abs(distance)).clip(0, 1)[..., None] * (1 - colour)

    picture = np.ones((side, side, 3), np.float32)
    if paper != "plain":
        picture *= rule(down % spacing - spacing / 2, printed)
    if paper == "squared":
        picture = np.minimum(picture, rule(across % spacing - spacing / 2, printed))
    if paper == "lined":
        picture *= rule(across + random.uniform(0.3, 0.42) * side, np.float32([0.9, 0.45, 0.45]))
    return picture.astype(np.float32)


def _coloured(picture: Array, lines: list[Array], colouring: str, random: np.random.Generator) -> Array:
    """Colours each area that the lines enclose, or nearly: the three largest, and most of the others."""
    side = len(picture)
    closed = [np.vstack([line, line[0]]) if _nearly_closed(line) else line for line in lines if len(line) > 1]
    walls = shapely.union_all([shapely.LineString(line) for line in closed]).buffer(0.006 * side)
    holes = [shapely.Polygon(ring) for part in shapely.get_parts(walls) for ring in part.interiors]
    owners = Image.new("L", (side, side))
    areas = sorted(holes, key=lambda hole: -hole.area)[:40]
    for number, area in enumerate(areas, 1):
        for piece in shapely.get_parts(area.buffer(0.006 * side)):
            ImageDraw.Draw(owners).polygon(piece.exterior.coords, number)
    for number, area in enumerate(areas, 1):
        colour = np.float32(COLOURS[random.integers(len(COLOURS))]) / 255
        mask = np.asarray(owners) == number
        if number > 3 and random.random() < 0.4:
            continue
        if colouring == "flat":
            picture[mask] = colour
        else:
            # A crayon strays over the line by a few pixels, and catches on the paper's grain.
            spill = ndimage.maximum_filter(mask, 2 * int(random.uniform(0, 0.006) * side) + 1)
            grain = ndimage.gaussian_filter(random.random((side, side), np.float32), 0.8)[spill]
            wax = _streaks(area.bounds, side, random)[spill] * (0.85 + 2.5 * (grain - 0.5)).clip(0, 1)
            picture[spill] *= 1 - wax[:, None] * (1 - colour)
    return picture


def _nearly_closed(line: Array) -> bool:
    return bool(np.hypot(*(line[0] - line[-1])) < 0.35 * np.ptp(line, axis=0).max())


def _streaks(bounds: tuple[float, ...], side: int, random: np.random.Generator) -> Array:
    """How much wax a crayon leaves, from 0 to 1, as it goes to and fro over this box."""
    centre, radius = (
        complex(*np.add(bounds[:2], bounds[2:]) / 2),
        np.hypot(*np.subtract(bounds[2:], bounds[:2])) / 2,
    )
    width, heading = random.uniform(0.005, 0.012) * side, np.exp(1j * random.uniform(0, np.pi))
    clear = np.ones((side, side), np.float32)
    for _ in range(2):
        places = np.arange(-radius, radius + width, random.uniform(1.5, 3) * width)
        places = places + random.normal(0, 0.6 * width, len(places))
        points = centre + heading * (radius * (-1) ** np.arange(len(places)) + 1j * places)
        layer = Image.new("L", (side, side))
        for start, end in pairwise(points):
            ends = [start.real, start.imag, end.real, end.imag]
            ImageDraw.Draw(layer).line(ends, int(random.uniform(120, 230)), round(width))
        clear *= 1 - np.asarray(layer, np.float32) / 255
    return 1 - clear
