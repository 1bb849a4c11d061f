"""Trains what `auto` tells faces, houses, cars and other things apart by."""

import numpy as np

from sketch_analyzer import Sketch
from sketch_analyzer.ink import Array, bounds
from sketch_analyzer.labelling import MAIN
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.detector import sketch_rows
from sketch_analyzer.labelling.layout import batches, lines_of, planes
from sketch_analyzer.labelling.main_strokes import main_strokes
from sketch_analyzer.labelling.settings import kernel_for
from sketch_analyzer.labelling.svm import Svm
from sketch_analyzer.labelling.training.changes import scribble, varied
from sketch_analyzer.labelling.training.sketch import TrainingSketch
from sketch_analyzer.labelling.training.svm import train_svm
from training_sets.generator import generate

Rows = dict[str | None, Array]  # By subject; None for all other things.
REAL_ROWS = 5500  # For each subject, with copies.
GENERATED = 600
SQUARE_HEADS = 200  # More faces, or a box around them would make them houses.
JUMBLES = 400
SCRIBBLES = 500
DOTS = 100
BEGUN = 0.35  # The share of copies that are cut short, beside those that come unfinished.
OTHER_COPIES = 5
VECTORS = 1600
WIDTH = 1.8  # Of the kernel, beside that for strokes.
COST = 30.0


def subject_rows(real: dict[str, list[Sketch]], others: list[Sketch], rng: np.random.Generator) -> Rows:
    """Only the subjects are seen unfinished too, so that a beginning gets the benefit of the doubt."""
    rows: Rows = {}
    for name, sketches in real.items():
        generated = generate(name, GENERATED)
        if name == "face":
            generated += generate(name, SQUARE_HEADS, seed=1, kinds={"head": "square"})
        rows[name] = rng.permutation(
            _rows(sketches, REAL_ROWS // len(sketches), rng) + _rows(generated, 2, rng)
        )
    nothing = [_jumble(others, rng) for _ in range(JUMBLES)] + [_scribbles(rng) for _ in range(SCRIBBLES)]
    nothing += [Sketch([[(0, 0)]])] * DOTS
    rows[None] = rng.permutation(_rows(others, OTHER_COPIES, rng, unfinished=False) + _rows(nothing, 0, rng))
    return rows


def detector_of(subject: str, rows: Rows, rng: np.random.Generator) -> Svm:
    targets = np.repeat([name != subject for name in rows], [len(some) for some in rows.values()]).astype(int)
    every = np.concatenate(list(rows.values()))
    kernel = kernel_for("polynomial", WIDTH * every.shape[1] ** 0.5)
    return train_svm(every, targets, 1, kernel, COST, rng, None, VECTORS)


def stored_rows(rows: Rows) -> list[Array]:
    """The rows that a user's own set is told apart from, rounded so that they compress."""
    kept = np.concatenate([rows[name][:250] for name in MAIN]), rows[None][:900]
    return [(np.rint(some * 64) / 64).astype(np.float16) for some in kept]


def _rows(
    sketches: list[Sketch], copies: int, rng: np.random.Generator, unfinished: bool = True
) -> list[Array]:
    drawn = [lines[main_strokes(lines)] for lines in lines_of(sketches)]
    originals = [
        TrainingSketch(lines, np.zeros(len(lines), int), np.ones(len(lines), bool), 0) for lines in drawn
    ]
    for original in originals * copies:
        lines = varied(original, np.zeros(1, int), 0, rng).lines
        if unfinished and rng.random() < BEGUN:
            drawn.append(lines[: rng.integers(len(lines)) + 1])
        elif unfinished or len(lines) >= len(original.lines):
            drawn.append(lines)
    return [row for _, layout in batches(drawn) for row in sketch_rows(Described(layout))]


def _scribbles(rng: np.random.Generator) -> Sketch:
    """What someone draws to try the pen."""
    return Sketch(
        planes(scribble(rng.integers(7, 30), rng)).T + rng.normal(0, 0.7, 2)
        for _ in range(rng.integers(1, 4))
    )


def _jumble(things: list[Sketch], rng: np.random.Generator) -> Sketch:
    """Several things strewn over a page, as in a diagram or a line of writing."""
    page = rng.uniform(1, 6), rng.uniform(0.2, 4)
    strokes = []
    for index in rng.integers(len(things), size=rng.integers(3, 12)):
        low, high = bounds(things[index].strokes)
        scale, place = rng.uniform(0.5, 2) / max((high - low).max(), 1), rng.uniform(0, page)
        strokes += [(stroke.points - low) * scale + place for stroke in things[index].strokes]
    return Sketch(strokes)
