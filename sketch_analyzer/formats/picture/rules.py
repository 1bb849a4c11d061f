"""Finding and measuring the thin, straight lines that run across a picture at a slight angle."""

from dataclasses import dataclass, field
from functools import reduce

import numpy as np
from scipy import ndimage

from sketch_analyzer.formats.picture.masks import window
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


@dataclass(slots=True, eq=False)
class Rule:
    """A straight line. `measure` fills in its `reach` and `tint`."""

    rows: Array  # Its row at each column of the picture.
    place: float  # From 0 at the top of the page to 1 at its foot.
    span: float  # The share of the page's width in which it shows.
    unbroken: bool  # It runs from edge to edge, but for where colouring hides it.
    slope: float
    reach: int = 0  # Pixels from its middle to the bare paper beside it.
    tint: Array = field(default_factory=lambda: np.zeros(3))


def straight_lines(darkness: Array, page: Array) -> list[Rule]:
    """The thin lines that run straight across most of the page, wherever colouring does not hide them."""
    height, width = darkness.shape
    if min(height, width) < 2 * STRIPS:
        return []
    cuts = np.linspace(0, width, STRIPS + 1).astype(int)
    profiles = np.add.reduceat(darkness, cuts[:-1], axis=1) / np.diff(cuts)
    inside = page[:, cuts[:-1]] & page[:, cuts[1:] - 1]
    profiles = ndimage.gaussian_filter1d(profiles, 0.8, axis=0)
    ground = ndimage.grey_opening(profiles, (window(darkness, WIDEST_RULE), 1), mode="constant")
    ridges = profiles - ground
    crests = (ridges > FAINTEST) & (ridges >= 0.85 * ndimage.maximum_filter1d(ridges, 5, axis=0))
    slack = 1 + (width > 1000)
    shows = ndimage.maximum_filter1d(crests, 2 * slack + 1, axis=0) & inside
    absent = inside & ~shows & (ground < HIDING)

    # A Hough transform: each line is a row at the middle of the picture, and a slope.
    centres = (cuts[:-1] + cuts[1:] - 1) / 2 - width / 2
    slopes = np.arange(-int(STEEPEST * width / 2), int(STEEPEST * width / 2) + 1) / (width / 2)
    shifts = np.outer(slopes, centres).round().astype(int)
    pad = np.abs(shifts).max()

    def along(values: Array) -> Array:
        strips = np.lib.stride_tricks.sliding_window_view(
            np.pad(values.T, ((0, 0), (pad, pad))), height, axis=1
        )
        return reduce(np.add, (strips[strip, shifts[:, strip] + pad] for strip in range(STRIPS)))

    seen, missed = along(shows.astype(np.uint8)), along(absent.astype(np.uint8))
    widest = max(int(inside.sum(axis=1).max()), 1)
    likely = (seen >= FEWEST_STRIPS) & (seen > 3 * missed.astype(np.int16))
    if not likely.any():
        return []
    scores = along((np.sqrt(ridges) * inside).astype(np.float32)) * likely
    best = scores.argmax(axis=0)
    scores = scores.max(axis=0)
    filled = np.flatnonzero(inside.any(axis=1))
    rules: list[Rule] = []
    taken = np.zeros((height + 2 * pad + 1, STRIPS), bool)
    for row in np.argsort(-scores)[: np.count_nonzero(scores)]:
        path = row + pad + shifts[best[row]]
        if taken[path, np.arange(STRIPS)].mean() < 0.2:
            for offset in range(-2 * slack - 2, 2 * slack + 3):
                taken[(path + offset).clip(0, len(taken) - 1), np.arange(STRIPS)] = True
            slope = slopes[best[row]]
            rows = (row + slope * (np.arange(width) - width / 2)).round().astype(int)
            place = (row - filled[0]) / max(filled[-1] - filled[0], 1)
            count, gaps = seen[best[row], row], missed[best[row], row]
            ends = shows[(path - pad)[[1, -2]].clip(0, height - 1), [1, -2]] | ~inside[row, [1, -2]]
            unbroken = count / widest > SURE and gaps <= MOST_GAPS and ends.all()
            rules.append(Rule(rows, place, count / widest, bool(unbroken), slope))
    return sorted(rules, key=lambda rule: rule.place)


def band_of(rule: Rule, reach: int, height: int) -> Array:
    """The rows within reach of the rule, shaped (across, along), held to the picture's height."""
    return (rule.rows + np.arange(-reach, reach + 1)[:, None]).clip(0, height - 1)


def in_picture(rule: Rule, reach: int, height: int) -> Array:
    """Which of those rows were not held."""
    return np.abs(rule.rows + np.arange(-reach, reach + 1)[:, None] - (height - 1) / 2) < height / 2


def measure(rule: Rule, tints: Array, page: Array) -> None:
    """Fills in the rule's reach and tint."""
    most = window(page, WIDEST_RULE) // 2 + 2
    columns = np.arange(0, page.shape[1], page.shape[1] // MEASURED + 1)
    rows = band_of(rule, most, len(page))[:, columns]
    band = np.ascontiguousarray(tints[:, rows, columns]) * in_picture(rule, most, len(page))[:, columns]
    beside = without_rule(band)
    on_page = page[rows[most], columns] & (rows[most] == rule.rows[columns])
    bare = on_page & (beside[:, most].max(axis=0) < HIDING)
    above = (band - beside)[..., bare if bare.sum() > 5 else on_page | ~on_page.any()]
    profile = np.percentile(above.max(axis=0), 60, axis=1)
    middle = most - 2 + int(profile[most - 2 : most + 3].argmax())
    clear = np.flatnonzero(np.r_[True, profile <= 0.2 * profile[middle], True]) - 1
    ends = clear[clear < middle].max(), clear[clear > middle].min()
    rule.reach = int(max(most - ends[0], ends[1] - most)) + 1
    peaks = above[:, max(most - rule.reach, 0) : most + rule.reach + 1].max(axis=1)
    if (showing := peaks[:, peaks.max(axis=0) > FAINTEST]).size:
        # Where a drawn line lies along the rule it is far darker than elsewhere.
        strengths = showing.max(axis=0)
        rule.tint = np.median(showing[:, strengths <= 2 * np.percentile(strengths, 15)], axis=1)


def without_rule(band: Array) -> Array:
    """A band, shaped (3, across, along), without what runs along it. What crosses it stays."""
    above, below = band.copy(), band.copy()
    for row in range(1, band.shape[1]):  # Several times quicker than `np.minimum.accumulate`.
        np.minimum(above[:, row], above[:, row - 1], out=above[:, row])
        np.minimum(below[:, -1 - row], below[:, -row], out=below[:, -1 - row])
    return np.maximum(above, below)
