"""One copy of a sketch, drawn as someone else might have: unfinished, mirrored, askew, in bits."""

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.layout import POINTS, as_lines
from sketch_analyzer.labelling.training.sketch import TrainingSketch

# The share of copies changed in each way.
UNFINISHED = 0.25
SHUFFLED = 0.1
CUT = 0.07
STRAYS = 0.08
WITHOUT_OUTLINE = 0.12  # Of the sketches that have one stroke around most of the others.
SETTLED = 0.3  # The share of an unfinished copy's earlier strokes that are learned from, beside its newest.


def varied(
    sketch: TrainingSketch, mirrored: Array | None, stray: int, rng: np.random.Generator
) -> TrainingSketch:
    """A random copy. Stray marks, which belong to no part, get the label `stray`."""
    lines, labels = _copied(sketch, mirrored, rng)
    unfinished, shuffle, cut, strays, without_outline = rng.random(5)
    if without_outline < WITHOUT_OUTLINE and len(lines) > 3:
        kept = ~_outline(lines)
        lines, labels = lines[kept], labels[kept]
    if cut < CUT:
        lines, labels = _cut(lines, labels, rng)
    taught = np.ones(len(lines), bool)
    if shuffle < SHUFFLED:
        order = rng.permutation(len(lines))
        lines, labels = lines[order], labels[order]
    elif strays < STRAYS and len(lines) > 2:
        for _ in range(rng.integers(1, 3)):
            at = len(lines) if rng.random() < 0.6 else rng.integers(len(lines))
            lines, labels = np.insert(lines, at, _stray(lines, rng), axis=0), np.insert(labels, at, stray)
        taught = (labels == stray) | (rng.random(len(lines)) < 0.5)
    elif unfinished < UNFINISHED / (1 - SHUFFLED - STRAYS) and len(lines) > 1:
        count = rng.integers(1, len(lines))
        lines, labels, taught = lines[:count], labels[:count], rng.random(count) < SETTLED
        taught[-1] = True
    return TrainingSketch(lines, labels, taught & (labels >= 0), sketch.original)


def beginning(
    sketch: TrainingSketch, count: int, mirrored: Array | None, rng: np.random.Generator
) -> TrainingSketch:
    """A copy of the first `count` strokes, to learn how the newest looks before the rest are drawn."""
    lines, labels = _copied(sketch, mirrored, rng)
    newest = np.arange(count) == count - 1
    return TrainingSketch(lines[:count], labels[:count], newest & (labels[:count] >= 0), sketch.original)


def scribble(corners: int, rng: np.random.Generator) -> Array:
    """A random walk or a zigzag of complex points, within 1 of the origin."""
    steps = rng.standard_normal((corners, 2)).view(complex)[:, 0]
    walk = steps.cumsum() if rng.random() < 0.5 else steps + np.arange(corners) * steps[0] / 4
    return (walk - walk.mean()) / np.abs(walk - walk.mean()).max()


def _copied(sketch: TrainingSketch, mirrored: Array | None, rng: np.random.Generator) -> tuple[Array, Array]:
    lines, labels = _redrawn(sketch.centred(), rng), sketch.labels
    if mirrored is not None and rng.random() < 0.5:
        return -lines.conj(), np.where(labels < 0, -1, mirrored[labels])
    return lines, labels


def _redrawn(lines: Array, rng: np.random.Generator) -> Array:
    """Turned, stretched and bent a little as a whole, and each stroke a little by itself."""
    noise = rng.standard_normal((4 + 3 * len(lines), 2)).view(complex)
    own = noise[4:].reshape(3, -1, 1)
    middles = lines.mean(axis=1, keepdims=True)
    offsets = lines - middles
    lines = lines + 0.04 * own[0] * offsets + 0.04 * own[1] * offsets.conj() + 0.005 * own[2]
    tilt = noise[1].real * (0.4 if noise[1].imag > 1.3 else 0.1)  # One copy in ten leans far over.
    bent = 0.08 * lines * (noise[2] * lines + noise[3] * lines.conj())
    return (lines + 0.07 * noise[0] * lines.conj() + bent) * np.exp(1j * tilt)


def _outline(lines: Array) -> Array:
    """Marks the largest stroke, if it runs around at least three others and half of them all."""
    middles = lines.mean(axis=1, keepdims=True)
    largest = np.abs(lines - middles).sum(axis=1).argmax()
    around = lines[largest] - middles
    enclosed = (np.abs(np.angle(around[:, 1:] * around[:, :-1].conj()).sum(axis=1)) > 5).sum() - 1
    return (np.arange(len(lines)) == largest) & (enclosed >= max(3, len(lines) / 2))


def _cut(lines: Array, labels: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """With the pen lifted in about half of the strokes."""
    twice = rng.random(len(lines)) < 0.5
    pieces = []
    for line, cut, at in zip(
        lines, twice, rng.integers(POINTS // 4, 3 * POINTS // 4, len(lines)), strict=True
    ):
        pieces += [line[: at + 1], line[at + rng.integers(2) :]] if cut else [line]
    return as_lines(pieces), labels.repeat(1 + twice)


def _stray(lines: Array, rng: np.random.Generator) -> Array:
    """A dot, a dash or a scribble, clear of the drawing."""
    direction = np.exp(2j * np.pi * rng.random())
    size = rng.choice([0, rng.uniform(0.005, 0.03), rng.uniform(0.03, 0.2)], p=[0.25, 0.2, 0.55])
    walk = size * scribble(int(rng.integers(2, 25)), rng)
    clear = (lines * direction.conjugate()).real.max() + size + rng.uniform(0.1, 0.6)
    return as_lines([walk + clear * direction])[0]
