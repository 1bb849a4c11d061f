"""A face's eyes and eyebrows."""

from training_sets.generator.pen import SeededPen
from training_sets.generator.shapes import bow, towards, zigzag

EYES = {
    "dot": 13,
    "ring": 22,
    "tick": 12,
    "filled": 10,
    "pupil": 24,
    "almond": 9,
    "lidded": 3,
    "hooded": 4,
    "googly": 5,
}
EYES_BY_EMOTION = {
    "happy": {"arch": 8, "closed": 3, "squint": 3, "caret": 3},
    "sad": {"closed": 8, "dash": 3},
    "angry": {"squint": 4, "dash": 4, "cup": 8},
    "surprised": {"ring": 40, "pupil": 45, "lidded": 0},
    "neutral": {"dash": 8, "closed": 6, "cross": 2},
}
BROWS = {
    "happy": {"none": 55, "arched": 28, "flat": 7, "raised": 10},
    "sad": {"none": 38, "sad": 56, "flat": 6},
    "angry": {"angry": 1},
    "surprised": {"none": 38, "raised": 52, "arched": 10},
    "neutral": {"none": 48, "flat": 30, "arched": 22},
}
OPEN = ("ring", "pupil", "almond", "lidded", "hooded", "googly", "cup")


def draw(pen: SeededPen, emotion: str, right_eye: complex) -> float:
    """Draws both eyes and their brows, and returns an eye's radius."""
    kind = pen.choose("eyes", **EYES | EYES_BY_EMOTION[emotion])
    may_wink = emotion == "happy" and kind in (*OPEN, "dot", "tick", "filled")
    wink = pen.choose("wink", none=1, left=0.08 * may_wink, right=0.08 * may_wink)
    brows = pen.choose("eyebrows", **BROWS[emotion])
    lashes = pen.has("lashes", 0.14 * (kind in (*OPEN, "closed")))
    across, down = _size(pen, kind, emotion)
    across = min(across, right_eye.real * (0.95 if kind == "googly" else 0.75))
    gaze = complex(pen.gauss(0, 0.18) * across, pen.gauss(0.05, 0.15) * down)
    # Some finish one eye before the next; others add pupils or brows in a second round.
    first, pupils_later = pen.choice((-1, -1, -1, -1, -1, 1)), pen.choice((0, 0.2))
    when, brows_when = pen.choice((2, 2, 2, 2, 2, 2, 2, 5.5)), pen.choice((1.5, 2.5, 2.5, 2.5, 6, 6))
    for side, name in ((-1, "left"), (1, "right")):
        centre = complex(side * right_eye.real, right_eye.imag + pen.gauss(0, 0.015) * pen.hand.roughness)
        turn = when + 0.1 * (side != first)
        pen.part(f"{name} eye", turn)
        if wink == name:
            _eye(pen, pen.choice(("dash", "arch", "squint")), centre, side, max(across, 0.11), 0.08)
            continue
        scale = pen.about(1, 0.16 * pen.hand.roughness)
        _eye(pen, kind, centre, side, across * scale, down * scale)
        pen.part(f"{name} eye", turn + pupils_later)
        if kind in OPEN and kind not in ("ring", "hooded"):
            _pupil(pen, centre + gaze, min(across, down))
        if lashes:
            for angle in (-130, -90, -50):
                way = towards(-angle if kind == "closed" else angle)
                root = centre + complex(way.real * across, way.imag * down * 0.9)
                pen.trace(root, root + way * pen.about(0.08))
    if brows != "none":
        _brows(pen, brows, right_eye - (down + 0.06 * lashes) * 1j, across, brows_when)
    return max(across, down)


def _size(pen: SeededPen, kind: str, emotion: str) -> tuple[float, float]:
    across = pen.uniform(0.1, 0.21)
    match kind:
        case "dot":
            return 0.03, 0.03
        case "tick":
            return 0.03, pen.triangular(0.05, 0.32, 0.12)
        case "filled":
            return across / 2, across / 2 * pen.uniform(0.8, 1.8)
        case "ring":
            across *= pen.uniform(0.55, 1.05)
            return across, min(across * pen.uniform(0.8, 1.6), 0.23)
        case "googly":
            return pen.uniform(0.2, 0.32), pen.uniform(0.2, 0.3)
        case "pupil" | "lidded":
            return across, min(across * pen.uniform(0.8, 1.2) * (1.15 if emotion == "surprised" else 1), 0.22)
    return across * 1.15, across * pen.uniform(0.5, 0.75)


def _eye(pen: SeededPen, kind: str, centre: complex, side: int, across: float, down: float) -> None:
    left, right, rise = centre - across, centre + across, down * 1j
    match kind:
        case "dot":
            pen.dot(centre, pen.uniform(0.02, 0.035))
        case "tick":
            pen.trace(bow(centre - rise, centre + rise + pen.gauss(0, 0.015), pen.gauss(0, 0.008)))
        case "filled":
            if pen.has("eyes outlined", 0.3):
                pen.loop(centre, across, down)
            pen.fill(centre, across, down)
        case "ring" | "pupil" | "googly":
            pen.loop(centre, across, down)
        case "lidded":
            pen.loop(centre, across, down)
            pen.line(left - rise / 3, right - rise / 3)
        case "hooded":
            pen.line(bow(left, right, -down))
            pen.loop(centre, down * 0.85)
        case "almond":
            pen.outline(bow(left, right, -down), bow(right, left, -down * 0.8), lifts=2)
        case "cup":
            slant = side * rise * 0.5
            pen.outline(
                bow(left - rise / 2 + slant, right - rise / 2 - slant, down * 1.7, 1.5),
                left - rise / 2 + slant,
            )
        case "arch":
            pen.line(bow(left + rise / 2, right + rise / 2, -down * 1.3, 1.3))
        case "closed":
            pen.line(bow(left, right, down * 0.9, 1.1))
        case "caret":
            pen.line(left + rise, centre - rise, right + rise)
        case "dash":
            pen.line(bow(left, right, pen.gauss(0, 0.008)))
        case "squint":
            outer = centre + side * across * 0.8
            pen.line(outer - rise, centre - side * across * 0.8, outer + rise)
        case "cross":
            pen.line(left - rise, right + rise)
            pen.line(right - rise, left + rise)


def _pupil(pen: SeededPen, centre: complex, room: float) -> None:
    kind = pen.choose("pupils", dot=5, ring=3, filled=3, iris=1)
    if kind == "filled":
        pen.fill(centre, room * 0.42)
    elif kind != "dot":
        pen.loop(centre, room * (0.6 if kind == "iris" else 0.35))
    if kind in ("dot", "iris"):
        pen.dot(centre, room * 0.16)


def _brows(pen: SeededPen, kind: str, eye_top: complex, eye_radius: float, when: float) -> None:
    manner = pen.choose("eyebrow line", thin=85, doubled=5, outlined=5, bushy=5)
    half = min(max(eye_radius * pen.uniform(0.9, 1.4), pen.uniform(0.11, 0.19)), eye_top.real - 0.03)
    slope, sag, gap = {  # Slope is in degrees, positive when the inner end is lower.
        "flat": (pen.gauss(0, 3), pen.uniform(0, 0.06), pen.uniform(0.07, 0.15)),
        "arched": (pen.gauss(-3, 4), pen.uniform(0.2, 0.45), pen.uniform(0.04, 0.12)),
        "raised": (pen.gauss(-6, 5), pen.uniform(0.35, 0.7), pen.uniform(0.12, 0.2)),
        "angry": (pen.uniform(18, 48), pen.uniform(-0.15, 0.12), pen.uniform(0.07, 0.17)),
        "sad": (-pen.uniform(16, 40), pen.uniform(-0.25, 0.15), pen.uniform(0.07, 0.17)),
    }[kind]
    if pen.has("eyebrows touch", {"angry": 0.35, "sad": 0.15, "raised": 0}.get(kind, 0.07)):
        gap = pen.uniform(-0.01, 0.025)
    middle = complex(eye_top.real - slope * 0.0013, max(eye_top.imag - gap, -0.82))
    for side, name in ((-1, "left"), (1, "right")):
        pen.part(f"{name} eyebrow", when)
        centre = complex(side * middle.real, middle.imag)
        reach = pen.about(half) * towards(-side * slope + pen.gauss(0, 3) * pen.hand.roughness)
        brow = bow(centre - reach, centre + reach, -sag * half)
        if manner == "bushy":
            pen.line(zigzag(brow, 0.055, pen.randint(4, 7)))
        elif manner == "outlined":
            pen.trace(brow, brow[::-1] - 0.055j, brow[0])
        else:
            pen.line(brow)
        if manner == "doubled":
            pen.line(brow - 0.022j)
