"""Wiping off what was printed on the paper: lines, squares, a margin and a frame, at any slight angle.

Lines are found running across the picture, and then across the transposed picture.
"""

import numpy as np

from sketch_analyzer.formats.picture.masks import rim_of, window
from sketch_analyzer.formats.picture.pen import darkest_ink
from sketch_analyzer.formats.picture.rules import (
    FAINTEST,
    HIDING,
    STEEPEST,
    SURE,
    Rule,
    band_of,
    in_picture,
    measure,
    straight_lines,
    without_rule,
)
from sketch_analyzer.ink import Array

FEWEST_RULES = 5  # Evenly spaced lines across the whole page. Fewer may be drawn.
VARIATION = 1.4  # How many times darker than usual a printed line gets.
BOLD = 1.8  # The same for its boldest lines.
# As shares of the page's width or height.
RIM = 0.02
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
    families = [_family(rules) for rules in found]
    lone = _margins_and_frame(found, pen, ruled=any(families))
    left = np.zeros(3)
    for (view, _), family, others in zip(views, families, lone, strict=True):
        usual = np.median([rule.tint for rule in family if rule.span >= SURE] or [np.zeros(3)], axis=0)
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


def _wipe(rule: Rule, tints: Array, darkest: Array, pen: Array) -> None:
    """Wipes what runs along the rule and is no darker than `darkest`."""
    rows, columns = band_of(rule, rule.reach, tints.shape[1]), np.arange(tints.shape[2])
    band = np.ascontiguousarray(tints[:, rows, columns])
    beside = without_rule(band * in_picture(rule, rule.reach, tints.shape[1]))
    printed = band - beside <= darkest.astype(np.float32)[:, None, None] * (1 - beside) + FAINTEST
    if (darkest > 0.8 * pen).all():  # Ink as dark as the rule still shows, by making it thicker.
        thickness = (band - beside).max(axis=0).sum(axis=0)
        printed &= thickness <= BOLD * np.median(thickness[thickness >= FAINTEST * thickness.max()])
    else:  # What lies on a pale rule is darker for it.
        own = (band - beside)[:, :, printed.all(axis=(0, 1)) & (beside.max(axis=(0, 1)) < HIDING)][..., ::8]
        if own.size:
            band = np.maximum(beside, 1 - (1 - band) / (1 - own.mean(axis=2, keepdims=True).clip(0, 0.9)))
    tints[:, rows, columns] = np.where(printed, beside, band)


def _family(rules: list[Rule]) -> list[Rule]:
    """The lines of ruled paper, which are parallel and evenly spaced; none if it is not ruled."""
    if len(rules) < FEWEST_RULES:
        return []
    slope = np.median([rule.slope for rule in sorted(rules, key=lambda rule: -rule.span)[: 2 * FEWEST_RULES]])
    parallel = [rule for rule in rules if abs(rule.slope - slope) < STEEPEST / 2]
    gaps = np.diff([rule.place for rule in parallel if rule.span >= SURE])
    even = (np.abs(gaps[1:] - gaps[:-1]) < 0.15 * gaps[1:]).sum() if len(gaps) else 0
    spread = gaps.sum() > 0.5 and max(rule.span for rule in parallel) > SPAN
    return parallel if even >= max(FEWEST_RULES - 2, 0.25 * len(gaps)) and spread else []


def _margins_and_frame(found: list[list[Rule]], pen: Array, ruled: bool) -> list[list[Rule]]:
    """Of the lines across and down, those that keep to the edges of the page, if there is other ink."""

    def inset(rule: Rule) -> float:
        return min(rule.place, 1 - rule.place)

    def in_ink(rule: Rule) -> bool:
        return bool(np.abs(rule.tint - pen).max() < 0.25 * pen.max())

    def is_margin(rule: Rule, upright: bool) -> bool:
        drawn = in_ink(rule) and not (upright and inset(rule) > FRAME_IN_INK / 2)
        return rule.unbroken and inset(rule) < MARGIN and not drawn

    def frames(rule: Rule) -> bool:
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
