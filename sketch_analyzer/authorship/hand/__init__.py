"""Named features of the hand that made a drawing. None depends on the drawing's size or place."""

from enum import IntEnum

import numpy as np

from sketch_analyzer.authorship.hand.order import order
from sketch_analyzer.authorship.hand.shape import shape
from sketch_analyzer.authorship.hand.spacing import is_resampled, spacing
from sketch_analyzer.authorship.hand.timing import is_metronome, timing
from sketch_analyzer.authorship.hand.trajectory import Trajectory
from sketch_analyzer.ink import Array, Sketch
from sketch_analyzer.ink.provenance import made_here


class Detail(IntEnum):
    """How much a drawing records of the hand. Each level has all that the ones before it have."""

    SHAPE = 0  # A traced picture.
    ORDER = 1  # Strokes in the order and direction drawn, but resampled.
    SPACING = 2  # The pen's own samples.
    TIMING = 3  # The samples with their times.


def clock_of(sketch: Sketch) -> Array | None:
    """The time of every sample, unless some have none or the clock stands still."""
    times = [stroke.times for stroke in sketch.strokes if stroke.times is not None]
    if len(times) < len(sketch.strokes) or not any(clock[-1] > clock[0] for clock in times):
        return None
    return np.concatenate(times)


def hand_features(sketch: Sketch, pen: Trajectory) -> list[dict[str, Array]]:
    """The features that each level of detail adds, as far as the sketch has them. `pen` is its trajectory."""
    levels = [shape(pen)]
    if not sketch.traced:
        levels.append(order(pen))
        times = clock_of(sketch)
        # A slow mouse moves evenly too, a pixel at a time, but then its times tell the speed.
        if made_here(sketch) or not is_resampled(pen) or (times is not None and not is_metronome(pen, times)):
            levels.append(spacing(pen))
            # Our window learns the times by polling, so they tell how busy the machine was.
            if times is not None and not made_here(sketch):
                levels.append(timing(pen, times))
    return [{name: np.array(values, ndmin=1) for name, values in level} for level in levels]
