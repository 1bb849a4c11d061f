"""A colour for each label."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from sketch_analyzer.formats.raster import INK
from sketch_analyzer.labelling.result import OTHER, Labelling

Colour = tuple[int, int, int]


class Run(NamedTuple):
    """The points `first` to `last`, both included, of one stroke, in a colour of their own."""

    stroke: int
    first: int
    last: int
    colour: Colour


PAPER: Colour = (255, 255, 255)
LINE: Colour = (226, 228, 233)
MUTED: Colour = (100, 108, 122)
ACCENT: Colour = (79, 70, 229)

# Any two of these and the ink stay 12 CIEDE2000 units apart, also under protanopia, deuteranopia and
# tritanopia, and each has a contrast of 3:1 with white. No bundled subject uses a colour twice.
_USUAL_LABELS: dict[Colour, str] = {
    (0, 95, 218): "left eye, eye, eye or eyebrow, eye or mouth, window, screen, strap, base, saucer, pot",
    (230, 110, 2): "hair, chimney, light, leg, flame, fire, pattern, cone, keys, zipper, siren, thorn",
    (12, 133, 100): "nose, door, leaf, stem, handle, numbers, wing",
    (193, 56, 63): "mouth, roof, cross, claw, hands, scoop, pocket",
    (144, 82, 131): "left eyebrow, body, wax",
    (54, 152, 220): "right eye, tail, steam, smoke, bell, branch",
    (77, 20, 135): "ear, walls and roof, antenna",
    (103, 57, 6): "moustache, logs, stalk, wick, cone pattern, coffee or pattern",
    (189, 120, 154): "right eyebrow",
    (68, 73, 78): "head, wall, wheel, clock face",
}
PALETTE = tuple(_USUAL_LABELS)
_HUES = ("blue", "orange", "green", "red", "purple", "blue", "purple", "brown", "purple", "grey")
_OWN_HUE = 5  # So many of a subject's first labels avoid each other's hues.
_USUAL = {name: index for index, names in enumerate(_USUAL_LABELS.values()) for name in names.split(", ")}


def label_colour(label: str | None, names: Iterable[str] = ()) -> Colour:
    """The label's colour, which comes from its name. None and `other` are plain ink.

    Give the `names` of its subject, oldest first, and up to ten of them get different colours. Where two
    want the same colour the older has it, so a new label changes none. The first five also differ in
    hue, but for a left and a right, which may be shades of one.
    """
    if label is None or label == OTHER:
        return INK
    return _colours((*names, label))[label]


def stroke_colours(labelling: Labelling) -> list[Colour]:
    """A colour a stroke: its part's, or plain ink if it is in no part."""
    colours = [INK] * len(labelling.labels)
    for part in labelling.parts:
        for index in part.strokes:
            colours[index] = label_colour(part.label, labelling.names)
    return colours


def tint(colour: Colour, strength: float) -> Colour:
    """The colour thinned with white: 1 leaves it as it is."""
    red, green, blue = (round(255 - (255 - value) * strength) for value in colour)
    return red, green, blue


@lru_cache(256)
def _colours(names: tuple[str, ...]) -> dict[str, Colour]:
    uses = [0] * len(PALETTE)
    colours = {}
    for place, name in enumerate(dict.fromkeys(name for name in names if name != OTHER)):
        wanted = _USUAL.get(name, crc32(name.encode(errors="replace")))
        choices = [(wanted + step) % len(PALETTE) for step in range(len(PALETTE))]
        if place < _OWN_HUE and not name.startswith(("left ", "right ")):
            taken = {hue for hue, used in zip(_HUES, uses, strict=True) if used}
            choices = [index for index in choices if _HUES[index] not in taken]
        index = min(choices, key=uses.__getitem__)
        uses[index] += 1
        colours[name] = PALETTE[index]
    return colours
