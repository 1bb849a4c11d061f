"""Wiping off what was printed on the paper: lines, squares, a margin and a frame, at any slight angle.

Lines are found running across the picture, and then across the transposed picture.
"""

from dataclasses import dataclass, field
from functools import reduce

import numpy as np
from scipy import ndimage

from sketch_analyzer.formats.picture.masks import rim_of, window
from sketch_analyzer.formats.picture.pen import darkest_ink
from sketch_analyzer.ink import Array

STRIPS = 32  # A line is looked for in this many upright strips of the picture.
FEWEST_STRIPS = 3  # In which a line must show, as one that leaves the picture at a corner does.
MOST_GAPS = 3  # Strips, in a line that runs from edge to edge.
MEASURED = 120  # Columns in which a line's width and tint are measured.
STEEPEST = np.tan(np.radians(8))
FAINTEST = 0.02  # Tint.
HIDING = 0.1  # Tint. Wide colouring darker than this may hide a line.
FEWEST_RULES = 5  # Evenly spaced lines across the whole page. Fewer may be drawn.
VARIATION = 1.4  # How many times darker than usual a printed line gets.
BOLD = 1.8  # The same for its boldest lines.
# As shares of the page's width or height.
WIDEST_RULE = 0.015
RIM = 0.02
SURE = 0.25  # A line that shows in less is only taken for ruling among others that do.
SPAN = 0.75  # The least that a printed line spans.
MARGIN = 0.25  # The furthest that a margin is from the edge...
FRAME = 0.12  # ...and that a frame is...
FRAME_IN_INK = 0.045  # ...or one in the drawing's own colour...
CROPPED = 0.009  # ...which is the drawing itself, cropped closely, if it is nearer than this.


@dataclass(slots=True, eq=False)
class _Rule:
    rows: Array  # Its row at each column of the picture.
    place: float  # From 0 at the top of the page to 1 at its foot.
    span: float  # The share of the page's width in which it shows.
    unbroken: bool  # It runs from edge to edge, but for where colouring hides it.
    slope: float
    reach: int = 0  # Pixels from its middle to the bare paper beside it.
    tint: Array = field(default_factory=lambda: np.zeros(3))


def wipe_ruling(tints: Array, page: Array) -> Array:
    """Wipes the tints in place. Gives the ruling's tint, or zeros: some is left where the page bends."""
    views = [(tints, page), (tints.transpose(0, 2, 1), page.T)]
    darkness = tints.max(axis=0)
    found = [_straight_lines(darkness, page), _straight_lines(darkness.T, page.T)]
    found = [rules if sum(rule.span >= SURE for rule in rules) else [] for rules in found]
    if not any(found):
        return np.zeros(3)
    elsewhere = page.copy()
    for (view, inside), rules, mask in zip(views, found, (elsewhere, elsewhere.T), strict=True):
        for rule in rules:
            _measure(rule, view, inside)
        for rule in (rule for rule in rules if rule.span >= SURE):
            mask[_band(rule, rule.reach, len(mask)), np.arange(mask.shape[1])] = False
    pen = darkest_ink(tints, elsewhere)
    families = [_family(rules) for rules in found]
    lone = _margins_and_frame(found, pen, ruled=any(families))
    left = np.zeros(3)
    for (view, _), family, others in zip(views, families, lone, strict=True):
        usual = (
            np.median([rule.tint for rule in family if rule.span >= SURE], axis=0) if family else np.zeros(3)
        )
        for rule in dict.fromkeys(family + others):
            # Some rules are bolder than the rest, but one that is far darker in the pen's hue was drawn over.
            drawn = family and rule.tint.max() > BOLD * usual.max() and _same_hue(rule.tint, pen)
            own = usual if (drawn and rule in family) or rule.span < SURE else rule.tint
            _wipe(rule, view, VARIATION * np.maximum(own, usual) + 2 * FAINTEST, pen)
        left = np.maximum(left, usual)
    if left.any():  # A rule that only cuts a corner is too short to be found.
        rim = rim_of(page, window(page, RIM))
        tints[:, rim] *= (tints[:, rim] > VARIATION * left[:, None] + 2 * FAINTEST).any(axis=0)
    return left


def _same_hue(a: Array, b: Array) -> bool:
    return bool(np.abs(a / max(a.max(), FAINTEST) - b / max(b.max(), FAINTEST)).max() < 0.3)


def _straight_lines(darkness: Array, page: Array) -> list[_Rule]:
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
    rules: list[_Rule] = []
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
            rules.append(_Rule(rows, place, count / widest, bool(unbroken), slope))
    return sorted(rules, key=lambda rule: rule.place)


def _band(rule: _Rule, reach: int, height: int) -> Array:
    return (rule.rows + np.arange(-reach, reach + 1)[:, None]).clip(0, height - 1)


def _in_picture(rule: _Rule, reach: int, height: int) -> Array:
    return np.abs(rule.rows + np.arange(-reach, reach + 1)[:, None] - (height - 1) / 2) < height / 2


def _measure(rule: _Rule, tints: Array, page: Array) -> None:
    """Fills in the rule's reach and tint."""
    most = window(page, WIDEST_RULE) // 2 + 2
    columns = np.arange(0, page.shape[1], page.shape[1] // MEASURED + 1)
    rows = _band(rule, most, len(page))[:, columns]
    band = np.ascontiguousarray(tints[:, rows, columns]) * _in_picture(rule, most, len(page))[:, columns]
    beside = _beside(band)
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


def _beside(band: Array) -> Array:
    """A band, shaped (3, across, along), without what runs along it. What crosses it stays."""
    above, below = band.copy(), band.copy()
    for row in range(1, band.shape[1]):  # Several times quicker than `np.minimum.accumulate`.
        np.minimum(above[:, row], above[:, row - 1], out=above[:, row])
        np.minimum(below[:, -1 - row], below[:, -row], out=below[:, -1 - row])
    return np.maximum(above, below)


def _wipe(rule: _Rule, tints: Array, darkest: Array, pen: Array) -> None:
    """Wipes what runs along the rule and is no darker than `darkest`."""
    rows, columns = _band(rule, rule.reach, tints.shape[1]), np.arange(tints.shape[2])
    band = np.ascontiguousarray(tints[:, rows, columns])
    beside = _beside(band * _in_picture(rule, rule.reach, tints.shape[1]))
    printed = band - beside <= darkest.astype(np.float32)[:, None, None] * (1 - beside) + FAINTEST
    if (darkest > 0.8 * pen).all():  # Ink as dark as the rule still shows, by making it thicker.
        thickness = (band - beside).max(axis=0).sum(axis=0)
        printed &= thickness <= BOLD * np.median(thickness[thickness >= FAINTEST * thickness.max()])
    else:  # What lies on a pale rule is darker for it.
        own = (band - beside)[:, :, printed.all(axis=(0, 1)) & (beside.max(axis=(0, 1)) < HIDING)][..., ::8]
        band = (
            np.maximum(beside, 1 - (1 - band) / (1 - own.mean(axis=2, keepdims=True))) if own.size else band
        )
    tints[:, rows, columns] = np.where(printed, beside, band)


def _family(rules: list[_Rule]) -> list[_Rule]:
    """The lines of ruled paper, which are parallel and evenly spaced; none if it is not ruled."""
    if len(rules) < FEWEST_RULES:
        return []
    slope = np.median([rule.slope for rule in sorted(rules, key=lambda rule: -rule.span)[: 2 * FEWEST_RULES]])
    parallel = [rule for rule in rules if abs(rule.slope - slope) < STEEPEST / 2]
    gaps = np.diff([rule.place for rule in parallel if rule.span >= SURE])
    even = (np.abs(gaps[1:] - gaps[:-1]) < 0.15 * gaps[1:]).sum() if len(gaps) else 0
    spread = gaps.sum() > 0.5 and max(rule.span for rule in parallel) > SPAN
    return parallel if even >= max(FEWEST_RULES - 2, 0.25 * len(gaps)) and spread else []


def _margins_and_frame(found: list[list[_Rule]], pen: Array, ruled: bool) -> list[list[_Rule]]:
    """Of the lines across and down, those that keep to the edges of the page, if there is other ink."""

    def inset(rule: _Rule) -> float:
        return min(rule.place, 1 - rule.place)

    def in_ink(rule: _Rule) -> bool:
        return bool(np.abs(rule.tint - pen).max() < 0.25 * pen.max())

    def is_margin(rule: _Rule, upright: bool) -> bool:
        drawn = in_ink(rule) and not (upright and inset(rule) > FRAME_IN_INK / 2)
        return rule.unbroken and inset(rule) < MARGIN and not drawn

    def frames(rule: _Rule) -> bool:
        return rule.span > SPAN and (
            CROPPED < inset(rule) < FRAME_IN_INK if in_ink(rule) else inset(rule) < FRAME
        )

    if pen.max() < 2 * FAINTEST:
        return [[rule for rule in rules if ruled] for rules in found]
    sides = [[rule for rule in rules if frames(rule)] for rules in found]
    framed = all({rule.place < 0.5 for rule in rules} == {True, False} for rules in sides)
    return [
        [rule for rule in rules if is_margin(rule, bool(axis))] + (sides[axis] if framed else [])
        for axis, rules in enumerate(found)
    ]
