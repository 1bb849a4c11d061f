"""A face's mouth."""

from training_sets.generator.pen import SeededPen
from training_sets.generator.shapes import bow, box, path, rounded, scallops, spaced, wave, zigzag

MOUTHS = {
    "happy": {"smile": 42, "dimples": 6, "laugh": 16, "crescent": 9, "grin": 12, "tongue": 8, "smirk": 7},
    "sad": {"frown": 74, "wail": 16, "peak": 10},
    "angry": {"frown": 48, "flat": 14, "gritted": 14, "wail": 12, "zigzag": 6, "peak": 6},
    "surprised": {"o": 62, "gape": 26, "filled": 12},
    "neutral": {"flat": 58, "lips": 20, "slanted": 8, "wavy": 6, "pucker": 8},
}
CHIN = 0.86  # The lowest that a mouth reaches.


def draw(pen: SeededPen, emotion: str, top: float) -> float:
    """Draws a mouth from `top` down, and returns how far a nose may dip into its curve."""
    kind = pen.choose("mouth", **MOUTHS[emotion])
    pen.part("mouth", 4.6, 0.5)
    room, centre = CHIN - top, complex(pen.gauss(0, 0.025) * pen.hand.roughness, top)
    half = pen.uniform(0.27, 0.66 - top * 0.15) if emotion == "happy" else pen.uniform(0.18, 0.48)
    depth = min(pen.uniform(0.35, 0.85) * room, half * (1.1 if pen.chance(0.8) else 2))
    skew = 1j * pen.gauss(0, 0.025) * pen.hand.roughness
    left, right, fullness = centre - half - skew, centre + half + skew, pen.uniform(0.6, 1.5)
    middle = min(top + room * pen.uniform(0.15, 0.45), 0.62) * 1j - top * 1j  # Down to a level mouth.
    lopsided = bow(-1, 1, pen.gauss(0, 0.1) * half * pen.hand.roughness).imag  # Moves a curve's middle aside.
    match kind:
        case "smile" | "dimples":
            pen.line(bow(left, right, depth, fullness) + lopsided)
            if kind == "dimples":
                pen.line(bow(left - 0.06 + 0.04j, left + 0.06 - 0.04j, 0.015))
                pen.line(bow(right - 0.06 - 0.04j, right + 0.06 + 0.04j, 0.015))
        case "laugh" | "crescent" | "grin":
            depth = max(depth, 0.22)
            dip = depth * (pen.uniform(0.3, 0.55) if kind == "crescent" else pen.uniform(-0.05, 0.2))
            _open(pen, left, right, dip, depth, teeth=kind == "grin")
            if kind == "laugh" and pen.chance(0.25):
                pen.detail("tongue")
                floor = centre + depth * 0.9j
                pen.line(bow(floor - half * 0.4, floor + half * 0.4, -depth * 0.35, 1.3))
        case "tongue":
            smile = bow(left, right, depth * 0.5)
            pen.line(smile)
            pen.detail("tongue")
            start, length = pen.randint(4, 6), pen.uniform(0.16, 0.28)
            pen.line(bow(smile[start], smile[start + 3], length, 1.7))
            if pen.chance(0.5):
                root = (smile[start] + smile[start + 3]) / 2
                pen.trace(root, root + length * 0.6j)
        case "smirk":
            side = pen.choice((1, -1)) * half
            pen.line(rounded(path(middle - side * 0.6, middle + side * 0.5 + 0.06j, side - 0.06j) + centre))
        case "frown":
            half = min(half, (1 - (top + depth) ** 2) ** 0.5 - 0.12)
            pen.line(
                bow(centre - half - skew, centre + half + skew, -depth, fullness) + depth * 1j + lopsided
            )
        case "peak":
            corners = path(-half * 0.8 + depth * 1j, skew.imag, half * 0.8 + depth * 1j) + centre
            pen.line(rounded(corners, 0.12))
        case "wail":
            depth = max(depth, 0.2)
            lower = -depth * pen.uniform(0, 0.45)
            _open(pen, left + depth * 1j, right + depth * 1j, -depth, lower, teeth=pen.chance(0.2))
        case "flat":
            pen.line(bow(left, right, pen.gauss(0, 0.008)) + middle)
        case "slanted":
            slope = pen.choice((1j, -1j)) * half * pen.uniform(0.15, 0.3)
            pen.line(left + middle - slope, right + middle + slope)
        case "wavy":
            pen.line(wave(path(left, right) + middle, 0.035, pen.randint(2, 3)))
        case "zigzag":
            pen.line(zigzag(path(left, right) + middle + 0.05j, 0.11, pen.randint(3, 5)))
        case "gritted":
            half, depth = max(half, 0.3), pen.uniform(0.16, 0.26)
            pen.polygon(box(-half, 0, half, depth) + centre, lifts=0.3)
            pen.detail("teeth")
            if pen.chance(0.7):
                pen.line(path(-half, half) + centre + depth * 0.5j)
            for point in spaced(path(-half, half) + centre, pen.randint(4, 7))[1:-1]:
                pen.line(point, point + depth * 1j)
        case "lips":
            left, right, thickness = left + middle, right + middle, pen.uniform(0.07, 0.13)
            pen.line(scallops(bow(left, right, -thickness * 0.6), thickness * 0.6, 2))
            pen.line(bow(left, right, thickness * 1.2))
            if pen.chance(0.8):
                pen.line(left, right)
        case "pucker":
            pen.trace(scallops(path(0, min(room, 0.3) * 1j) + centre, pen.choice((0.12, -0.12)), 2))
        case "o" | "gape" | "filled":
            down = room / 2 * pen.uniform(0.4, 0.95)
            across = min(down * (pen.uniform(1.2, 1.9) if kind == "gape" else pen.uniform(0.65, 1.15)), 0.48)
            centre += 1j * pen.uniform(down, max(down, room / 2))
            pen.loop(centre, across, down)
            if kind == "filled":
                pen.fill(centre, across * 0.9, down * 0.9)
    return depth if kind in ("smile", "dimples") else 0


def _open(pen: SeededPen, left: complex, right: complex, upper: float, lower: float, teeth: bool) -> None:
    """Two lips that meet at the corners and sag by `upper` and `lower`."""
    fullness = pen.uniform(0.9, 1.5)
    top, bottom = bow(left, right, upper, fullness), bow(left, right, lower, fullness)
    first, second = (top, bottom) if pen.chance(0.5) else (bottom, top)
    if pen.chance(0.5):
        pen.trace(first, second[::-1])
    else:
        pen.line(first)
        pen.line(second)
    if teeth:
        pen.detail("teeth")
        between, both_rows = (top + bottom) / 2, pen.chance(0.6)
        if not both_rows or pen.chance(0.6):
            pen.line(between[1:-1])
        for index in pen.choice(((4, 6, 8), (3, 5, 7, 9), (2, 4, 6, 8, 10))):
            pen.line(top[index], (bottom if both_rows else between)[index])
