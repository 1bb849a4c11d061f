"""What the clock adds: pace, hesitation and pauses. Times are in milliseconds.

A program learns of a sample late, by a few milliseconds or by a whole frame, depending on how busy its
machine is. So no feature here tells apart spans of time that differ by less than a few frames.
"""

import numpy as np

from sketch_analyzer.authorship.hand.summaries import Features, earlier, histogram, log_size, mean
from sketch_analyzer.authorship.hand.trajectory import Trajectory
from sketch_analyzer.ink import Array

_LONGEST_WAIT = 5000  # Anything longer is an interruption, not a habit.
_GRAIN = 40  # Added to each span before its logarithm is taken, so that the clock's errors hardly move it.
_STEADY = 12  # Samples that keep this near to an even beat, as a root mean square, tell nothing of speed.
_BURST = 8  # Samples whose time is measured together.


def is_metronome(pen: Trajectory, times: Array) -> bool:
    """Whether the samples of every stroke follow one even beat."""
    runs = pen.sample_runs
    beat = (times[runs.last] - times[runs.first]).sum() / max((runs.counts - 1).sum(), 1)
    drift = times - times[runs.first][runs.owner] - beat * runs.since_start
    return bool(drift.std() <= _STEADY)


def elapsed(times: Array, starts: Array) -> Array:
    """The time spent drawing up to each sample. `starts` marks the first sample of each stroke."""
    # Steps back are kept, so that jitter cancels out and does not add up.
    waits = np.diff(times, prepend=times[0]).clip(-_GRAIN, _LONGEST_WAIT) * ~starts
    return np.maximum.accumulate(waits.cumsum())


def timing(pen: Trajectory, times: Array) -> Features:
    runs = pen.sample_runs
    clock = elapsed(times, runs.since_start == 0)
    total = clock[-1] + _GRAIN
    yield "duration", np.log(total)
    yield "stroke duration", np.log(total / len(runs.counts))
    yield "slowness", np.log(total / (pen.lengths.sum() + 0.01))
    pauses = times[runs.first[1:]] - times[runs.last[:-1]]
    # Some clocks restart at each stroke.
    pauses = log_size(np.minimum(pauses[pauses > _GRAIN], _LONGEST_WAIT), _GRAIN)
    yield "pause", mean(pauses - 6.3, np.ones(len(pauses)), 0.2)
    yield "pauses", histogram(pauses, 5, 8, 5)
    yield from _bursts(pen, clock)
    yield from _pace(pen, pen.at_points(clock))


def _bursts(pen: Trajectory, clock: Array) -> Features:
    """Most devices send nothing while the pen rests, so a slow burst of samples is a hesitation."""
    runs = pen.sample_runs
    yield "time a sample", np.log((clock[-1] + _GRAIN) / len(clock))
    whole = runs.since_start >= _BURST
    spans = log_size(clock - clock[runs.shifted(-_BURST)], _GRAIN)
    yield "bursts", histogram(spans, 4.2, 6.6, 7, whole / _BURST)
    yield "burst quartiles", np.percentile(spans[whole] if whole.any() else spans, [25, 50, 75])
    for count in (2, _BURST):
        opening = clock[runs.shifted(count)[runs.first]] - clock[runs.first]
        closing = clock[runs.last] - clock[runs.shifted(-count)[runs.last]]
        yield f"first and last {count}", [log_size(span, _GRAIN).mean() for span in (opening, closing)]


def _pace(pen: Trajectory, clock: Array) -> Features:
    """`clock` is the time at each even point."""
    runs = pen.runs
    for reach in (4, 16):
        before, after = runs.shifted(-reach), runs.shifted(reach)
        pace = np.log((clock[after] - clock[before] + _GRAIN) / (after - before + 1))
        yield f"paces {reach}", histogram(pace, 1, 4.5, 6)
        yield f"pace {reach}", [pace.mean(), pace.std()]
        pace = pace - pace.mean()
        places = (pen.corner, pen.straight, runs.since_start < reach, runs.until_end < reach)
        yield f"pace by place {reach}", [mean(pace, place) for place in places]
        yield f"pace change {reach}", mean(np.abs(pace - earlier(pace, 2 * reach)), pen.inside[reach])
