"""What the clock adds: pace, pauses and the beat of the samples. Times are in milliseconds."""

import numpy as np

from sketch_analyzer.authorship.hand.spacing import STILL
from sketch_analyzer.authorship.hand.summaries import Attributes, earlier, histogram, log_size, mean
from sketch_analyzer.authorship.hand.trail import Trail
from sketch_analyzer.ink import Array

LONGEST_WAIT = 5000  # Anything longer is an interruption, not a habit.


def is_metronome(trail: Trail, times: Array) -> bool:
    """Whether all the samples of a stroke are the same time apart, to the millisecond."""
    return bool(np.ptp(np.diff(times)[trail.sample_runs.since_start[1:] > 0]) <= 1)


def timing(trail: Trail, times: Array) -> Attributes:
    runs = trail.sample_runs
    waits = np.clip(times - times[runs.shifted(-1)], 0, LONGEST_WAIT)
    yield from _beat(trail, waits)
    total = waits.sum() + 10
    yield "duration", np.log(total)
    yield "stroke duration", np.log(total / len(runs.counts))
    yield "slowness", np.log(total / (trail.lengths.sum() + 0.01))
    pauses = times[runs.first[1:]] - times[runs.last[:-1]]
    pauses = log_size(np.minimum(pauses[pauses > 0], LONGEST_WAIT), 10)  # Some clocks restart at each stroke.
    yield "pause", mean(pauses - 6.3, np.ones(len(pauses)), 0.2)
    yield "pauses", histogram(pauses, 5, 8, 5)
    clock = trail.at_points(waits.cumsum())
    for reach in (2, 8):
        before, after = trail.runs.shifted(-reach), trail.runs.shifted(reach)
        pace = np.log((clock[after] - clock[before] + 1) / (after - before + 0.1))
        yield f"paces {reach}", histogram(pace, 0, 4.5, 8)
        yield f"pace {reach}", [pace.mean(), pace.std()]
        pace = pace - pace.mean()
        yield f"pace by place {reach}", [mean(pace, trail.corner), mean(pace, trail.straight)]
        yield f"pace change {reach}", mean(np.abs(pace - earlier(pace, 2 * reach)), trail.inside[reach])


def _beat(trail: Trail, waits: Array) -> Attributes:
    since, until = trail.sample_runs.since_start, trail.sample_runs.until_end
    later = (since > 0).astype(float)
    beat = log_size(waits, 1)
    yield "beats", histogram(beat, 0, 6, 19, later)
    yield "time by beat", histogram(beat, 2, 7, 8, waits / 20)
    yield "beat changes", histogram(log_size(waits - earlier(waits, 1), 0.5), -0.7, 4, 8, later * (since > 1))
    yield "beat drift", [mean(np.abs(beat - earlier(beat, lag)), since > lag) for lag in (1, 2, 3, 4)]
    still = np.abs(trail.moves) <= STILL
    places = (
        since == 1,
        since == 2,
        (since > 2) & (since < 6),
        until == 0,
        until == 1,
        until < 5,
        still,
        ~still,
    )
    yield "beat by place", [mean(beat - 3, later * place, 0.1) for place in places]
