"""The character's lips, teeth, tongue and nose, and the cheeks that move with them."""

import numpy as np

from sketch_analyzer.expression.arkit import Weights, both_sides
from sketch_analyzer.ink import Array
from sketch_analyzer.render.character.shapes import (
    ACROSS,
    ARCH,
    ROUND,
    SHADE,
    Band,
    crease,
    fill,
    glow,
    group,
)
from sketch_analyzer.render.character.viewpoint import Viewpoint

LEVEL = 94  # Where the lips meet at rest.


def lower_face(weights: Weights, view: Viewpoint) -> str:
    opening = _opening(weights)
    sneer = both_sides(weights, "noseSneer")
    return "".join(
        [
            *(_cheek(weights, side, opening, view) for side in ("Left", "Right")),
            group(view.on_face(0, LEVEL, 0.8), _mouth(weights, opening)),
            group(f"{view.on_face(0, 48)} translate({6 * _sideways(weights):.1f} {-5 * sneer:.1f})", _NOSE),
        ]
    )


def _sideways(weights: Weights) -> float:
    return weights["mouthLeft"] - weights["mouthRight"] + (weights["jawLeft"] - weights["jawRight"]) / 2


def _along(weights: Weights, shape: str) -> Array:
    """A shape's weight at each point of the lips, from its Right at one corner to its Left at the other."""
    right, left = weights[shape + "Right"], weights[shape + "Left"]
    return right + (left - right) * (1 + np.sin(ACROSS * np.pi / 2)) / 2


def _opening(weights: Weights) -> Band:
    """The gap between the lips."""
    smile, frown, stretch = (_along(weights, "mouth" + shape) for shape in ("Smile", "Frown", "Stretch"))
    sneer = _along(weights, "noseSneer")
    pucker, funnel = weights["mouthPucker"], weights["mouthFunnel"]
    jaw = weights["jawOpen"] * (1 - weights["mouthClose"])
    reach = 39 + 27 * smile + 8 * frown + 17 * stretch + 6 * _along(weights, "mouthDimple")
    reach = reach * (1 - 0.56 * pucker) * (1 - 0.3 * funnel) * (1 - 0.3 * weights["cheekPuff"])
    x = np.maximum.accumulate(reach * ACROSS + 26 * _sideways(weights))
    line = (
        LEVEL
        - 1
        + 5 * ARCH
        + smile * (27 * ARCH - 23)
        + frown * (18 - 28 * ARCH)
        - 5 * weights["mouthShrugLower"]
    )
    # A smile opens downward from a level top lip; otherwise the mouth rounds about its corners.
    rounded = 1 - np.minimum(1.3 * smile + 0.6 * frown, 1)
    line = line + 20 * jaw * rounded
    rise = (
        jaw * (30 * rounded * ROUND + 14 * smile * ARCH + 10 * frown * ROUND)
        + (7 * funnel + 5 * pucker) * ROUND
    )
    rise = rise + _along(weights, "mouthUpperUp") * ((12 + 9 * sneer) * ROUND**0.8 + 5 * smile * ARCH)
    drop = jaw * (56 - 22 * rounded) * ROUND + (7 * funnel + 5 * pucker) * ROUND
    drop = drop + _along(weights, "mouthLowerDown") * (13 * ROUND**0.8 + 12 * frown * ARCH)
    return Band(x, line - rise, line + drop)


def _mouth(weights: Weights, opening: Band) -> str:
    x, top, bottom = opening.x, opening.top, opening.bottom
    mid = len(x) // 2
    centre, half, gap = x[mid], (x[-1] - x[0]) / 2, bottom[mid] - top[mid]
    pucker = weights["mouthPucker"]
    full = (
        1 + 0.75 * pucker - 0.5 * both_sides(weights, "mouthPress") - 0.25 * both_sides(weights, "mouthSmile")
    )
    full -= min(gap / 150, 0.3)
    swell = ARCH + (ROUND**0.7 - ARCH) * min(pucker + gap / 50, 1)
    bow = 1 - 0.3 * np.exp(-((ACROSS / 0.2) ** 2))
    upper = 8 * full * swell * bow * (1 - weights["mouthRollUpper"])
    lower = 12.5 * full * swell * (1 - weights["mouthRollLower"])
    around = centre + (x - centre) * (1 + (2 + 7 * pucker + min(gap / 15, 3)) / half)
    bare = both_sides(weights, "mouthLowerDown")
    teeth = top[mid] + (8 + 11 * both_sides(weights, "mouthUpperUp"))
    bite = 7 * both_sides(weights, "mouthSmile") * (1 - ARCH)
    inside = [
        (Band.oval(centre, bottom[mid] + 2, 0.68 * half, min(0.42 * gap, 27)), "#e8646f"),
        (Band.oval(centre - 4, bottom[mid] - min(0.27 * gap, 17), 0.25 * half, 0.05 * gap), "#f48f94"),
        (Band(x, np.maximum(bottom[mid] - 15 * bare - bite, teeth + 1.5 - bite), bottom + 30), "#ece6e6"),
        (Band(x, top - 30, teeth - bite), "#fffdfb"),
        (Band(x, top, top + 3.5), "#d9c6cc"),
    ]
    rim = 1 + 1.1 * ROUND
    return "".join(
        [
            glow("shade", centre, bottom[mid] + lower[mid] + 4, 30, 10, 0.55),
            Band(around, top - upper, top + 1).fill("#cf6360"),
            Band(around, np.minimum(top, bottom - 1), bottom + lower).fill("#e47c74"),
            glow(
                "light",
                centre - 4,
                bottom[mid] + 0.5 * lower[mid],
                0.36 * half + 3,
                0.24 * lower[mid] + 0.2,
                0.6,
            ),
            Band(x, top - rim, bottom + rim).fill("#5c1a26"),
            *(
                band.within(opening).fill(paint, min(gap / 8, 1) * (1 - pucker) ** 2)
                for band, paint in inside
                if gap > 1
            ),
            _tongue(weights["tongueOut"], centre, top[mid] + 0.55 * gap),
        ]
    )


def _tongue(out: float, x: float, y: float) -> str:
    if out < 0.02:
        return ""
    return group(
        f"translate({x:.1f} {y:.1f}) scale(1 {out:.2f})",
        fill("M-22 0Q0 -5 22 0C27 30 17 46 0 46C-17 46 -27 30 -22 0Z", "#e35566"),
        glow("light", -9, 26, 7, 12, 0.4),
        crease((0, 0), (1, 14), (0, 30), 2.5, "#b23650", 1),
    )


def _cheek(weights: Weights, side: str, opening: Band, view: Viewpoint) -> str:
    outward, end = (1, -1) if side == "Left" else (-1, 0)
    smile, frown, raised = (weights[shape + side] for shape in ("mouthSmile", "mouthFrown", "cheekSquint"))
    puff = weights["cheekPuff"]
    x, y = opening.x[end] * outward, opening.top[end]
    level = 56 - 10 * raised - 4 * smile + 14 * puff
    freckles = ((76, -6), (88, -11), (91, 0), (103, -6))
    flush = group(
        f"{view.on_face(93 * outward, 56, 0.7)} scale({outward} 1)",
        glow("blush", 93, level, 42 + 8 * puff, 31 + 12 * puff, 0.36 + 0.26 * max(smile, puff)),
        glow("light", 86, level - 13, 22, 11, 0.4 * max(raised, puff)),
        *(
            f'<circle cx="{u}" cy="{level + v:.1f}" r="1.9" fill="#b4603f" opacity=".5"/>'
            for u, v in freckles
        ),
    )
    return flush + group(
        f"{view.on_face(0, LEVEL, 0.8)} scale({outward} 1)",
        crease((x - 6, y - 9), (x + 7, y - 7), (x + 9, y + 6), 3.4, "#b9604a", 1.1 * smile),
        crease((x + 8, y - 6), (x + 8, y + 6), (x - 3, y + 11), 3, "#b9604a", 0.8 * frown),
        crease((22, 38), (38, 46), (45, 68), 3, SHADE, weights["noseSneer" + side]),
    )


_NOSE = "".join(
    [
        glow("shade", 10, 30, 15, 32, 0.4),
        glow("shade", 2, 60, 27, 11, 0.75),
        fill(
            "M-22 48C-22 38 -13 33 0 33C13 33 22 38 22 48C22 57 11 61 0 61C-11 61 -22 57 -22 48Z", "#f1ac86"
        ),
        glow("blush", 1, 49, 22, 14, 0.35),
        glow("light", -4, 33, 13, 19, 0.55),
        glow("light", -5, 42, 8, 5, 0.9),
        crease((-20, 52), (0, 69), (20, 52), 3, "#bf6a4c", 0.85),
    ]
)
