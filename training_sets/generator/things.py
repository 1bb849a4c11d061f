"""Simple things, with few ways to draw each."""

from training_sets.generator.pen import SeededPen
from training_sets.generator.shapes import arc, bow, path, scallops, towards


def flower(pen: SeededPen) -> None:
    """Six petals of one stroke each, which touch their neighbours, about a centre; a stem and leaves."""
    radius, reach, turn = pen.uniform(0.2, 0.3), pen.uniform(0.75, 0.95), pen.uniform(-10, 10)
    pen.stretch, pen.tilt = pen.about(1, 0.1), pen.gauss(0, 4)
    pen.part("centre", 0)
    pen.loop(0, radius)
    pen.part("petal", 1)
    for index in range(6):
        # From the centre's rim, along the border shared with each neighbour, and round the tip.
        shoulder = reach * 0.7 * towards(30)
        tip = bow(shoulder.conjugate(), shoulder, shoulder.real - pen.about(reach, 0.08), 1.4)
        pen.trace(path(radius * towards(-30), tip, radius * towards(30)) * towards(turn + 60 * index - 120))
    pen.part("stem", pen.choice((-1, 2, 2, 2)))
    stem = bow(reach * 0.72j, complex(pen.gauss(0, 0.12), pen.uniform(2.1, 2.9)), pen.gauss(0, 0.08))
    pen.line(stem)
    pen.part("leaf", 3)
    for side in pen.choice(((1,), (-1,), (-1, 1), (-1, 1))):
        root = stem[pen.randint(6, 9)]
        tip = root + complex(side * pen.uniform(0.55, 0.85), -pen.uniform(0.2, 0.5))
        pen.trace(bow(root, tip, pen.about(0.15)), bow(tip, root, pen.about(0.15)))


def fish(pen: SeededPen) -> None:
    """A body, tail, eye and mouth, and one or two fins."""
    depth = pen.uniform(0.42, 0.65)
    pen.stretch, pen.tilt = pen.about(1) * pen.choice((1, -1)), pen.gauss(0, 5)
    pen.part("body", 0)
    back, belly = bow(-1, 1, -depth, 1.1), bow(1, -1, -pen.about(depth), 1.1)
    pen.outline(back, belly)
    pen.part("tail", 1)
    tip = complex(-pen.uniform(1.45, 1.75), pen.uniform(0.3, 0.55))
    pen.outline(-1, bow(tip.conjugate(), tip, -pen.uniform(0, 0.2)), -1, lifts=0.4)
    pen.part("eye", 2, 0.6)
    pen.loop(complex(pen.uniform(0.5, 0.62), -depth * 0.25), pen.uniform(0.05, 0.09))
    pen.part("mouth", 3, 0.6)
    pen.line(bow(pen.uniform(0.6, 0.72) + 0.12j, 0.92 + 0.1j, 0.04))
    pen.part("fin", 3, 0.6)
    for edge, way in ((back, -1j), (belly, 1j))[: pen.randint(1, 2)]:
        pen.line(edge[5], edge[6] - pen.uniform(0.1, 0.35) + way * pen.uniform(0.25, 0.42), edge[7])


def boat(pen: SeededPen) -> None:
    """A hull, a mast, one or two sails, and often a flag and water."""
    depth, keel, top = pen.uniform(0.3, 0.5), pen.uniform(0.55, 0.8), -pen.uniform(1.3, 1.9) * 1j
    pen.stretch, pen.tilt = pen.about(1) * pen.choice((1, -1)), pen.gauss(0, 3)
    pen.part("hull", 0)
    if pen.chance(0.65):
        pen.polygon(path(-1, 1, keel + depth * 1j, -keel + depth * 1j), lifts=0.6)
    else:
        pen.outline(arc(0, 1, depth, 180, 0), -1)
    pen.part("mast", 1)
    pen.line(top, 0)
    pen.part("sail", 2)
    boom = -pen.uniform(0.15, 0.3) * 1j
    for side in (1, -0.75)[: pen.randint(1, 2)]:
        clew = boom + side * pen.uniform(0.7, 0.95)
        pen.outline(bow(top * 0.92, clew, -side * pen.uniform(0, 0.12)), boom, lifts=0.4)
    if pen.has("flag", 0.5):
        pen.part("flag", 3)
        pen.line(top, top - pen.uniform(0.3, 0.42) + 0.08j, top + 0.2j)
    if pen.has("water", 0.6):
        pen.part("water", 4)
        pen.line(scallops(path(-1.4, 1.4) + (depth + 0.04) * 1j, -0.11, pen.randint(5, 9)))
