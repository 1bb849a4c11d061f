"""How much labelling loses when a picture is coloured in and on crooked ruled paper."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.class_pictures import classroom
from benchmarks.photos import in_pieces, nearest_strokes, same_part, share_right
from benchmarks.table import print_table
from sketch_analyzer import Labeller, Sketch, SketchError, read_sketches

SKETCHES = 40  # Of each subject.
LOOKS = {
    "Clean": ("none", "plain"),
    "Flat, lined": ("flat", "lined"),
    "Flat, squared": ("flat", "squared"),
    "Crayon, lined": ("crayon", "lined"),
    "Crayon, squared": ("crayon", "squared"),
}


def run(data: Path) -> None:
    with TemporaryDirectory() as folder:
        print_table("Coloured in, on ruled paper", ["Subject", *LOOKS], rows(data, Path(folder) / "a.jpg"))


def rows(data: Path, path: Path) -> Iterator[list[object]]:
    for subject in ("face", "house"):
        sketches = read_sketches(data / f"parts/{subject}.test.ndjson")[:SKETCHES]
        score = partial(_share_right, Labeller.load(subject), path)
        scores = [
            [score(sketch, seed, look) for look in LOOKS.values()] for seed, sketch in enumerate(sketches)
        ]
        yield [subject, *100 * np.mean(scores, axis=0)]


def _share_right(labeller: Labeller, path: Path, sketch: Sketch, seed: int, look: tuple[str, str]) -> float:
    image, lines = classroom(sketch, *look, seed, lit=seed % 2 == 1)
    image.save(path, quality=85)
    try:
        (traced,) = read_sketches(path)
    except SketchError:
        return 0.0
    cut = in_pieces(traced, labeller.label(traced))
    return share_right(sketch.labels, nearest_strokes(lines, cut), cut.labels, same_part)
