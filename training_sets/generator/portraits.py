"""Faces drawn with care: with lids, a nose of several strokes, a chin or a beard; or from the side."""

import numpy as np

from training_sets.generator import face, hair
from training_sets.generator.pen import SeededPen
from training_sets.generator.shapes import arc, bow, mirrored, path, rounded, scallops, towards, zigzag


def detailed(pen: SeededPen) -> None:
    """A face from the front, with what is easily taken for a brow, a moustache or a mouth."""
    pen.choose("detail", full=1)
    pen.choose("head", oval=6, egg=3, jaw=1)
    pen.choose("eyes", almond=4, pupil=3, hooded=1, ring=1, dot=1)
    own_nose = pen.has("nose in parts", 0.5)
    if own_nose:
        pen.choose("nose", none=1)
    at = face.draw(pen)
    pen.origin = at.origin
    if own_nose:
        _nose_in_parts(pen, at.right_eye.imag + 0.05, at.nose_tip)
    if pen.has("lids", 0.5 * (pen.kinds["eyes"] != "dot")):
        _lids(pen, at.right_eye, at.eye_radius)
    pen.origin = 0
    match pen.choose("chin", plain=3, crease=2, beard=5):
        case "crease":
            pen.part("head", 5, 0.3)
            half = pen.uniform(0.08, 0.22)
            pen.line(bow(-half, half, pen.choice((1, -1)) * half / 3) + pen.uniform(0.84, 0.9) * 1j)
        case "beard":
            _beard(pen)


def _nose_in_parts(pen: SeededPen, top: float, tip: float) -> None:
    pen.part("nose", 3.6, 0.3)
    width, low = pen.uniform(0.09, 0.2), tip * 1j
    bridge = bow(min(top, tip - 0.2) * 1j + width / 3, low + width * 0.7 - 0.08j, 0.02)
    wing = bow(low + width * 0.7 - 0.1j, low + width * 0.8, -0.05, 1.4)
    for flip in (mirrored, path)[: pen.randint(0, 2)]:
        pen.line(flip(bridge))
    pen.line(bow(low - width * 0.6, low + width * 0.6, 0.04))
    for flip in (mirrored, path) * pen.has("nose wings", 0.6):
        pen.line(flip(wing))
    for side in (-1, 1) * pen.has("nostrils", 0.6):
        pen.dot(low + side * width / 2 - 0.02j, 0.022)


def _lids(pen: SeededPen, right_eye: complex, radius: float) -> None:
    lift, when = radius * pen.uniform(0.1, 0.35), pen.choice((2.15, 2.3))
    for side, name in ((-1, "left"), (1, "right")):
        pen.part(f"{name} eye", when)
        centre = complex(side * right_eye.real, right_eye.imag)
        if pen.has("upper lids", 0.8):
            pen.line(bow(centre - radius * 1.05, centre + radius * 1.05, -radius * 0.7) - lift * 1j)
        if pen.has("lower lids", 0.35):
            pen.line(bow(centre - radius * 0.8, centre + radius * 0.8, radius * 0.4) + radius * 0.8j)


def _beard(pen: SeededPen) -> None:
    pen.part("beard", pen.choice((5.5, 8, 8)), 0.3)
    spread, length = pen.choice((pen.uniform(15, 35), pen.uniform(50, 85))), pen.uniform(0.15, 0.7)
    jaw = arc(0, 1, 1, 90 + spread, 90 - spread)
    hanging = jaw + length * 1j * np.sin(np.linspace(0, np.pi, len(jaw)))
    match pen.choose("beard shape", outline=3, pointed=2, scribble=3, strands=3, stubble=1):
        case "outline":
            edge = pen.choice((scallops, zigzag))
            pen.line(edge(hanging, pen.choice((0.0, -0.1, -0.15)), pen.randint(4, 10)))
        case "pointed":
            pen.outline(jaw[0], (1.15 + length) * 1j, jaw[-1], lifts=0.5)
        case "scribble":
            for layer in range(pen.randint(1, 2)):
                pen.line(zigzag(jaw * (0.88 + 0.1 * layer), -min(length, 0.45), pen.randint(5, 16)))
        case "strands":
            for angle in np.linspace(spread, -spread, pen.randint(4, 12)):
                root = towards(90 + angle) * pen.about(0.95, 0.06)
                pen.trace(bow(root, root + pen.about(length) * towards(90 + angle / 3), pen.gauss(0, 0.02)))
        case "stubble":
            for _ in range(pen.randint(6, 16)):
                root = towards(90 + pen.uniform(-spread, spread)) * pen.uniform(0.82, 0.97)
                pen.trace(root, root + 0.05j)


def profile(pen: SeededPen) -> None:
    """A face from the side. Facing right it shows the eye that is on the left from the front."""
    facing_right = pen.choose("facing", right=1, left=1) == "right"
    near = "left" if facing_right else "right"
    pen.stretch = pen.about(0.9) * (1 if facing_right else -1)
    pen.tilt = pen.gauss(0, 6)
    bridge, under = towards(-pen.uniform(5, 18)), towards(pen.uniform(10, 20))
    nose = path(bridge, complex(pen.uniform(1.15, 1.45), under.imag - pen.uniform(0, 0.12)), under)
    _side_outline(pen, rounded(nose) if pen.chance(0.6) else nose)

    eye, radius = complex(pen.uniform(0.45, 0.72), -pen.uniform(0.15, 0.4)), pen.uniform(0.07, 0.15)
    pen.part(f"{near} eye", 2, 0.3)
    kind = pen.choose("eyes", dot=3, ring=2, pupil=3, wedge=3)
    if kind == "wedge":
        pen.line(eye + radius * (1 - 0.8j), eye - radius * 1.3, eye + radius * (1 + 0.7j))
    elif kind != "dot":
        pen.loop(eye, radius)
    if kind != "ring":
        pen.dot(eye + radius / 2, 0.03)
    if pen.has("eyebrows", 0.5):
        pen.part(f"{near} eyebrow", 2.6, 0.3)
        pen.line(bow(eye - 0.18, eye + 0.15, -0.05) - (radius + pen.uniform(0.06, 0.14)) * 1j)
    pen.part("mouth", 3, 0.6)
    lips = towards(pen.uniform(28, 40))
    corner = lips - complex(pen.uniform(0.25, 0.6), pen.uniform(-0.08, 0.18))
    pen.line(bow(corner, lips, pen.uniform(-0.03, 0.1)))
    if pen.has("open", 0.25):
        pen.line(bow(corner, lips * towards(12), 0.05))
    if pen.has("ears", 0.6):
        pen.part("ear", 4, 1)
        middle, half = complex(pen.uniform(-0.3, 0), pen.uniform(-0.1, 0.1)), pen.uniform(0.13, 0.24)
        pen.line(bow(middle - half * 1j, middle + half * 1j, half * pen.uniform(0.9, 1.4), 1.8))
    if pen.has("hairy", 0.6):
        pen.choose("hair", spikes=3, zigzag=2, scribble=3, curls=2, messy=2)
        pen.origin = -0.12
        hair.draw(pen)


def _side_outline(pen: SeededPen, nose: np.ndarray) -> None:
    """The head, with the nose set on it or as a bump in the same stroke; and perhaps a neck."""
    pen.part("head", 0)
    if pen.has("one outline", 0.6):
        start = -pen.choice((90, 130, 235))
        pen.trace(arc(0, 1, 1, start, np.degrees(np.angle(nose[0]))))
        pen.go_on("nose", nose[1:])
        pen.go_on("head", arc(0, 1, pen.uniform(1, 1.15), 24, start + 360 - pen.choice((0, 0, 40))))
    else:
        pen.trace(pen.ring(1, 1))
        pen.part("nose", 2.5, 1)
        pen.line(nose)
    if pen.has("neck", 0.4):
        pen.part("neck", 6, 2)
        for angle in (80, 125):
            pen.line(towards(angle), towards(angle) + complex(-0.05, pen.uniform(0.35, 0.6)))
