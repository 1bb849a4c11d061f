"""How the hand speeds up and slows down, read from how far apart the pen's samples lie."""

import numpy as np

from sketch_analyzer.authorship.hand.summaries import Features, earlier, histogram, log_size, mean
from sketch_analyzer.authorship.hand.trajectory import Runs, Trajectory
from sketch_analyzer.ink import Array, unit

STILL = 1e-9  # In diagonals: a shorter move is none.
_SURGE = 1.3  # A move that is this many times its stroke's median move is a surge.
_LEAST_SURGES = 0.05  # Of the ink. A hand has more, even if an app has thinned its samples.


def is_resampled(pen: Trajectory) -> bool:
    """Whether the samples are evenly spaced, and so say nothing of speed."""
    runs, moves = pen.sample_runs, np.abs(pen.moves)
    medians = moves[np.lexsort((moves, runs.owner))][runs.first + runs.counts // 2]
    return bool(moves[moves > _SURGE * medians[runs.owner]].sum() <= _LEAST_SURGES * moves.sum())


def spacing(pen: Trajectory) -> Features:
    moving = np.abs(pen.moves) > STILL
    runs = Runs(pen.sample_runs.sums(moving.astype(int)))
    moves = pen.moves[moving]
    speed = log_size(moves, 2e-4)
    usual = speed.sum() / max(len(speed), 1)
    yield "speed", usual
    yield "speeds", histogram(speed, -7, -2.5, 12)
    yield "ink by speed", histogram(speed, -6.5, -2, 8, 100 * np.abs(moves))
    yield "samples", np.log(len(moving))
    yield "samples a stroke", histogram(np.log(pen.sample_runs.counts), 0, 5.5, 8)
    yield from _rests(pen, moving)
    yield from _rhythm(moves, speed - usual, runs)
    latest = np.maximum(moving.cumsum() - 1, 0)
    yield from _density(pen)
    yield from _places(pen, pen.at_points(np.append(speed, 0)[latest]))


def _rests(pen: Trajectory, moving: Array) -> Features:
    runs, moves = pen.sample_runs, pen.moves
    later = runs.since_start > 0
    still = later & ~moving
    across, down = np.abs(moves.real), np.abs(moves.imag)
    places = (later, runs.since_start == 1, later & (runs.until_end == 0), later & earlier(still, 1))
    yield "rests", np.sqrt([mean(still, place) for place in places])
    yield "taps", np.sqrt((runs.counts <= 2).mean())
    kinds = (across, down, np.abs(across - down), np.abs(moves - earlier(moves, 1)))
    yield "grid moves", np.sqrt([mean(kind < STILL, moving) for kind in kinds])


def _rhythm(moves: Array, speed: Array, runs: Runs) -> Features:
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


def _density(pen: Trajectory) -> Features:
    """Speed over stretches of ink, which survives an app's smoothing or thinning of the samples."""
    samples = pen.at_points(pen.sample_runs.index)
    for reach in (2, 8):
        before, after = pen.runs.shifted(-reach), pen.runs.shifted(reach)
        speed = np.log((after - before + 0.1) / (samples[after] - samples[before] + 0.05))
        yield f"speeds over {reach}", [speed.std(), *np.percentile(speed, [10, 50, 90])]
        yield f"speed change {reach}", mean(np.abs(speed - earlier(speed, 2 * reach)), pen.inside[reach])


def _places(pen: Trajectory, speed: Array) -> Features:
    """`speed` is the logarithm of the speed at each even point."""
    heading, length = pen.heading[2], pen.lengths[pen.runs.owner]
    places = {
        "on lines": pen.straight,
        "on curves": pen.curved,
        "at corners": pen.corner,
        "after corners": earlier(pen.corner, 3),
        "before corners": earlier(pen.corner, -3),
        "level": pen.level,
        "upright": pen.upright,
        "in short strokes": length < 0.15,
        "in long strokes": length > 0.7,
        "early": pen.phase < 0.21,
        "late": pen.phase > 0.79,
        "rightward": heading.real > 0.7,
        "leftward": heading.real < -0.7,
        "downward": heading.imag > 0.7,
        "upward": heading.imag < -0.7,
    }
    yield "speed along the ink", [speed.mean(), speed.std()]
    speed = speed - speed.mean()
    for name, place in places.items():
        yield f"speed {name}", mean(speed, place, 2)
