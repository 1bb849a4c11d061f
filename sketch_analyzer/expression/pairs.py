"""Reading two eyes or two brows as a pair. No hand draws them alike, so only a clear difference is meant."""

from dataclasses import replace

import numpy as np

from sketch_analyzer.expression.measures import ink_length, lift, split_eye
from sketch_analyzer.expression.result import Control
from sketch_analyzer.expression.templates import Match, Templates
from sketch_analyzer.expression.upright import extent
from sketch_analyzer.ink import Array

# How much further, in squared distance, the two must be from any one template than each is from its own.
APART = {"eye": 0.012, "brow": 0.008}
UNEVEN = {"eye": 1.0, "brow": 0.55}  # Strengths that differ by more were drawn so on purpose.
COCKED = 0.35  # In eye distances. A brow whose top is this much higher was raised on purpose.
CROSSED = 0.5  # Two pupils that are both this far towards the nose, or from it, were drawn so on purpose.
ALIKE = 0.45  # Two lines are one shape if the shorter has this share of the other's width.
NEARLY = 1.6  # An eye may be shut if that is at most this many times further than its nearest template.
SHORTEST_LID = 0.14  # In eye distances. A shorter mark is a dot.
LONGEST_LID = 2.9  # Of ink, in widths of the lid: an x has 2.8, and a ring over 3.
MOST_WINDING = 3.2  # Of ink, in distances between its ends.


def read_pair(kind: str, left: Array, right: Array, templates: Templates) -> tuple[Control, Control]:
    """The controls of the left and the right "eye" or "brow"."""
    own = [templates.matches(kind, ink) for ink in (left, right)]
    apart = [min(matches.values(), key=lambda match: match.distance) for matches in own]
    shared = min(own[0], key=lambda name: own[0][name].distance + own[1][name].distance)
    together = [matches[shared] for matches in own]
    loss = sum(match.distance for match in together) - sum(match.distance for match in apart)
    cocked = kind == "brow" and abs(lift(left) - lift(right)) > COCKED
    chosen = apart if cocked or loss > APART[kind] else together
    if kind == "eye" and (shut := [match.control.template == "closed" for match in apart]) != [False, False]:
        chosen = _with_a_wink(own, shut, (left, right)) or together
    first, second = (match.control for match in chosen)
    if first.template == second.template and abs(first.strength - second.strength) <= UNEVEN[kind] * (
        not cocked
    ):
        strength = (first.strength + second.strength) / 2
        first, second = replace(first, strength=strength), replace(second, strength=strength)
    return _looking_together(first, second)


def _with_a_wink(
    own: list[dict[str, Match]], shut: list[bool], eyes: tuple[Array, Array]
) -> list[Match] | None:
    """Each eye's match, if one is plainly a shut lid and the other plainly is not."""
    widths = [
        extent(eye)[0] * seems * _is_line(eye, tallest=1) for eye, seems in zip(eyes, shut, strict=True)
    ]
    # Two arcs are a pair even if one is too tall to count as a lid.
    near = [m["closed"].distance < NEARLY * min(each.distance for each in m.values()) + 1e-9 for m in own]
    lines = [extent(eye)[0] * ok * _is_line(eye, tallest=1.4) for eye, ok in zip(eyes, near, strict=True)]
    if max(widths) < SHORTEST_LID or min(lines) > ALIKE * max(lines):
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
