"""The names of sets, labels and authors: how they are tidied and checked."""

import unicodedata

from sketch_analyzer.errors import SketchError
from sketch_analyzer.wording import key

LONGEST_NAME = 200


def tidy(name: str, what: str) -> str:
    """The name as it is kept and shown. `what` is its kind, with an article, for the error."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if len(name) > LONGEST_NAME:
        raise SketchError(f"the name of {what} may have at most {LONGEST_NAME} characters")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise SketchError(f"the name {name!r} holds a character that is not text")
    if not key(name):
        raise SketchError(f"{what} needs a name")
    return name
