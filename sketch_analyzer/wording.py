"""Numbers and names as people read them, alike in the window and the commands."""

import re
import unicodedata
from functools import lru_cache


def probability(value: float) -> str:
    """`87%`. A guess is never certain, so it stops at `99%`."""
    return f"{min(value, 0.99):.0%}"


def counted(count: int, noun: str) -> str:
    """`1 stroke`, `2 strokes`, `5,000 sketches`, `3 people`."""
    plural = "people" if noun == "person" else noun + ("es" if noun.endswith(("ch", "s")) else "s")
    return f"{count:,} {noun if count == 1 else plural}"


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


def printable(text: str) -> str:
    """Text from a file, made safe for one line of a terminal."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
