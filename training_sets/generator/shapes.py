"""Ideal paths, before a hand spoils them. A point is a complex number x + yj, with y downward."""

import cmath
import math

import numpy as np

from sketch_analyzer.ink import Array, resample

_SPAN = np.linspace(-1, 1, 13)


def path(*pieces: complex | Array) -> Array:
    """Points and paths, joined in order."""
    return np.concatenate([np.array(piece, dtype=complex, ndmin=1) for piece in pieces])


def towards(degrees: float) -> complex:
    """The unit step in a direction: 0 is right, 90 is down."""
    return cmath.rect(1, math.radians(degrees))


def mix(start: complex, end: complex, share: float) -> complex:
    return start + (end - start) * share


def mirrored(points: Array) -> Array:
    return -points.conjugate()


def turns(points: Array) -> Array:
    """The angle in radians by which a path turns at each point but its ends."""
    steps = points[1:] - points[:-1]
    return np.abs(np.angle(steps[1:] * steps[:-1].conjugate()))


def box(left: float, top: float, right: float, bottom: float) -> Array:
    """The four corners, from the bottom left and over the top."""
    return np.array([left + bottom * 1j, left + top * 1j, right + top * 1j, right + bottom * 1j])


def arc(centre: complex, across: float, down: float, start: float, stop: float) -> Array:
    """Part of an ellipse with these radii, between two angles in degrees."""
    steps = 3 + int(abs(stop - start) / 11)
    angles = math.radians(start) + np.arange(steps + 1) * (math.radians(stop - start) / steps)
    return centre + across * np.cos(angles) + 1j * down * np.sin(angles)


def bow(start: complex, end: complex, sag: float, fullness: float = 0.8) -> Array:
    """A curve that sags downward when drawn rightward. `fullness` 0.5 is a parabola and 1.6 a U."""
    half = (end - start) / 2
    along = np.sin(_SPAN * fullness) / math.sin(fullness)
    depth = (np.cos(_SPAN * fullness) - math.cos(fullness)) / (1 - math.cos(fullness))
    return start + half + half * along + 1j * half / abs(half) * sag * depth


def rounded(points: Array, cut: float = 0.25) -> Array:
    """The path with its corners cut off, twice over."""
    for share in (cut, 0.25):
        steps = (points[1:] - points[:-1]) * share
        inner = np.array([points[:-1] + steps, points[1:] - steps]).T.ravel()
        points = path(points[0], inner[1:-1], points[-1])
    return points


def spaced(points: Array, count: int) -> Array:
    """`count` evenly spaced points of a path."""
    return resample([np.array([points.real, points.imag]).T], count)[0].view(complex)[:, 0]


def beside(points: Array, offsets: Array) -> Array:
    """A path that follows another, above it by each offset in turn when that runs rightward."""
    spine = spaced(points, len(offsets))
    heading = np.gradient(spine)
    return spine - 1j * np.exp(1j * np.angle(heading)) * offsets


def zigzag(points: Array, height: float, teeth: int) -> Array:
    return beside(points, np.arange(2 * teeth + 1) % 2 * height)


def scallops(points: Array, height: float, count: int) -> Array:
    return beside(points, np.abs(np.sin(np.arange(5 * count + 1) * math.pi / 5)) * height)


def wave(points: Array, height: float, count: int) -> Array:
    return beside(points, np.sin(np.arange(8 * count + 1) * math.pi / 4) * height)


def coil(points: Array, radius: float, turns: int) -> Array:
    return beside(points, np.exp(1j * np.arange(9 * turns + 1) * math.tau / 9) * radius)
