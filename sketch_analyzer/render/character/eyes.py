"""The character's eyes and brows. Each is drawn for the face's left, with x pointing away from the nose."""

import numpy as np

from sketch_analyzer.expression.arkit import Weights
from sketch_analyzer.expression.emotions import crying
from sketch_analyzer.render.character.shapes import (
    ACROSS,
    ARCH,
    INK,
    ROUND,
    SHADE,
    Band,
    crease,
    fill,
    glow,
    gradient,
    group,
)
from sketch_analyzer.render.character.viewpoint import Viewpoint

GRADIENTS = gradient("lid", "linear", 'x1="0" y1="-48" x2="0" y2="20"', (0, "#e39a72", 1), (1, "#f3b890", 1))


def eye_and_brow(weights: Weights, side: str, view: Viewpoint) -> str:
    outward = 1 if side == "Left" else -1
    place = f"{view.on_face(63 * outward, -4, 0.85)} translate({63 * outward} -4) scale({outward} 1)"
    return group(place, _eye(weights, side, outward), _brow(weights, side), _tears(crying(weights)))


def _tears(amount: float) -> str:
    if amount < 0.2:
        return ""
    drop = "M0 0C3 14 11 24 11 34C11 49 -11 49 -11 34C-11 24 -3 14 0 0Z"
    return group(
        f"translate(20 12) scale({min(2.4 * (amount - 0.2) + 0.3, 1.1):.2f})",
        fill(drop, "#8fd3f7", 0.9),
        glow("light", -3, 34, 5, 8, 1),
    )


def _worry(weights: Weights, side: str) -> float:
    """How much the brow and lid droop outward. A frown alone does a little, or the eyes would belie it."""
    inner = max(weights["browInnerUp"], 0.55 * weights["mouthFrown" + side])
    return max(inner - 1.2 * weights["browOuterUp" + side] - weights["browDown" + side], 0)


def _eye(weights: Weights, side: str, outward: int) -> str:
    blink, wide, squint = (weights[f"eye{shape}{side}"] for shape in ("Blink", "Wide", "Squint"))
    cheek, scowl = weights["cheekSquint" + side], weights["browDown" + side]
    worry = _worry(weights, side)
    look_x = weights["eyeLookOut" + side] - weights["eyeLookIn" + side]
    look_y = weights["eyeLookDown" + side] - weights["eyeLookUp" + side]

    ball = Band.oval(0, -3 * wide, 35 + 4 * wide, 36 + 9 * wide)
    # The lids are two gentle curves across the eyeball. The upper one slants with the brow.
    upper = -15 - 13 * ARCH - 30 * wide + 16 * squint + 6 * look_y
    upper = upper + scowl * (4 + 8 * ARCH - 17 * ACROSS) + worry * (4 * ARCH + 11 * ACROSS - 1)
    lift = min(squint + 0.55 * cheek, 1) * (1 - 0.7 * wide)
    lower = 19 + 11 * ARCH + 22 * wide - lift * (6 + 15 * ARCH) - 4 * scowl
    upper, lower = upper.clip(ball.top, ball.bottom), lower.clip(ball.top, ball.bottom)
    # Shut lids meet in a resting curve, which raised cheeks push up into a laughing one.
    laugh = min(2.2 * cheek + squint, 1)
    shut = ball.top[0] + (4 * ROUND + 15 * ARCH) * (1 - laugh) - 17 * ARCH * laugh + 8 * laugh * blink
    upper, lower = upper + (shut - upper) * blink, lower + (shut - lower) * blink**2
    opening = Band(ball.x, np.minimum(upper, lower), lower)
    seen = min((1 - blink) * 8, 1)

    x, y = 14 * look_x - 2.5, 13 * look_y - 3 * wide
    iris = 25.5 - 6 * wide
    lash = (3.5 + 3.5 * ROUND + 1.2 * ACROSS) * np.minimum(ROUND * 3 + 0.25, 1)
    tip_x, tip_y = ball.x[-1], opening.top[-1]
    bag = lower[len(lower) // 2] + 13
    inside = [
        (Band.oval(x, y, iris, iris), "#173f4a", 1),
        (Band.oval(x, y, iris - 2.2, iris - 2.2), "#23828c", 1),
        (Band.oval(x, y + 0.34 * iris, 0.68 * iris, 0.53 * iris), "#5fd0c0", 0.75),
        (Band.oval(x, y, 0.56 * iris, 0.56 * iris), "#131a26", 1),
        (Band(ball.x, opening.top, opening.top + 8), "#3b2f55", 0.2),
        (Band.oval(x - outward * 0.36 * iris, y - 0.33 * iris, 0.27 * iris, 0.27 * iris), "#fff", 1),
        (Band.oval(x + outward * 0.38 * iris, y + 0.36 * iris, 0.12 * iris, 0.12 * iris), "#fff", 0.85),
    ]
    return "".join(
        [
            glow("shade", -3, -8, 56, 58, 0.42),
            Band(ball.x, np.minimum(ball.top - 4 * ROUND, opening.top), opening.top).fill(
                "url(#lid)", 1 - laugh * blink
            ),
            Band(ball.x, lower - 1, lower + 2.6 * ROUND).fill("#b9654a", 0.8 * seen),
            opening.fill("#fffdfb", seen),
            *(band.within(opening).fill(paint, opacity * seen) for band, paint, opacity in inside),
            Band(ball.x, opening.top - lash + 1, opening.top + 1.5).fill(INK),
            fill(
                f"M{ball.x[-6]:.1f} {opening.top[-6] - 3:.1f}"
                f"Q{tip_x + 3:.1f} {tip_y - 6:.1f} {tip_x + 9:.1f} {tip_y - 13:.1f}"
                f"Q{tip_x + 7:.1f} {tip_y - 2:.1f} {tip_x:.1f} {tip_y + 1:.1f}Z",
                INK,
            ),
            crease((-20, bag), (4, bag + 6 - 12 * cheek), (30, bag), 2.4, SHADE, 0.6 * lift * (1 - blink)),
        ]
    )


def _brow(weights: Weights, side: str) -> str:
    down, outer, inner = weights["browDown" + side], weights["browOuterUp" + side], weights["browInnerUp"]
    inner, worry = inner * (1 - down), _worry(weights, side)
    nasal = (1 - ACROSS) / 2  # 1 at the nose, 0 at the temple.
    middle = -54 - 10 * ARCH - 3 * nasal - 5 * weights["eyeWide" + side]
    middle = middle + down * (37 * nasal - 3 + 10 * ARCH) - outer * (17 + 7 * ARCH - 3 * nasal)
    middle = middle - inner * 14 * nasal + worry * (12 * ARCH + 9 - 21 * nasal)
    half = (3.4 + 5 * nasal) * ROUND**0.4
    x = 3 + 35 * ACROSS - (8 * down + 4 * worry) * nasal
    return "".join(
        [
            Band(x, middle, middle + half + 3.5 * ROUND).fill(SHADE, 0.3),
            Band(x, middle - half, middle + half).fill("#4b2620"),
            crease((-50, -58), (-56, -44), (-51, -28), 3, SHADE, down * 0.9),
        ]
    )
