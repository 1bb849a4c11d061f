"""The same drawing as another device, program or machine would have recorded it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import shapely
from scipy.ndimage import gaussian_filter1d

from sketch_analyzer.formats import read_sketches, write_sketches
from sketch_analyzer.ink import Array, Sketch, Stroke, arc_lengths, bounds, resample


def resized(sketch: Sketch, factor: float) -> Sketch:
    """As a screen would record it at another zoom: whole pixels, and no event without a move."""
    strokes = []
    for stroke in sketch.strokes:
        points = (stroke.points * factor).round()
        kept = np.append(
            True, np.diff(points, axis=0).any(axis=1) | ~np.diff(stroke.points, axis=0).any(axis=1)
        )
        strokes.append(Stroke(points[kept], None if stroke.times is None else stroke.times[kept]))
    return replace(sketch, strokes=tuple(strokes))


def smoothed(sketch: Sketch) -> Sketch:
    """Without the grain of whole pixels, nearer to what a stylus or a finger gives."""
    lines = (gaussian_filter1d(stroke.points, 2, axis=0, mode="nearest") for stroke in sketch.strokes)
    return replace(sketch, strokes=tuple(map(Stroke, lines)))


def simplified(sketch: Sketch, tolerance: float = 0.001) -> Sketch:
    """As drawing apps save it: only the points needed to stay within `tolerance` diagonals of the line."""
    reach = tolerance * _diagonal(sketch)
    lines = (
        shapely.get_coordinates(shapely.simplify(shapely.linestrings(each.points), reach, False))
        if len(each) > 2
        else each.points
        for each in sketch.strokes
    )
    return replace(sketch, strokes=tuple(map(Stroke, lines)))


def evenly_spaced(sketch: Sketch, step: float = 0.01) -> Sketch:
    """With no times, and a point every `step` diagonals, so that nothing is left of the sampling."""
    length = step * _diagonal(sketch)
    lines = (
        resample([stroke.points], int(arc_lengths(stroke.points)[-1] / length) + 2)[0]
        for stroke in sketch.strokes
    )
    return replace(sketch, strokes=tuple(map(Stroke, lines)))


def traced(sketch: Sketch) -> Sketch:
    """As it comes back from a picture of it."""
    with TemporaryDirectory() as folder:
        write_sketches([sketch], path := Path(folder, "drawing.png"))
        return replace(read_sketches(path)[0], author=sketch.author, word=sketch.word)


def jittered(sketch: Sketch, most: float, random: np.random.Generator) -> Sketch:
    """With each time wrong by up to `most` milliseconds either way."""
    return _retimed(sketch, lambda times: times + random.uniform(-most, most, len(times)))


def ticked(sketch: Sketch, tick: float) -> Sketch:
    """By a clock that moves only every `tick` milliseconds."""
    return _retimed(sketch, lambda times: times // tick * tick)


def stalled(sketch: Sketch, usual: float, random: np.random.Generator) -> Sketch:
    """By a busy program, which looks for events at random moments that are `usual` milliseconds apart."""

    def late(times: Array) -> Array:
        looks = times.min() + random.exponential(usual, int(np.ptp(times) / usual) * 2 + 9).cumsum()
        return np.maximum(looks[np.searchsorted(looks, times).clip(max=len(looks) - 1)], times)

    return _retimed(sketch, late)


def slowed(sketch: Sketch, factor: float) -> Sketch:
    """With everything taking `factor` times as long."""
    return _retimed(sketch, lambda times: times * factor)


def _diagonal(sketch: Sketch) -> float:
    return float(np.hypot(*np.ptp(bounds(sketch.strokes), axis=0))) or 1.0


def _retimed(sketch: Sketch, change: Callable[[Array], Array]) -> Sketch:
    strokes = (
        each if each.times is None else replace(each, times=change(each.times)) for each in sketch.strokes
    )
    return replace(sketch, strokes=tuple(strokes))
