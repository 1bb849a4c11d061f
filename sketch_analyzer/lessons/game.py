"""Play: six things to draw, and what the program makes of each."""

import random
from collections.abc import Iterable
from dataclasses import replace

from sketch_analyzer.ink import Group, Sketch
from sketch_analyzer.labelling import Auto, Labelling, Thing
from sketch_analyzer.lessons.finding import KINDS
from sketch_analyzer.lessons.hand_in import ink_only
from sketch_analyzer.wording import spoken, with_article

ROUNDS = 6
# Subjects with parts that a child knows. Each is recognised in about nine of ten held-out drawings, or more.
PROMPTS = (
    "airplane", "alarm_clock", "ant", "apple", "backpack", "butterfly", "cactus", "campfire", "candle", "car",
    "crab", "duck", "face", "fish", "flower", "house", "ice_cream", "pig", "pineapple",
)  # fmt: skip


class Round:
    """One prompt. It stands in for a labeller, and keeps the latest drawing and what was made of it."""

    def __init__(self, subject: str) -> None:
        self.subject = subject
        self._auto = Auto()
        self.guessed = False
        self.remark = ""
        self.sketch, self.labelling = Sketch(), Labelling(None, [], [], [])

    def analyse(self, sketch: Sketch, previous: Labelling | None = None) -> Labelling:
        """The prompt is no hint to the recogniser, but once guessed a drawing stays guessed."""
        ink = ink_only(sketch)
        labelling = self._auto.analyse(ink)
        # The child may have drawn it beside other things, or in pieces that are not seen as one.
        found = next((thing for thing in labelling.things if self._is_asked_for(thing.subject)), None)
        if found is None and len(labelling.things) > 1:
            labelling = self._as_one_thing(ink, range(len(ink.strokes)), None)
        thing = found or next(iter(labelling.things), None)
        if thing is None:
            self.guessed, self.remark = False, ""
        elif self.guessed or found or (not thing.writing and self._is_asked_for(thing.guesses[0])):
            self.guessed, self.remark = True, f"It’s {with_article(self.subject)}!"
            if thing.subject != self.subject:
                labelling = self._as_one_thing(ink, thing.strokes, self.subject)  # That has the parts.
        else:
            self.remark = _wrong_guess(thing)
        self.sketch, self.labelling = sketch, labelling
        return labelling

    def _is_asked_for(self, subject: str | None) -> bool:
        return subject in (self.subject, *KINDS.get(self.subject, ()))

    def _as_one_thing(self, sketch: Sketch, strokes: Iterable[int], subject: str | None) -> Labelling:
        group = Group(tuple(sketch.strokes[index].id for index in strokes), subject)
        return self._auto.analyse(replace(sketch, things=(group,)))


def _wrong_guess(thing: Thing) -> str:
    if thing.subject:
        return f"Is it {with_article(thing.subject)}?"
    if thing.writing:
        return "Draw more!"
    return f"Hmm… {' or '.join(map(spoken, thing.guesses[:2]))}? Draw more!"


class Game:
    """`turn` counts the rounds that are done."""

    def __init__(self) -> None:
        self.rounds = [Round(subject) for subject in random.sample(PROMPTS, ROUNDS)]
        self.turn = 0
        self._after = Round("")

    @property
    def over(self) -> bool:
        return self.turn == len(self.rounds)

    @property
    def round(self) -> Round:
        return self._after if self.over else self.rounds[self.turn]

    @property
    def score(self) -> int:
        return sum(played.guessed for played in self.rounds)

    def next(self, sketch: Sketch) -> None:
        """Ends the round with this drawing, whose last stroke may not have been seen yet."""
        if sketch is not self.round.sketch:
            self.round.analyse(sketch)
        self.turn += 1

    def drawn(self) -> list[tuple[Sketch, Labelling]]:
        return [(played.sketch, played.labelling) for played in self.rounds if played.sketch.strokes]
