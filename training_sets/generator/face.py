"""Faces. The head is the unit circle; left and right are as the viewer sees them."""

from typing import NamedTuple

import numpy as np

from training_sets.generator import eyes, hair, mouths
from training_sets.generator.pen import SeededPen
from training_sets.generator.shapes import arc, bow, box, mirrored, path, rounded, towards, zigzag


class Landmarks(NamedTuple):
    """Where a face's features are, from the `origin`."""

    origin: complex
    right_eye: complex
    eye_radius: float
    nose_tip: float


def draw(pen: SeededPen) -> Landmarks:
    emotion = pen.choose("emotion", happy=28, sad=19, angry=18, surprised=17, neutral=18)
    outlined = pen.choose("head", oval=52, egg=12, square=5, halves=3, jaw=3, none=25) != "none"
    # A plain face is an emoji: eyes, brows, a mouth, and seldom a nose.
    full = pen.choose("detail", plain=35 if outlined else 60, full=65 if outlined else 40) == "full"
    pen.stretch = pen.triangular(0.62, 1.35, 0.92)
    tilted = pen.has("tilt", 0.25)
    pen.tilt = pen.uniform(-22, 22) if tilted else pen.gauss(0, 2.5) * pen.hand.roughness
    pen.facts.update(emotion=emotion, roll=round(pen.tilt, 1))

    nose = pen.choose(
        "nose",
        none=22 if full else 400,
        **dict.fromkeys(("angle", "hook"), 14),
        **dict.fromkeys(("dot", "ring", "tick", "cup", "wedge"), 7),
        **dict.fromkeys(("triangle", "long", "nostrils", "bridge", "snout", "peak"), 3),
    )
    right_eye = complex(pen.triangular(0.15, 0.47, 0.35), pen.triangular(-0.54, -0.05, -0.3))
    lip = pen.uniform(0.08, 0.4) if nose == "none" else pen.uniform(0.27, 0.48)
    # The features seldom sit in the middle of the head.
    pen.origin = complex(pen.uniform(-0.11, 0.11), pen.uniform(-0.08, 0.02)) * pen.hand.roughness
    radius = eyes.draw(pen, emotion, right_eye)
    dip = mouths.draw(pen, emotion, lip)
    moustached = pen.has("moustache", 0.12 * full)
    if moustached:
        hair.moustache(pen, lip - 0.08)
    tip = lip - pen.uniform(0.08, 0.2) + (-0.08 if moustached else dip * pen.uniform(0, 0.7))
    draw_nose(pen, nose, min(right_eye.imag + pen.uniform(0, 0.36), tip - 0.13), tip)
    if pen.has("glasses", 0.19 * full * (radius + 0.08 < right_eye.real)):
        _glasses(pen, right_eye, radius)
    if pen.has("cheeks", 0.09 * full):
        _cheeks(pen)
    if pen.has("tears", (emotion == "sad") * (0.3 if full else 0.08)):
        _tears(pen, right_eye + (radius + 0.1) * 1j)

    landmarks = Landmarks(pen.origin, right_eye, radius, tip)
    pen.origin = 0
    if outlined:
        _head(pen)
    if pen.has("ears", full * (0.4 if outlined else 0.05)):
        _ears(pen)
    if pen.has("hat", 0.13 * full * outlined):
        _hat(pen)
    elif pen.has("hairy", full * (0.68 if outlined else 0.15)):
        hair.draw(pen)
    if pen.has("body", 0.17 * full * outlined):
        _body(pen)
    return landmarks


def _head(pen: SeededPen) -> None:
    kind = pen.kinds["head"]
    pen.part("head", 0 if pen.chance(0.92) else 6.5)
    if kind == "halves":
        pen.trace(arc(0, 1, 1, -88, -pen.uniform(265, 280)))
        pen.line(arc(0, 1, 1, -92, pen.uniform(85, 100)))
    elif kind == "square" and pen.chance(0.6):
        pen.polygon(box(-0.95, -1, 0.95, 1), lifts=0.5)
    elif kind == "jaw":
        top = pen.uniform(0.4, 0.9)
        pen.line(bow(-0.95 - top * 1j, 0.95 - top * 1j, 1.05 + top, 1.8))
    else:
        points = pen.ring(1, 1)
        if kind == "egg":
            points = points - points.real * points.imag * pen.uniform(0.08, 0.24) + 0.06j * points.imag
        elif kind == "square":
            points = points * (1 + pen.uniform(0.1, 0.2) * np.sin(2 * np.angle(points)) ** 2)
        pen.trace(points)
        if pen.chance(0.04):  # Gone over again, to close it.
            pen.line(arc(0, 1.03, 1.03, -130, -pen.uniform(30, 80)))


def draw_nose(pen: SeededPen, kind: str, top: float, tip: float) -> None:
    """A nose of this kind, between two heights."""
    pen.part("nose", 3.6, 0.8)
    width = pen.triangular(0.06, 0.26, 0.1)
    side = width * pen.choice((1, 1, 1, -1))
    up, low, middle = top * 1j, tip * 1j, (top + 2 * tip) / 3 * 1j
    match kind:
        case "angle":
            pen.outline(up + side * pen.uniform(-0.5, 0.4), low - side, low + side * 0.6, lifts=0.2)
        case "hook":
            pen.trace(rounded(path(up, middle - side * 0.8, low - side * 1.2, low + side * 0.7)))
        case "wedge":
            pen.trace(up + side * 0.4, middle - side, low + side * 0.5)
        case "dot":
            pen.dot(middle, 0.03)
        case "ring":
            pen.loop(middle, width * 0.7, pen.uniform(0.05, 0.12))
        case "tick":
            pen.line(up, low)
        case "cup":
            pen.line(bow(low - 0.08j - width, low - 0.08j + width, pen.uniform(0.05, 0.11), 1.4))
        case "peak":
            pen.line(low - width, low - 0.14j, low + width)
        case "triangle":
            pen.polygon(path(up, low + width, low - width), lifts=0.3)
        case "long":
            pen.line(rounded(path(up - width / 2, low - width * 1.2, low + width * 1.2, up + width / 2)))
        case "nostrils":
            pen.dot(low - width / 2, 0.02)
            pen.dot(low + width / 2, 0.02)
        case "bridge":
            pen.line(bow(up - side / 3, middle - side * 0.7, -0.02))
            pen.line(bow(low - width - 0.03j, low + width - 0.03j, 0.05, 1.3))
        case "snout":
            pen.loop(middle, max(width, 0.12), 0.1)
            pen.dot(middle - 0.05, 0.015)
            pen.dot(middle + 0.05, 0.015)


def _ears(pen: SeededPen) -> None:
    pen.part("ear", pen.choice((0.5, 6, 6)), 0.3)
    height, width, level = pen.uniform(0.13, 0.27), pen.triangular(0.1, 0.5, 0.17), pen.uniform(-0.25, 0.08)
    fullness, inner, closed = pen.uniform(1.3, 2.1), pen.chance(0.2), pen.chance(0.15)
    for side in (-1, 1):
        root = complex(0.98 * side, pen.about(level))
        if closed:
            pen.loop(root + side * width / 2, width / 2, height)
        else:
            reach = pen.about(height) * 1j
            pen.line(bow(root - reach, root + reach, -side * pen.about(width), fullness))
        if inner:
            root += side * width * 0.25
            pen.line(bow(root - height * 0.45j, root + height * 0.45j, -side * width * 0.35, 1.5))


def _hat(pen: SeededPen) -> None:
    pen.part("hat", 8, 1)
    kind = pen.choose("hat shape", top=4, bowler=3, cap=3, party=2, crown=1)
    level = -pen.uniform(0.8, 0.98) * 1j
    half, height, brim = pen.uniform(0.5, 0.72), pen.uniform(0.45, 0.9), pen.uniform(0.95, 1.3)
    if kind == "party":
        pen.polygon(path(level - half, level - 1.3j * height, level + half))
        pen.loop(level - 1.3j * height - 0.09j, 0.09)
    elif kind == "crown":
        points = zigzag(path(-half, half), -0.25, pen.randint(2, 4)) + level - 0.55j
        pen.line(level - half, points, level + half, level - half)
    elif kind == "cap":
        pen.line(bow(level - 0.75, level + 0.75, -height * 0.7, 1.5))
        peak = path(-0.75, 1.4, 1.3 - 0.13j, 0.7 - 0.16j)
        pen.line(level + (peak if pen.chance(0.5) else mirrored(peak)))
    else:
        if pen.chance(0.5):
            pen.line(level - brim, level + brim)
        else:
            pen.polygon(box(-brim, 0, brim, 0.13) + level, lifts=0.4)
        if kind == "top":
            pen.outline(box(-half, -height, half, 0) + level)
        else:
            pen.line(bow(level - half, level + half, -height * 0.8, 1.5))
        if pen.chance(0.3):
            pen.line(level - half - 0.15j, level + half - 0.15j)


def _glasses(pen: SeededPen, right_eye: complex, radius: float) -> None:
    pen.part("glasses", pen.choice((2.9, 7, 7)), 0.1)
    across = min(max(radius + 0.1, pen.uniform(0.2, 0.3)), right_eye.real - 0.035)
    down, square = max(across * pen.uniform(0.75, 1), radius + 0.06), pen.chance(0.35)
    for centre in (-right_eye.conjugate(), right_eye):
        if square:
            pen.polygon(box(-across, -down, across, down) + centre, lifts=0.3)
        else:
            pen.loop(centre, across, down)
    inner = right_eye - across
    pen.line(bow(-inner.conjugate(), inner, -pen.uniform(0, 0.04)))
    if pen.chance(0.8):
        arm = path(right_eye + across, 0.95 + (right_eye.imag - pen.uniform(0, 0.12)) * 1j)
        pen.line(mirrored(arm))
        pen.line(arm)


def _body(pen: SeededPen) -> None:
    pen.part("other", 9 if pen.chance(0.8) else 0.7)
    kind = pen.choose("body shape", stick=5, neck=2, shoulders=3)
    if kind == "stick":
        hip, reach = pen.uniform(2.2, 3.4) * 1j, pen.uniform(0.6, 1.1)
        shoulder = 1j + (hip - 1j) * pen.uniform(0.2, 0.45)
        pen.line(1j, hip)
        for joint, drop in ((shoulder, pen.uniform(-0.5, 0.6)), (hip, pen.uniform(0.7, 1.2))):
            pen.outline(joint - reach + drop * 1j, joint, joint + reach + drop * 1j, lifts=4)
        return
    pen.detail("neck")
    half = pen.uniform(0.2, 0.38)
    side = path(half + 0.95j, half + pen.uniform(1.25, 1.5) * 1j)
    if kind == "shoulders":
        side = rounded(path(side, side[-1] + 0.8 + 0.1j, side[-1] + 1 + pen.uniform(0.2, 0.7) * 1j))
    pen.trace(mirrored(side))
    pen.trace(side)
    if kind == "shoulders" and pen.chance(0.4):
        pen.line(bow(1.35j - half, 1.35j + half, 0.18))


def _cheeks(pen: SeededPen) -> None:
    pen.part("other", 7.5, 1)
    kind = pen.choose("cheek shape", ring=3, blush=2, freckles=2)
    cheek, radius = complex(pen.uniform(0.58, 0.7), pen.uniform(0.08, 0.2)), pen.uniform(0.08, 0.14)
    for centre in (-cheek.conjugate(), cheek):
        if kind == "freckles":
            for angle in (30, 150, 270):
                pen.dot(centre + 0.08 * towards(pen.gauss(angle, 20)), 0.012)
        else:
            (pen.loop if kind == "ring" else pen.fill)(centre, radius, radius * 0.8)


def _tears(pen: SeededPen, under_eye: complex) -> None:
    pen.part("other", 7, 0.5)
    size, count, drops = pen.uniform(0.04, 0.065), pen.randint(1, 3), pen.chance(0.7)
    for side in pen.choice(((1,), (-1,), (-1, 1))):
        for index in range(count):
            top = complex(side * (under_eye.real + 0.07 + 0.04 * index), under_eye.imag + index * size * 4)
            if drops:
                pen.trace(top, arc(top + size * 2j, size, size, 200, -20), top)
            else:
                pen.line(top, top + size * 2.4j)
