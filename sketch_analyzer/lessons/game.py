"""Play: six things to draw, and what the program makes of each."""

import random
from dataclasses import replace

from sketch_analyzer.ink import Group, Sketch
from sketch_analyzer.labelling import Auto, Labelling
from sketch_analyzer.lessons.finding import KINDS
from sketch_analyzer.lessons.hand_in import ink_only
from sketch_analyzer.wording import spoken, with_article

ROUNDS = 6
# Subjects with parts that a child knows. Each is recognised in about nine of ten held-out drawings, or more.
PROMPTS = (
    *(
        "airplane",
        "alarm_clock",
        "ant",
        "apple",
        "backpack",
        "butterfly",
        "cactus",
        "campfire",
        "candle",
        "car",
    ),
    *("crab", "duck", "face", "fish", "flower", "house", "ice_cream", "pig", "pineapple"),
)


class Round:
    """One prompt. It stands in for a labeller, and keeps the latest drawing and what was made of it."""

    def __init__(self, subject: str) -> None:
        self.subject = subject
        self._auto = Auto()
        self.guessed = False
        self.remark = ""
        self.sketch, self.labelling = Sketch(), Labelling(None, [], [], [])

    def analyse(self, sketch: Sketch, previous: Labelling | None = None) -> Labelling:
        """All the ink is one thing. The prompt is no hint, but once guessed it stays guessed."""
        self.guessed = self.guessed and bool(sketch.strokes)
        whole = Group(tuple(stroke.id for stroke in sketch.strokes), self.subject if self.guessed else None)
        labelling = self._auto.analyse(replace(ink_only(sketch), things=(whole,)))
        thing = labelling.things[0] if labelling.things else None
        self.guessed = (
            thing is not None
            and not thing.writing
            and thing.guesses[0] in (self.subject, *KINDS.get(self.subject, ()))
        )
        if self.guessed and thing and thing.subject != self.subject:
            return self.analyse(sketch)  # As the subject itself, which has the parts.
        if self.guessed:
            self.remark = f"It’s {with_article(self.subject)}!"
        elif thing and thing.subject:
            self.remark = f"Is it {with_article(thing.subject)}?"
        elif thing and not thing.writing and thing.guesses:
            self.remark = f"Hmm… {' or '.join(map(spoken, thing.guesses[:2]))}? Draw more!"
        else:
            self.remark = "Draw more!" if thing else ""
        self.sketch, self.labelling = sketch, labelling
        return labelling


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
