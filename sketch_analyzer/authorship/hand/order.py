"""Which way strokes run, how they start and end, and which comes after which."""

import numpy as np

from sketch_analyzer.authorship.hand.summaries import Attributes, histogram, log_size, mean, rose, unit
from sketch_analyzer.authorship.hand.trail import STEPS, Trail

_AXES = {
    "rightward": 1,
    "down and right": (1 + 1j) / 2**0.5,
    "downward": 1j,
    "down and left": (1j - 1) / 2**0.5,
}


def order(trail: Trail) -> Attributes:
    yield from _directions(trail)
    yield from _ends(trail)
    yield from _sequence(trail)


def _directions(trail: Trail) -> Attributes:
    yield "headings", rose(trail.heading[2], 12, trail.inside[2])
    line = np.clip((trail.directness - 0.6) / 0.3, 0, 1) * trail.sizable
    for name, axis in _AXES.items():
        along = (unit(trail.chords) / axis).real
        yield f"strokes {name}", mean(along, line * along**4, 0.5)
        along = (trail.heading[8] / axis).real
        yield f"lines {name}", mean(along, trail.straight * (along * along) ** 2, 10)
    clockwise = np.tanh(trail.winding / 2)
    yield "clockwise loops", mean(clockwise, trail.loop, 0.3)
    yield "clockwise small loops", mean(clockwise, trail.loop * (trail.lengths < 0.5), 0.3)
    yield "clockwise strokes", mean(np.tanh(trail.winding), trail.sizable - trail.loop)
    yield "clockwise curves", mean(np.sign(trail.turn[8]), trail.curved, 10)
    yield "clockwise corners", mean(np.sign(trail.turn[4]), trail.corner)
    yield "clockwise lines", mean(np.tanh(8 * trail.turn[8]), trail.straight, 10)


def _ends(trail: Trail) -> Attributes:
    sizable = trail.sizable
    tip, neck, body = trail.inward(1), trail.inward(3), trail.inward(8)
    flicks = np.angle((trail.ends - tip) * (tip - neck).conj() + 1e-6)
    hooks = np.angle(trail.outward * (neck - body).conj() + 1e-6)
    sides = unit(trail.ends - trail.runs.sums(trail.points) / trail.runs.counts)
    for end, name in enumerate(("start", "end")):
        for kind, angles in (("flick", flicks[end]), ("hook", hooks[end])):
            yield f"{name} {kind}s", histogram(log_size(angles, 0.03), -3.3, 0.7, 4, sizable)
            yield f"{name} {kind} side", mean(np.sin(angles), sizable)
        yield f"{name} gaps to ink", histogram(log_size(trail.gap[end], 0.3), -0.7, 2.7, 4, sizable)
        yield f"{name} overshoot", mean(np.clip(trail.overshoot[end], -4, 4), sizable * (trail.gap[end] < 6))
        yield f"{name} gap to ends", mean(log_size(trail.end_gap[end], 0.3) - 1.5, sizable)
        yield f"{name} headings", rose(trail.outward[end], 8, sizable)
        for kind, strokes in (("loop", trail.loop), ("line", sizable - trail.loop)):
            yield f"{kind} {name} side", [mean(sides[end].real, strokes), mean(sides[end].imag, strokes)]


def _sequence(trail: Trail) -> Attributes:
    starts, ends = trail.ends / STEPS
    jumps = starts[1:] - ends[:-1]
    yield "jumps", histogram(log_size(jumps, 0.005), -5, -0.5, 6)
    yield "returns", histogram(log_size(np.diff(starts), 0.005), -5, -0.5, 5)
    yield "jump headings", rose(jumps, 4)
    yield "first and last place", [starts[0].real, starts[0].imag, ends[-1].real, ends[-1].imag]
    drift = 3 * (np.linspace(-1, 1, len(trail.points)) * trail.points).mean() / STEPS
    yield "drift", [drift.real, drift.imag]
    yield "first stroke", trail.lengths[0] / (trail.lengths.sum() + 1e-9)
    yield "lengthening", (np.linspace(-1, 1, len(starts)) * log_size(trail.lengths, 0.01)).mean()
