"""The ways in which a drawing varies and still shows the same thing."""

import numpy as np

from sketch_analyzer.things.maps import Lines

MOST_TURN = 0.2  # Radians.
MOST_SHEAR = 0.15
MOST_STRETCH = 0.18  # As a logarithm.
WARP = 0.035  # Of the drawing's size.
JOINED_WITHIN = 0.08  # Of the drawing's size.
CUT_SHARE, OVERDRAWN_SHARE, JOINED_SHARE = 0.06, 0.03, 0.04  # Of the drawings.


def box(lines: Lines) -> tuple[complex, complex]:
    """The top left and bottom right corners."""
    points = np.concatenate(lines)
    return complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())


def size_of(lines: Lines) -> float:
    """The longer side of the box."""
    low, high = box(lines)
    return max((high - low).real, (high - low).imag, 1e-9)


def fitted(lines: Lines, size: float) -> Lines:
    """Centred on 0, with a longer side of `size`."""
    middle, scale = sum(box(lines)) / 2, size / size_of(lines)
    return [(line - middle) * scale for line in lines]


def evenly(line: np.ndarray, spacing: float) -> np.ndarray:
    """The line with its points at most `spacing` apart, and evenly so."""
    along = np.abs(np.diff(line, prepend=line[0])).cumsum()
    return np.interp(np.linspace(0, along[-1], int(along[-1] / spacing) + 2), along, line)


def warped(lines: Lines, amount: float, rng: np.random.Generator, mirror: bool = False) -> Lines:
    """Turned, sheared, stretched and bent a little."""
    points = np.concatenate(lines)
    x, y = points.real - points.real.mean(), points.imag - points.imag.mean()
    size = 2 * max(np.abs(x).max(), np.abs(y).max(), 1e-9)
    turn, shear, stretch = rng.triangular(-1, 0, 1, 3) * (MOST_TURN, MOST_SHEAR, MOST_STRETCH)
    waves = np.sin(rng.normal(0, 3.5 / size, (2, 2)) @ [x, y] + rng.uniform(0, 2 * np.pi, (2, 1)))
    x, y = x + amount * size * waves[0], y + amount * size * waves[1]
    moved = ((x + shear * y) * np.exp(stretch) * (-1 if mirror else 1) + 1j * y) * np.exp(1j * turn)
    moved += points.mean()
    ends = np.cumsum([len(line) for line in lines]).tolist()
    return [moved[end - len(line) : end] for line, end in zip(lines, ends, strict=True)]


def varied(lines: Lines, rng: np.random.Generator, may_mirror: bool = True) -> Lines:
    """The drawing as another hand, or a tracing of its picture, might have given it."""
    lines = warped(lines, WARP, rng, may_mirror and rng.random() < 0.5)
    roll = rng.random()
    if roll < CUT_SHARE:
        return _in_arcs(lines, rng, overlap=0, astray=0)
    if roll < CUT_SHARE + OVERDRAWN_SHARE:
        return _in_arcs(lines, rng, overlap=rng.integers(1, 5), astray=rng.uniform(0.004, 0.015))
    if roll < CUT_SHARE + OVERDRAWN_SHARE + JOINED_SHARE:
        return _with_pen_down(lines)
    return lines


def _in_arcs(lines: Lines, rng: np.random.Generator, overlap: int, astray: float) -> Lines:
    """Long lines in several strokes, which `overlap` by some samples and lie a share of the size `astray`."""
    size, arcs, typical = size_of(lines), [], rng.integers(10, 35)
    for line in lines:
        line, start = evenly(line, size / 25), 0
        while start < len(line) - 1:
            end = start + rng.integers(typical // 2, typical * 3 // 2)
            arcs.append(line[max(start - overlap, 0) : end + 1] + complex(*rng.normal(0, astray * size, 2)))
            start = end
    return arcs


def _with_pen_down(lines: Lines) -> Lines:
    """A stroke that starts near the end of the last one continues it."""
    near, joined = JOINED_WITHIN * size_of(lines), [lines[0]]
    for line in lines[1:]:
        joined.append(np.concatenate([joined.pop(), line]) if abs(line[0] - joined[-1][-1]) < near else line)
    return joined
