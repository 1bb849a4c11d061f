"""Houses. The front wall runs from x = -1 to 1 and stands on y = 0.

As in the real data, a knob is "door", a grille is "window", tiles and the line under
the roof are "roof", and bricks are "wall".
"""

import numpy as np

from sketch_analyzer.ink import Array
from training_sets.generator import openings, scenery
from training_sets.generator.pen import SeededPen
from training_sets.generator.shapes import bow, box, coil, mix, path, rounded, scallops, wave


def draw(pen: SeededPen) -> None:
    detail = pen.choose("detail", bare=12, usual=50, rich=38)
    view = pen.choose("view", front=70, corner=24, garage=6)
    shape = pen.choose(
        "roof",
        gable=78,
        hipped=17 * (view != "corner"),
        flat=2 * (view == "front"),
        dome=2 * (view == "front"),
    )
    storeys = 2 if pen.has("upstairs", 0.16) else 1
    height = pen.uniform(1.7, 2.6) if storeys == 2 else pen.triangular(0.85, 2.2, 1.45)
    if shape == "hipped":
        height *= 0.75
    rise = pen.triangular(0.45, 1.6, 0.95) * {"gable": 1, "hipped": 0.65, "dome": 0.7, "flat": 0.22}[shape]
    eaves = 1 + pen.choice((0, 0, pen.uniform(0.04, 0.18), pen.uniform(0.12, 0.4)))
    roof = _roof_line(pen, shape, eaves, rise) - height * 1j
    pen.stretch = pen.about(0.97, 0.17) * pen.choice((1, 1, 1, -1))
    pen.tilt = pen.gauss(0, 2.2) * pen.hand.roughness

    roof = _shell(pen, roof, height)
    right = eaves
    if view == "corner":
        right = _side(pen, roof, height, detail)
    elif view == "garage":
        right = _garage(pen, height)
    taken = openings.draw(pen, height, storeys, bare=detail == "bare")
    if pen.has("floor line", 0.2 * (storeys == 2)):
        pen.part("wall", 2, 0.5)
        pen.line(path(-1, 1) - height * 0.5j)
    rich = detail == "rich"
    if shape != "flat" and rise > 0.6 and pen.has("attic", 0.25 * (detail != "bare")):
        openings.attic(pen, (roof.imag.min() + rise * 0.6) * 1j, min(rise * 0.2, 0.22))
    elif view != "corner" and shape in ("gable", "hipped") and pen.has("tiles", 0.65 if rich else 0.03):
        _tiles(pen, roof[0], roof[1], roof[-2], roof[-1])
    if pen.has("bricks", 0.27 * rich):
        _bricks(pen, height, taken)
    if pen.has("chimney", {"bare": 0.08, "usual": 0.3, "rich": 0.65}[detail]):
        _chimney(pen, roof)
    scenery.draw(pen, -eaves, -height - rise, right, {"bare": 0, "usual": 0.07, "rich": 0.8}[detail])


def _roof_line(pen: SeededPen, shape: str, eaves: float, rise: float) -> Array:
    """From the left eave over the top to the right one."""
    if shape == "gable":
        return path(-eaves, complex(pen.gauss(0, 0.08) * pen.hand.roughness, -rise), eaves)
    if shape == "dome":
        return bow(-eaves, eaves, -rise, 1.3)
    ridge = eaves * (1 if shape == "flat" else pen.uniform(0.5, 0.82))
    return path(-eaves, -ridge - rise * 1j, ridge - rise * 1j, eaves)


def _shell(pen: SeededPen, roof: Array, height: float) -> Array:
    """The front wall and the roof, which people divide between strokes in many ways; returns the roof."""
    walls = box(-1, -height, 1, 0)
    bottom_left, top_left, top_right, bottom_right = walls
    manner = pen.choose("walls", box=30, cup=36, sides=11, arch=5, silhouette=10, envelope=8)
    roof_when = pen.choice((-0.5, 0.5, 0.5)) if manner != "cup" else pen.choice((-0.5, -0.5, 0.5))
    if manner in ("silhouette", "envelope"):
        pen.part("wall", 0)
        if manner == "envelope":
            pen.trace(top_left, bottom_left, bottom_right, top_right, top_left)
            pen.go_on("roof", roof, top_right)
            return roof
        floored = pen.chance(0.7)
        pen.trace(bottom_left, top_left)
        pen.go_on("roof", roof, top_right)
        pen.go_on("wall", path(bottom_right, bottom_left) if floored else bottom_right)
        if not floored:
            pen.part("wall", 0.2)
            pen.line(bottom_left, bottom_right)
        if pen.chance(0.5):
            pen.part("roof", 0.5)
            pen.line(top_left, top_right)
        return roof

    pen.part("wall", 0)
    if manner == "box":
        pen.polygon(walls)
    elif manner == "cup":
        pen.outline(top_left, bottom_left, bottom_right, top_right)
    else:
        if manner == "arch":
            pen.line(walls)
        else:
            pen.line(top_left, bottom_left)
            pen.line(top_right, bottom_right)
        beyond = pen.choice((0, 0, pen.uniform(0, 0.3), pen.uniform(0, 0.6)))
        pen.line(bottom_left - beyond, bottom_right + beyond)

    pen.part("roof", roof_when)
    overhangs, topped = roof[-1].real > 1.05, manner in ("box", "arch")
    if pen.chance((0.7 if overhangs else 0.12) if topped else 0.82):
        if pen.chance(0.55):
            pen.outline(roof, roof[0])
        else:
            pen.outline(roof)
            pen.line(roof[0], roof[-1])
    else:
        # With no line under it, the roof rests on the walls' corners and hangs down beyond them.
        roof = roof - 1j * (np.interp(1, roof.real, roof.imag) + height) * (len(roof) == 3)
        pen.outline(roof)
        if len(roof) == 3 and pen.chance(0.15):
            pen.outline(roof[0], roof - 0.14j, roof[-1], lifts=0.4)
    return roof


def _side(pen: SeededPen, roof: Array, height: float, detail: str) -> float:
    """The right-hand wall and slope, going back; returns their right edge."""
    depth = pen.uniform(0.5, 2.6)
    back = complex(depth, -pen.choice((0, pen.uniform(0.1, 0.6), pen.uniform(0.3, 0.9))))
    peak, eave = roof[1], roof[-1]
    far_peak = peak + back * pen.uniform(0.95, 1.2)
    pen.part("roof", 1, 0.3)
    pen.outline(peak, far_peak, eave + back, eave, lifts=2)
    pen.part("wall", 1.2, 0.3)
    pen.outline(1 + back - height * 1j, 1 + back, 1, lifts=2)
    if detail != "bare":
        openings.side_windows(pen, back, height)
    if pen.has("tiles", 0.55 if detail == "rich" else 0.03):
        _tiles(pen, eave, peak, far_peak, eave + back)
    return (eave + back).real


def _garage(pen: SeededPen, height: float) -> float:
    right, top = 1 + pen.uniform(1, 1.6), -height * pen.uniform(0.6, 0.85)
    pen.part("wall", 5.5)
    pen.outline(1 + top * 1j, right + top * 1j, right, 1)
    if pen.chance(0.6):
        pen.part("roof", 5.6)
        pen.outline(1 + (top - 0.35) * 1j, right - 0.2 + (top - 0.3) * 1j, right + 0.1 + top * 1j)
    pen.part("door", 5.7)
    pen.outline(box(1.2, top * 0.75, right - 0.2, 0), lifts=0.6)
    for level in np.linspace(top * 0.75, 0, pen.randint(2, 6))[1:-1]:
        pen.line(path(1.2, right - 0.2) + level * 1j)
    return right


def _tiles(
    pen: SeededPen, low_left: complex, top_left: complex, top_right: complex, low_right: complex
) -> None:
    pen.part("roof", pen.choice((1.8, 8, 8)))
    kind = pen.choose("tile pattern", rows=2, columns=2, grid=3, scales=3, single=3, staggered=2)
    count = pen.randint(3, 7)
    rows = [
        (mix(low_left, top_left, i / count), mix(low_right, top_right, i / count)) for i in range(count + 1)
    ]
    step, width = abs((top_left - low_left).imag) / count, pen.uniform(0.26, 0.42)
    for index, (left, right) in enumerate(rows[1:-1]):
        across = max(1, round(abs(right - left) / width))
        if kind in ("rows", "grid", "staggered"):
            pen.line(left, right)
        if kind == "scales":
            pen.line(scallops(path(left, right), -step * 0.7, across))
        for tile in range(across):
            start, end = mix(left, right, tile / across), mix(left, right, (tile + 1) / across)
            if kind == "single":
                pen.line(bow(start, end, step * 0.7, 1.4))
            elif kind == "staggered":
                joint = mix(start, end, 0.3 + 0.4 * (index % 2))
                pen.line(joint, joint + step * 1j)
    if kind in ("columns", "grid"):
        for share in np.linspace(0, 1, pen.randint(6, 11))[1:-1]:
            pen.line(mix(top_left, top_right, share), mix(low_left, low_right, share))


def _bricks(pen: SeededPen, height: float, taken: list[Array]) -> None:
    """Boards or bricks, wherever no door or window has `taken` the wall."""
    pen.part("wall", 8, 0.5)
    kind = pen.choose("brick pattern", boards=3, courses=3, scattered=3, dashes=2)
    levels = np.linspace(-height, 0, pen.randint(6, 9))
    step = levels[1] - levels[0]
    for row, y in enumerate(levels[1:-1]):
        gaps = sorted((c[1].real, c[3].real) for c in taken if c[1].imag - step / 2 < y < c[3].imag + step)
        edges = [-1, *(x for gap in gaps for x in gap), 1]
        for left, right in zip(edges[::2], edges[1::2], strict=True):
            if kind in ("boards", "courses") and right - left > 0.1:
                pen.line(path(left, right) + y * 1j)
            for x in np.arange(left + 0.08 + 0.2 * (row % 2), right - 0.25, 0.45):
                if kind == "courses":
                    pen.line(x + 0.1 + (y - step) * 1j, x + 0.1 + y * 1j)
                elif kind == "scattered" and pen.chance(0.45):
                    pen.polygon(box(x, y - 0.1, x + 0.26, y), lifts=0.1)
                elif kind == "dashes" and pen.chance(0.7):
                    pen.line(path(x, x + 0.22) + y * 1j)


def _chimney(pen: SeededPen, roof: Array) -> None:
    pen.part("chimney", pen.choice((1.5, 6, 6, 6)), 0.3)
    x, half = pen.choice((1, 1, -1)) * pen.uniform(0.4, 0.72), pen.uniform(0.08, 0.17)
    left, right = np.interp([x - half, x + half], roof.real, roof.imag)
    top = min(left, right) - pen.uniform(0.2, 0.55)
    corners = box(x - half, top, x + half, 0) + np.array([left, 0, 0, right]) * 1j
    pen.outline(corners, lifts=0.7)
    if pen.chance(0.15):
        pen.polygon(box(x - half - 0.05, top - 0.09, x + half + 0.05, top), lifts=0.2)
    start, drift = complex(x, top - 0.12), complex(pen.uniform(-0.3, 0.7), -pen.uniform(0.4, 0.9))
    plume = rounded(path(start, start + drift.imag * 0.6j, start + drift))
    pen.detail("smoke")
    match pen.choose("smoke", none=50, curl=20, wisps=18, puffs=12):
        case "curl":
            pen.trace(coil(plume, pen.uniform(0.06, 0.11), pen.randint(3, 6)))
        case "wisps":
            for offset in (0, 0.11, -0.11)[: pen.randint(1, 3)]:
                pen.trace(wave(plume + offset, 0.045, pen.randint(1, 3)))
        case "puffs":
            for index in range(pen.randint(2, 4)):
                pen.loop(start + drift * index * 0.4, 0.07 + 0.035 * index, 0.06 + 0.02 * index)
