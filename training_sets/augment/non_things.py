"""Generated writing and scribbles, which the recogniser must not take for things."""

import string
from functools import cache

import numpy as np
from HersheyFonts import HersheyFonts

from sketch_analyzer.things.maps import Lines
from training_sets.augment.changes import box, evenly, fitted, warped

FONTS = ("cursive", "scripts", "futural", "rowmans")  # Hershey's, of single lines.
LETTERS = "eeeeetttaaaoooiinnsshhrrddllcumwfgypbvkjxqz"  # About as common as in English.
LETTER_HEIGHT = 21  # In the fonts' units.


def writing(hands: list[Lines], rng: np.random.Generator) -> Lines:
    """One to three rows, in a font made unsteady or in real characters from `hands`."""
    real, font, lines = rng.random() < 0.2, rng.choice(FONTS), []
    rows, style = rng.choice([1, 1, 1, 1, 2, 3]), rng.choice(4, p=[0.35, 0.3, 0.28, 0.07])
    for row in range(rows):
        left, gap = 0.0, rng.uniform(1, 8) if real or font in FONTS[2:] else -1.0
        for index in range(rng.integers(3, 10)):
            if real:
                glyph = fitted(hands[rng.integers(len(hands))], LETTER_HEIGHT)
            else:
                letter = rng.choice(list(string.digits if style == 3 else LETTERS))
                glyph = _glyph(font, letter.upper() if style == 2 or (style == 1 and not index) else letter)
            glyph = warped([evenly(line, 2) * rng.uniform(0.9, 1.1) for line in glyph], 0.07, rng)
            low, high = box(glyph)
            place = left - low.real + 1j * (row * 1.8 * LETTER_HEIGHT + rng.normal(0, 1.3))
            glyph = [line + place for line in glyph]
            if gap < 0 and index and rng.random() < 0.7:  # Joined-up writing.
                glyph[0] = np.concatenate([lines.pop(), glyph[0]])
            lines += glyph
            left += (high - low).real + gap + 12 * (rng.random() < 0.08)
    return lines


def scribble(rng: np.random.Generator) -> Lines:
    """A dot, a tangle, a patch of colouring, or a few unrelated marks."""
    kind = rng.choice(4, p=[0.08, 0.42, 0.3, 0.2])
    if kind == 0:
        return [np.zeros(1, complex)]
    if kind == 1:
        return [_wandering(rng.integers(80, 400), rng) for _ in range(rng.integers(1, 3))]
    if kind == 2:
        count = rng.integers(10, 50)
        across = (-1.0) ** np.arange(count) * rng.uniform(0.5, 1, count) * rng.uniform(0.4, 1.5)
        along = rng.normal(rng.uniform(0, 2) / count, 0.12, count).cumsum()
        return [(along + 1j * across) * np.exp(2j * np.pi * rng.random())]
    places = rng.normal(0, 8, (rng.integers(3, 8), 2)) @ [1, 1j]
    return [_wandering(rng.integers(5, 40), rng) + place for place in places]


def _wandering(count: int, rng: np.random.Generator) -> np.ndarray:
    """A smooth random path that keeps returning to where it began."""
    pull, drag = rng.uniform(0.03, 0.3), rng.uniform(0.8, 0.97)
    points, velocity = [0j], 0j
    for push in rng.normal(0, 1, (count, 2)) @ [1, 1j]:
        velocity = drag * velocity + push - pull * points[-1]
        points.append(points[-1] + velocity)
    return np.array(points)


@cache
def _glyph(font: str, letter: str) -> Lines:
    fonts = HersheyFonts()
    fonts.load_default_font(font)
    return [np.array(line) @ [1, 1j] for line in fonts.strokes_for_text(letter)]
