"""How a hand turns ideal paths into timed strokes: it misses, wobbles, and slows at corners."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from sketch_analyzer.ink import Array, Stroke
from training_sets.generator.shapes import turns

PAGE_CENTRE = 400 + 350j  # px
SHARP = 0.6  # radians; a turn beyond this is a corner
CORNER_DELAY = 45  # ms for each radian turned
START_DELAY = 70  # ms to get going and to stop
WAVES = np.array([[5.0], [13.0], [37.0]])  # radians of wobble along one width of the drawing
WAVE_HEIGHTS = np.array([[0.008], [0.0036], [0.0011]])  # widths of the drawing


@dataclass(frozen=True)
class Hand:
    """One person's habits on one device."""

    roughness: float  # 0 is a ruler, 1 a usual mouse
    lifts: float  # chance of lifting the pen at a corner
    contrary: float  # chance of drawing a line leftward or upward
    clockwise: bool
    size: float  # px, the drawing's longer side
    speed: float  # px a ms
    interval: float  # ms between points

    @classmethod
    def random(cls, dice: Random, manner: str) -> "Hand":
        """A "neat", "usual" or "rough" hand."""
        roughness, speed, intervals = {
            "neat": (dice.uniform(0.25, 0.5), dice.uniform(0.35, 0.55), (16,)),
            "usual": (dice.uniform(0.6, 1.2), dice.uniform(0.3, 0.8), (12, 16, 16, 33)),
            "rough": (dice.uniform(1.1, 2.0), dice.uniform(0.6, 1.2), (16, 16, 33)),
        }[manner]
        return cls(
            roughness=roughness,
            lifts=dice.choice((0, 0.04, 0.1, 0.2, 0.35, 0.6, 0.95)),
            contrary=dice.uniform(0.03, 0.3),
            clockwise=dice.random() < 0.3,
            size=dice.uniform(440, 500) if manner == "neat" else dice.uniform(240, 540),
            speed=speed,
            interval=dice.choice(intervals),
        )

    def ink(self, paths: Sequence[Array], noise: np.random.Generator) -> list[Stroke]:
        """The strokes, in whole pixels and milliseconds, that this hand leaves for these paths."""
        # The whole drawing goes through each step at once: most strokes are too short to be worth a call.
        sizes = np.array([len(points) for points in paths])
        plan = self._warp(_centred(np.concatenate(paths)), noise)
        points, along, stroke, clock = self._trace(plan, sizes, noise)
        last = np.bincount(stroke).cumsum() - 1
        first = np.concatenate([[0], last[:-1] + 1])
        points = points + self._errors(along, along[last], stroke, noise)

        hops = np.abs(points[first[1:]] - points[last[:-1]])
        pauses = 130 + hops * 500 + noise.exponential(130, len(hops))
        starts = np.concatenate([[0], (clock[last[:-1]] + pauses).cumsum()])
        times = np.rint(clock + starts[stroke])
        pixels = np.rint((_centred(points) * self.size + PAGE_CENTRE).view(float)).reshape(-1, 2)
        return [Stroke(pixels[a:b], times[a:b]) for a, b in zip(first, last + 1, strict=True)]

    def _warp(self, points: Array, noise: np.random.Generator) -> Array:
        """Bends the whole drawing, so that it is lopsided but its parts still meet."""
        lean, *bends = _scatter(noise, 4) * self.roughness
        x, y = points.real, points.imag
        return (
            points + 0.04 * lean.real * y + 0.075 * (bends[0] * x * x + bends[1] * y * y + bends[2] * x * y)
        )

    def _trace(
        self, plan: Array, sizes: Array, noise: np.random.Generator
    ) -> tuple[Array, Array, Array, Array]:
        """For each tick of the device: the point, how far along its stroke, which stroke, and when in it."""
        first = sizes.cumsum() - sizes
        lengths = np.abs(np.diff(plan, prepend=0))
        lengths[first] = 0
        angles = np.concatenate([[0], turns(plan), [0]])
        angles[first] = angles[first - 1] = 0
        # Each point is reached, then left; between the two the pen waits, if it is a corner.
        travel = lengths * self.size / self.speed + 1e-3
        waits = np.where(angles > SHARP, angles * CORNER_DELAY, 1e-3)
        effort = np.array([travel, waits]).T.ravel().cumsum()
        begin, end = effort[2 * first], effort[2 * (first + sizes) - 1]

        # Short strokes are drawn more slowly than long ones.
        durations = (end - begin + 9 * np.sqrt(end - begin) + START_DELAY) * noise.uniform(
            0.8, 1.2, len(sizes)
        )
        ticks = np.where(sizes == 1, 1, np.maximum(durations // self.interval, 3)).astype(int)
        stroke = np.arange(len(sizes)).repeat(ticks)
        tick = np.arange(len(stroke)) - (ticks.cumsum() - ticks)[stroke]
        share = tick / np.maximum(ticks - 1, 1)[stroke]
        eased = share - 0.11 * np.sin(2 * np.pi * share)
        wanted = begin[stroke] + eased * (end - begin)[stroke]
        distance = lengths.cumsum()
        along = np.interp(wanted, effort, distance.repeat(2)) - distance[first][stroke]
        return np.interp(wanted, effort, plan.repeat(2)), along.clip(0), stroke, tick * self.interval

    def _errors(self, along: Array, lengths: Array, stroke: Array, noise: np.random.Generator) -> Array:
        """How far the pen is from where it should be: a miss, a drift, a wobble, and a flick as it lifts."""
        count = len(lengths)
        miss, drift, flick, *heights = _scatter(noise, 3 + len(WAVES), count)
        phases = noise.uniform(0, 2 * np.pi, (len(WAVES), count))
        waves = WAVES * noise.uniform(0.7, 1.4, phases.shape)
        swing = np.sin(waves[:, stroke] * along + phases[:, stroke]) - 0.7 * np.sin(phases)[:, stroke]
        wobble = ((np.array(heights) * WAVE_HEIGHTS)[:, stroke] * swing).sum(axis=0)
        flick = flick * (noise.random(count) < 0.15) * np.minimum(lengths * 0.1, 0.012)
        return self.roughness * (
            0.003 * miss[stroke]
            + 0.011 * drift[stroke] * np.tanh(along * 2)
            + wobble
            + flick[stroke] * np.exp((along - lengths[stroke]) / 0.012)
        )


def _centred(points: Array) -> Array:
    """The points about the origin, with a longer side of 1."""
    low = complex(points.real.min(), points.imag.min())
    extent = complex(points.real.max(), points.imag.max()) - low
    return (points - low - extent / 2) / max(extent.real, extent.imag)


def _scatter(noise: np.random.Generator, *shape: int) -> Array:
    """Normally distributed points, without the rare far ones that would put a part in the wrong place."""
    return noise.standard_normal((*shape, 2)).clip(-2, 2).view(complex)[..., 0]
