"""Where a thing goes in a generated scene, and how large it is. Points and corners are complex numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from sketch_analyzer.things.maps import Lines
from training_sets.augment import changes

TRIES = 4  # Places, of which the one that covers least of the other things is taken.
BESIDE_SHARE = 0.62  # The rest are above or below.
LAST_SHARE = 0.55  # Of the things that are placed by another, those placed by the one drawn last.

Box = tuple[complex, complex]


@dataclass(frozen=True)
class Placed:
    """A thing at its place in a scene."""

    lines: Lines
    subject: str
    holds: float = 0  # How likely other things are to lie within it.

    @cached_property
    def box(self) -> Box:
        return changes.box(self.lines)

    @property
    def half(self) -> complex:
        """From the middle of its box to the bottom right corner."""
        return (self.box[1] - self.box[0]) / 2

    @property
    def size(self) -> float:
        return 2 * max(self.half.real, self.half.imag, 1e-3)


def placed(thing: Placed, relation: str, others: Sequence[Placed], random: Random) -> Placed:
    """The thing, scaled and moved into that relation to one of the `others`."""
    room = [other.holds * other.size for other in others]
    if relation == "within" and max(room) < random.uniform(0.02, 0.4):
        relation = "apart"
    if relation == "within":
        (anchor,) = random.choices(others, room)
    else:
        anchor = others[-1] if relation == "again" or random.random() < LAST_SHARE else random.choice(others)
    scale = _size(relation, anchor.size, random) / thing.size
    half = thing.half * scale
    obstacles = [
        other.box
        for other in others
        if other is not anchor and (other.holds < 0.5 or other.size < 2 * thing.size * scale)
    ]
    place = min(
        (_middle(relation, half, anchor, random) for _ in range(TRIES)),
        key=lambda middle: sum(overlap((middle - half, middle + half), box) for box in obstacles),
    )
    shift = place - (thing.box[0] + thing.half) * scale
    return Placed([line * scale + shift for line in thing.lines], thing.subject, thing.holds)


def _size(relation: str, anchor: float, random: Random) -> float:
    """The scene's first thing has size 1."""
    if relation == "again":
        return anchor * random.lognormvariate(0, 0.18)
    if relation in ("within", "held"):
        return anchor * min(random.lognormvariate(-1.65 if relation == "within" else -1.25, 0.45), 0.55)
    return anchor**0.5 * random.lognormvariate(-0.35, 0.5)


def _middle(relation: str, half: complex, anchor: Placed, random: Random) -> complex:
    middle, side = anchor.box[0] + anchor.half, random.choice((-1, 1))
    if relation == "within":
        across, down = random.uniform(-0.85, 0.85), random.uniform(-1, 0.7)
        return middle + complex(across * anchor.half.real, down * anchor.half.imag)
    if relation == "held":  # At the end of a stroke, as in a hand.
        end = random.choice(anchor.lines)[-1]
        return end + (end - middle) / (abs(end - middle) + 1e-9) * abs(half) * random.uniform(0, 0.8)
    gaps = {"touching": random.uniform(-0.25, 0.04), "over": random.uniform(-0.7, -0.25)}
    gap = gaps.get(relation, random.lognormvariate(-1.2, 0.9) - 0.15 * (relation == "again"))
    reach = half + anchor.half + (1 + 1j) * gap * min(2 * max(half.real, half.imag), anchor.size)
    slide = random.uniform(-1, 1) * random.random()
    across, down = (side, slide) if random.random() < BESIDE_SHARE else (slide, side)
    return middle + complex(across * reach.real, down * reach.imag)


def overlap(one: Box, other: Box) -> float:
    """The share of the smaller box that lies in the other."""
    across = min(one[1].real, other[1].real) - max(one[0].real, other[0].real)
    down = min(one[1].imag, other[1].imag) - max(one[0].imag, other[0].imag)
    smaller = min((high - low).real * (high - low).imag for low, high in (one, other))
    return max(across, 0) * max(down, 0) / (smaller + 1e-9)
