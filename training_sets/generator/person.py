"""People, from stick figures to dressed ones. The head is the unit circle; hands are "arm" and feet "leg"."""

from sketch_analyzer.ink import Array
from training_sets.generator import face, hair
from training_sets.generator.pen import SeededPen
from training_sets.generator.shapes import bow, path, rounded, towards


def draw(pen: SeededPen) -> None:
    build = pen.choose("build", stick=60, dress=14, box=16, oval=10)
    pen.stretch, pen.tilt = pen.about(1) * pen.choice((1, -1)), pen.gauss(0, 4)
    pen.part("head", 0)
    pen.loop(0, 1)
    if pen.has("face", 0.7):
        _face(pen)
    if pen.has("hairy", 0.4):
        hair.draw(pen)
    height = pen.triangular(1.6, 5.5, 2.8)
    hip, half = complex(pen.gauss(0, 0.1), 1 + height), pen.uniform(0.6, 1.2) * (build != "stick")
    shoulder = (1 + height * pen.uniform(0.12, 0.45)) * 1j
    legs = [
        _limb(
            pen,
            hip + side * half / 2,
            90 - side * pen.uniform(0 if half else 15, 20 if half else 45),
            height * 0.8,
        )
        for side in (-1, 1)
    ]
    pen.part("body", 1)
    match build:
        case "stick":
            pen.trace(bow(1j, hip, pen.gauss(0, 0.05)))
            if pen.has("body and leg in one", 0.3):
                pen.go_on("leg", legs.pop(0)[1:])
        case "dress":
            pen.polygon(path(1j, hip + half * 1.4, hip - half * 1.4), lifts=0.5)
        case "box":
            top = pen.choice((1j, 1.35j))
            if top != 1j:
                pen.line(1j, top)
            pen.polygon(path(top - half, top + half, hip + half, hip - half), lifts=0.5)
        case "oval":
            pen.loop((1j + hip) / 2, half, height / 2)
    lift, reach = pen.uniform(-50, 60), half * (0.45 if build == "dress" else 0.9)
    arms = [
        _limb(pen, shoulder + side * reach, 90 - side * (90 - pen.gauss(lift, 20)), height * 0.6)
        for side in (-1, 1)
    ]
    thick = pen.uniform(0.15, 0.28) * pen.has("thick limbs", 0.45 * bool(half))
    _limbs(pen, "leg", legs, thick, pen.choice((1.2, 1.2, 1.6)))
    _limbs(pen, "arm", arms, thick, 1.4)


def _face(pen: SeededPen) -> None:
    when, eye = pen.choice((0.3, 0.3, 2.5)), complex(pen.uniform(0.25, 0.42), -pen.uniform(0.1, 0.35))
    kind = pen.choose("eyes", dot=5, ring=2, tick=2, pupil=1)
    pen.part("eye", when)
    for centre in (-eye.conjugate(), eye):
        if kind == "tick":
            pen.line(centre - 0.12j, centre + 0.12j)
        if kind in ("ring", "pupil"):
            pen.loop(centre, 0.17)
        if kind in ("dot", "pupil"):
            pen.dot(centre, 0.06)
    if (nose := pen.choose("nose", none=6, angle=1, hook=1, dot=1, tick=1)) != "none":
        face.draw_nose(pen, nose, eye.imag + 0.1, 0.22)
    pen.part("mouth", when + 0.1 if nose == "none" else 5)
    half = pen.uniform(0.25, 0.55)
    if pen.has("mouth open", 0.12):
        pen.loop(0.55j, half / 2, 0.17)
    else:
        pen.line(bow(-half, half, pen.choice((0.25, 0.25, 0.2, 0.0, -0.15))) + pen.uniform(0.35, 0.5) * 1j)


def _limb(pen: SeededPen, root: complex, degrees: float, length: float) -> Array:
    """From its root, through an elbow or a knee, to its end."""
    joint = root + pen.about(length, 0.25) / 2 * towards(degrees)
    return path(root, joint, joint + length / 2 * towards(degrees + pen.gauss(0, 35) * pen.chance(0.3)))


def _limbs(pen: SeededPen, label: str, limbs: list[Array], thick: float, when: float) -> None:
    pen.part(label, when)
    if len(limbs) == 2 and limbs[0][0] == limbs[1][0] and pen.chance(0.3):
        pen.line(limbs[0][::-1], limbs[1][1:])
    else:
        for limb in limbs:
            aside = thick * 1j * (limb[-1] - limb[0]) / abs(limb[-1] - limb[0])
            pen.trace(rounded(path(limb + aside, limb[::-1] - aside), 0.15) if thick else limb)
    ends = pen.choose(f"{label} ends", none=6, ring=1.5, lines=1.5)
    pen.part(label, when + pen.choice((0.0, 1.0)))
    for root, joint, end in limbs:
        onward = (end - joint) / abs(end - joint)
        if ends == "ring":
            pen.loop(end + onward * 0.25, 0.3, 0.22)
        elif ends == "lines" and label == "leg":
            pen.line(end, end + (0.55 if end.real > root.real else -0.55))
        elif ends == "lines":
            for angle in (-50, 0, 50):
                pen.trace(end, end + 0.4 * onward * towards(angle))
