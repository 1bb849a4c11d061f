"""A house's door and windows."""

import numpy as np

from sketch_analyzer.ink import Array
from training_sets.generator.pen import SeededPen
from training_sets.generator.shapes import bow, box, mix, path, rounded


def draw(pen: SeededPen, height: float, storeys: int, bare: bool) -> list[Array]:
    """Draws the front wall's openings and returns their boxes."""
    storey = height / storeys
    layout = pen.choose("layout", beside=34, above=32 * (storey > 1.25), aside=34)
    half = pen.uniform(0.15, 0.42 if bare or layout == "above" else 0.3)
    x = pen.choice((1, -1)) * pen.uniform(0.3, 0.6) if layout == "aside" else pen.gauss(0, 0.04)
    tall = storey * (pen.uniform(0.38, 0.52) if layout == "above" else pen.uniform(0.5, 0.8))
    door = box(x - half, -tall, x + half, 0)
    taken = []
    if pen.has("door", 0.7 if bare else 0.96):
        _door(pen, door)
        taken.append(door)
    if not pen.has("windows", 0.45 if bare else 0.97):
        return taken

    across = {"beside": (0.42 - half / 2) * pen.uniform(0.6, 0.85), "above": pen.uniform(0.16, 0.27)}.get(
        layout, pen.uniform(0.2, 0.34)
    )
    down = min(across * pen.uniform(0.75, 1.35), storey * (0.15 if layout == "above" else 0.24))
    level = -storey * (pen.uniform(0.7, 0.76) if layout == "above" else pen.uniform(0.5, 0.66))
    if layout == "aside":
        columns = [-np.sign(x) * pen.uniform(0.35, 0.52)]
    else:
        column = pen.uniform(0.48, 0.6) if layout == "above" else 0.49 + half / 2
        columns = [-column, column] if pen.chance(0.85) else [pen.choice((-column, column))]
    centres = [complex(column, level) for column in columns]
    if storeys == 2:
        upper = (-0.62, 0, 0.62) if across < 0.22 and pen.chance(0.4) else (-0.55, 0.55)
        centres = [complex(column, -storey * 1.55) for column in upper] + centres
    frames = [box(-across, -down, across, down) * pen.about(1, 0.1 * pen.hand.roughness) + c for c in centres]
    frames = [frame + 1j * pen.gauss(0, 0.02 * storey) * pen.hand.roughness for frame in frames]
    _windows(pen, frames, pen.gauss(3.6, 0.7))
    return taken + frames


def side_windows(pen: SeededPen, back: complex, height: float) -> None:
    """Windows in the wall that goes `back` from the front wall's right-hand corner."""
    count = pen.randint(1, 3 if back.real > 1.8 else 2)
    half, down = min(0.28 / count, 0.35 / back.real), min(height * 0.17, 0.28)
    shares = [box(-half, -down, half, down) + (index + 0.5) / count for index in range(count)]
    _windows(pen, [1 + s.real * back + 1j * (s.imag - height * 0.55) for s in shares], 4.8)


def attic(pen: SeededPen, centre: complex, radius: float) -> None:
    pen.part("window", 5, 0.7)
    frame = box(-radius, -radius, radius, radius) + centre
    if pen.chance(0.7):
        pen.loop(centre, radius)
    else:
        pen.polygon(frame, lifts=0.4)
    if pen.chance(0.45):
        _bars(pen, frame, 1, 1)


def _windows(pen: SeededPen, frames: list[Array], when: float) -> None:
    shape = pen.choose("window shape", square=84, round=7, arched=6, framed=3)
    grille = pen.choose("grille", none=38, cross=46, upright=6, lattice=4, tee=3, curtains=3)
    grilles_later = pen.choice((0, 0, 0.01))
    for frame in frames:
        pen.part("window", when)
        centre, size = frame.mean(), frame[3] - frame[1]
        if shape == "round":
            pen.loop(centre, size.real / 2, size.imag / 2)
        elif shape == "arched":
            shoulder = size.imag * 0.35
            arch = bow(frame[1], frame[2], -shoulder, 1.5) + shoulder * 1j
            pen.outline(frame[0], arch, frame[3], frame[0], lifts=0.5)
        else:
            pen.polygon(frame, lifts=0.55)
        if shape == "framed":
            pen.polygon(centre + (frame - centre) * 0.75, lifts=0.2)
        pen.part("window", when + grilles_later)
        if grille == "curtains":
            for side in (mix(frame[0], frame[1], 0.2), mix(frame[3], frame[2], 0.2)):
                pen.trace(rounded(path(mix(frame[1], frame[2], 0.5), centre, side)))
        elif grille == "tee":
            left, right = mix(frame[1], frame[0], 0.35), mix(frame[2], frame[3], 0.35)
            pen.line(left, right)
            pen.line(mix(left, right, 0.5), mix(frame[0], frame[3], 0.5))
        elif grille != "none":
            _bars(pen, frame, *{"cross": (1, 1), "upright": (1, 0), "lattice": (2, 2)}[grille])


def _bars(pen: SeededPen, frame: Array, upright: int, level: int) -> None:
    a, b, c, d = frame
    bars = [(mix(b, c, i / (upright + 1)), mix(a, d, i / (upright + 1))) for i in range(1, upright + 1)]
    bars += [(mix(b, a, i / (level + 1)), mix(c, d, i / (level + 1))) for i in range(1, level + 1)]
    for bar in bars[:: 1 if pen.choose("first bar", upright=3, level=1) == "upright" else -1]:
        pen.outline(*bar)


def _door(pen: SeededPen, frame: Array) -> None:
    pen.part("door", 3, 0.5)
    shape = pen.choose("door shape", open=62, closed=18, arched=14, double=6)
    centre, size = frame.mean(), frame[3] - frame[1]
    if shape == "arched":
        shoulder = min(size.real * 0.5, size.imag * 0.6)
        pen.line(frame[0], bow(frame[1], frame[2], -shoulder, 1.5) + shoulder * 1j, frame[3])
    elif shape == "closed":
        pen.polygon(frame - pen.uniform(0, 0.05) * 1j, lifts=0.6)
    else:
        pen.outline(frame)
    if shape == "double":
        _bars(pen, frame, 1, 0)
    elif pen.chance(0.05):
        pen.polygon(centre + (frame - centre) * 0.35 - size.imag * 0.22j, lifts=0.2)
    knob = centre + complex(pen.choice((1, 1, -1)) * size.real * 0.27, size.imag * pen.uniform(0, 0.1))
    match pen.choose("knob", none=42, dot=28, ring=17, handle=13):
        case "dot":
            pen.dot(knob, 0.025)
        case "ring":
            pen.loop(knob, pen.uniform(0.025, 0.05))
        case "handle":
            reach = pen.choice((0.05, 0.05j))
            pen.line(knob - reach, knob + reach)

    rich = pen.kinds["detail"] == "rich"
    pen.part("path", 10, 1)
    match pen.choose("approach", none=70 if rich else 700, path=22, steps=8):
        case "path":
            bend, length = pen.uniform(-0.9, 0.9), pen.uniform(0.5, 1.2)
            for foot, flare in ((frame[0], -0.2), (frame[3], 0.2)):
                way = path(
                    0, length * 0.4j - bend * 0.2, length * 0.7j + bend * 0.7, length * 1j + bend + flare
                )
                pen.trace(foot + rounded(way))
        case "steps":
            pen.detail("step")
            for step in range(pen.randint(1, 3)):
                out = 0.08 * (step + 1)
                corners = box(frame[0].real - out, step * 0.11, frame[3].real + out, step * 0.11 + 0.11)
                pen.outline(corners[[1, 0, 3, 2]], lifts=0.3)
