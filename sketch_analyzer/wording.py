"""Numbers and names as people read them, alike in the window and the commands."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

_SAME = ("fish", "sheep")
_IRREGULAR = {
    **{noun: noun for noun in (*_SAME, "teeth")},
    **{
        "person": "people",
        "leaf": "leaves",
        "knife": "knives",
        "tooth": "teeth",
        "foot": "feet",
        "mouse": "mice",
    },
}
_UNCOUNTED = ("hair", "smoke", "steam", "water", "grass", "rain", "lightning", "wax", "bread")


def probability(value: float) -> str:
    """`87%`. A guess is never certain, so it stops at `99%`."""
    return f"{min(value, 0.99):.0%}"


def counted(count: int, noun: str) -> str:
    """`1 stroke`, `2 strokes`, `5,000 sketches`, `3 people`."""
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def plural(noun: str) -> str:
    """`leaves`, `butterflies`, `boxes`. One that is plural already, such as `roots`, stays."""
    start, space, last = noun.rpartition(" ")
    if last in _IRREGULAR:
        return start + space + _IRREGULAR[last]
    if noun.endswith(("ch", "sh", "ss", "us", "x")):
        return noun + "es"
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun if noun.endswith("s") else noun + "s"


def with_article(name: str) -> str:
    """`a roof`, `an alarm clock`, and `hair` or `roots` with none."""
    noun = spoken(name)
    if noun in _UNCOUNTED or noun.lower().startswith("the ") or (plural(noun) == noun and noun not in _SAME):
        return noun
    return f"an {noun}" if noun.lower().startswith((*"aeiou", "hour")) else f"a {noun}"


def spoken(name: str) -> str:
    """`alarm_clock` as a person writes it."""
    return name.replace("_", " ")


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What is compared: case, spacing, invisible marks and an accent's encoding make no difference."""
    visible = "".join(character for character in name if unicodedata.category(character) not in ("Cf", "Cs"))
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold()).split())


def sentence(text: str) -> str:
    """Errors are worded for the command line. Most gain a capital here, but a file's name must not."""
    names_a_file = re.match(r"[^:]*\.\w+[:,]", text) and not text.startswith("cannot ")
    return text if names_a_file else text[:1].upper() + text[1:]


def matching(name: str, choices: Iterable[str]) -> str | None:
    """The choice that a person means by `name`: in any case, with spaces or underscores, or in the plural."""
    spellings = {key(spoken(choice)): choice for choice in choices}
    plurals = {plural(spelling): choice for spelling, choice in spellings.items()}
    return (plurals | spellings).get(key(spoken(name)))


def suggestion(name: str, choices: Iterable[str]) -> str:
    """`; did you mean house?`, to end an error about a `name` that is none of the `choices`; or nothing."""
    near = get_close_matches(name.lower(), [spoken(choice) for choice in choices])
    return f"; did you mean {' or '.join(near)}?" if near else ""


def printable(text: str) -> str:
    """Text from a file, made safe for one line of a terminal."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
