"""The tints that one crayon, or one flat paint, can leave on paper.

A tint is how far each of a pixel's three channels is from bare paper, from 0 to 1.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from sketch_analyzer.formats.picture.pen import blackness
from sketch_analyzer.ink import Array

GREY = 0.22  # A tint with less chroma than this share of its strength has no hue.
HUE_SPREAD = 0.35  # The tangent of the angle by which one crayon's hue varies.
OVERLAP = 1.7  # Where streaks cross, the colour is up to this many times stronger.
# The most blackness at each chroma, as shares of the crayon's own. JPEG blurs colour more than darkness,
# so even a streak with no chroma left has some.
CHROMAS, BLACKNESSES = (0, 0.87, 1, OVERLAP), (0.5, 1, 1, 2)
CHROMA_NOISE = 0.03  # Tint. Even grey has this much chroma.
PALER_THAN_PEN = 0.65  # Of the pen's blackness: the darkest grey that is taken for colouring.
ONE_HUE = 0.94  # The cosine of the angle within which tints count towards one crayon...
EXTRA_BLACKNESS = 0.3  # ...and how much they may exceed twice its blackness, for each unit of chroma.
# Percentiles of a crayon's tints.
STRONG = 60  # Those above this give its hue.
FULL_STRENGTH, FULL_GREY = 92, 97
DARKEST_GROUND = 0.9  # Blackness.
DIMMING = 0.7  # A black ground leaves a line this much less contrast.

_TO_CHROMA = np.array([[1, -0.5, -0.5], [0, 0.866, -0.866]], np.float32)


def chroma_of(tints: Array) -> Array:
    """Tints, shaped (3, ...), in the plane of chroma, shaped (2, ...). Grey is at its origin."""
    return np.tensordot(_TO_CHROMA, tints, 1)


@dataclass(frozen=True, slots=True)
class Crayon:
    """`chroma` and `blackness` are those of its full strength. Grey has a `hue` of zeros."""

    hue: Array  # A unit vector in the plane of chroma.
    chroma: float
    blackness: float

    @classmethod
    def commonest(cls, tints: Array, pen: Array) -> Self:
        """The crayon that made most of these tints, which are shaped (3, pixels)."""
        strengths, black, chromas = tints.max(axis=0), blackness(tints), chroma_of(tints)
        bins = (tints.T * 7.99).astype(int) @ [64, 8, 1]  # Eight levels in each channel.
        usual = tints[:, bins == np.bincount(bins, strengths).argmax()].mean(axis=1)
        lengths = np.hypot(*chromas)
        if (chroma := np.hypot(*chroma_of(usual))) < GREY * usual.max():
            like = (lengths < GREY * strengths + CHROMA_NOISE) & (
                black <= max(PALER_THAN_PEN * pen.min(), usual.max())
            )
            return cls(
                np.zeros(2, np.float32), 0.0, float(np.percentile(black[like | ~like.any()], FULL_GREY))
            )
        along = chroma_of(usual) / chroma @ chromas
        like = (along > ONE_HUE * lengths) & (black <= (2 * usual.min() / chroma + EXTRA_BLACKNESS) * along)
        strong = like & (along >= np.percentile(along[like], STRONG)) if like.any() else lengths >= 0
        hue = chromas[:, strong].sum(axis=1)
        most, blackest = (np.percentile(values[strong], FULL_STRENGTH) for values in (along, black))
        return cls(hue / np.hypot(*hue), float(most), float(blackest))

    def unexplained(self, tints: Array) -> Array:
        """How far tints, shaped (3, ...), are beyond any that this crayon leaves."""
        x, y = chroma_of(tints)
        if not self.chroma:
            return np.maximum(_beyond(tints, self.blackness), np.hypot(x, y) - GREY * self.blackness).clip(0)
        along, aside = self.hue[0] * x + self.hue[1] * y, np.abs(self.hue[0] * y - self.hue[1] * x)
        ground = (self.blackness * np.interp(along / self.chroma, CHROMAS, BLACKNESSES)).clip(
            0, DARKEST_GROUND
        )
        other_hue = np.maximum(aside - HUE_SPREAD * along.clip(0), -along)
        return np.maximum.reduce([_beyond(tints, ground), other_hue, along - OVERLAP * self.chroma]).clip(0)


def _beyond(tints: Array, ground: Array | float) -> Array:
    """How much blacker the tints are than the ground. A dark ground leaves a line less room to show."""
    return (blackness(tints) - ground) / (1 - DIMMING * ground)
