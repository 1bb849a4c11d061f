"""Which way strokes run, how they start and end, and which comes after which."""

import numpy as np

from sketch_analyzer.authorship.hand.summaries import (
    Features,
    earlier,
    histogram,
    log_size,
    mean,
    rose,
    roses,
)
from sketch_analyzer.authorship.hand.trajectory import STEPS, Trajectory
from sketch_analyzer.ink import Array, unit

_AIMED = 8  # Steps. An end as near as this to earlier ink was meant to meet it.
_DIRECT = 0.9  # The directness from which a stroke is a line.
_AXES = {
    "rightward": 1,
    "down and right": (1 + 1j) / 2**0.5,
    "downward": 1j,
    "down and left": (1j - 1) / 2**0.5,
}


def order(pen: Trajectory) -> Features:
    yield from _directions(pen)
    yield from _curves(pen)
    yield from _ends(pen)
    yield from _aim(pen)
    yield from _sequence(pen)


def _directions(pen: Trajectory) -> Features:
    yield "headings", rose(pen.heading[2], 12, pen.inside[2])
    line = np.clip((pen.directness - 0.6) / 0.3, 0, 1) * pen.sizable
    for name, axis in _AXES.items():
        along = (unit(pen.chords) / axis).real
        yield f"strokes {name}", mean(along, line * along**4, 0.5)
        along = (pen.heading[8] / axis).real
        yield f"lines {name}", mean(along, pen.straight * (along * along) ** 2, 10)
    clockwise = np.tanh(pen.winding / 2)
    yield "clockwise loops", mean(clockwise, pen.loop, 0.3)
    yield "clockwise small loops", mean(clockwise, pen.loop * (pen.lengths < 0.5), 0.3)
    yield "clockwise strokes", mean(np.tanh(pen.winding), pen.sizable - pen.loop)
    yield "clockwise curves", mean(np.sign(pen.turn[8]), pen.curved, 10)
    yield "clockwise corners", mean(np.sign(pen.turn[4]), pen.corner)
    yield "clockwise lines", mean(np.tanh(8 * pen.turn[8]), pen.straight, 10)
    yield "line chords", rose(pen.chords, 8, pen.sizable * (pen.directness > _DIRECT))
    yield "bent chords", rose(pen.chords, 6, (pen.sizable - pen.loop) * (pen.directness <= _DIRECT))
    spokes = unit(pen.points - pen.points.mean()).conj() * pen.heading[4]
    yield "outward and around", [mean(spokes.real, pen.inside[2], 5), mean(spokes.imag, pen.inside[2], 5)]


def _curves(pen: Trajectory) -> Features:
    """Which way the pen bends, given where it is heading."""
    heading, turn = pen.heading[4], pen.turn
    yield "heading and turn", roses(heading, 8, pen.inside[4], _sides(turn[8] / 0.4))
    yield "corner heading and turn", roses(heading, 6, pen.corner, _sides(100 * turn[4])[:2])
    side = np.sign(turn[4])
    yield "corner flanks", [mean(np.tanh(5 * earlier(turn[2], k)) * side, pen.corner) for k in (-7, -4, 4, 7)]
    wobble = pen.wobble[2] - mean(pen.wobble[2], pen.calm)
    for quarter, name in enumerate(("rightward", "downward", "leftward", "upward")):
        way = np.maximum((heading * 1j**-quarter).real, 0) ** 4 * pen.calm
        yield f"bow and wobble {name}", [mean(np.tanh(4 * turn[8]), way, 5), mean(wobble, way, 5)]
        yield f"slant {name}", mean(pen.slant, way * pen.straight, 5)
    swept = np.tanh(3 * pen.areas / pen.radii**2)
    kinds = (pen.oval, pen.sizable - pen.loop, pen.sizable * (pen.lengths > 0.8))
    yield "clockwise areas", [mean(swept, strokes, 0.5) for strokes in kinds]
    start, end = pen.ends - pen.centres
    yield "oval starts", rose(start, 6, pen.oval)
    yield "oval spiral", mean(np.tanh(3 * (np.abs(end) - np.abs(start)) / pen.radii), pen.oval)


def _sides(turns: Array) -> tuple[Array, Array, Array]:
    """How far each turn is clockwise, anticlockwise, or neither. A turn of 1 is mostly clockwise."""
    side = np.tanh(turns)
    return np.maximum(side, 0), np.maximum(-side, 0), 1 - np.abs(side)


def _aim(pen: Trajectory) -> Features:
    """How a stroke's ends meet the ink that was there before them."""
    runs, misses = pen.runs, log_size(pen.miss, 0.3)
    aimed = pen.sizable * (np.abs(pen.miss) < _AIMED)
    for end, name in enumerate(("start", "end")):
        yield f"{name} misses", histogram(misses[end, 1 - end :], -0.7, 2.7, 5, pen.sizable[1 - end :])
        yield f"{name} aim", mean(misses[end] - 0.5, aimed[end])
        met = (runs.since_start, runs.until_end)
        yield f"{name} meets ends", [mean(steps[pen.target[end]] < 4, aimed[end]) for steps in met]
    yield "end runs over", mean(np.tanh((pen.miss[1] * pen.outward[1].conj()).real), aimed[1])


def _ends(pen: Trajectory) -> Features:
    sizable = pen.sizable
    tip, neck, body = pen.inward(1), pen.inward(3), pen.inward(8)
    flicks = np.angle((pen.ends - tip) * (tip - neck).conj() + 1e-6)
    hooks = np.angle(pen.outward * (neck - body).conj() + 1e-6)
    sides = unit(pen.ends - pen.centres)
    opening = body - tip
    bends = np.angle((pen.inward(24) - body) * opening.conj() + 1e-6)
    for end, name in enumerate(("start", "end")):
        yield f"{name} heading and turn", roses(opening[end], 8, sizable, _sides(bends[end] / 0.4))
        yield f"{name} side and winding", roses(sides[end], 6, sizable, _sides(pen.winding / 2))
        yield f"{name} places", rose(pen.ends[end] - pen.points.mean(), 4, sizable)
        for kind, angles in (("flick", flicks[end]), ("hook", hooks[end])):
            yield f"{name} {kind}s", histogram(log_size(angles, 0.03), -3.3, 0.7, 4, sizable)
            yield f"{name} {kind} side", mean(np.sin(angles), sizable)
        yield f"{name} gaps to ink", histogram(log_size(pen.gap[end], 0.3), -0.7, 2.7, 4, sizable)
        yield f"{name} overshoot", mean(np.clip(pen.overshoot[end], -4, 4), sizable * (pen.gap[end] < 6))
        yield f"{name} gap to ends", mean(log_size(pen.end_gap[end], 0.3) - 1.5, sizable)
        yield f"{name} headings", rose(pen.outward[end], 8, sizable)
        for kind, strokes in (("loop", pen.loop), ("line", sizable - pen.loop)):
            yield f"{kind} {name} side", [mean(sides[end].real, strokes), mean(sides[end].imag, strokes)]


def _sequence(pen: Trajectory) -> Features:
    starts, ends = pen.ends / STEPS
    jumps = starts[1:] - ends[:-1]
    yield "jumps", histogram(log_size(jumps, 0.005), -5, -0.5, 6)
    yield "returns", histogram(log_size(np.diff(starts), 0.005), -5, -0.5, 5)
    yield "jump headings", rose(jumps, 4)
    yield "next stroke", rose(np.diff(pen.centres), 6)
    yield "first and last place", [starts[0].real, starts[0].imag, ends[-1].real, ends[-1].imag]
    drift = 3 * (np.linspace(-1, 1, len(pen.points)) * pen.points).mean() / STEPS
    yield "drift", [drift.real, drift.imag]
    yield "first stroke", pen.lengths[0] / (pen.lengths.sum() + 1e-9)
    yield "lengthening", (np.linspace(-1, 1, len(starts)) * log_size(pen.lengths, 0.01)).mean()
