"""How subjects are spelt, and the two answers that are no subject."""

WRITING = "writing"
NOTHING = "nothing"

# Quick, Draw!'s names, but for these.
_SPELLINGS = {
    "smiley face": "face",
    "yoga": "person",
    "alarm clock": "alarm_clock",
    "coffee cup": "coffee_cup",
    "ice cream": "ice_cream",
}


def subject_of(word: str) -> str:
    """The name that the recogniser answers with, for a word as Quick, Draw! or a person writes it."""
    plain = word.strip().lower().replace("_", " ")
    return _SPELLINGS.get(plain, plain)
