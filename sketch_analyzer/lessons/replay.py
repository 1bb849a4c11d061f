"""How far a drawing had come at each moment."""

import numpy as np

from sketch_analyzer.ink import Sketch

# In milliseconds.
USUAL_STEP = 16  # Between the points of a stroke that has no times.
LONGEST_STEP = 100  # A pen that rests for longer is not waited for.
PAUSE = 250  # Between strokes.
LONGEST_REPLAY = 12_000  # A slower drawing is speeded up to this.


class Replay:
    """`seconds` is how long the whole takes."""

    def __init__(self, sketch: Sketch) -> None:
        steps = [[0.0]]
        for stroke in sketch.strokes:
            times = np.arange(len(stroke)) * USUAL_STEP if stroke.times is None else stroke.times
            steps.append([PAUSE, *np.diff(times).clip(0, LONGEST_STEP)])
        self._clock = np.concatenate(steps).cumsum()
        self._ends = np.cumsum([0, *map(len, sketch.strokes)])
        self.seconds = min(max(self._clock[-1], PAUSE), LONGEST_REPLAY) / 1000

    def drawn_by(self, share: float) -> tuple[int, int]:
        """After this share of the time: how many strokes are finished, and how many points the next has."""
        points = int(np.searchsorted(self._clock, share * self._clock[-1], side="right")) - 1
        strokes = int(np.searchsorted(self._ends, points, side="right")) - 1
        return strokes, points - int(self._ends[strokes])
