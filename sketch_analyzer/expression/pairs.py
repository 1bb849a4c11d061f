"""Reading two eyes or two brows as a pair. No hand draws them alike, so only a clear difference is meant."""

from dataclasses import replace

import numpy as np

from sketch_analyzer.expression.measures import ink_length, lift, split_eye
from sketch_analyzer.expression.result import Control
from sketch_analyzer.expression.templates import Match, Templates
from sketch_analyzer.expression.upright import extent
from sketch_analyzer.ink import Array

# The two get different templates only if that lowers the sum of their squared distances by more than this.
LEAST_GAIN = {"eye": 0.012, "brow": 0.008}
UNEVEN = {"eye": 1.0, "brow": 0.55}  # Strengths that differ by more were drawn so on purpose.
RAISED_ALONE = 0.35  # Eye distances. A brow whose top is this much higher was raised on purpose.
CROSSED = 0.5  # Two pupils that are both this far towards the nose, or from it, were drawn so on purpose.
ALIKE_WIDTH = 0.45  # Two lines are a pair if the shorter has this share of the other's width.
NEARLY_SHUT = 1.6  # An eye may be shut if "closed" is within this many times its least distance.
SHORTEST_LID = 0.14  # In eye distances. A shorter mark is a dot.
LONGEST_LID = 2.9  # Of ink, in widths of the lid: an x has 2.8, and a ring over 3.
MOST_WINDING = 3.2  # Of ink, in distances between its ends.
TALLEST_LID, TALLEST_ARC = 1, 1.4  # In their own widths.


def read_pair(kind: str, left: Array, right: Array, templates: Templates) -> tuple[Control, Control]:
    """The controls of the left and the right "eye" or "brow"."""
    own = [templates.matches(kind, ink) for ink in (left, right)]
    apart = [min(matches.values(), key=lambda match: match.distance) for matches in own]
    shared = min(own[0], key=lambda name: own[0][name].distance + own[1][name].distance)
    together = [matches[shared] for matches in own]
    gain = sum(match.distance for match in together) - sum(match.distance for match in apart)
    one_raised = kind == "brow" and abs(lift(left) - lift(right)) > RAISED_ALONE
    chosen = apart if one_raised or gain > LEAST_GAIN[kind] else together
    shut = [match.template.name == "closed" for match in apart]
    if kind == "eye" and any(shut):
        chosen = _with_a_wink(own, shut, (left, right)) or together
    first, second = (match.control for match in chosen)
    even = not one_raised and abs(first.strength - second.strength) <= UNEVEN[kind]
    if first.template == second.template and even:
        strength = (first.strength + second.strength) / 2
        first, second = replace(first, strength=strength), replace(second, strength=strength)
    return _looking_together(first, second)


def _with_a_wink(
    own: list[dict[str, Match]], shut: list[bool], eyes: tuple[Array, Array]
) -> list[Match] | None:
    """Each eye's match, if one is plainly a shut lid and the other plainly is not."""
    widths = [
        extent(eye)[0] * seems * _is_line(eye, tallest=TALLEST_LID)
        for eye, seems in zip(eyes, shut, strict=True)
    ]
    # Two arcs are a pair even if one is too tall to count as a lid.
    near = [
        m["closed"].distance < NEARLY_SHUT * min(each.distance for each in m.values()) + 1e-9 for m in own
    ]
    lines = [
        extent(eye)[0] * ok * _is_line(eye, tallest=TALLEST_ARC) for eye, ok in zip(eyes, near, strict=True)
    ]
    if max(widths) < SHORTEST_LID or min(lines) > ALIKE_WIDTH * max(lines):
        return None
    return [
        matches["closed"]
        if width == max(widths)
        else min((m for name, m in matches.items() if name != "closed"), key=lambda match: match.distance)
        for matches, width in zip(own, widths, strict=True)
    ]


def _is_line(eye: Array, tallest: float) -> bool:
    """Whether an eye is drawn in one pass, unlike a ring or a scribble, and under `tallest` widths high."""
    outline, _ = split_eye(eye)
    length, (width, height) = ink_length(outline), extent(outline)
    ends = np.abs(outline[:, 0] - outline[:, -1]).sum()
    return bool(
        height < tallest * width and length < min(LONGEST_LID * max(width, height), MOST_WINDING * ends)
    )


def _looking_together(left: Control, right: Control) -> tuple[Control, Control]:
    """Both eyes look where the two pupils do on average. A shut eye follows the open one."""
    (left_out, left_down), (right_out, right_down) = left.gaze, right.gaze
    if left_out * right_out > 0 and min(abs(left_out), abs(right_out)) > CROSSED:
        return left, right
    seeing = max(sum(control.template != "closed" for control in (left, right)), 1)
    rightward, down = (min(max(v / seeing, -1), 1) for v in (right_out - left_out, left_down + right_down))
    return replace(left, gaze=(0.0 - rightward, down)), replace(right, gaze=(rightward, down))
