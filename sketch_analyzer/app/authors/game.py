"""The rules of the class game: rounds in which the class and the computer each guess who drew."""

import re
from collections import Counter
from dataclasses import dataclass, field

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library.names import tidy
from sketch_analyzer.wording import key

LENGTHS = (5, 10, 20)  # Rounds in a game.
SOMEONE_NEW = ""  # In place of a name.

_LIST_MARK = re.compile(r"^\s*(\d+[.)]?|[-•*])\s+")


def names_in(text: str) -> list[str]:
    """The names in a list, without its numbers or bullets. Commas separate them only if nothing else does."""
    items = re.split(r"[;\n]" if re.search(r"[;\n]", text) else ",", text)
    names = [tidy(_LIST_MARK.sub("", item), "a player") for item in items if item.strip()]
    counts = Counter(map(key, names))
    if twice := next((name for name in names if counts[key(name)] > 1), None):
        raise SketchError(f'"{twice}" is there twice; add an initial to tell them apart')
    if len(names) < 2:
        raise SketchError("a game needs two or more names, with commas between them")
    return names


@dataclass
class GuessingRound:
    """A drawing whose guesses are in. `probability` is the computer's; `truth` is None until it is told."""

    sketch: Sketch
    class_guess: str
    computer_guess: str
    probability: float
    truth: str | None = None


@dataclass
class GuessingGame:
    """`current` is the round on show, and None while somebody draws."""

    length: int = LENGTHS[1]
    played: list[GuessingRound] = field(default_factory=list)
    current: GuessingRound | None = None

    @property
    def rounds(self) -> list[GuessingRound]:
        """Those that have been decided."""
        return [*self.played, *([self.current] if self.current and self.current.truth is not None else [])]

    @property
    def score(self) -> tuple[int, int]:
        """The class's points, and the computer's."""
        rounds = self.rounds
        return sum(r.class_guess == r.truth for r in rounds), sum(r.computer_guess == r.truth for r in rounds)

    @property
    def over(self) -> bool:
        return len(self.played) >= self.length

    def next_round(self) -> None:
        """A round that was never decided does not count."""
        self.played, self.current = self.rounds, None
