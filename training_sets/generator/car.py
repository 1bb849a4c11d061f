"""Cars from the side. The body runs from x = -1 at the back to 1 at the front; its floor is y = 0.

As in the real data, hubs and spokes are "wheel", a handle is "door", a pillar between panes is "window",
wheel arches, bumpers and the line under the cabin are "body", and a driver or exhaust is "other".
"""

from dataclasses import dataclass

import numpy as np

from sketch_analyzer.ink import Array
from training_sets.generator import scenery
from training_sets.generator.pen import SeededPen
from training_sets.generator.shapes import arc, bow, box, coil, mix, path, rounded, towards, wave


@dataclass(frozen=True)
class Build:
    """One car's proportions."""

    belt: float  # y of the bonnet and of the windows' lower edge
    cabin: Array  # four corners, from the back on the belt and over the roof
    axles: tuple[complex, complex]
    radius: float  # of a wheel
    domed: bool

    @property
    def ground(self) -> float:
        return self.axles[0].imag + self.radius

    @property
    def canopy(self) -> Array:
        if self.domed:
            return bow(self.cabin[0], self.cabin[3], self.cabin[1].imag - self.belt, 1.4)
        return self.cabin


def draw(pen: SeededPen) -> None:
    detail = pen.choose("detail", bare=25, usual=48, rich=27)
    build = _build(pen)
    pen.stretch = pen.about(1, 0.14) * (1 if pen.choose("facing", right=6, left=4) == "right" else -1)
    pen.tilt = pen.gauss(0, 2.2) * pen.hand.roughness
    _body(pen, build)
    _wheels(pen, build, detail)
    much = {"bare": 0, "usual": 0.4, "rich": 0.85}[detail]
    if pen.has("windows", 0.85 if much else 0.2):
        _windows(pen, build)
    pane = pen.kinds.get("window shape")
    if pen.has("belt line", {"pillar": 0.9, None: 0.3}.get(pane, 0.04) * (pen.kinds["stacked"] == "no")):
        pen.part("body", 1.3, 0.4)
        pen.line(build.cabin[0], build.cabin[3])
    if pen.has("doors", much):
        _doors(pen, build)
    if pen.has("lights", much * 0.9):
        _lights(pen, build)
    _trimmings(pen, build, much)
    if pen.has("scene", 0.25 * (detail == "rich")):
        pen.origin = build.ground * 1j
        scenery.draw(pen, -1, build.cabin[1].imag - build.ground, 1, 0.55)


def _build(pen: SeededPen) -> Build:
    shape = pen.choose("shape", saloon=36, boxy=14, beetle=20, hatchback=15, van=7, pickup=8)
    belt = -pen.triangular(0.2, 0.62, 0.33)
    roof = belt - pen.triangular(0.2, 0.55, 0.32)
    slope = pen.uniform(0, 0.06) if shape == "boxy" else pen.uniform(0.1, 0.25)
    back, front = -pen.uniform(0.42, 0.68), pen.uniform(0.35, 0.62)
    if shape in ("hatchback", "van"):
        back, front = -0.98, front + 0.25 * (shape == "van")
    elif shape == "pickup":
        back, front = -pen.uniform(0, 0.2), pen.uniform(0.6, 0.72)
    rear_slope = 0.03 if shape in ("van", "pickup") else pen.about(slope, 0.3)
    cabin = box(back, roof, front, belt) + np.array([0, rear_slope, -slope, 0])
    radius = pen.triangular(0.1, 0.26, 0.165)
    drop = radius * pen.choice((pen.uniform(-0.1, 0.4), pen.uniform(0.2, 1)))
    drop = max(drop, belt + radius + 0.1)
    axles = (complex(-pen.uniform(0.45, 0.64), drop), complex(pen.uniform(0.45, 0.64), drop))
    return Build(belt, cabin, axles, radius, domed=shape == "beetle")


def _body(pen: SeededPen, build: Build) -> None:
    pen.part("body", 0)
    tail, nose = complex(-1, build.belt * pen.uniform(0.85, 1)), complex(1, build.belt * pen.uniform(0.6, 1))
    soft = pen.has("soft", 0.5)
    stacked = pen.has("stacked", 0.2)  # A box with the cabin set on top.
    top = (
        path(-1, -1 + build.belt * 1j, 1 + build.belt * 1j, 1)
        if stacked
        else path(-1, tail, build.canopy, nose, 1)
    )
    if soft:
        top = rounded(top, pen.uniform(0.1, 0.25))

    floor = pen.choose("floor", straight=50, gaps=25, arches=25)
    pieces = [path(1, -1)]
    if floor != "straight":
        reach = build.radius * (1.22 if floor == "arches" else 0.95)
        back, front = (axle.real for axle in build.axles)
        pieces = [path(1, front + reach), path(front - reach, back + reach), path(back - reach, -1)]
    if floor == "arches":
        front_arch, back_arch = (arc(x, reach, _arch_height(build), 0, -180) for x in (front, back))
        pieces = [path(1, front_arch, back_arch, -1)]

    if floor == "gaps":
        pen.outline(pieces[2], top[1:-1], pieces[0], lifts=0.6, rests=0.3)
        pen.line(pieces[1])
        if pen.chance(0.25):
            for axle in build.axles:
                pen.line(arc(axle.real, build.radius * 1.15, _arch_height(build), -180, 0))
    elif pen.chance(0.55):
        around = path(top[:-1], pieces[0][:-1])
        start = pen.choice((0, 0, 1, 2))
        pen.outline(around[start:], around[: start + 1], lifts=0.6, rests=0.3)
    else:
        pen.outline(top, lifts=0.6, rests=0.3)
        pen.outline(pieces[0], lifts=0.4)
    if stacked:
        pen.outline(build.canopy, lifts=0.4)


def _arch_height(build: Build) -> float:
    return max(build.radius * 1.22 - build.axles[0].imag, 0.09)


def _wheels(pen: SeededPen, build: Build, detail: str) -> None:
    when = pen.choice((-1, 1, 1, 1, 1, 4))
    hub = pen.choose("hubs", none=150 if detail == "bare" else 35, ring=28, dot=15, spokes=14, filled=8)
    # Under a straight floor, some draw only what shows of a wheel.
    hidden = pen.has("half wheels", 0.2 * (pen.kinds["floor"] == "straight"))
    hubs_later, squash = pen.choice((0, 0.1, 4)), pen.about(1.03, 0.13 * pen.hand.roughness)
    for axle in build.axles[:: pen.choice((1, -1))]:
        pen.part("wheel", when)
        radius = pen.about(build.radius, 0.1 * pen.hand.roughness)
        if hidden:
            pen.line(bow(axle.real - radius, axle.real + radius, radius * 1.2, 1.7))
            continue
        pen.loop(axle, radius * squash, radius / squash)
        pen.part("wheel", when + hubs_later)
        if hub == "ring":
            pen.loop(axle, radius * pen.uniform(0.3, 0.55))
        elif hub == "dot":
            pen.dot(axle, 0.02)
        elif hub == "filled":
            pen.fill(axle, radius * 0.85)
        elif hub == "spokes":
            count = pen.randint(2, 4)
            for index in range(count):
                spoke = radius * 0.92 * towards(90 + 180 * index / count + pen.gauss(0, 8))
                pen.line(axle - spoke, axle + spoke)


def _windows(pen: SeededPen, build: Build) -> None:
    pen.part("window", 2, 0.5)
    kind = pen.choose("window shape", pair=40, single=14, divided=14, pillar=14, boxes=12, corner=6)
    centre, cabin = build.cabin.mean(), build.cabin
    if build.domed:
        cabin = cabin + np.array([0, 0.1 + 0.03j, -0.1 + 0.03j, 0])
    inset = cabin - centre
    a, b, c, d = (
        centre + inset.real * pen.uniform(0.72, 0.86) + 1j * inset.imag * pen.uniform(0.6, 0.78) + 0.02j
    )
    share = pen.uniform(0.42, 0.58)
    top, bottom, gap = mix(b, c, share), complex(mix(b, c, share).real, a.imag), pen.uniform(0.025, 0.06)
    if kind == "pillar":
        pen.line(top.real + build.cabin[1].imag * 1j, top.real + build.belt * 1j)
        return
    if kind == "corner":
        pen.outline(
            top.real + build.cabin[1].imag * 1j, top.real + build.belt * 1j, build.cabin[3], lifts=0.5
        )
        return
    panes = {
        "pair": [path(a, b, top - gap, bottom - gap), path(bottom + gap, top + gap, c, d)],
        "boxes": [box(b.real, b.imag, top.real - gap, a.imag), box(top.real + gap, b.imag, c.real, a.imag)],
    }.get(kind, [path(a, b, c, d)])
    for pane in panes:
        if pen.kinds["soft"] == "yes":
            pen.trace(rounded(path(pane, pane[0]), 0.15)[:: 1 if pen.hand.clockwise else -1])
        else:
            pen.polygon(pane, lifts=0.35)
    if kind == "divided":
        pen.line(top, bottom)


def _doors(pen: SeededPen, build: Build) -> None:
    pen.part("door", 3, 0.5)
    kind = pen.choose("door shape", seam=30, seams=15, panel=25, panels=12, handles=18)
    back, front = max(build.cabin[0].real, -0.6) + 0.08, build.cabin[3].real - 0.08
    middle, roof, sill = (build.cabin[1].real + build.cabin[2].real) / 2, build.cabin[1].imag, -0.03
    tall = pen.chance(0.55)
    if kind in ("seam", "seams"):
        pen.line(bow(complex(middle, roof if tall else build.belt), middle, pen.gauss(0, 0.015)))
    if kind == "seams":
        for x in (back, front):
            pen.line(complex(x, build.belt), complex(x * 0.85, -0.08))
    doors = [(middle, front)] if kind == "panel" or pen.chance(0.3) else [(back, middle), (middle, front)]
    for left, right in doors:
        if kind in ("panel", "panels"):
            corners = box(left, build.belt, min(right, left + 0.45), sill)
            if tall:
                pen.polygon(corners, lifts=0.4)
            else:
                pen.outline(corners[[1, 0, 3, 2]], lifts=0.4)
        if kind == "handles" or pen.has("handles", 0.7):
            handle = complex(left + 0.07, build.belt * 0.72)
            if pen.choose("handle shape", dash=4, ring=1) == "dash":
                pen.line(handle, handle + pen.uniform(0.05, 0.11))
            else:
                pen.loop(handle + 0.04, 0.04, 0.02)


def _lights(pen: SeededPen, build: Build) -> None:
    pen.part("light", 4, 0.7)
    kind = pen.choose("light shape", ring=40, cup=30, box=20, filled=10)
    size = min(pen.uniform(0.045, 0.085), -build.belt * 0.25)
    for side in (1, -1)[: pen.randint(1, 2)]:
        edge = complex(side * 0.98, build.belt * 0.55)
        centre = edge - side * size * pen.choice((1, 1, -0.6))
        if kind == "cup":
            pen.line(bow(edge - size * 1j, edge + size * 1j, side * size * pen.choice((1.8, 1.8, -1.4)), 1.5))
        elif kind == "box":
            pen.polygon(box(-size, -size * 0.8, size, size * 0.8) + centre, lifts=0.2)
        else:
            (pen.loop if kind == "ring" else pen.fill)(centre, size * 0.85, size)
        if side == 1 and pen.has("beams", 0.15):
            for angle in (-25, 0, 25):
                pen.trace(edge + 0.13 * towards(angle), edge + pen.about(0.32) * towards(angle))


def _trimmings(pen: SeededPen, build: Build, much: float) -> None:
    if pen.has("bumpers", 0.12 * much):
        pen.part("body", 5, 1)
        for x in (-1, 1):
            pen.polygon(box(x - 0.09, -0.07, x + 0.09, 0.01), lifts=0.2)
    if pen.has("spoiler", 0.06 * much):
        pen.part("body", 5, 1)
        pen.line(path(-0.92 - 0.12j, -0.88) + build.belt * 1j)
        pen.polygon(box(-1.08, -0.18, -0.76, -0.12) + build.belt * 1j, lifts=0.2)
    pen.part("other", 6, 1)
    if pen.has("exhaust", 0.2 * much):
        plume = path(-1.1 - 0.04j, complex(-pen.uniform(1.4, 1.7), -pen.uniform(0.05, 0.4)))
        pen.trace(pen.choice((coil, wave))(plume, 0.05, pen.randint(2, 5)))
    elif pen.has("speed lines", 0.07 * much):
        for level in (0.2, 0.5, 0.8):
            pen.line(path(-pen.uniform(1.35, 1.6), -1.12) + build.cabin[1].imag * level * 1j)
    if pen.has("driver", 0.12 * much):
        radius = (build.belt - build.cabin[1].imag) * 0.2
        head = complex(build.cabin[2].real - 0.17, build.belt - radius * 2.4)
        pen.loop(head, radius)
        pen.line(head + radius * 1j, head + radius * 2.4j)
        pen.line(head + radius * 1.8j, head + radius * (2.5 + 1.2j))
    if pen.has("aerial", 0.06 * much):
        foot = mix(build.cabin[1], build.cabin[2], 0.4)
        pen.trace(foot, foot + 0.25 * towards(-pen.uniform(95, 125)))
    if pen.has("road", 0.12 * much):
        pen.line(path(-pen.uniform(1.1, 1.6), pen.uniform(1.1, 1.6)) + build.ground * 1j)
