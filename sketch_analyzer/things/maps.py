"""The recogniser's input: ink as small maps, one for each of four slopes and one for the strokes' ends."""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.ink import Array, Stroke

SIDE = 32  # Cells.
SLOPES = 4
CHANNELS = SLOPES + 1
FILLED = SIDE - 3  # Cells across the drawing's longer side.
SPACING = 0.8  # Cells between samples of the ink.
MOST_SAMPLES = 3000  # For one drawing, beside its strokes' ends. More ink is sampled more thinly.
WIDENING = 0.3  # How far a slender drawing is stretched towards a square, from 0 to 1, to show its details.
SLENDEREST = 1 / 8  # A more slender drawing is stretched no more than this one.

Lines = Sequence[Array]  # A drawing: each stroke's points as complex numbers.


def as_lines(strokes: Sequence[Stroke]) -> list[Array]:
    return [stroke.points.view(np.complex128)[:, 0] for stroke in strokes]


def ink_maps(drawings: Sequence[Lines]) -> Array:
    """Shaped (drawings, SIDE, SIDE, CHANNELS), from 0 to 1. Place, size, order and direction are lost."""
    lines = [line for drawing in drawings for line in drawing]
    owner = np.arange(len(drawings)).repeat([len(drawing) for drawing in drawings])
    sizes = np.array([len(line) for line in lines])
    last = sizes.cumsum() - 1
    first = last - sizes + 1
    points = _fitted(np.concatenate(lines), np.bincount(owner, sizes).astype(int))

    # The strokes are laid end to end, a cell apart, so that one interpolation samples them all.
    steps = np.abs(np.diff(points, prepend=0))
    steps[first] = 1
    along = steps.cumsum()
    lengths = along[last] - along[first]
    spacing = np.maximum(np.bincount(owner, lengths) / MOST_SAMPLES, SPACING)[owner]
    counts = (lengths / spacing).astype(int) + 1
    stroke = np.arange(len(lines)).repeat(counts)
    step = (lengths / counts)[stroke]
    start = along[first][stroke] + step * (np.arange(len(stroke)) - (counts.cumsum() - counts)[stroke])
    tails, heads = np.interp(start, along, points), np.interp(start + step, along, points)

    # A sample is shared between the two slopes nearest to its own.
    slope = np.angle(heads - tails) * (SLOPES / np.pi) + SLOPES
    lower = slope.astype(int)
    upper_share = (slope - lower) * step
    middles, drawing, ends = (tails + heads) / 2, owner[stroke], np.full(2 * len(lines), SLOPES)
    return _splat(
        np.concatenate([middles, middles, points[first], points[last]]),
        np.concatenate([drawing, drawing, owner, owner]),
        np.concatenate([lower % SLOPES, (lower + 1) % SLOPES, ends]),
        np.concatenate([step - upper_share, upper_share, np.ones(len(ends))]),
        len(drawings),
    )


def _fitted(points: Array, sizes: Array) -> Array:
    """Each drawing's points, moved and scaled into the middle of the map."""
    xy, starts = points.astype(np.complex128).view(np.float64).reshape(-1, 2), sizes.cumsum() - sizes
    low, high = np.minimum.reduceat(xy, starts), np.maximum.reduceat(xy, starts)
    longer = np.maximum((high - low).max(axis=1, keepdims=True), 1e-100)
    scale = FILLED / longer / np.maximum((high - low) / longer, SLENDEREST) ** WIDENING
    fitted = (xy - ((low + high) / 2).repeat(sizes, axis=0)) * scale.repeat(sizes, axis=0) + (SIDE - 1) / 2
    return fitted.clip(0, SIDE - 1.5).view(np.complex128)[:, 0]


def _splat(places: Array, drawing: Array, channel: Array, amounts: Array, count: int) -> Array:
    """Shares each amount between the four cells around its place. Overdrawn ink saturates."""
    column, row = places.real.astype(int), places.imag.astype(int)
    right, below = places.real - column, (places.imag - row) * amounts
    above = amounts - below
    corner = ((drawing * SIDE + row) * SIDE + column) * CHANNELS + channel
    cells = corner + np.array([[0], [1], [SIDE], [SIDE + 1]]) * CHANNELS
    shares = np.concatenate([above * (1 - right), above * right, below * (1 - right), below * right])
    totals = np.bincount(cells.ravel(), shares, count * SIDE * SIDE * CHANNELS).astype(np.float32)
    return np.tanh(totals).reshape(count, SIDE, SIDE, CHANNELS)
