"""Ways to draw the same thing differently. They work on raw points, apart from the training copies."""

import numpy as np
import shapely

from sketch_analyzer import Sketch
from sketch_analyzer.ink import Span, arc_lengths, bounds, resample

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


def overlapping_arcs(sketch: Sketch, rng: Random) -> Sketch:
    """Every long line as arcs of about half the drawing's size, each 1% astray, that overlap by 10 to 50%."""
    side, strokes, labels = _side(sketch), [], []
    for stroke, label in zip(sketch.strokes, sketch.labels, strict=True):
        along = arc_lengths(stroke.points) / side
        arcs, start, end = [], 0.0, 0.0
        while along[-1] > 0.6 and end < along[-1]:
            length = rng.uniform(0.4, 0.6)
            end = min(start + length, along[-1])
            places = np.linspace(start, end, 30)
            arc = np.column_stack([np.interp(places, along, axis) for axis in stroke.points.T])
            arcs.append(arc + np.linspace(*rng.normal(0, 0.01 * side, (2, 2)), len(arc)))
            start = end - length * rng.uniform(0.1, 0.5)
        strokes += arcs or [stroke.points]
        labels += [label] * max(len(arcs), 1)
    return Sketch(strokes, labels)


def pen_kept_down(sketch: Sketch) -> Sketch:
    """Each stroke that starts within 6% of the drawing's size goes on from the last. They become spans."""
    side, runs = _side(sketch), [[0]]
    for index, stroke in enumerate(sketch.strokes[1:], 1):
        if np.hypot(*(stroke.points[0] - sketch.strokes[index - 1].points[-1])) < 0.06 * side:
            runs[-1].append(index)
        else:
            runs.append([index])
    strokes = [np.concatenate([sketch.strokes[index].points for index in run]) for run in runs]
    spans = []
    for number, (run, points) in enumerate(zip(runs, strokes, strict=True)):
        along = arc_lengths(points)
        ends = np.cumsum([len(sketch.strokes[index]) for index in run])
        for index, end in zip(run, ends, strict=True):
            first, last = along[[end - len(sketch.strokes[index]), end - 1]]
            if len(run) > 1 and first < last:
                spans.append(Span(number, first / along[-1], last / along[-1], sketch.labels[index]))
    return Sketch(strokes, [sketch.labels[run[0]] if len(run) == 1 else None for run in runs], spans=spans)


def hatched(sketch: Sketch, label: str, rng: Random) -> Sketch:
    """With the ink of one label filled in, by parallel strokes or by one zigzag."""
    ink = [stroke.points for stroke, own in zip(sketch.strokes, sketch.labels, strict=True) if own == label]
    side, angle = _side(sketch), rng.uniform(0, np.pi)
    shape = shapely.multipoints(np.concatenate(ink)).convex_hull.buffer(-0.02 * side)
    way, middle = np.array([np.cos(angle), np.sin(angle)]) * side, np.concatenate(ink).mean(axis=0)
    across = np.arange(-1, 1, rng.uniform(0.02, 0.08))[:, None] * way[::-1] * (1, -1) + middle
    clipped = shapely.intersection(shapely.linestrings(np.stack([across - way, across + way], 1)), shape)
    lines = [
        shapely.get_coordinates(line) + rng.normal(0, 0.005 * side, (2, 2)) for line in clipped if line.length
    ]
    if lines and rng.random() < 0.5:
        lines = [np.array([line[index % 2] for index, line in enumerate(lines)])]
    fill = [resample([line], 10 * len(line))[0] for line in lines]
    return Sketch([*sketch.strokes, *fill], [None] * len(sketch.strokes) + [label] * len(fill))


def beside(sketch: Sketch, other: Sketch, rng: Random) -> Sketch:
    """With another drawing, of 30 to 70% of the size, whose box touches the sketch's on one side."""
    (low, high), (own_low, own_high) = bounds(sketch.strokes), bounds(other.strokes)
    scale = _side(sketch) * rng.uniform(0.3, 0.7) / _side(other)
    way = rng.permutation([rng.choice([-1, 1]), rng.uniform(-1, 1)])
    middle = (low + high) / 2 + way * (high - low + (own_high - own_low) * scale) / 2
    added = [(stroke.points - (own_low + own_high) / 2) * scale + middle for stroke in other.strokes]
    return Sketch([*sketch.strokes, *added], [*sketch.labels, *[None] * len(added)])


def _side(sketch: Sketch) -> float:
    low, high = bounds(sketch.strokes)
    return max((high - low).max(), 1)


CHANGES = (
    shuffled_and_reversed,
    tilted_moved_and_scaled,
    half_the_strokes_cut,
    overlapping_arcs,
    stray_dot_and_scribble,
    few_points,
    no_head,
)
