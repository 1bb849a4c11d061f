"""A face's hair and moustache."""

import numpy as np

from training_sets.generator.pen import SeededPen
from training_sets.generator.shapes import (
    arc,
    beside,
    bow,
    coil,
    mirrored,
    path,
    rounded,
    scallops,
    towards,
    zigzag,
)


def draw(pen: SeededPen) -> None:
    kind = pen.choose(
        "hair",
        spikes=20,
        zigzag=13,
        scribble=13,
        curls=10,
        long=17,
        parted=8,
        cap=7,
        bob=5,
        tails=4,
        tuft=3,
        messy=7,
        mane=5,
    )
    pen.part("hair", 7 if pen.chance(0.85) else 0.8, 0.3)
    spread, height = pen.uniform(35, 80), pen.uniform(0.16, 0.36)
    scalp = arc(0, 0.97, 0.97, -90 - spread, -90 + spread)
    match kind:
        case "spikes":
            count, fan, inward = pen.choice((3, 4, 5, 5, 6, 7, 9, 12)), pen.uniform(0.3, 1.1), pen.chance(0.4)
            for angle in np.linspace(-1, 1, count) * min(spread, count * 7):
                root = towards(angle - 90) * pen.about(0.97, 0.03)
                tip = root + pen.about(height + 0.05) * towards(angle * fan - 90 + pen.gauss(0, 5))
                pen.trace(bow(root, tip, pen.gauss(0, 0.015))[:: -1 if inward else 1])
        case "zigzag":
            pen.line(zigzag(scalp, height, pen.randint(4, 10)))
        case "scribble":
            for layer in range(pen.randint(1, 3)):
                offsets = [pen.uniform(0.5, 1.2) * (i % 2) - 0.3 for i in range(pen.randint(14, 36))]
                pen.line(
                    beside(
                        scalp * (1 - 0.05 * layer), np.array(offsets) * complex(height, pen.gauss(0, 0.12))
                    )
                )
        case "curls":
            if pen.chance(0.7):
                pen.line(coil(scalp * 1.1, pen.uniform(0.09, 0.16), pen.randint(6, 13)))
            else:
                pen.line(scallops(path(scalp[0], scalp * 1.22, scalp[-1]), 0.13, pen.randint(6, 11)))
        case "long":
            length, flick, strands = pen.uniform(0.3, 1.5), pen.uniform(-0.15, 0.4), pen.randint(1, 4)
            for flip in (mirrored, path):
                for strand in range(strands):
                    out = pen.about(1.04 + 0.08 * strand, 0.03)
                    end = out + pen.about(length) * 1j
                    lock = path(-1j, 0.7 * out - 1.05j * out, out * (1.05 - 0.3j), end - 0.15j, end + flick)
                    pen.trace(flip(rounded(lock)))
            if pen.chance(0.3):
                pen.line(zigzag(bow(-0.6 - 0.68j, 0.6 - 0.68j, -0.05), 0.22, pen.randint(4, 7)))
        case "parted":
            parting = towards(pen.uniform(-115, -65))
            for side in (-1, 1):
                for strand in range(pen.randint(1, 3)):
                    temple = complex(side * 1.0, pen.uniform(-0.4, -0.1))
                    pen.trace(bow(parting, temple, side * (0.1 - 0.2 * strand)))
        case "cap":
            outer = arc(0, 1.06, 1 + height, -165, -15)
            pen.line(outer)
            fringe = bow(outer[0], outer[-1], -0.4, 1.3)
            pen.line(zigzag(fringe, 0.13, pen.randint(4, 8)) if pen.chance(0.6) else fringe)
        case "bob":
            end = 1.2 + pen.uniform(0.4, 1.2) * 1j
            pen.outline(-end.conjugate() + 0.4, -end.conjugate(), arc(0, 1.16, 1.16, -180, 0), end, end - 0.4)
        case "tails":
            root = towards(-pen.uniform(25, 50))
            for flip in (mirrored, path):
                for sag in (-0.3, -0.1, 0.08)[: pen.randint(2, 3)]:
                    pen.trace(flip(bow(root, root + pen.about(0.5) + pen.about(0.7) * 1j, sag)))
        case "messy":
            for angle in sorted(pen.uniform(-spread, spread) for _ in range(pen.randint(4, 12))):
                root = towards(angle - 90) * pen.uniform(0.85, 1.1)
                tip = root + pen.uniform(0.25, 0.7) * towards(angle * 1.5 - 90 + pen.gauss(0, 30))
                pen.trace(bow(root, tip, pen.gauss(0, 0.07)))
        case "mane":
            end = pen.uniform(1.1, 1.4) + pen.uniform(0, 1.2) * 1j
            over = rounded(path(-end.conjugate(), -0.9 - 0.8j, -1.3j, 0.9 - 0.8j, end))
            pen.trace(*(over[:: (-1) ** turn] * pen.about(1.05, 0.08) for turn in range(pen.randint(1, 3))))
        case "tuft":
            for lean in (-0.25, 0.05, 0.3)[: pen.randint(1, 3)]:
                pen.trace(bow(-1j, complex(lean, -1.1 - height), lean * 0.4, 1.3))


def moustache(pen: SeededPen, level: float) -> None:
    pen.part("moustache", 6, 1)
    kind = pen.choose("moustache shape", curled=3, wings=3, scribble=3, bristles=2)
    half, centre = pen.uniform(0.25, 0.48), level * 1j
    if kind == "scribble":
        pen.line(zigzag(bow(centre - half, centre + half, -0.04) + 0.04j, 0.1, pen.randint(5, 11)))
    elif kind == "bristles":
        for x in np.linspace(-half, half, pen.randint(5, 9)) * 0.7:
            pen.line(centre + x - 0.06j, centre + x * 1.2 + 0.05j)
    else:
        if kind == "curled":
            wing = rounded(path(-0.04j, half * 0.6 + 0.08j, half * 1.15, half - 0.12j, half * 0.85 - 0.06j))
        else:
            wing = path(bow(-0.02j, half + 0.03j, -0.08), bow(half + 0.03j, -0.02j, -0.04))
        pen.trace(centre + mirrored(wing))
        pen.trace(centre + wing)
