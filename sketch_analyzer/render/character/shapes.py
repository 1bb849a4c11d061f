"""The few shapes that the character is made of, and how each is written as SVG."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sketch_analyzer.ink import Array

# From -1 to 1, closer together at the ends, where a round outline turns fastest.
ACROSS = -np.cos(np.linspace(0, np.pi, 29))
ROUND = np.sqrt(1 - ACROSS**2)  # Half a circle over ACROSS.
ARCH = 1 - ACROSS**2  # A parabola over ACROSS.

INK = "#3a1d1a"
SHADE = "#c9714f"
# Colours that fade from the middle of a spot to nothing at its edge.
GLOWS = {"light": "#fff1dc", "shade": SHADE, "blush": "#f4626a", "sheen": "#b0684a"}


@dataclass(frozen=True)
class Band:
    """The area between two curves over the same, rising, x. Lids, lips, teeth and creases are all bands."""

    x: Array
    top: Array
    bottom: Array

    @staticmethod
    def oval(x: float, y: float, across: float, down: float) -> "Band":
        return Band(x + across * ACROSS, y - down * ROUND, y + down * ROUND)

    def within(self, opening: "Band") -> "Band":
        """What shows of this band through another. The SVG renderer cannot clip."""
        x = self.x.clip(opening.x[0], opening.x[-1])
        # Both sets of samples, so that each outline keeps its own curve.
        x = np.sort(np.concatenate([x, opening.x.clip(x[0], x[-1])]))
        top, bottom = np.interp(x, opening.x, opening.top), np.interp(x, opening.x, opening.bottom)
        return Band(x, *(np.interp(x, self.x, edge).clip(top, bottom) for edge in (self.top, self.bottom)))

    def fill(self, paint: str, opacity: float = 1) -> str:
        outline = np.concatenate([self.x + 1j * self.top, (self.x + 1j * self.bottom)[::-1]]).round(1)
        # The renderer spends a thousand steps on each line of no length.
        outline = outline[outline != np.concatenate([outline[-1:], outline[:-1]])]
        if opacity < 0.02 or len(outline) < 3:
            return ""
        points = "%.1f,%.1f " * len(outline) % tuple(outline.view(np.float64).tolist())
        return f'<polyline points="{points}" fill="{paint}" opacity="{opacity:.2f}"/>'


def fill(path: str, paint: str, opacity: float = 1) -> str:
    return f'<path d="{path}" fill="{paint}" opacity="{opacity:.2f}"/>'


def crease(
    start: ArrayLike, bend: ArrayLike, end: ArrayLike, width: float, paint: str, opacity: float
) -> str:
    """A brush line that swells in the middle and is drawn towards `bend`."""
    if opacity < 0.02:
        return ""
    a, b, c = (complex(*np.asarray(point)) for point in (start, bend, end))
    swell = (c - a) / abs(c - a) * 1j * width
    a_, out, c_, back = (f"{z.real:.1f} {z.imag:.1f}" for z in (a, b + swell, c, b - swell))
    return fill(f"M{a_}Q{out} {c_}Q{back} {a_}Z", paint, min(opacity, 1))


def glow(colour: str, x: float, y: float, across: float, down: float, opacity: float) -> str:
    """A soft spot of one of the GLOWS."""
    if opacity < 0.02:
        return ""
    place = f"translate({x:.1f} {y:.1f}) scale({across:.1f} {down:.1f})"
    return f'<circle r="1" transform="{place}" fill="url(#{colour})" opacity="{min(opacity, 1):.2f}"/>'


def group(transform: str, *shapes: str) -> str:
    return f'<g transform="{transform}">{"".join(shapes)}</g>'


def gradient(name: str, kind: str, place: str, *stops: tuple[float, str, float]) -> str:
    """A linear or radial gradient, from (offset, colour, opacity) stops."""
    inside = "".join(f'<stop offset="{o}" stop-color="{c}" stop-opacity="{a}"/>' for o, c, a in stops)
    return f'<{kind}Gradient id="{name}" gradientUnits="userSpaceOnUse" {place}>{inside}</{kind}Gradient>'


GLOW_GRADIENTS = "".join(
    gradient(
        name,
        "radial",
        'cx="0" cy="0" r="1"',
        (0, colour, 1),
        (0.35, colour, 0.72),
        (0.75, colour, 0.17),
        (1, colour, 0),
    )
    for name, colour in GLOWS.items()
)
