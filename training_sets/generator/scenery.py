"""What people draw around a house or a car: all of it is labelled "other"."""

import numpy as np

from training_sets.generator.pen import SeededPen
from training_sets.generator.shapes import arc, bow, box, mirrored, path, scallops, towards, wave, zigzag


def draw(pen: SeededPen, left: float, top: float, right: float, amount: float) -> None:
    """Surrounds a subject that stands on y = 0 within these edges; `amount` scales every chance."""
    unit = min(right - left, -top * 1.3) / 2
    sides = pen.sample([(left, -1), (right, 1)], 2)
    if pen.has("ground", 0.5 * amount):
        pen.part("other", pen.choice((-1, 10, 10, 10)))
        _ground(pen, left - unit * pen.uniform(0.4, 1.6), right + unit * pen.uniform(0.4, 1.6), unit)
    if pen.has("sun", 0.55 * amount):
        edge, way = pen.choice(sides)
        centre = complex(edge + way * unit * pen.uniform(0.3, 1), top - unit * pen.uniform(0, 0.6))
        _sun(pen, centre, unit * pen.uniform(0.18, 0.36))
    if pen.has("clouds", 0.3 * amount):
        pen.part("other", 12, 1)
        for x in np.linspace(left, right, 3)[pen.sample(range(3), pen.randint(1, 2))]:
            centre = complex(x, top - unit * pen.uniform(0.55, 0.9))
            _puff(pen, centre, unit * pen.uniform(0.3, 0.5), unit * pen.uniform(0.1, 0.18))
    if pen.has("birds", 0.08 * amount):
        pen.part("other", 13, 1)
        for _ in range(pen.randint(1, 3)):
            at = complex(pen.uniform(left - unit, right + unit), top - unit * pen.uniform(0.2, 0.7))
            pen.line(scallops(path(at, at + unit * 0.35), unit * 0.08, 2))
    edge, way = sides[0]
    if pen.has("tree", 0.55 * amount):
        _tree(pen, edge + way * unit * pen.uniform(0.65, 1.1), unit * pen.uniform(1.2, 2.2))
    edge, way = sides[1]
    if pen.has("fence", 0.2 * amount):
        _fence(pen, edge, edge + way * unit * pen.uniform(0.9, 1.6), unit * pen.uniform(0.3, 0.5))
    elif pen.has("flowers", 0.25 * amount):
        pen.part("other", 13, 1)
        for index in range(pen.randint(1, 3)):
            _flower(pen, edge + way * unit * (0.3 + 0.38 * index), unit * pen.uniform(0.3, 0.5))


def _ground(pen: SeededPen, left: float, right: float, unit: float) -> None:
    level = path(left, right) + unit * pen.uniform(0.04, 0.16) * 1j
    match pen.choose("ground line", level=6, wavy=2, grass=2, tufts=2):
        case "level":
            pen.line(level)
        case "wavy":
            pen.line(wave(level + unit * 0.05j, unit * 0.04, pen.randint(2, 5)))
        case "grass":
            pen.line(zigzag(level + unit * 0.1j, unit * 0.14, pen.randint(10, 22)))
        case "tufts":
            for _ in range(pen.randint(3, 7)):
                at = complex(pen.uniform(left, right), unit * pen.uniform(0.18, 0.35))
                pen.line(zigzag(path(at, at + unit * 0.2), unit * 0.14, pen.randint(2, 3)))


def _sun(pen: SeededPen, centre: complex, radius: float) -> None:
    pen.part("other", 11, 1)
    pen.loop(centre, radius)
    count, gap, length = pen.choice((0, 5, 6, 7, 8, 8, 10)), pen.uniform(1, 1.3), pen.uniform(0.5, 0.9)
    for index in range(count):
        way = radius * towards(360 * index / count + pen.gauss(-90, 6))
        pen.trace(centre + way * gap, centre + way * (gap + pen.about(length)))


def _puff(pen: SeededPen, centre: complex, across: float, down: float) -> None:
    pen.trace(scallops(arc(centre, across, down, 110, 470), across * 0.2, pen.randint(5, 9)))


def _tree(pen: SeededPen, x: float, height: float) -> None:
    pen.part("other", 11, 1)
    kind = pen.choose("tree shape", puffy=5, round=3, fir=2)
    half, fork = height * pen.uniform(0.04, 0.08), height * (0.2 if kind == "fir" else 0.46)
    if pen.chance(0.7):
        for side in (-1, 1):
            pen.line(bow(x + side * half - fork * 1j, x + side * half * 1.4, side * half * 0.3))
    else:
        pen.outline(box(x - half, -fork, x + half, 0)[[1, 0, 3, 2]])
    radius = height * pen.uniform(0.22, 0.28)
    centre = complex(x, -fork - radius)
    if kind == "puffy":
        _puff(pen, centre, radius, radius)
    elif kind == "round":
        pen.loop(centre, radius * 1.1)
    else:
        boughs = path(0.13 - 0.75j, 0.05 - 0.75j, 0.21 - 0.48j, 0.09 - 0.48j, 0.28 - 0.2j)
        pen.polygon(x + height * path(-1j, boughs, mirrored(boughs)[::-1]), lifts=0.15)
    if kind != "fir" and pen.chance(0.15):
        for angle in (30, 150, 270):
            pen.loop(centre + radius * 0.55 * towards(pen.gauss(angle, 20)), radius * 0.13)


def _fence(pen: SeededPen, start: float, stop: float, height: float) -> None:
    pen.part("other", 12, 1)
    pickets, half = pen.chance(0.4), height * 0.13
    for x in np.linspace(start, stop, pen.randint(5, 8))[1:]:
        if pickets:
            corners = box(x - half, -height * 0.8, x + half, 0)
            pen.line(corners[:2], x - height * 1j, corners[2:])
        else:
            pen.line(x - height * 1j, x)
    for level in (0.65, 0.3)[: pen.randint(1, 2)]:
        pen.line(path(start, stop) - level * height * 1j)


def _flower(pen: SeededPen, x: float, height: float) -> None:
    centre, radius = complex(x, -height), height * 0.1
    pen.line(bow(centre + radius * 2j, x, pen.gauss(0, 0.04) * height))
    pen.trace(scallops(arc(centre, radius * 1.3, radius * 1.3, 90, 450), radius * 1.6, pen.randint(5, 6)))
    if pen.chance(0.6):
        pen.loop(centre, radius)
