"""Finding and measuring the thin, straight lines that run across a picture at a slight angle."""

from dataclasses import dataclass, field
from functools import reduce

import numpy as np
from scipy import ndimage

from sketch_analyzer.formats.picture.masks import window_size
from sketch_analyzer.ink import Array

STRIPS = 32  # A line is looked for in this many upright strips of the picture.
FEWEST_STRIPS = 3  # In which a line must show, as one that leaves the picture at a corner does.
MOST_GAPS = 3  # Strips, in a line that runs from edge to edge.
MEASURED = 120  # Columns in which a line's width and tint are measured.
STEEPEST = np.tan(np.radians(8))
FAINTEST = 0.02  # Tint.
HIDING = 0.1  # Tint. Wide colouring darker than this may hide a line.
WIDEST_RULE = 0.015  # Of the picture's longer side.
SURE = 0.25  # Of the page's width. A line that shows in less counts only among others that do.
SMOOTHING = 0.8  # Pixels, down each strip.
CREST = 0.85  # A row is on a ridge's crest if it has this share of the greatest height...
CREST_ROWS = 5  # ...among this many rows.
WIDE_PICTURE = 1000  # Pixels. In a wider one, a line may be two rows off its course instead of one.
SEEN_OVER_MISSED = 3  # A line shows in more than this many strips for each in which it is absent.
SAME_LINE = 0.2  # Two lines that meet in this share of the strips are one.
FEWEST_BARE = 5  # With more columns on bare paper than this, only those are measured.
USUAL, PALEST = 60, 15  # Percentiles along a line: of its profile, and of where nothing is drawn over it.
FOOT = 0.2  # Of a line's peak: where its profile ends.


@dataclass(slots=True, eq=False)
class StraightLine:
    """A straight line. `measure` fills in its `reach` and `tint`."""

    rows: Array  # Its row at each column of the picture.
    place: float  # From 0 at the top of the page to 1 at its foot.
    span: float  # The share of the page's width in which it shows.
    unbroken: bool  # It runs from edge to edge, but for where colouring hides it.
    slope: float
    reach: int = 0  # Pixels from its middle to the bare paper beside it.
    tint: Array = field(default_factory=lambda: np.zeros(3))


def straight_lines(darkness: Array, page: Array) -> list[StraightLine]:
    """The thin lines that run straight across most of the page, wherever colouring does not hide them."""
    height, width = darkness.shape
    if min(height, width) < 2 * STRIPS:
        return []
    cuts = np.linspace(0, width, STRIPS + 1).astype(int)
    profiles = np.add.reduceat(darkness, cuts[:-1], axis=1) / np.diff(cuts)
    inside = page[:, cuts[:-1]] & page[:, cuts[1:] - 1]
    profiles = ndimage.gaussian_filter1d(profiles, SMOOTHING, axis=0)
    ground = ndimage.grey_opening(profiles, (window_size(darkness, WIDEST_RULE), 1), mode="constant")
    ridges = profiles - ground
    crests = (ridges > FAINTEST) & (ridges >= CREST * ndimage.maximum_filter1d(ridges, CREST_ROWS, axis=0))
    slack = 1 + (width > WIDE_PICTURE)
    shows = ndimage.maximum_filter1d(crests, 2 * slack + 1, axis=0) & inside
    absent = inside & ~shows & (ground < HIDING)

    # A Hough transform: each line is a row at the middle of the picture, and a slope.
    centres = (cuts[:-1] + cuts[1:] - 1) / 2 - width / 2
    slopes = np.arange(-int(STEEPEST * width / 2), int(STEEPEST * width / 2) + 1) / (width / 2)
    shifts = np.outer(slopes, centres).round().astype(int)
    pad = np.abs(shifts).max()

    def along(values: Array) -> Array:
        """The sum of the strips' values along each line, shaped (slopes, rows)."""
        strips = np.lib.stride_tricks.sliding_window_view(
            np.pad(values.T, ((0, 0), (pad, pad))), height, axis=1
        )
        return reduce(np.add, (strips[strip, shifts[:, strip] + pad] for strip in range(STRIPS)))

    seen, missed = along(shows.astype(np.uint8)), along(absent.astype(np.uint8))
    widest = max(int(inside.sum(axis=1).max()), 1)
    likely = (seen >= FEWEST_STRIPS) & (seen > SEEN_OVER_MISSED * missed.astype(np.int16))
    if not likely.any():
        return []
    scores = along((np.sqrt(ridges) * inside).astype(np.float32)) * likely
    best = scores.argmax(axis=0)
    scores = scores.max(axis=0)
    on_page = np.flatnonzero(inside.any(axis=1))
    lines: list[StraightLine] = []
    taken = np.zeros((height + 2 * pad + 1, STRIPS), bool)
    for row in np.argsort(-scores)[: np.count_nonzero(scores)]:
        path = row + pad + shifts[best[row]]
        if taken[path, np.arange(STRIPS)].mean() < SAME_LINE:
            for offset in range(-2 * slack - 2, 2 * slack + 3):
                taken[(path + offset).clip(0, len(taken) - 1), np.arange(STRIPS)] = True
            slope = slopes[best[row]]
            rows = (row + slope * (np.arange(width) - width / 2)).round().astype(int)
            place = (row - on_page[0]) / max(on_page[-1] - on_page[0], 1)
            count, gaps = seen[best[row], row], missed[best[row], row]
            ends = shows[(path - pad)[[1, -2]].clip(0, height - 1), [1, -2]] | ~inside[row, [1, -2]]
            unbroken = count / widest > SURE and gaps <= MOST_GAPS and ends.all()
            lines.append(StraightLine(rows, place, count / widest, bool(unbroken), slope))
    return sorted(lines, key=lambda line: line.place)


def band_of(line: StraightLine, reach: int, height: int) -> Array:
    """The rows within reach of the line, shaped (across, along), clipped to the picture."""
    return (line.rows + np.arange(-reach, reach + 1)[:, None]).clip(0, height - 1)


def in_picture(line: StraightLine, reach: int, height: int) -> Array:
    """Which of those rows were not clipped."""
    return np.abs(line.rows + np.arange(-reach, reach + 1)[:, None] - (height - 1) / 2) < height / 2


def measure(line: StraightLine, tints: Array, page: Array) -> None:
    """Fills in the line's reach and tint."""
    most = window_size(page, WIDEST_RULE) // 2 + 2
    columns = np.arange(0, page.shape[1], page.shape[1] // MEASURED + 1)
    rows = band_of(line, most, len(page))[:, columns]
    band = np.ascontiguousarray(tints[:, rows, columns]) * in_picture(line, most, len(page))[:, columns]
    beside = without_line(band)
    on_page = page[rows[most], columns] & (rows[most] == line.rows[columns])
    bare = on_page & (beside[:, most].max(axis=0) < HIDING)
    above = (band - beside)[..., bare if bare.sum() > FEWEST_BARE else on_page | ~on_page.any()]
    profile = np.percentile(above.max(axis=0), USUAL, axis=1)
    middle = most - 2 + int(profile[most - 2 : most + 3].argmax())
    clear = np.flatnonzero(np.r_[True, profile <= FOOT * profile[middle], True]) - 1
    ends = clear[clear < middle].max(), clear[clear > middle].min()
    line.reach = int(max(most - ends[0], ends[1] - most)) + 1
    peaks = above[:, max(most - line.reach, 0) : most + line.reach + 1].max(axis=1)
    if (showing := peaks[:, peaks.max(axis=0) > FAINTEST]).size:
        # Where ink was drawn along the line, it is far darker than elsewhere.
        strengths = showing.max(axis=0)
        line.tint = np.median(showing[:, strengths <= 2 * np.percentile(strengths, PALEST)], axis=1)


def without_line(band: Array) -> Array:
    """A band, shaped (3, across, along), without what runs along it. What crosses it stays."""
    above, below = band.copy(), band.copy()
    for row in range(1, band.shape[1]):  # Several times quicker than `np.minimum.accumulate`.
        np.minimum(above[:, row], above[:, row - 1], out=above[:, row])
        np.minimum(below[:, -1 - row], below[:, -row], out=below[:, -1 - row])
    return np.maximum(above, below)
