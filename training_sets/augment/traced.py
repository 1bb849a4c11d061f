"""Labelled drawings as traced from a picture, which does not show where the pen was lifted."""

from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageDraw
from scipy.spatial import KDTree

from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.ink import Array, Span, bounds, resample

SIDE, MARGIN, PEN = 400, 20, 3  # Pixels.
SAMPLES = 200  # Points a stroke, by which labels are carried over.
SHORTEST_PIECE = 16  # Pixels. A shorter one is where another stroke crosses.


def traced(sketch: Sketch) -> Sketch:
    """The drawing as a picture, traced. Each stretch of ink has the label of the nearest original ink."""
    low, high = bounds(sketch.strokes)
    lines = [(stroke.points - low) * SIDE / max((high - low).max(), 1) + MARGIN for stroke in sketch.strokes]
    picture = Image.new("L", (SIDE + 2 * MARGIN,) * 2, "white")
    for line in lines:
        ImageDraw.Draw(picture).line([*map(tuple, line), tuple(line[-1] + 1)], "black", PEN, "curve")
    with TemporaryDirectory() as folder:
        picture.save(Path(folder, "drawing.png"))
        (found,) = read_sketches(Path(folder, "drawing.png"))
    originals, labels = KDTree(resample(lines, SAMPLES).reshape(-1, 2)), labels_along(sketch, SAMPLES).ravel()
    spans = []
    for stroke, points in zip(
        found.strokes, resample([s.points for s in found.strokes], SAMPLES), strict=True
    ):
        shortest = min(SHORTEST_PIECE / (np.hypot(*np.diff(points, axis=0).T).mean() + 1e-9), SAMPLES / 2)
        spans += _spans(stroke.id, labels[originals.query(points)[1]].tolist(), shortest)
    return Sketch(found.strokes, word=sketch.word, traced=True, spans=spans)


def labels_along(sketch: Sketch, count: int) -> Array:
    """The label at each of `count` evenly spaced points of each stroke, shaped (strokes, count)."""
    labels = np.array(sketch.labels, object)[:, None].repeat(count, axis=1)
    index = sketch.index_by_id()
    for span in sketch.spans:
        labels[index[span.stroke_id], round(span.start * count) : round(span.end * count)] = span.label
    return labels


def _spans(stroke_id: int, labels: list[str | None], shortest: float) -> list[Span]:
    """Runs of one label. A run of fewer points than `shortest` goes to the one before it."""
    starts: list[tuple[int, str | None]] = []
    at = 0
    for label, run in groupby(labels):
        count = len(list(run))
        if count >= shortest and (not starts or starts[-1][1] != label):
            starts.append((at if starts else 0, label))
        at += count
    ends = [start for start, _ in starts[1:]] + [at]
    return [
        Span(stroke_id, start / at, end / at, label)
        for (start, label), end in zip(starts, ends, strict=False)
    ]
