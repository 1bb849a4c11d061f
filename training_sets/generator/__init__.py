"""Seeded, labelled drawings that look made by hand, with what the real data lacks."""

from collections.abc import Callable, Mapping

from sketch_analyzer.ink import Sketch
from training_sets.generator import car, face, house, person, portraits, things
from training_sets.generator.pen import SeededPen

SUBJECTS: dict[str, Callable[[SeededPen], object]] = {
    "face": face.draw,
    "portrait": portraits.detailed,
    "profile": portraits.profile,
    "person": person.draw,
    "house": house.draw,
    "car": car.draw,
    "flower": things.flower,
    "fish": things.fish,
    "boat": things.boat,
}


def generate(subject: str, count: int, seed: int = 0, kinds: Mapping[str, str] | None = None) -> list[Sketch]:
    """`count` drawings of one of the `SUBJECTS`; a larger count begins with the same drawings.

    Each sketch's `extra["kinds"]` records what was chosen for it, and `kinds` fixes any of those
    choices, as in `{"emotion": "sad", "head": "none", "hand": "neat"}`. Whoever fixes a mouth or
    eyebrows should fix the emotion too: it chooses them, and is not worked out from them.
    """
    sketches = []
    for index in range(count):
        name = f"generated-{subject}-{seed}-{index}"
        pen = SeededPen(name, kinds or {})
        SUBJECTS[subject](pen)
        sketches.append(pen.sketch(word=subject, id=name))
    return sketches
