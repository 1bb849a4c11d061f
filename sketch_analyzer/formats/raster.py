"""Turning lines into smooth, anti-aliased ink: for the PNG writer, and for everything that `render` draws."""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.ink import Array, Stroke, bounds

INK = (17, 24, 39)
PEN_WIDTH = 3.6  # Pixels, at a scale of 1.
THINNEST, WIDEST = 1.5, 60.0  # Pixels. A stroke's own width is shown between these.
JITTER = 3.0  # Pixels. Steps shorter than this show the pointer's grid rather than the hand's shape.
CORNER = np.cos(np.radians(52))  # A sharper turn is a corner, and stays one.
FAR = 20_000.0  # Pixels. Beyond any screen.
BATCH = 60_000  # Pixels inked at once, few enough to stay in the processor's cache.
DOT_POINTS = 8  # A line with fewer points, all in one place, is a dot...
DOT_EXTRA = 3  # ...which is drawn wider by up to this many pixels, since it would else be hard to see.
SHORTEST_PIECE = 3.0  # Pixels.


def fit(strokes: Sequence[Stroke], box: Sequence[float]) -> tuple[float, Array]:
    """The scale and offset that centre the strokes in the box (left, top, width, height)."""
    corner, size = np.array(box[:2], float), np.array(box[2:], float)
    if not strokes:
        return 1.0, corner
    low, high = bounds(strokes)
    extent = float(((high - low) / np.maximum(size, 1)).max())
    scale = 1 / extent if extent > 1e-100 else 1.0
    return scale, corner + size / 2 - (low + high) / 2 * scale


def fit_lines(strokes: Sequence[Stroke], box: Sequence[float]) -> list[Array]:
    """Each stroke's points, with the whole centred in the box."""
    scale, offset = fit(strokes, box)
    return [stroke.points * scale + offset for stroke in strokes]


def shown_width(width: float | None, scale: float) -> float:
    """A stroke's width in a picture that has `scale` pixels to each unit of its points."""
    return PEN_WIDTH if width is None else min(max(width * scale, THINNEST), WIDEST)


def pieces(lines: Sequence[Array], step: float) -> tuple[Array, Array]:
    """Smooth curves through the lines, cut into straight pieces of about `step` pixels at most.

    Gives where each piece starts and ends, as complex numbers. A dot is a piece of no length.
    """
    points = np.concatenate(lines, dtype=np.float64).clip(-FAR, FAR) @ np.array([1, 1j])
    last = np.zeros(len(points), bool)
    last[np.cumsum([len(line) for line in lines]) - 1] = True
    moves = last | (points != np.roll(points, -1))
    points, last = points[moves], last[moves]

    for _ in range(2):  # Evens out the short steps.
        ahead = np.diff(points, append=0) * ~last
        short = (np.abs(ahead) < JITTER) & ~last
        points[1:] += (ahead[1:] - ahead[:-1]) / 4 * (short[1:] & short[:-1])

    # A cubic from each point to the next, leaving and arriving along the mean of the directions there.
    ahead = np.diff(points, append=0) * ~last
    length = np.abs(ahead)
    heading = ahead / np.maximum(length, 1e-9)
    before = np.roll(heading, 1)
    shorter = np.minimum(length, np.roll(length, 1))
    gentle = (heading * before.conj()).real > CORNER
    mean = (heading + before) / 2
    leave = np.where(gentle, mean * np.minimum(length, 2 * shorter) - ahead, 0)
    arrive = np.where(
        np.roll(gentle, -1), np.roll(mean, -1) * np.minimum(length, 2 * np.roll(shorter, -1)) - ahead, 0
    )
    counts = (length / step).astype(int) + 1
    which = np.arange(len(points)).repeat(counts)
    t = (np.arange(len(which)) - (counts.cumsum() - counts)[which]) / counts[which]
    starts = points[which] + t * (ahead[which] + (1 - t) * (leave[which] * (1 - t) - arrive[which] * t))
    return starts, np.where(last[which], starts, np.roll(starts, -1))


def patches(lines: Sequence[Array], width: float, box: Sequence[int]) -> list[tuple[tuple[int, int], Array]]:
    """The ink of lines of (x, y) pixels, as masks to paste: each has its top left corner, and rows of alpha.

    `width` is the pen's, and `box` (left, top, width, height) clips the ink.
    """
    found = [_coverage(lines, width, box)]
    if dots := [line[:1] for line in lines if len(line) < DOT_POINTS and (line == line[0]).all()]:
        found.append(_coverage(dots, width + min(width / 2, DOT_EXTRA), box))
    return [(corner, alpha) for corner, alpha in found if alpha.size]


def _coverage(lines: Sequence[Array], width: float, box: Sequence[int]) -> tuple[tuple[int, int], Array]:
    """How much of each pixel a round pen covers, 0 to 255, in the box (left, top, width, height).

    Gives the top left corner and the rows of the smallest patch that holds the ink. The work
    grows with the length of the ink, not with its area.
    """
    reach = width / 2 + 0.5
    starts, ends = pieces(lines, max(width, SHORTEST_PIECE)) if len(lines) else np.empty((2, 0))
    a, b = np.array([starts.real, starts.imag]), np.array([ends.real, ends.imag])
    low = np.ceil(np.minimum(a, b) - reach - 0.5).astype(int)
    high = np.ceil(np.maximum(a, b) + reach - 0.5).astype(int)
    first, beyond = np.array(box[:2]), np.add(box[:2], box[2:])
    seen = ((high > first[:, None]) & (low < beyond[:, None])).all(axis=0)
    if not seen.any():
        return (box[0], box[1]), np.zeros((0, 0), np.uint8)
    a, b, low, high = a[:, seen], b[:, seen], low[:, seen], high[:, seen]

    # Each piece inks a small square of pixels, by their distance from it.
    side = max(int((high - low).max()), 1)
    corner = low.min(axis=1)
    columns, rows = low.max(axis=1) - corner + side
    patch = np.zeros((rows, columns), np.uint8)
    y, x = np.indices((side, side)).reshape(2, -1, 1)
    origin = (low[1] - corner[1]) * columns + low[0] - corner[0]
    start, run = (a - low - 0.5).astype(np.float32), (b - a).astype(np.float32)
    along = run / np.maximum((run * run).sum(axis=0), 1e-9)
    count = BATCH // side**2 + 1
    for batch in (slice(i, i + count) for i in range(0, len(origin), count)):
        dx, dy = x.astype(np.float32) - start[0, batch], y.astype(np.float32) - start[1, batch]
        t = (dx * along[0, batch] + dy * along[1, batch]).clip(0, 1)
        distance = np.sqrt((dx - t * run[0, batch]) ** 2 + (dy - t * run[1, batch]) ** 2)
        ink = ((reach - distance).clip(0, 1) * 255).astype(np.uint8)
        np.maximum.at(patch.ravel(), (y * columns + x + origin[batch]).ravel(), ink.ravel())

    (left, top), (right, bottom) = np.maximum(first - corner, 0), beyond - corner
    return (int(corner[0] + left), int(corner[1] + top)), patch[top:bottom, left:right]
