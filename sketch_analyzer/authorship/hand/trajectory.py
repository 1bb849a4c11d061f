"""A drawing laid out for measuring: all strokes end to end, as complex points, at one size and place."""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.authorship.hand.summaries import earlier, log_size
from sketch_analyzer.ink import Array, Stroke, unit

STEPS = 128  # Even steps along the diagonal of a drawing's box.
REACHES = (1, 2, 4, 8, 16)  # In those steps: how far to either side a turn or a heading is measured.
_PLAIN_STROKES = 26  # A drawing with more has finer detail, and is looked at more closely.
_MOST_ZOOM = 2
_MOST_STEPS = 50_000  # More ink than this is walked in longer steps.
_BATCH = 48  # Consecutive strokes among which an end looks for the ink that it meets.
_OWN_INK = 12  # Steps from an end within which its own stroke does not count as met.
_STRAIGHT = 0.25  # Radians of turn, over a reach of 8 steps, at which a line stops being one.
_CORNER = 0.7  # Radians of turn, over a reach of 4 steps.
_ON_AXIS = 0.3  # Radians from level or upright.
_SIZABLE = 0.1  # Diagonals. A shorter stroke counts for less, in proportion.
_OVAL = 0.6  # The roundness from which a loop is an oval; a circle has 1.
_LOOP = (0.15, 0.35)  # Directness up to which a stroke is a loop, and from which it is none.


class Runs:
    """Where consecutive runs of the given lengths lie in one array."""

    def __init__(self, counts: Array) -> None:
        self.counts = counts
        self.last = counts.cumsum() - 1
        self.first = self.last - counts + 1
        self.owner = np.arange(len(counts)).repeat(counts)
        self.index = np.arange(len(self.owner))
        self.since_start = self.index - self.first[self.owner]
        self.until_end = self.last[self.owner] - self.index

    def shifted(self, steps: int) -> Array:
        """The index that lies `steps` on from each, or back if negative, stopping at the end of its run."""
        if steps < 0:
            return self.index - np.minimum(self.since_start, -steps)
        return self.index + np.minimum(self.until_end, steps)

    def sums(self, values: Array) -> Array:
        return np.add.reduceat(values, self.first)


class Trajectory:
    """The pen's own `samples`, in diagonals, and evenly spaced `points`, in steps, for one or more strokes.

    Both are enlarged by `zoom`.
    `straight`, `curved`, `corner`, `calm` (no corner is near), `level` and `upright` say, from 0 to 1, what
    kind of ink each point is; `sizable`, `loop` and `oval` say the same of each stroke.
    """

    def __init__(self, strokes: Sequence[Stroke]) -> None:
        self._take_samples(strokes)
        self._space_evenly()
        self._measure_points()
        self._measure_strokes()
        self._measure_ends()

    def at_points(self, values: Array) -> Array:
        """Values that belong to the samples, interpolated at the even points."""
        return np.interp(self._point_places, self._sample_places, values)

    def inward(self, steps: int) -> Array:
        """The point `steps` in from each stroke's start and from its end, shaped (2, strokes)."""
        steps = np.minimum(steps, self.runs.counts - 1)
        return self.points[np.stack([self.runs.first + steps, self.runs.last - steps])]

    def _take_samples(self, strokes: Sequence[Stroke]) -> None:
        self.sample_runs = Runs(np.array([len(stroke) for stroke in strokes]))
        x, y = np.concatenate([stroke.points for stroke in strokes]).T
        box = complex(np.ptp(x), np.ptp(y))
        diagonal = max(abs(box), 1e-100)
        self.box = box / diagonal
        samples = (x - x.min() + 1j * (y - y.min())) / diagonal - self.box / 2
        self.zoom = float(np.clip(len(strokes) / _PLAIN_STROKES, 1, _MOST_ZOOM))
        self.samples = (samples * self.zoom).round(11)  # So that a scaled copy breaks ties in the same way.
        self.moves = self.samples - self.samples[self.sample_runs.shifted(-1)]
        self.lengths = self.sample_runs.sums(np.abs(self.moves))

    def _space_evenly(self) -> None:
        density = min(STEPS, _MOST_STEPS / (self.lengths.sum() + 1e-9))
        self.runs = runs = Runs(np.ceil(self.lengths * density).astype(int) + 1)
        self.phase = runs.since_start / np.maximum(runs.counts - 1, 1)[runs.owner]
        self._sample_places = (np.abs(self.moves) + (self.sample_runs.since_start == 0)).cumsum()
        starts = self._sample_places[self.sample_runs.first]
        self._point_places = starts[runs.owner] + self.phase * self.lengths[runs.owner]
        self.points = self.at_points(self.samples) * STEPS

    def _measure_points(self) -> None:
        margin = np.minimum(self.runs.since_start, self.runs.until_end)
        self.inside, self.turn, self.heading = {}, {}, {}
        for reach in REACHES:
            before = self.points - self.points[self.runs.shifted(-reach)]
            after = self.points[self.runs.shifted(reach)] - self.points
            self.inside[reach] = (margin >= max(1, reach // 2)).astype(float)
            self.turn[reach] = np.angle(after * before.conj() + 1e-6) * self.inside[reach]
            self.heading[reach] = unit(before + after)
        self.straight = np.exp(-((self.turn[8] / _STRAIGHT) ** 2)) * self.inside[8]
        self.curved = np.exp(-2 * (log_size(self.turn[8], 0.01) + 0.5) ** 2) * self.inside[8]
        bend = np.abs(self.turn[4]).round(6)
        peak = (bend >= earlier(bend, 1)) & (bend > earlier(bend, -1))
        self.corner = (peak & (bend > _CORNER)).astype(float)
        # A steady arc turns half as far over half the reach; the rest is wobble.
        self.wobble = {
            reach: log_size(self.turn[reach] - self.turn[2 * reach] / 2, 0.004) for reach in REACHES[:-1]
        }
        self.calm = self.inside[4] * (bend < _CORNER)
        self.slant = np.angle(self.heading[8] ** 4) / 4  # From the nearest axis.
        along_axis = np.exp(-((self.slant / _ON_AXIS) ** 2)) * self.straight
        self.level = along_axis * self.heading[8].real ** 2
        self.upright = along_axis * self.heading[8].imag ** 2

    def _measure_strokes(self) -> None:
        self.ends = self.inward(0)
        self.chords = (self.ends[1] - self.ends[0]) / STEPS
        self.directness = np.minimum(np.abs(self.chords) / (self.lengths + 1e-6), 1)
        self.winding = self.runs.sums(self.turn[2]) / 2
        self.sizable = np.minimum(self.lengths / _SIZABLE, 1)
        self.loop = np.interp(self.directness, _LOOP, (1, 0)) * self.sizable
        runs = self.runs
        self.centres = runs.sums(self.points) / runs.counts
        spokes = self.points - self.centres[runs.owner]
        self.radii = np.sqrt(runs.sums(np.abs(spokes) ** 2) / runs.counts) + 1e-6
        # Its size is 0 for a circle and 1 for a line; its angle is twice that of the long axis.
        self.elongation = runs.sums(spokes**2) / runs.counts / self.radii**2
        self.areas = runs.sums((spokes.conj() * (self.points[runs.shifted(1)] - self.points)).imag) / 2
        self.roundness = np.minimum(4 * np.pi * np.abs(self.areas) / (self.lengths * STEPS + 1e-6) ** 2, 1)
        self.oval = self.loop * (self.roundness > _OVAL)

    def _measure_ends(self) -> None:
        """For each end: its `gap` to other ink, its `overshoot` past it, and its `end_gap` to another end.

        `target` is the nearest point that was already drawn, and `miss` is the way from there to the end.
        """
        self.outward = unit(self.ends - self.inward(3))
        indices = np.stack([self.runs.first, self.runs.last])
        offsets, self.miss = np.empty((2, *indices.shape), dtype=complex)
        self.end_gap, self.target = np.empty(indices.shape), np.empty(indices.shape, dtype=int)
        # Ink that an end meets was nearly always drawn at about the same time.
        for start in range(0, indices.shape[1], _BATCH):
            some = np.s_[:, start : start + _BATCH]
            ends = indices[some].ravel()
            near = self.runs.index[ends[0] : ends[-1] + 1]
            points = self.points[near].astype(np.complex64)
            distances = np.abs(points[ends - ends[0], None] - points)
            between_ends = distances[:, ends - ends[0]]
            np.fill_diagonal(between_ends, STEPS)
            self.end_gap[some] = between_ends.min(axis=1).reshape(2, -1)
            own = np.minimum(np.arange(_OWN_INK), self.runs.counts[self.runs.owner[ends], None] - 1)
            own[len(ends) // 2 :] *= -1
            np.put_along_axis(distances, ends[:, None] - ends[0] + own, STEPS, axis=1)
            offsets[some] = self._nearest(ends, near, distances)[1]
            distances[near > ends[:, None]] = STEPS
            self.target[some], self.miss[some] = self._nearest(ends, near, distances)
        self.gap = np.abs(offsets)
        self.overshoot = (offsets * self.outward.conj()).real

    def _nearest(self, ends: Array, near: Array, distances: Array) -> tuple[Array, Array]:
        """The index of the point nearest to each end, and the end's offset from it, shaped (2, strokes)."""
        nearest = near[distances.argmin(axis=1)]
        offsets = np.where(distances.min(axis=1) < STEPS, self.points[ends] - self.points[nearest], STEPS)
        return nearest.reshape(2, -1), offsets.reshape(2, -1)
