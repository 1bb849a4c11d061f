"""What even a picture shows: attributes that depend on neither the order nor the direction of strokes."""

import numpy as np

from sketch_analyzer.authorship.hand.summaries import Attributes, earlier, histogram, log_size, mean, rose
from sketch_analyzer.authorship.hand.trail import REACHES, STEPS, Trail


def shape(trail: Trail) -> Attributes:
    yield from _line(trail)
    yield from _orientation(trail)
    yield from _strokes(trail)
    yield from _layout(trail)


def _line(trail: Trail) -> Attributes:
    turn, inside = trail.turn, trail.inside
    for reach in REACHES:
        yield f"turning {reach}", histogram(log_size(turn[reach], 0.01), -4.2, 1, 9, inside[reach])
    for reach in REACHES[:-1]:
        # A steady arc turns half as far over half the reach; the rest is wobble.
        wobble = log_size(turn[reach] - turn[2 * reach] / 2, 0.004)
        yield f"wobble {reach}", histogram(wobble, -5, 0, 7, inside[reach] * (np.abs(turn[2 * reach]) < 0.9))
        yield f"wobble of lines {reach}", mean(wobble + 3, trail.straight, 3)
        yield f"wobble of curves {reach}", mean(wobble + 3, trail.curved, 3)
        same_way = np.tanh(200 * turn[reach] * earlier(turn[reach], 2 * reach))
        yield f"steadiness {reach}", mean(same_way, inside[reach], 5)
    bend = np.abs(turn[4]) + 0.01
    yield "corner tips", histogram(np.abs(turn[1]) / bend, 0.1, 1, 5, trail.corner)
    yield "corner shoulders", histogram(np.abs(turn[2]) / bend, 0.4, 1.1, 4, trail.corner)
    yield "corner angles", histogram(bend, 0.7, 3, 5, trail.corner)
    yield "corners", np.sqrt(20 * trail.corner.mean())
    yield "curves", mean(trail.curved, inside[8])


def _orientation(trail: Trail) -> Attributes:
    yield "orientation", rose(trail.heading[2] ** 2, 12, trail.inside[2])
    for reach in (1, 4):
        off_axis = log_size(np.angle(trail.heading[reach] ** 4) / 4, 0.01)
        yield f"off axis {reach}", histogram(off_axis, -4.5, -0.5, 6, trail.inside[reach])
    bow = 1j * trail.turn[8] * trail.heading[8]
    for name, lines, across in (("level", trail.level, bow.imag), ("upright", trail.upright, bow.real)):
        yield f"{name} slant", mean(trail.slant, lines, 10)
        yield f"{name} error", mean(np.abs(trail.slant), lines, 10)
        yield f"{name} bow", mean(across, lines, 10)


def _strokes(trail: Trail) -> Attributes:
    lengths, sizable = log_size(trail.lengths, 0.005), trail.sizable
    yield "stroke length", np.median(lengths)
    yield "longest stroke", lengths.max()
    yield "stroke lengths", histogram(lengths, -5, 1.2, 9)
    yield "ink by stroke length", histogram(lengths, -3, 1.2, 6, 3 * trail.lengths)
    yield "directness", histogram(log_size(1 - trail.directness, 0.002), -6, 0, 7, sizable)
    yield "winding", histogram(log_size(trail.winding, 0.2), -1, 2.7, 6, sizable)
    bending = trail.runs.sums(np.abs(trail.turn[4])) / 4
    yield "bending", histogram(log_size(bending, 0.2), -1, 3.5, 6, sizable)
    yield "loop gaps", histogram(log_size(trail.chords, 0.004), -5.3, -2, 4, trail.loop)
    gap, both = trail.gap.ravel(), np.tile(sizable, 2)
    yield "gaps", histogram(log_size(gap, 0.3), -0.7, 2.7, 6, both)
    yield "overshoots", histogram(trail.overshoot.ravel(), -4, 4, 5, both * (gap < 6))
    yield "end gaps", histogram(log_size(trail.end_gap.ravel(), 0.3), -0.7, 3, 6, both)


def _layout(trail: Trail) -> Attributes:
    x, y = (axis / (STEPS * trail.zoom) for axis in (trail.points.real, trail.points.imag))
    yield "ink", np.log(trail.lengths.sum() + 0.1)
    yield "strokes", np.log(len(trail.lengths))
    yield "aspect", np.log((trail.box.real + 0.05) / (trail.box.imag + 0.05))
    yield "balance", [x.mean(), y.mean(), x.std(), y.std(), 5 * ((x * y).mean() - x.mean() * y.mean())]
    for side in (2, 4, 8, 16):
        column, row = (((values + 0.5) * (STEPS / side) + 0.37).astype(int) for values in (x, y))
        yield f"coverage {side}", np.log(np.count_nonzero(np.bincount(column * STEPS + row)) * side / len(x))
