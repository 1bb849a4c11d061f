"""Made-up ink that is no part of a subject, so that a labeller learns to leave alone what it was not taught.

Points are complex, and lengths are shares of the sketch's longer side.
"""

import numpy as np

from sketch_analyzer.ink import Array

# Each kind of clutter: its share, its least and greatest radius, and its least and greatest distance.
DOT = 0.2, (0, 0.02), (0.1, 0.6)
SCRIBBLE = 0.25, (0.03, 0.2), (0.08, 0.6)
THING = 0.55, (0.1, 0.35), (-0.02, 0.25)
MOST_DETAILS = 4  # Lines of a thing, beside its outline.
RAYS = 1.1, (1.4, 2.0)  # Radii at which a ray starts and ends.
DETAIL_RADII = 0.1, 0.6  # Of a shape on a thing, in the thing's.
BUMP_DEPTH = 0.3  # Of a cloud's radius.
LOPSIDED = 0.2  # The deviation of a shape's stretch and taper.


def clutter(lines: Array, rng: np.random.Generator) -> list[Array]:
    """The paths of a dot, a scribble or a simple thing, beside the `lines` or just touching them."""
    kinds = DOT, SCRIBBLE, THING
    kind = kinds[rng.choice(len(kinds), p=[share for share, _, _ in kinds])]
    paths = _thing(rng) if kind is THING else [scribble(int(rng.integers(2, 25)), rng)]
    scale = rng.uniform(*kind[1])
    direction = np.exp(2j * np.pi * rng.random())
    outermost = lines.flat[(lines * direction.conjugate()).real.argmax()]
    depth = -(np.concatenate(paths) * scale * direction.conjugate()).real.min()
    return [path * scale + outermost + (depth + rng.uniform(*kind[2])) * direction for path in paths]


def scribble(corners: int, rng: np.random.Generator) -> Array:
    """A random walk or a zigzag, within 1 of the origin."""
    steps = rng.standard_normal((corners, 2)).view(complex)[:, 0]
    walk = steps.cumsum() if rng.random() < 1 / 2 else steps + np.arange(corners) * steps[0] / 4
    return (walk - walk.mean()) / np.abs(walk - walk.mean()).max()


def _thing(rng: np.random.Generator) -> list[Array]:
    """An outline with rays around it, or with lines and smaller shapes on it."""
    count = rng.integers(MOST_DETAILS + 1)
    spokes = np.exp(2j * np.pi * rng.random(count))
    match rng.integers(3):
        case 0:
            details = [spoke * np.array([RAYS[0], rng.uniform(*RAYS[1])]) for spoke in spokes]
        case 1:
            details = [spoke * np.array([1, np.exp(1j * rng.uniform(1, 5))]) for spoke in spokes]
        case _:
            details = [spoke * rng.random() + _shape(rng) * rng.uniform(*DETAIL_RADII) for spoke in spokes]
    return [_shape(rng), *details]


def _shape(rng: np.random.Generator) -> Array:
    """A lopsided triangle, box, ring or cloud of about radius 1, perhaps open on one side."""
    corners = rng.choice([3, 4, 4, 40, 40])
    angles = 2 * np.pi * (np.arange(corners + 1) + 1 / 2) / corners + np.pi / 2 * rng.integers(4)
    bumps = rng.choice([0, 0, BUMP_DEPTH]) * np.abs(np.sin(angles * rng.integers(2, 5)))
    ring = np.exp(1j * angles) * (1 - bumps)
    stretch, taper = rng.normal(0, LOPSIDED, 2)
    ring = ring + stretch * ring.conj() + taper * ring.real * ring.imag
    return ring[: 3 * corners // 4 + 1] if rng.random() < 1 / 4 else ring
