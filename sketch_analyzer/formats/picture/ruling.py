"""Wiping off what was printed on the paper: lines, squares, a margin and a frame, at any slight angle.

Lines are found running across the picture, and then across the transposed picture.
"""

import numpy as np

from sketch_analyzer.formats.picture.masks import rim_of, window_size
from sketch_analyzer.formats.picture.pen import darkest_ink
from sketch_analyzer.formats.picture.straight_lines import (
    FAINTEST,
    HIDING,
    STEEPEST,
    SURE,
    StraightLine,
    band_of,
    in_picture,
    measure,
    straight_lines,
    without_line,
)
from sketch_analyzer.ink import Array

FEWEST_RULES = 5  # Evenly spaced lines across the whole page. Fewer may be drawn.
VARIATION = 1.4  # How many times darker than usual a printed line gets.
BOLD = 1.8  # The same for its boldest lines.
WIPED_NOISE = 2 * FAINTEST  # Tint that is wiped beyond that.
SAME_HUE = 0.3  # The most by which two tints' channels differ, each as a share of the strongest.
SAME_INK = 0.25  # Of the pen's darkness: the most by which a line in its colour differs from it.
AS_DARK_AS_PEN = 0.8  # Of the pen's tint.
DARKEST_RULE = 0.9  # Tint.
EVEN_GAPS = 0.15  # The share by which neighbouring gaps between ruled lines may differ...
ENOUGH_EVEN = 0.25  # ...and the share of the gaps that must pass, since colouring hides some lines.
# As shares of the page's width or height.
RIM = 0.02  # The band in which pale marks are wiped off ruled paper.
RULED_AREA = 0.5  # The least that the ruling covers, from its first line to its last.
SPAN = 0.75  # The least that a printed line spans.
MARGIN = 0.25  # The furthest that a margin is from the edge...
FRAME = 0.12  # ...and that a frame is...
FRAME_IN_INK = 0.045  # ...or one in the drawing's own colour...
CROPPED = 0.009  # ...which is the drawing itself, cropped closely, if it is nearer than this.


def wipe_ruling(tints: Array, page: Array) -> Array:
    """Wipes the tints in place. Gives the ruling's tint, or zeros: some is left where the page bends."""
    views = [(tints, page), (tints.transpose(0, 2, 1), page.T)]
    darkness = tints.max(axis=0)
    found = [straight_lines(darkness, page), straight_lines(darkness.T, page.T)]
    found = [rules if any(rule.span >= SURE for rule in rules) else [] for rules in found]
    if not any(found):
        return np.zeros(3)
    elsewhere = page.copy()
    for (view, inside), rules, mask in zip(views, found, (elsewhere, elsewhere.T), strict=True):
        for rule in rules:
            measure(rule, view, inside)
            if rule.span >= SURE:
                mask[band_of(rule, rule.reach, len(mask)), np.arange(mask.shape[1])] = False
    pen = darkest_ink(tints, elsewhere)
    rulings = [_ruled_lines(rules) for rules in found]
    lone = _margins_and_frame(found, pen, ruled=any(rulings))
    left = np.zeros(3)
    for (view, _), ruling, others in zip(views, rulings, lone, strict=True):
        usual = np.median([rule.tint for rule in ruling if rule.span >= SURE] or [np.zeros(3)], axis=0)
        for rule in dict.fromkeys(ruling + others):
            # Some rules are bolder than the rest, but one that is far darker in the pen's hue was drawn over.
            drawn = ruling and rule.tint.max() > BOLD * usual.max() and _same_hue(rule.tint, pen)
            own = usual if (drawn and rule in ruling) or rule.span < SURE else rule.tint
            _wipe(rule, view, VARIATION * np.maximum(own, usual) + WIPED_NOISE, pen)
        left = np.maximum(left, usual)
    if left.any():  # A rule that only cuts a corner is too short to be found.
        rim = rim_of(page, window_size(page, RIM))
        tints[:, rim] *= (tints[:, rim] > VARIATION * left[:, None] + WIPED_NOISE).any(axis=0)
    return left


def _same_hue(a: Array, b: Array) -> bool:
    return bool(np.abs(a / max(a.max(), FAINTEST) - b / max(b.max(), FAINTEST)).max() < SAME_HUE)


def _wipe(rule: StraightLine, tints: Array, darkest: Array, pen: Array) -> None:
    """Wipes what runs along the rule and is no darker than `darkest`."""
    rows, columns = band_of(rule, rule.reach, tints.shape[1]), np.arange(tints.shape[2])
    band = np.ascontiguousarray(tints[:, rows, columns])
    beside = without_line(band * in_picture(rule, rule.reach, tints.shape[1]))
    printed = band - beside <= darkest.astype(np.float32)[:, None, None] * (1 - beside) + FAINTEST
    if (darkest > AS_DARK_AS_PEN * pen).all():  # Ink as dark as the rule still shows, by making it thicker.
        thickness = (band - beside).max(axis=0).sum(axis=0)
        printed &= thickness <= BOLD * np.median(thickness[thickness >= FAINTEST * thickness.max()])
    else:  # What lies on a pale rule is darker for it.
        own = (band - beside)[:, :, printed.all(axis=(0, 1)) & (beside.max(axis=(0, 1)) < HIDING)][..., ::8]
        if own.size:
            profile = own.mean(axis=2, keepdims=True).clip(0, DARKEST_RULE)
            band = np.maximum(beside, 1 - (1 - band) / (1 - profile))
    tints[:, rows, columns] = np.where(printed, beside, band)


def _ruled_lines(rules: list[StraightLine]) -> list[StraightLine]:
    """The lines of ruled paper, which are parallel and evenly spaced; none if it is not ruled."""
    if len(rules) < FEWEST_RULES:
        return []
    slope = np.median([rule.slope for rule in sorted(rules, key=lambda rule: -rule.span)[: 2 * FEWEST_RULES]])
    parallel = [rule for rule in rules if abs(rule.slope - slope) < STEEPEST / 2]
    gaps = np.diff([rule.place for rule in parallel if rule.span >= SURE])
    even = (np.abs(gaps[1:] - gaps[:-1]) < EVEN_GAPS * gaps[1:]).sum() if len(gaps) else 0
    spread = gaps.sum() > RULED_AREA and max(rule.span for rule in parallel) > SPAN
    return parallel if even >= max(FEWEST_RULES - 2, ENOUGH_EVEN * len(gaps)) and spread else []


def _margins_and_frame(found: list[list[StraightLine]], pen: Array, ruled: bool) -> list[list[StraightLine]]:
    """Of the lines across and down, those that keep to the edges of the page, if there is other ink."""

    def inset(rule: StraightLine) -> float:
        return min(rule.place, 1 - rule.place)

    def in_ink(rule: StraightLine) -> bool:
        return bool(np.abs(rule.tint - pen).max() < SAME_INK * pen.max())

    def is_margin(rule: StraightLine, upright: bool) -> bool:
        drawn = in_ink(rule) and not (upright and inset(rule) > FRAME_IN_INK / 2)
        return rule.unbroken and inset(rule) < MARGIN and not drawn

    def frames(rule: StraightLine) -> bool:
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
