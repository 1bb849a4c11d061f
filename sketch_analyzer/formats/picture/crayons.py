"""Telling the colouring of a drawing from its lines.

Each colour is taken in turn. Where it covers an area, flat or in streaks, or keeps within an outline, it is
colouring, and only what it does not explain is ink. Elsewhere it is a line of that colour.
Lengths are shares of the drawing's size.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
from scipy import ndimage

from sketch_analyzer.formats.picture.masks import AROUND, enlarged, filled, grown, hull_of, rim_of, shrunk
from sketch_analyzer.formats.picture.pen import blackness, darkest_ink
from sketch_analyzer.ink import Array

SIZE = 300  # Pixels across the drawing in the small copy on which colouring is found.
FRINGE = 3  # Pixels of that copy, beside a line.
MOST_COLOURS = 10
MOST_PATCHES = 20  # Of one colour.
PALEST = 0.09  # Tint.
GAIN = 2.0  # On what shows through the colouring.
OVERLAP = 1.7  # Where streaks cross, the colour is up to this many times stronger.
GREY = 0.22  # A tint with less chroma than this share of its strength has no hue.
HUE_SPREAD = 0.35  # The tangent of the angle by which one crayon's hue varies.
SAME_HUE = 0.9  # The cosine of the angle between two shades of one hue.
GAP = 0.015  # Half the gap between the streaks of a crayon...
WIDE = 0.035  # ...and half the width of the least area that they cover.
SPARSE_GAP, SPARSE_WIDE = 0.04, 0.1  # The same for loose hatching.
SOLID = 0.07  # Half the width of a patch in the pen's own colour that is too wide to be thinned.
HUGGING = 0.02  # Colour this near an outline is within it.
NEAR = 0.06  # Loose colouring stops this far from its outline...
STRAY = 0.2  # ...and its stray streaks are this far from the rest.
OUTLINED = 0.45  # Of a patch's edge.
FLAT = 0.93  # Of a patch's area. A crayon covers less.

_TO_CHROMA = np.array([[1, -0.5, -0.5], [0, 0.866, -0.866]], np.float32)


@dataclass(frozen=True, slots=True)
class Crayon:
    """The tints that one crayon leaves, from a touch to its full strength. Grey has a `hue` of zeros."""

    hue: Array  # A unit vector in the plane of chroma.
    chroma: float
    blackness: float

    @classmethod
    def commonest(cls, tints: Array, pen: Array) -> Self:
        """The crayon that made most of these tints, which are shaped (3, pixels)."""
        codes = (tints.T * 7.99).astype(int) @ [64, 8, 1]
        usual = tints[:, codes == np.bincount(codes, tints.max(axis=0)).argmax()].mean(axis=1)
        chromas = _TO_CHROMA @ tints
        lengths = np.hypot(*chromas)
        if (chroma := np.hypot(*_TO_CHROMA @ usual)) < GREY * usual.max():
            like = (lengths < GREY * tints.max(axis=0) + 0.03) & (
                blackness(tints) <= max(0.65 * pen.min(), usual.max())
            )
            return cls(
                np.zeros(2, np.float32), 0.0, float(np.percentile(blackness(tints)[like | ~like.any()], 97))
            )
        hue = _TO_CHROMA @ usual / chroma
        along = hue @ chromas
        like = (along > 0.94 * lengths) & (blackness(tints) <= (2 * usual.min() / chroma + 0.3) * along)
        strong = like & (along >= np.percentile(along[like], 60)) if like.any() else lengths >= 0
        hue = chromas[:, strong].sum(axis=1)
        most, blackest = (np.percentile(values[strong], 92) for values in (along, blackness(tints)))
        return cls(hue / np.hypot(*hue), float(most), float(blackest))

    def unexplained(self, tints: Array) -> Array:
        """How far tints, shaped (3, ...), are beyond any that this crayon leaves."""
        x, y = np.tensordot(_TO_CHROMA, tints, 1)
        if not self.chroma:
            return np.maximum(_beyond(tints, self.blackness), np.hypot(x, y) - GREY * self.blackness).clip(0)
        along, aside = self.hue[0] * x + self.hue[1] * y, np.abs(self.hue[0] * y - self.hue[1] * x)
        # JPEG blurs colour more than darkness, so even a streak with no colour left has some blackness.
        ground = (
            self.blackness * np.interp(along / self.chroma, (0, 0.87, 1, OVERLAP), (0.5, 1, 1, 2))
        ).clip(0, 0.9)
        other_hue = np.maximum(
            aside - HUE_SPREAD * along.clip(0), np.maximum(-along, along - OVERLAP * self.chroma)
        )
        return np.maximum(_beyond(tints, ground), other_hue).clip(0)


def _beyond(tints: Array, ground: Array | float) -> Array:
    """How much blacker the tints are than the ground. A dark ground leaves a line less room to show."""
    return (blackness(tints) - ground) / (1 - 0.7 * ground)


@dataclass(slots=True)
class Colouring:
    """Masks of every `step`th pixel: what is `covered` in colour, and the wider `zone` of its streaks.

    `edges` are the outlines of the patches that have none. Each of the `patches` is an area of one colour
    and the pixels in it that have that colour. `pen` is the tint of the drawing's outlines.
    """

    pen: Array
    step: int
    covered: Array
    zone: Array
    edges: Array
    patches: list[tuple[Array, Array]] = field(default_factory=list)


def separate(tints: Array, darkness: Array, page: Array) -> Colouring:
    """Finds the colouring among tints shaped (3, rows, columns), and takes it out of `darkness` in place."""
    pen = darkest_ink(tints, page)
    marked = (darkness > max(PALEST, 0.4 * pen.max())) & page
    size = max(_extent(marked) if marked.any() else np.inf, 0.35 * max(page.shape))
    step = max(round(min(size, max(page.shape)) / SIZE), 1)
    small, inside = np.ascontiguousarray(tints[:, ::step, ::step]), page[::step, ::step]
    found = Colouring(pen, step, *np.zeros((3, *inside.shape), bool))
    if not marked.any():
        return found
    drawing = _Drawing(small, inside, pen, size / step)
    for crayon, painted in _crayons(small, (small.max(axis=0) > PALEST) & inside, drawing):
        zone = drawing.colour_in(crayon, painted, found)
        if zone.any():
            found.zone |= zone
            where = enlarged(zone, step, page.shape) & (darkness > 0)
            darkness[where] = np.minimum(darkness[where], _beyond_noise(crayon.unexplained(tints[:, where])))
    # Of a wide area filled in with the pen itself, the rim is the outline.
    if (cores := shrunk(drawing.in_pen, SOLID * drawing.size)).any():
        solid = grown(cores, 3 * SOLID * drawing.size) & shrunk(_closed(drawing.in_pen, 2), 3)
        darkness[enlarged(solid, step, page.shape)] = 0
    return found


def _beyond_noise(darkness: Array) -> Array:
    """Wax dims a line unevenly, so whatever clearly shows through it is made to count in full."""
    return GAIN * (darkness - PALEST / 2).clip(0)


def _extent(marked: Array) -> float:
    rows, columns = np.nonzero(marked)
    return float(
        max(
            np.ptp(np.percentile(values[:: len(values) // 5000 + 1], [0.5, 99.5]))
            for values in (rows, columns)
        )
    )


def _crayons(tints: Array, rest: Array, drawing: "_Drawing") -> Iterator[tuple[Crayon, Array]]:
    """Each colour other than the pen's, commonest first, with the pixels that have it."""
    rest = rest & ~grown(drawing.in_pen, 1)
    for _ in range(MOST_COLOURS):
        if rest.sum() < (GAP * drawing.size) ** 2:
            return
        crayon = Crayon.commonest(tints[:, rest], drawing.pen)
        painted = rest.copy()
        painted[rest] = crayon.unexplained(tints[:, rest]) < PALEST / 2
        if not painted.any():
            return
        rest &= ~painted
        yield crayon, painted


class _Drawing:
    """Where the pen's lines are, in the small copy. `size` is the drawing's size there, in pixels."""

    def __init__(self, tints: Array, page: Array, pen: Array, size: float) -> None:
        self.size, self.pen = size, pen
        strength = np.tensordot(pen, tints, 1) / max(pen @ pen, 1e-9)
        aside = np.abs(tints - strength * pen[:, None, None]).max(axis=0)
        self.in_pen = (strength > 0.7) & (aside < 0.13 * strength * pen.max()) & page
        self._tints, self._page = tints, page
        chroma = _TO_CHROMA @ pen
        length = np.hypot(*chroma)
        self._hues = [chroma / length] if length > PALEST else []  # The pen's, then the colouring's so far.

    @cached_property
    def _lines(self) -> Array:
        black, reach = blackness(self._tints), GAP * self.size
        thin = black - grown(shrunk(black, reach), reach) > 0.3 * self.pen.min()
        return self.in_pen | (thin & (black > max(0.65 * self.pen.min(), 0.3)) & self._page)

    @cached_property
    def _from_lines(self) -> Array:
        if not self._lines.any():
            return np.ones(self._page.shape)
        return ndimage.distance_transform_edt(~self._lines) / self.size

    @cached_property
    def _hull(self) -> Array:
        return hull_of(self._lines)

    def colour_in(self, crayon: Crayon, painted: Array, found: Colouring) -> Array:
        """Adds the areas that this crayon coloured to `found`, and gives the zone that its streaks reach."""
        size = self.size
        # Grey, or a colour nearly as dark as the pen's, may well be lines, so it must plainly be an area.
        doubtful = not crayon.chroma or crayon.blackness + crayon.chroma / 2 > 0.7 * self.pen.mean()
        # A second shade of one hue may be the soft edge of the pen's line, or wax over it.
        shade = not doubtful and any(crayon.hue @ hue > SAME_HUE for hue in self._hues)
        doubtful |= shade
        covered = _closed(painted, GAP * size)
        cores = shrunk(covered, WIDE * size)
        if not doubtful and painted.sum() > (SPARSE_WIDE * size) ** 2 / 2:
            loose = shrunk(_closed(painted, SPARSE_GAP * size), SPARSE_WIDE * size) & self._hull
            cores |= loose
            covered |= grown(loose, SPARSE_WIDE * size)
        regions, count = ndimage.label(covered, AROUND)

        def share(mask: Array, of: Array) -> Array:
            """For each region, the share of its pixels in `of` that are in the mask."""
            owners = regions[of]
            return np.bincount(owners, mask[of], count + 1) / np.bincount(owners, None, count + 1).clip(1)

        edge = covered & ~shrunk(filled(covered), 1)
        cover, hugging = share(painted, covered), share(self._from_lines < HUGGING, edge)
        wide = (share(cores, covered) > 0) & ((cover > 0.6) | (not doubtful))
        solid = share(grown(shrunk(painted, 2), 2), painted) > 0.7  # As the soft edge of a line is not.
        if shade:
            solid |= (share(grown(shrunk(covered, GAP * size), GAP * size), covered) > 0.7) & (cover > 0.4)
            solid &= share(self._from_lines * size > FRINGE, painted) > 0.3
        within = ~wide & (hugging > 0.6) & (solid | (not doubtful))
        # A colour that is nowhere clear of the lines is only their fringe.
        inner = shrunk(covered, 2)
        clear = np.bincount(
            regions[painted & inner & (self._from_lines * size > FRINGE)], minlength=count + 1
        )
        within &= wide.any() or (clear[within] > (GAP * size) ** 2).any()
        flat = cover > FLAT
        loosely = (share(self._from_lines < NEAR, edge) > OUTLINED) | (share(self._hull, covered) > 0.7)
        outlined = wide & np.where(flat, hugging > OUTLINED, loosely)

        zone = grown(within[regions], 2) | grown((outlined & flat)[regions], HUGGING * size)
        if (streaky := outlined & ~flat).any():
            strays = (share(grown(streaky[regions], STRAY * size) & self._hull, covered) > 0.5) & (
                not doubtful
            )
            zone |= grown(streaky[regions], NEAR * size) | grown(strays[regions], 2)
        if wide.any():
            self._hues.append(crayon.hue)
        large = (np.bincount(regions.ravel()) > (2 * GAP * size) ** 2) & (share(inner, covered) > 0)
        for number in np.flatnonzero((within | wide) & large)[:MOST_PATCHES]:
            patch = regions == number
            if wide[number] and not outlined[number]:
                patch = _body(patch & filled(painted) if flat[number] else patch, flat[number], size)
                zone |= grown(patch, HUGGING * size)
                if not (patch & rim_of(self._page, 5)).any():  # Else it is sky, grass or a finger.
                    found.edges |= grown(patch, 1) & ~shrunk(patch, 1)
            found.covered |= patch
            found.patches.append((patch, patch & painted))
        return zone


def _body(patch: Array, flat: bool, size: float) -> Array:
    """A patch with a smooth edge, and without the lines of its colour that leave it, such as a sun's rays."""
    body = patch if flat else filled(patch)
    return ndimage.gaussian_filter(body.astype(np.float32), GAP * size) > 0.55


def _closed(mask: Array, reach: float) -> Array:
    return shrunk(grown(mask, reach), reach)
