"""Generated scenes, composed of real lone drawings.

Of the real scenes only counts are used: how often each subject is drawn, and how often it holds another.
The other settings were chosen by the grouper's results on `friss.train`.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np

from sketch_analyzer import read_sketches
from sketch_analyzer.things.maps import Lines, as_lines
from sketch_analyzer.things.names import WRITING, subject_of
from training_sets.augment.changes import box, fitted, varied
from training_sets.augment.lone_drawings import Drawing
from training_sets.augment.placing import Placed, overlap, placed

THINGS = (27, 8, 9, 10, 10, 9, 7, 6, 5, 4, 3, 2)  # How often a scene has 1, 2, 3... things.
# How often a thing is placed in each way, against an earlier one.
RELATIONS = {"again": 20, "apart": 22, "touching": 13, "over": 7, "held": 9, "within": 29}
ONCE_MORE = 0.35  # The probability that a repeated thing is repeated again.
BACKDROPS = (
    "line", "line", "mountain", "river", "ocean", "grass", "fence", "table", "table", "square", "pond",
)  # fmt: skip
BACKDROP_SHARE = 0.3  # Of the scenes of several things, those that start with one, stretched wide.
PLAIN = ("potato", "circle", "square", "line", "pond")  # They stand in for stones, plates and shelves.
CAREFUL_SHARE, PLAIN_SHARE = 0.13, 0.07  # Of the things.
SIMPLER_SHARE = 0.45  # Of the things in scenes, those that are the simplest of three drawings.
DRESSED_SHARE = 0.2  # Of the faces, those given a real hat or real glasses.
SHUFFLED, REVISITED, UNFINISHED, OUT_OF_TURN = 0.25, 0.13, 0.15, 0.15  # Shares of the scenes.
MOST_STROKES = 100


def subject_counts(data: Path) -> tuple[Counter[str], Counter[str]]:
    """How often people put each subject in a scene, and how often another thing lay within its box."""
    drawn, holding = Counter[str](), Counter[str]()
    for scene in read_sketches(data / "scenes/friss.train.ndjson"):
        lines, index = as_lines(scene.strokes), scene.index_by_id()
        things = [Placed([lines[index[id]] for id in each.stroke_ids], each.subject) for each in scene.things]
        for thing in things:
            smaller = (other for other in things if other.size < thing.size)
            drawn[subject_of(thing.subject)] += 1
            holding[subject_of(thing.subject)] += any(overlap(each.box, thing.box) > 0.9 for each in smaller)
    return drawn, holding


class Composer:
    """Composes random scenes of the `drawings`, with subjects as common as in the scenes of `data`."""

    def __init__(self, drawings: Sequence[Drawing], data: Path, seed: int = 0) -> None:
        self._random, self._rng, self._drawings = Random(seed), np.random.default_rng(seed), defaultdict(list)
        for drawing in drawings:
            self._drawings[drawing.subject].append(drawing)
        self._careful = [each for each in drawings if each.source in ("canvas", "generated", "traced")]
        self._careful += [each for each in drawings if each.source == "parts"] * 5
        drawn, holding = subject_counts(data)
        drawn[WRITING] = drawn["face"] = drawn["house"]
        self._alone = [*self._drawings, *["face", "house", "person", WRITING] * 5]
        self._in_scenes = [name for name in self._drawings for _ in range(drawn[name] + 3)]
        self._holds = {name: (holding[name] + 0.2) / (drawn[name] + 2) for name in self._drawings}
        self._holds |= dict.fromkeys(("face", "house", "car"), 0.02)

    def scene(self) -> tuple[Lines, np.ndarray]:
        """Strokes, thing by thing, and the number of each one's thing."""
        random = self._random
        (count,) = random.choices(range(1, len(THINGS) + 1), THINGS)
        things, relation = [self._first(count)], ""
        while len(things) < count:
            if relation != "again" or random.random() > ONCE_MORE:
                (relation,) = random.choices(list(RELATIONS), RELATIONS.values())
            thing = self._thing(things[-1].subject if relation == "again" else None)
            if relation == "again" and random.random() < 0.6:
                thing = Placed(varied(things[-1].lines, self._rng, False), thing.subject, thing.holds)
            things.append(placed(thing, relation, things, random))
        inks = [thing.lines for thing in things]
        if random.random() < OUT_OF_TURN:
            random.shuffle(inks)
        if random.random() < UNFINISHED:
            inks[-1] = inks[-1][: random.randint(1, len(inks[-1]))]
        owners = np.arange(count).repeat([len(ink) for ink in inks])
        return [line for ink in inks for line in ink][:MOST_STROKES], owners[:MOST_STROKES]

    def order(self, owners: np.ndarray) -> np.ndarray:
        """As drawn; with some strokes added to a thing later; or with no order, as in a picture."""
        random, times = self._random, np.arange(len(owners), dtype=float)
        roll = random.random()
        if roll < SHUFFLED:
            return self._rng.permutation(len(owners))
        if roll < SHUFFLED + REVISITED:
            ends = np.flatnonzero(np.diff(owners, append=-1)).tolist()
            for end in random.choices(ends, k=random.randint(1, 2)):
                late = np.flatnonzero(owners == owners[end])[1:][-random.randint(1, 4) :]
                times[late] = random.choice(ends[ends.index(end) :]) + 0.5
        return times.argsort(kind="stable")

    def _first(self, count: int) -> Placed:
        random = self._random
        if count == 1 or random.random() > BACKDROP_SHARE:
            thing = self._thing(alone=count == 1)
            return Placed(fitted(thing.lines, 1), thing.subject, thing.holds)
        thing, down = self._thing(random.choice(BACKDROPS)), random.uniform(1, 2.5)
        return Placed(
            [3 * line.real + 1j * down * line.imag for line in fitted(thing.lines, 1)], thing.subject, 1
        )

    def _thing(self, subject: str | None = None, alone: bool = False) -> Placed:
        random, roll = self._random, self._random.random()
        if subject is None and roll < CAREFUL_SHARE:
            drawing = random.choice(self._careful)
        else:
            subjects = self._alone if alone else PLAIN if roll > 1 - PLAIN_SHARE else self._in_scenes
            tries = 3 if not alone and random.random() < SIMPLER_SHARE else 1
            some = random.choices(self._drawings[subject or random.choice(subjects)], k=tries)
            drawing = min(some, key=lambda each: len(each.lines))
        dressed = drawing.subject == "face" and random.random() < DRESSED_SHARE
        lines = self._dressed(drawing.lines) if dressed else drawing.lines
        lines = varied(lines, self._rng, may_mirror=drawing.subject != WRITING)
        return Placed(lines, drawing.subject, self._holds[drawing.subject])

    def _dressed(self, face: Lines) -> Lines:
        face, random = fitted(face, 1), self._random
        low, high = box(face)
        worn = random.choice(("eyeglasses", "hat"))
        width = (high - low).real * (random.uniform(0.7, 1.3) if worn == "hat" else random.uniform(0.6, 1))
        lines = fitted(random.choice(self._drawings[worn]).lines, width)
        down = (low - box(lines)[1]).imag if worn == "hat" else -0.22
        down += random.uniform(0, 0.2)
        return [*face, *(line + 1j * down for line in lines)]
