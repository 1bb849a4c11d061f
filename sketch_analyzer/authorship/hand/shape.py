"""What even a picture shows: features that depend on neither the order nor the direction of strokes."""

import numpy as np

from sketch_analyzer.authorship.hand.summaries import Features, earlier, histogram, log_size, mean, rose
from sketch_analyzer.authorship.hand.trajectory import REACHES, STEPS, Trajectory


def shape(pen: Trajectory) -> Features:
    yield from _line(pen)
    yield from _orientation(pen)
    yield from _strokes(pen)
    yield from _loops(pen)
    yield from _layout(pen)


def _line(pen: Trajectory) -> Features:
    turn, inside = pen.turn, pen.inside
    for reach in REACHES:
        yield f"turning {reach}", histogram(log_size(turn[reach], 0.01), -4.2, 1, 9, inside[reach])
    for reach in REACHES[:-1]:
        wobble = pen.wobble[reach]
        yield f"wobble {reach}", histogram(wobble, -5, 0, 7, inside[reach] * (np.abs(turn[2 * reach]) < 0.9))
        yield f"wobble of lines {reach}", mean(wobble + 3, pen.straight, 3)
        yield f"wobble of curves {reach}", mean(wobble + 3, pen.curved, 3)
        same_way = np.tanh(200 * turn[reach] * earlier(turn[reach], 2 * reach))
        yield f"steadiness {reach}", mean(same_way, inside[reach], 5)
        swing = np.tanh(20 * turn[reach])
        yield f"zigzag {reach}", [mean(swing * earlier(swing, lag * reach), pen.calm, 5) for lag in (1, 3)]
    length = pen.lengths[pen.runs.owner]
    for name, strokes in (("short", length < 0.3), ("long", length > 1)):
        yield f"wobble of {name} strokes", mean(pen.wobble[2] - pen.wobble[2].mean(), pen.calm * strokes, 5)
    bend = np.abs(turn[4]) + 0.01
    yield "corner tips", histogram(np.abs(turn[1]) / bend, 0.1, 1, 5, pen.corner)
    yield "corner shoulders", histogram(np.abs(turn[2]) / bend, 0.4, 1.1, 4, pen.corner)
    yield "corner angles", histogram(bend, 0.7, 3, 5, pen.corner)
    yield "hairpins", mean(bend > 2.7, pen.corner)
    yield "corners", np.sqrt(20 * pen.corner.mean())
    yield "curves", mean(pen.curved, inside[8])


def _orientation(pen: Trajectory) -> Features:
    yield "orientation", rose(pen.heading[2] ** 2, 12, pen.inside[2])
    for reach in (1, 4):
        off_axis = log_size(np.angle(pen.heading[reach] ** 4) / 4, 0.01)
        yield f"off axis {reach}", histogram(off_axis, -4.5, -0.5, 6, pen.inside[reach])
    bow = 1j * pen.turn[8] * pen.heading[8]
    for name, lines, across in (("level", pen.level, bow.imag), ("upright", pen.upright, bow.real)):
        yield f"{name} slant", mean(pen.slant, lines, 10)
        yield f"{name} error", mean(np.abs(pen.slant), lines, 10)
        yield f"{name} bow", mean(across, lines, 10)


def _strokes(pen: Trajectory) -> Features:
    lengths, sizable = log_size(pen.lengths, 0.005), pen.sizable
    yield "stroke length", np.median(lengths)
    yield "longest stroke", lengths.max()
    yield "stroke lengths", histogram(lengths, -5, 1.2, 9)
    yield "ink by stroke length", histogram(lengths, -3, 1.2, 6, 3 * pen.lengths)
    yield "directness", histogram(log_size(1 - pen.directness, 0.002), -6, 0, 7, sizable)
    yield "winding", histogram(log_size(pen.winding, 0.2), -1, 2.7, 6, sizable)
    bending = pen.runs.sums(np.abs(pen.turn[4])) / 4
    yield "bending", histogram(log_size(bending, 0.2), -1, 3.5, 6, sizable)
    yield "loop gaps", histogram(log_size(pen.chords, 0.004), -5.3, -2, 4, pen.loop)
    gap, both = pen.gap.ravel(), np.tile(sizable, 2)
    yield "gaps", histogram(log_size(gap, 0.3), -0.7, 2.7, 6, both)
    yield "overshoots", histogram(pen.overshoot.ravel(), -4, 4, 5, both * (gap < 6))
    yield "end gaps", histogram(log_size(pen.end_gap.ravel(), 0.3), -0.7, 3, 6, both)
    corners, joins = pen.runs.sums(pen.corner), ((pen.end_gap < 5) * sizable).sum() / 2
    yield "corners a stroke", histogram(np.log1p(corners), 0, 2.2, 4, sizable)
    yield "lifts at corners", (joins + 0.5) / (corners.sum() + joins + 2)
    yield "dots", np.sqrt((pen.lengths < 0.03).mean())


def _loops(pen: Trajectory) -> Features:
    oval, long = pen.oval, pen.elongation
    yield "roundness", [mean(pen.roundness - 0.6, pen.loop), mean(pen.roundness - 0.8, oval)]
    yield "oval axes", [mean(np.abs(long) - 0.2, oval), mean(long.real, oval), mean(long.imag, oval)]
    yield "oval overlap", mean(np.clip(np.abs(pen.winding) / np.pi - 2, -1, 1), oval)


def _layout(pen: Trajectory) -> Features:
    x, y = (axis / (STEPS * pen.zoom) for axis in (pen.points.real, pen.points.imag))
    yield "ink", np.log(pen.lengths.sum() + 0.1)
    yield "strokes", np.log(len(pen.lengths))
    yield "aspect", np.log((pen.box.real + 0.05) / (pen.box.imag + 0.05))
    yield "balance", [x.mean(), y.mean(), x.std(), y.std(), 5 * ((x * y).mean() - x.mean() * y.mean())]
    for side in (2, 4, 8, 16):
        column, row = (((values + 0.5) * (STEPS / side) + 0.37).astype(int) for values in (x, y))
        yield f"coverage {side}", np.log(np.count_nonzero(np.bincount(column * STEPS + row)) * side / len(x))
