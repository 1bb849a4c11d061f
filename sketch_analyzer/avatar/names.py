"""Telling which of a character's shapes does what, by their names, however they are spelt."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from sketch_analyzer.expression.arkit import NAMES
from sketch_analyzer.expression.presets import PRESETS
from sketch_analyzer.wording import counted

# By each channel, which is an ARKit name or a VRM preset, the names of the shapes that it drives.
Matches = Mapping[str, Sequence[str]]

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_A-Za-z]+")
_SIDES = {"l": "left", "left": "left", "r": "right", "right": "right"}
# How VRM 1.0, VRoid, VRChat, Oculus's visemes and MMD end the names of the presets, the surest first.
_PRESET_SPELLINGS = {
    "Joy": ("alljoy", "joy", "happy"),
    "Fun": ("allfun", "fun", "relaxed", "smile"),
    "Angry": ("allangry", "angry"),
    "Sorrow": ("allsorrow", "sorrow", "sad"),
    "Surprised": ("allsurprised", "surprised", "surprise"),
    "A": ("mtha", "moutha", "aa", "あ", "mouthopen"),
    "I": ("mthi", "mouthi", "ih", "visemei", "い"),
    "U": ("mthu", "mouthu", "ou", "visemeu", "う"),
    "E": ("mthe", "mouthe", "ee", "visemee", "ve", "え"),
    "O": ("mtho", "moutho", "oh", "visemeo", "お"),
    "Blink": ("blink", "eyeclose", "eyesclosed", "まばたき"),
    "Blink_L": ("blinkleft", "eyecloseleft"),
    "Blink_R": ("blinkright", "eyecloseright"),
    **{look: (look.lower(),) for look in ("LookUp", "LookDown", "LookLeft", "LookRight")},
}
# What every character should be able to do, and the channels that would each do it.
_BASICS = {
    "smile": ("mouthSmileLeft", "mouthSmileRight", "Joy", "Fun"),
    "frown": ("mouthFrownLeft", "mouthFrownRight", "Sorrow"),
    "blink": ("eyeBlinkLeft", "eyeBlinkRight", "Blink", "Blink_L", "Blink_R"),
    "open its mouth": ("jawOpen", "A"),
}


def match_names(shapes: Iterable[str], corrections: Matches | None = None) -> dict[str, tuple[str, ...]]:
    """The shapes that each channel drives. Of shapes that fit equally, the first given wins.

    The user's `corrections` replace what is found. A preset is matched only if its ARKit shape is missing.
    """
    endings = {shape: _endings(shape) for shape in shapes}

    def ending_in(*keys: str) -> tuple[str, ...]:
        """The shape with the first of these endings, and of those the shortest prefix."""
        for key in keys:
            if found := [shape for shape, its in endings.items() if key in its]:
                return (min(found, key=lambda shape: endings[shape].index(key)),)
        return ()

    by_hand = {
        channel: tuple(shape for shape in chosen if shape in endings)
        for channel, chosen in (corrections or {}).items()
    }
    matches = {}
    for name in NAMES:
        key = name.lower()
        sideless = key.removesuffix("left").removesuffix("right")
        # A character may have two halves for one of ARKit's shapes, or one shape for both sides.
        halves = ending_in(key + "left") + ending_in(key + "right")
        both = ending_in(sideless) if sideless not in ("jaw", "mouth") and "Look" not in name else ()
        matches[name] = by_hand.get(name, ending_in(key) or halves or both)
    taken = {shape for chosen in matches.values() for shape in chosen}
    endings = {shape: its for shape, its in endings.items() if shape not in taken}
    for preset, replaced in PRESETS.items():
        exact = tuple(shape for shape in endings if shape.lower() == preset.lower())[:1]
        guess = () if matches[replaced] else exact or ending_in(*_PRESET_SPELLINGS[preset])
        matches[preset] = by_hand.get(preset, guess)
    return {channel: chosen for channel, chosen in matches.items() if chosen}


def setting_for(path: Path) -> str:
    """The name of the library's setting that holds the user's corrections for this character's file."""
    return f"shapes of {path.absolute().as_uri()}"


def summary(matches: Matches) -> str:
    """One sentence on what is matched, and on the basic movements that are missing."""
    if not matches:
        return "None of its shapes has a known name: match them by hand."
    arkit = sum(name in matches for name in NAMES)
    found = [f"{arkit} of ARKit's {len(NAMES)} shapes"] if arkit else []
    if presets := len(matches) - arkit:
        found.append(counted(presets, "preset"))
    lacking = [act for act, channels in _BASICS.items() if matches.keys().isdisjoint(channels)]
    cannot = f", but cannot {' or '.join(lacking)}" if lacking else ""
    return f"It has {' and '.join(found)}{cannot}."


def _endings(name: str) -> list[str]:
    """The name with ever fewer first words: `Face.eye_L` gives `faceeyeleft` and `eyeleft`."""
    words = [word.lower() for word in _WORDS.findall(name)]
    sides = [_SIDES[word] for word in words if word in _SIDES][-1:]
    words = [word for word in words if word not in _SIDES]
    return ["".join(words[first:] + sides) for first in range(len(words))]
