"""Ways to draw the same thing differently. They work on raw points, apart from the training copies."""

import numpy as np

from sketch_analyzer import Sketch
from sketch_analyzer.ink import arc_lengths, bounds

Random = np.random.Generator


def shuffled_and_reversed(sketch: Sketch, rng: Random) -> Sketch:
    shuffled = sketch.select(rng.permutation(len(sketch.strokes)))
    return Sketch([stroke.points[::-1] for stroke in shuffled.strokes], shuffled.labels)


def tilted_moved_and_scaled(sketch: Sketch, rng: Random) -> Sketch:
    angle = np.radians(12) * rng.choice([-1, 1])
    turn = rng.uniform(0.3, 3) * np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    shift = rng.uniform(-500, 500, 2)
    return Sketch([stroke.points @ turn + shift for stroke in sketch.strokes], sketch.labels)


def half_the_strokes_cut(sketch: Sketch, rng: Random) -> Sketch:
    strokes, labels = [], []
    for stroke, label in zip(sketch.strokes, sketch.labels, strict=True):
        at = int(len(stroke) * rng.uniform(0.3, 0.7))
        pieces = np.split(stroke.points, [at]) if len(stroke) >= 4 and rng.random() < 0.5 else [stroke.points]
        strokes += pieces
        labels += [label] * len(pieces)
    return Sketch(strokes, labels)


def stray_dot_and_scribble(sketch: Sketch, rng: Random) -> Sketch:
    low, high = bounds(sketch.strokes)
    side = (high - low).max()

    def outside() -> np.ndarray:
        angle = rng.uniform(0, 2 * np.pi)
        way = np.array([np.cos(angle), np.sin(angle)])
        return (low + high) / 2 + way / np.abs(way).max() * (
            (high - low) / 2 + side * rng.uniform(0.12, 0.35)
        )

    scribble = outside() + rng.uniform(-0.07, 0.07, (12, 2)) * side
    return Sketch([*sketch.strokes, [outside()], scribble], [*sketch.labels, None, None])


def few_points(sketch: Sketch, rng: Random) -> Sketch:
    """A point for about every twelfth of the sketch's side, wherever the corners are; both ends stay."""
    low, high = bounds(sketch.strokes)
    strokes = []
    for stroke in sketch.strokes:
        along = arc_lengths(stroke.points)
        count = max(4, int(12 * along[-1] / max((high - low).max(), 1)) + 1)
        kept = np.searchsorted(along, np.linspace(0, along[-1], count)).clip(max=len(stroke) - 1)
        strokes.append(stroke.points[np.unique(kept)])
    return Sketch(strokes, sketch.labels)


def no_head(sketch: Sketch, rng: Random) -> Sketch:
    return sketch.select(index for index, label in enumerate(sketch.labels) if label != "head")


CHANGES = (
    shuffled_and_reversed,
    tilted_moved_and_scaled,
    half_the_strokes_cut,
    stray_dot_and_scribble,
    few_points,
    no_head,
)
