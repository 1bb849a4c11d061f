"""The strokes that a filled shape stands for. Many note apps save each pen stroke as its filled outline."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from sketch_analyzer.ink import Array, arc_lengths, resample

# As shares of the whole drawing's size.
WIDEST_PEN = 0.05
LARGEST_DOT = 0.035
SPACING = 0.004  # Between the points at which an outline's two sides are paired.

FEWEST_PAIRED, MOST_PAIRED = 24, 1000  # Points of one outline.
SMOOTHING = (0.25, 0.5, 0.25)  # Weights along a centre line.

SLENDER = 0.22  # A pen stroke's width is less than this share of its diagonal; a disc's is 0.35.
EVEN = 2.5  # A pen stroke is nowhere this many times wider than usual, and is that many times longer.
TRACED_WIDTH = 3.5  # Pixels across the stroke when it is traced.
FIRST_LOOK = 150  # Pixels a side when its width is measured.
SMALLEST, LARGEST = 60, 1200  # Pixels a side when it is traced.
BUDGET = 60_000_000  # Pixels in which all of a drawing's shapes are traced. Many shapes get fewer each.
BORDER = 2  # Blank pixels around it.
CROSSINGS_AT_ONCE = 1_000_000  # Of edges with rows of pixels. It bounds the memory that filling takes.


def centre_lines(
    rings: Sequence[Array], even_odd: bool, drawing_size: float, shapes: int
) -> tuple[list[Array], float]:
    """The lines that a pen took to make this shape, and its width. A solid patch has no lines.

    `rings` are its closed outlines, of (x, y) points. `shapes` is how many filled shapes the drawing has.
    """
    points = np.concatenate(rings)
    corner, extent = points.min(axis=0), np.ptp(points, axis=0)
    size = float(extent.max())
    if size <= 1e-9 * drawing_size:
        return [points[:1]], 0.0
    if len(rings) == 1 and (paired := _between_sides(rings[0], drawing_size)):
        return paired
    closed = [(np.vstack([ring, ring[0]]) - corner) / size for ring in rings]
    perimeter = sum(arc_lengths(ring)[-1] for ring in closed)
    area = _fill([ring * FIRST_LOOK for ring in closed], even_odd).sum() / FIRST_LOOK**2
    width = 2 * area / perimeter
    # A sketchy shape goes round twice, so its perimeter is taken as no longer than its box's.
    if max(width, area * size / extent.sum()) > SLENDER * np.hypot(*extent) / size:
        return [(corner + extent / 2)[None]] if size < LARGEST_DOT * drawing_size else [], size
    if width * size > WIDEST_PEN * drawing_size and (shapes > 1 or width > 2 * WIDEST_PEN):
        return [], size

    from sketch_analyzer.formats.tracing import trace  # Slow to import, and most files do without.

    scale = min(max(TRACED_WIDTH / max(width, 1e-6), SMALLEST), LARGEST, (BUDGET / shapes) ** 0.5)
    scaled = [ring * scale + BORDER for ring in closed]
    ink = Image.fromarray(np.pad(_fill(scaled, even_odd), (0, BORDER)))
    for ring in scaled:  # With its edge inked too, a stroke that tapers below a pixel stays in one piece.
        ImageDraw.Draw(ink).line(ring.ravel().tolist(), 1)
    lines = trace(np.asarray(ink, np.uint8) > 0)
    return [(line - BORDER) * size / scale + corner for line in lines], float(width * size)


def _between_sides(ring: Array, drawing_size: float) -> tuple[list[Array], float] | None:
    """The centre line and width of an outline that starts at one tip, goes up one side and comes back down.

    Pairing the two sides follows the pen through its own crossings and scribbles, which tracing cannot.
    """
    ring = np.vstack([ring, ring[0]])
    perimeter = arc_lengths(ring)[-1]
    count = int(np.clip(perimeter / (SPACING * drawing_size), FEWEST_PAIRED, MOST_PAIRED))
    there = resample([ring], count)[0] @ [1, 1j]
    back = there[::-1]
    # Dynamic time warping: one of the two sides takes a step at a time, until they meet at the far tip.
    gaps = np.abs(there[:, None] - back)
    sums = gaps.cumsum(axis=1)
    costs = sums.copy()
    for row in range(1, count):
        costs[row] = sums[row] + np.minimum.accumulate(costs[row - 1] - sums[row] + gaps[row])
    row = int(np.fliplr(costs).diagonal().argmin())
    pairs = [(row, count - 1 - row)]
    while any(pairs[-1]):
        row, column = pairs[-1]
        up = row and (not column or costs[row - 1, column] < costs[row, column - 1])
        pairs.append((row - 1, column) if up else (row, column - 1))
    rows, columns = np.array(pairs[::-1]).T
    widths, middles = gaps[rows, columns], (there[rows] + back[columns]) / 2
    width, step = float(np.median(widths)), perimeter / count
    cap = int(np.pi / 2 * width / step)  # The steps that round a tip.
    even = widths.max() <= min(EVEN * width, WIDEST_PEN * drawing_size) + 2 * step
    if not even or np.abs(np.diff(middles)).sum() <= EVEN * width or count < 2 * cap + 4:
        return None
    middles = np.convolve(middles[cap : count - cap], SMOOTHING, "valid")[::2]
    return [np.column_stack([middles.real, middles.imag])], width


def _fill(rings: Sequence[Array], even_odd: bool) -> Array:
    """The pixels inside closed rings. Pillow has only the even-odd rule, which leaves holes at crossings."""
    starts, ends = (np.concatenate([ring[part] for ring in rings]) for part in (np.s_[:-1], np.s_[1:]))
    first, last = (np.ceil(points[:, 1] - 0.5).astype(int) for points in (starts, ends))
    columns, rows = starts.max(axis=0).astype(int) + 2
    winding = np.zeros((rows, columns), np.int32)
    counts = np.abs(last - first)
    for edges in np.array_split(np.arange(len(counts)), counts.sum() // CROSSINGS_AT_ONCE + 1):
        edge = edges.repeat(counts[edges])
        row = np.minimum(first, last)[edge] + np.arange(len(edge)) - np.searchsorted(edge, edge)
        run = (ends - starts)[edge]
        x = starts[edge, 0] + (row + 0.5 - starts[edge, 1]) * run[:, 0] / run[:, 1]
        np.add.at(winding, (row, np.ceil(x - 0.5).astype(int)), np.sign(run[:, 1]).astype(np.int32))
    winding = winding.cumsum(axis=1, dtype=np.int32)
    return (winding % 2 if even_odd else winding) != 0
