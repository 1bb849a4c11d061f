"""Dynamic time warping, for a drawing that copies a known one, as a signature does."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.authorship.hand import clock_of
from sketch_analyzer.ink import Array, Sketch
from sketch_analyzer.ink.provenance import as_drawn

MOMENTS = 200  # Every drawing is read at this many moments, evenly many samples apart.
_DETOUR = 0.2  # The cost of one drawing waiting a moment for the other.
_MOST_JITTER = 40  # In ms.
_LONGEST_PAUSE = 1000  # In ms. A longer one is an interruption, and counts for no more.


@dataclass(frozen=True, eq=False)
class Motion:
    """The pen's velocity, acceleration and height as `channels`, a row a moment, and any `duration` in ms."""

    channels: Array
    duration: float | None

    @classmethod
    def of(cls, sketch: Sketch) -> "Motion":
        """For a sketch with strokes. Size and place make no difference."""
        sketch = as_drawn(sketch)
        lines = [stroke.points @ [1, 1j] for stroke in sketch.strokes]
        samples = np.concatenate(lines)
        drawn = np.concatenate([np.diff(line, prepend=line[0]) for line in lines]).cumsum()
        indices = np.arange(len(samples))
        moments = np.linspace(0, indices[-1], MOMENTS)
        velocity = np.gradient(np.interp(moments, indices, drawn))
        velocity /= np.abs(velocity).mean() + 1e-100
        speed, push = np.abs(velocity), np.gradient(velocity)
        heading = velocity / (speed + 0.1)
        felt = push * heading.conj()  # Along the path, and across it.
        channels = np.column_stack(
            [
                np.interp(moments, indices, samples.imag - samples.imag[0]),
                *(velocity.real, velocity.imag, heading.real, heading.imag, felt.real, felt.imag),
                *(speed, np.log(speed + 0.1), push.imag),
                push.imag / (np.abs(push) + 0.2 * np.abs(push).mean() + 1e-9),
            ]
        )
        channels = (channels - channels.mean(axis=0)) / (channels.std(axis=0) + 1e-9)
        clock = clock_of(sketch)
        duration = None if clock is None else _duration(clock)
        return cls((channels / np.sqrt(channels.shape[1])).astype(np.float32), duration)


def distances(motion: Motion, others: Sequence[Motion]) -> Array:
    """The mean cost of a moment on the best alignment with each of the others."""
    return _totals(_costs(motion, others))[-1, :, -1] / MOMENTS


def local_costs(motion: Motion, other: Motion) -> Array:
    """How far each moment of the first is from the moment of the other that it is aligned with."""
    costs = _costs(motion, [other])
    through = _totals(costs) + _totals(costs[::-1, :, ::-1])[::-1, :, ::-1] - costs
    return costs[np.arange(MOMENTS), 0, through[:, 0].argmin(axis=1)]


def _duration(clock: Array) -> float:
    """Small steps back are kept, so that jitter cancels out; a large one is a clock that starts again."""
    waits = np.diff(clock)
    return max(float(waits[waits > -_MOST_JITTER].clip(max=_LONGEST_PAUSE).sum()), 1.0)


def _costs(motion: Motion, others: Sequence[Motion]) -> Array:
    """Shaped (our moments, others, their moments)."""
    ours, theirs = motion.channels, np.concatenate([other.channels for other in others])
    squares = (ours**2).sum(axis=1)[:, None] + (theirs**2).sum(axis=1) - 2 * ours @ theirs.T
    return np.sqrt(np.maximum(squares, 0)).reshape(MOMENTS, len(others), MOMENTS)


def _totals(costs: Array) -> Array:
    """The cost of the best path to each pair of moments. A running minimum does a whole row at once."""
    totals = (costs + _DETOUR).cumsum(axis=2)
    for moment in range(1, MOMENTS):
        above = totals[moment - 1]
        entries = above + _DETOUR
        np.minimum(entries[:, 1:], above[:, :-1], out=entries[:, 1:])
        totals[moment] += np.minimum.accumulate(entries + costs[moment] - totals[moment], axis=1)
    return totals
