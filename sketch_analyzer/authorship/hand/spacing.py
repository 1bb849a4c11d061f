"""How the hand speeds up and slows down, read from how far apart the pen's samples lie."""

import numpy as np

from sketch_analyzer.authorship.hand.summaries import Attributes, earlier, histogram, log_size, mean, unit
from sketch_analyzer.authorship.hand.trail import Runs, Trail
from sketch_analyzer.ink import Array

STILL = 1e-9  # In diagonals: a shorter move is none.
_EVEN = 0.24  # A hand's moves differ from their stroke's mean by more than this share; resampled ones do not.


def is_resampled(trail: Trail) -> bool:
    """Whether the samples are evenly spaced, and so say nothing of speed."""
    runs = trail.sample_runs
    even = (trail.lengths / np.maximum(runs.counts - 1, 1))[runs.owner]
    unevenness = (np.abs(np.abs(trail.moves) - even) * (runs.since_start > 0)).sum()
    return bool(unevenness <= _EVEN * trail.lengths.sum())


def spacing(trail: Trail) -> Attributes:
    moving = np.abs(trail.moves) > STILL
    runs = Runs(trail.sample_runs.sums(moving.astype(int)))
    moves = trail.moves[moving]
    speed = log_size(moves, 2e-4)
    usual = speed.sum() / max(len(speed), 1)
    yield "speed", usual
    yield "speeds", histogram(speed, -7, -2.5, 12)
    yield "ink by speed", histogram(speed, -6.5, -2, 8, 100 * np.abs(moves))
    yield "samples", np.log(len(moving))
    yield "samples a stroke", histogram(np.log(trail.sample_runs.counts), 0, 5.5, 8)
    yield from _rests(trail, moving)
    yield from _rhythm(moves, speed - usual, runs)
    latest = np.maximum(moving.cumsum() - 1, 0)
    yield from _places(trail, trail.at_points(np.append(speed, 0)[latest]))


def _rests(trail: Trail, moving: Array) -> Attributes:
    runs, moves = trail.sample_runs, trail.moves
    later = runs.since_start > 0
    still = later & ~moving
    across, down = np.abs(moves.real), np.abs(moves.imag)
    places = (later, runs.since_start == 1, later & (runs.until_end == 0), later & earlier(still, 1))
    yield "rests", np.sqrt([mean(still, place) for place in places])
    yield "taps", np.sqrt((runs.counts <= 2).mean())
    kinds = (across, down, np.abs(across - down), np.abs(moves - earlier(moves, 1)))
    yield "grid moves", np.sqrt([mean(kind < STILL, moving) for kind in kinds])


def _rhythm(moves: Array, speed: Array, runs: Runs) -> Attributes:
    """`speed` is the logarithm of each move over the usual one."""
    fast = (1 + np.tanh(1.5 * speed)) / 2
    yield "speed range", histogram(speed, -2, 2, 9)
    for lag in (1, 2, 3, 5, 8, 14):
        known = (runs.since_start >= lag).astype(float)
        gain = speed - earlier(speed, lag)
        swerve = np.abs(np.angle(moves * earlier(moves, lag).conj()))
        for name, change in (("surge", np.abs(gain)), ("swerve", np.minimum(swerve, 1))):
            yield f"{name} {lag}", [mean(change, known * fast), mean(change, known * (1 - fast))]
        yield f"gain {lag}", mean(np.tanh(2 * gain), known)
        if lag <= 2:
            yield f"gains {lag}", histogram(gain, -1.2, 1.2, 9, known)
            yield f"swerves {lag}", histogram(log_size(swerve, 0.02), -3.9, 1, 7, known)
    push = moves - earlier(moves, 1)
    jerk = log_size((push - earlier(push, 1)) / earlier(moves, 1), 0.03)
    yield "jerk", histogram(jerk, -3, 1.5, 7, fast * (runs.since_start >= 2))
    push = unit(push.round(8))
    for lag in (1, 2, 3, 4, 6):
        yield f"tremor {lag}", mean((push * earlier(push, lag).conj()).real, fast * (runs.since_start > lag))
    for name, count in (("start", runs.since_start), ("end", runs.until_end)):
        stages = [(count >= low) & (count < high) for low, high in ((0, 1), (1, 2), (2, 3), (3, 5), (5, 9))]
        yield f"{name} speed", [mean(speed, stage) for stage in stages]
        yield f"{name} speeds", histogram(speed, -1.5, 1.5, 4, stages[0].astype(float))


def _places(trail: Trail, speed: Array) -> Attributes:
    """`speed` is the logarithm of the speed at each even point."""
    heading, length = trail.heading[2], trail.lengths[trail.runs.owner]
    places = {
        "on lines": trail.straight,
        "on curves": trail.curved,
        "at corners": trail.corner,
        "after corners": earlier(trail.corner, 3),
        "before corners": earlier(trail.corner, -3),
        "level": trail.level,
        "upright": trail.upright,
        "in short strokes": length < 0.15,
        "in long strokes": length > 0.7,
        "early": trail.phase < 0.21,
        "late": trail.phase > 0.79,
        "rightward": heading.real > 0.7,
        "leftward": heading.real < -0.7,
        "downward": heading.imag > 0.7,
        "upward": heading.imag < -0.7,
    }
    yield "speed along the ink", [speed.mean(), speed.std()]
    speed = speed - speed.mean()
    for name, place in places.items():
        yield f"speed {name}", mean(speed, place, 2)
