"""Pictures of a sketch, clean or as a simulated phone photo, and how well their tracing is labelled."""

from collections.abc import Callable
from operator import eq

import numpy as np
from PIL import Image
from scipy import ndimage
from scipy.spatial import KDTree

from sketch_analyzer import Sketch
from sketch_analyzer.formats.raster import fit_lines, patches
from sketch_analyzer.ink import Array, arc_lengths, resample
from sketch_analyzer.labelling import Labelling
from sketch_analyzer.labelling.measures import EITHER, FINER


def ink_of(lines: list[Array], size: tuple[int, int], pen: float) -> Array:
    """How much ink is on each pixel, from 0 to 1."""
    image = Image.new("L", size)
    for corner, alpha in patches(lines, pen, (0, 0, *size)):
        image.paste(255, corner, Image.fromarray(alpha))
    return np.asarray(image, np.float32) / 255


def clean(sketch: Sketch, side: int = 400, pen: float = 3.0) -> tuple[Image.Image, list[Array]]:
    """Black on white, and where the strokes are in the picture."""
    lines = fit_lines(sketch.strokes, (0.05 * side, 0.05 * side, 0.9 * side, 0.9 * side))
    return Image.fromarray((255 * (1 - ink_of(lines, (side, side), pen))).astype(np.uint8)), lines


def photo(sketch: Sketch, width: int = 1000, seed: int = 0) -> tuple[Image.Image, list[Array]]:
    """Grey pen on a tilted, ruled page on a brown desk, in uneven light, with a shadow and noise."""
    random = np.random.default_rng(seed)
    height = width * 3 // 4
    lines = fit_lines(sketch.strokes, (0.22 * width, 0.18 * height, 0.56 * width, 0.64 * height))
    y, x = np.indices((height, width), np.float32) / width
    tilt = random.uniform(-0.05, 0.05)
    across, down = x - 0.5 + tilt * (y - 0.375), y - 0.375 - tilt * (x - 0.5)
    ruling = 0.12 * (down % 0.03 < 0.0015)
    paper = (1 - 0.6 * ink_of(lines, (width, height), width / 330)) * (1 - ruling)
    on_page = (np.abs(across) < 0.42) & (np.abs(down) < 0.33)
    scene = np.where(
        on_page[..., None], paper[..., None] * np.float32([235, 230, 220]), np.float32([140, 90, 50])
    )
    shadow = 1 - 0.35 / (1 + np.exp((x + 0.4 * y - random.uniform(0.4, 0.9)) * 40))
    scene = ndimage.gaussian_filter(scene * ((1 - 0.4 * y) * shadow)[..., None], (0.7, 0.7, 0))
    scene += 3 * random.standard_normal(scene.shape, np.float32)
    return Image.fromarray(scene.clip(0, 255).astype(np.uint8)), lines


def nearest_strokes(lines: list[Array], traced: Sketch) -> list[Array]:
    """For each pixel of each line's length, the traced stroke that is nearest."""
    owners = np.repeat(np.arange(len(traced.strokes)), [len(stroke) for stroke in traced.strokes])
    tree = KDTree(np.concatenate([stroke.points for stroke in traced.strokes]))
    return [owners[tree.query(resample([line], int(arc_lengths(line)[-1]) + 2)[0])[1]] for line in lines]


def share_right(
    truth: list[str | None], nearest: list[Array], given: list[str | None], same: Callable[..., bool] = eq
) -> float:
    """The share of the labelled ink whose nearest stroke was given its label."""
    right = [
        np.array([same(label, name) for name in given])[near]
        for near, label in zip(nearest, truth, strict=True)
        if label is not None
    ]
    return float(np.concatenate(right).mean())


def same_part(true: str, given: str | None) -> bool:
    """A finer label is right too."""
    return given in {true, *EITHER.get(true, ()), *FINER.get(true, ())}


def in_pieces(sketch: Sketch, answer: Labelling) -> Sketch:
    """The sketch under the answer's labels, with each piece a stroke of its own."""
    strokes, labels = [], []
    for index, points in enumerate(resample([stroke.points for stroke in sketch.strokes], 501)):
        pieces = [piece for piece in answer.pieces if piece.stroke == index]
        strokes += [points[int(500 * piece.start) : int(500 * piece.end) + 1] for piece in pieces] or [points]
        labels += [piece.label for piece in pieces] or [answer.labels[index]]
    return Sketch(strokes, labels)
