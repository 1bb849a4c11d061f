"""A colour for each label. Every picture, canvas, card and page gets it from `label_colour`."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from sketch_analyzer.formats.raster import INK
from sketch_analyzer.labelling.result import OTHER, Labelling, Part, Thing

Colour = tuple[int, int, int]
ChosenColours = Mapping[str | None, Mapping[str, str]]  # "#rrggbb", by subject and then by label.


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

# None can be taken for plain ink: each is at least 28 CIEDE2000 units from it, and has a contrast of 3:1 with
# white. The first ten also stay 7 units apart under protanopia, deuteranopia and tritanopia.
_USUAL_LABELS: dict[Colour, str] = {
    (0, 95, 218): "left eye, eye, eye or eyebrow, eye or mouth, window, screen, strap, base, saucer, pot",
    (230, 110, 2): "hair, chimney, light, leg, flame, fire, pattern, cone, keys, zipper, siren, thorn, "
    "ray, sun",
    (12, 133, 100): "nose, leaf, stem, handle, numbers, wing, crown, fin, tree, bush",
    (193, 56, 63): "mouth, roof, cross, claw, hands, scoop, pocket, petal, flower",
    (144, 82, 131): "left eyebrow, body, wax",
    (54, 152, 220): "right eye, tail, steam, smoke, bell, branch, arm, cloud, rain, river, ocean, pond",
    (140, 0, 140): "ear, walls and roof, antenna",
    (
        103,
        57,
        6,
    ): "moustache, door, logs, stalk, wick, cone pattern, coffee or pattern, trunk, whisker, fence",
    (189, 120, 154): "right eyebrow",
    (0, 100, 110): "head, wall, wheel, clock face",
    (150, 150, 0): "teeth, centre, disc, star, moon",
    (88, 96, 16): "beard, step",
    (130, 100, 250): "glasses",
    (30, 170, 70): "hat, grass",
    (170, 140, 80): "neck, path, mountain",
    (250, 60, 130): "tongue",
}
PALETTE = tuple(_USUAL_LABELS)
_FIRST_CHOICES = 10  # The others go only to labels that ask for them, or when these are used up.
_HUES = (
    *("blue", "orange", "green", "red", "purple", "blue", "purple", "brown", "purple", "green"),
    *("yellow", "olive", "violet", "green", "brown", "pink"),
)
_OWN_HUE = 5  # So many of a subject's first labels avoid each other's hues.
_USUAL = {name: index for index, names in enumerate(_USUAL_LABELS.values()) for name in names.split(", ")}


def label_colour(
    label: str | None, names: Iterable[str] = (), chosen: Mapping[str, str] | None = None
) -> Colour:
    """The label's colour: the "#rrggbb" that the user has `chosen` for it, or else one from its name.

    None and `other` are plain ink. Give the `names` of its subject's labels, oldest first, and up to sixteen
    of them get different colours. Where two want the same colour the older has it, so a new label changes
    none. The first five also differ in hue, except that a left and a right may be shades of one.
    """
    if label and chosen and label in chosen:
        return from_hex(chosen[label])
    if label is None or label == OTHER:
        return INK
    return _colours((*names, label))[label]


def part_colour(labelling: Labelling, part: Part, chosen: ChosenColours) -> Colour:
    """The `label_colour` of a part, among the labels of its thing."""
    whole = labelling.things[part.thing] if labelling.things else labelling
    return label_colour(part.label, whole.names, chosen.get(whole.subject))


def thing_colour(thing: Thing) -> Colour:
    """The one colour of a thing that has no parts: plain ink until it has a name."""
    return label_colour(thing.subject)


def from_hex(colour: str) -> Colour:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def tint(colour: Colour, strength: float) -> Colour:
    """The colour thinned with white: 1 leaves it as it is."""
    red, green, blue = (round(255 - (255 - value) * strength) for value in colour)
    return red, green, blue


@lru_cache(256)
def _colours(names: tuple[str, ...]) -> dict[str, Colour]:
    uses = [0] * len(PALETTE)
    colours = {}
    for place, name in enumerate(dict.fromkeys(name for name in names if name != OTHER)):
        wanted = _USUAL.get(name, crc32(name.encode(errors="replace")) % _FIRST_CHOICES)
        firsts = ((wanted + step) % _FIRST_CHOICES for step in range(_FIRST_CHOICES))
        choices = [wanted, *firsts, *range(_FIRST_CHOICES, len(PALETTE))]
        if place < _OWN_HUE and not name.startswith(("left ", "right ")):
            taken = {hue for hue, used in zip(_HUES, uses, strict=True) if used}
            choices = [index for index in choices if _HUES[index] not in taken]
        index = min(choices, key=uses.__getitem__)
        uses[index] += 1
        colours[name] = PALETTE[index]
    return colours
