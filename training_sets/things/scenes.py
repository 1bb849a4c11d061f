"""Generated scenes, composed of real lone drawings.

Of the real scenes only counts are used: how often each subject is drawn, and how often it holds another thing.
The other settings were chosen by the grouper's results on `friss.train`.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sketch_analyzer import read_sketches
from sketch_analyzer.things.maps import Lines, as_lines
from sketch_analyzer.things.names import WRITING, subject_of
from training_sets.things.changes import box, fitted, size_of, varied
from training_sets.things.drawings import Drawing

THINGS = np.array([30, 9, 9, 10, 10, 9, 7, 5, 4, 3, 2, 2]) / 100  # How often a scene has 1, 2, 3... things.
RELATIONS = {"again": 0.22, "apart": 0.29, "touching": 0.15, "over": 0.08, "within": 0.26}  # To an earlier one.
BACKDROPS = ("line", "line", "mountain", "river", "ocean", "grass", "fence", "table", "square", "pond", "beach")
BACKDROP_SHARE = 0.25  # Of the scenes of several things, those that start with one, stretched wide.
CAREFUL_SHARE = 0.14  # Of the things, those from careful drawings and not from 20-second ones.
DRESSED_SHARE = 0.2  # Of the faces, those given a real hat or real glasses.
SHUFFLED, REVISITED, UNFINISHED = 0.27, 0.15, 0.15  # Shares of the scenes.
MOST_STROKES = 120


def subject_counts(data: Path) -> tuple[Counter[str], Counter[str]]:
    """How often people put each subject in a scene, and how often another thing lay within its box."""
    drawn, holding = Counter[str](), Counter[str]()
    for scene in read_sketches(data / "scenes/friss.train.ndjson"):
        lines, index = as_lines(scene.strokes), scene.index_by_id()
        boxes = [box([lines[index[id]] for id in thing.stroke_ids]) for thing in scene.things]
        for thing, outer in zip(scene.things, boxes, strict=True):
            drawn[subject_of(thing.subject or "")] += 1
            holding[subject_of(thing.subject or "")] += any(_overlap(inner, outer) > 0.9 for inner in boxes if _area(inner) < _area(outer))
    return drawn, holding


class Composer:
    def __init__(self, drawings: Sequence[Drawing], data: Path, rng: np.random.Generator) -> None:
        self._rng, self._drawings = rng, defaultdict(list)
        for drawing in drawings:
            self._drawings[drawing.subject].append(drawing)
        self._careful = [each for each in drawings if each.source in ("canvas", "generated", "traced")]
        self._careful += [each for each in drawings if each.source == "parts"] * 5
        drawn, holding = subject_counts(data)
        drawn[WRITING] = drawn["face"] = drawn["house"]
        self._subjects = [name for name in self._drawings for _ in range(drawn[name] + 5)]
        self._holds = {name: (holding[name] + 0.2) / (drawn[name] + 2) for name in self._drawings}
        self._holds |= dict.fromkeys(("face", "house", "car"), 0.02)

    def scene(self) -> tuple[Lines, np.ndarray]:
        """Strokes, and the number of each one's thing."""
        rng, count = self._rng, self._rng.choice(len(THINGS), p=THINGS) + 1
        backdrop = count > 1 and rng.random() < BACKDROP_SHARE
        subject, lines = self._drawing(self._any(BACKDROPS) if backdrop else None, lone=count == 1)
        things, subjects = [_stretched(fitted(lines, 1), 3 if backdrop else 1, rng.uniform(1, 2) if backdrop else 1)], [subject]
        holds = [1.0 if backdrop else self._holds[subject]]
        while len(things) < count:
            relation = rng.choice(list(RELATIONS), p=list(RELATIONS.values()))
            subject, lines = self._drawing(subjects[-1] if relation == "again" else None)
            if relation == "again" and rng.random() < 0.5:
                lines = varied(things[-1], rng, may_mirror=False)
            things.append(self._placed(lines, relation, things, holds))
            subjects.append(subject)
            holds.append(self._holds[subject])
        if rng.random() < 0.15:
            things = [things[index] for index in rng.permutation(count)]
        if rng.random() < UNFINISHED:
            things[-1] = things[-1][: rng.integers(len(things[-1])) + 1]
        strokes = [line for thing in things for line in thing][:MOST_STROKES]
        owners = np.arange(count).repeat([len(thing) for thing in things])[:MOST_STROKES]
        order = self._order(owners)
        return [strokes[index] for index in order], owners[order]

    def _any(self, choices: Sequence):  # noqa: ANN202
        return choices[self._rng.integers(len(choices))]

    def _drawing(self, subject: str | None, lone: bool = False) -> tuple[str, Lines]:
        rng = self._rng
        if subject is None and rng.random() < CAREFUL_SHARE:
            drawing = self._any(self._careful)
        else:
            subject = subject or self._any(list(self._drawings) if lone else self._subjects)
            drawing = self._any(self._drawings[subject])
        lines = drawing.lines
        if drawing.subject == "face" and rng.random() < DRESSED_SHARE:
            lines = self._dressed(lines)
        return drawing.subject, varied(lines, rng, may_mirror=drawing.subject != WRITING)

    def _dressed(self, face: Lines) -> Lines:
        face, rng = fitted(face, 1), self._rng
        low, high = box(face)
        if rng.random() < 0.5:
            worn = fitted(self._any(self._drawings["eyeglasses"]).lines, (high - low).real * rng.uniform(0.6, 1))
            return [*face, *(line - 1j * rng.uniform(0.05, 0.2) for line in worn)]
        worn = fitted(self._any(self._drawings["hat"]).lines, (high - low).real * rng.uniform(0.7, 1.3))
        return [*face, *(line + 1j * (low.imag - box(worn)[1].imag + rng.uniform(0, 0.2)) for line in worn)]

    def _placed(self, lines: Lines, relation: str, things: list[Lines], holds: list[float]) -> Lines:
        """Of a few places in that relation to an earlier thing, the one where it covers least of the others."""
        rng, boxes = self._rng, [box(thing) for thing in things]
        sizes = np.array([size_of(thing) for thing in things])
        room = np.array(holds) * sizes
        if relation == "within" and room.max() < rng.uniform(0.05, 0.5):
            relation = "apart"
        anchor = rng.choice(len(things), p=room / room.sum()) if relation == "within" else len(things) - 1
        if relation != "again" and relation != "within" and rng.random() < 0.45:
            anchor = rng.integers(len(things))
        low, high = boxes[anchor]
        size = {
            "again": sizes[anchor] * rng.lognormal(0, 0.15),
            "within": sizes[anchor] * min(rng.lognormal(-1.65, 0.45), 0.5),
        }.get(relation, np.sqrt(sizes[anchor] * 0.8) * rng.lognormal(-0.25, 0.5))
        lines = fitted(lines, size)
        half, anchor_half = box(lines)[1], (high - low) / 2
        places = []
        for _ in range(4):
            if relation == "within":
                x, y = rng.uniform(-0.85, 0.85, 2)
                places.append((low + high) / 2 + complex(x * anchor_half.real, y * anchor_half.imag))
                continue
            gap = {"touching": rng.uniform(-0.25, 0.04), "over": rng.uniform(-0.7, -0.25)}.get(relation, rng.lognormal(-1.3, 0.9))
            reach = half + anchor_half + (1 + 1j) * gap * min(size, sizes[anchor])
            side, slide = rng.choice([-1, 1]), rng.uniform(-1, 1) * rng.random()
            beside = rng.random() < 0.62
            places.append((low + high) / 2 + (complex(side * reach.real, slide * reach.imag) if beside else complex(slide * reach.real, side * reach.imag)))
        others = [each for index, each in enumerate(boxes) if index != anchor and (holds[index] < 0.5 or sizes[index] < 2 * size)]
        place = min(places, key=lambda place: sum(_overlap((place - half, place + half), each) for each in others))
        return [line + place for line in lines]

    def _order(self, owners: np.ndarray) -> np.ndarray:
        """As drawn; with some strokes added to a thing later; or with no order, as in a picture."""
        rng, times = self._rng, np.arange(len(owners), dtype=float)
        chance = rng.random()
        if chance < SHUFFLED:
            return rng.permutation(len(owners))
        if chance < SHUFFLED + REVISITED:
            ends = np.flatnonzero(np.diff(owners, append=-1))
            for _ in range(rng.integers(1, 3)):
                end = self._any(ends)
                late = np.flatnonzero(owners == owners[end])[1:][-rng.integers(1, 5) :]
                times[late] = self._any(ends[ends >= end]) + 0.5
        return times.argsort(kind="stable")


def _stretched(lines: Lines, across: float, down: float) -> Lines:
    return [line.real * across + 1j * line.imag * down for line in lines]


def _area(box: tuple[complex, complex]) -> float:
    return (box[1] - box[0]).real * (box[1] - box[0]).imag + 1e-9


def _overlap(one: tuple[complex, complex], other: tuple[complex, complex]) -> float:
    """The share of the smaller box that lies in the other."""
    across = min(one[1].real, other[1].real) - max(one[0].real, other[0].real)
    down = min(one[1].imag, other[1].imag) - max(one[0].imag, other[0].imag)
    return max(across, 0) * max(down, 0) / min(_area(one), _area(other))
