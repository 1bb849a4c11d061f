"""How many of a required part or thing a labelling shows: surely, and possibly."""

from collections.abc import Mapping, Sequence

from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Labelling, Part, Thing
from sketch_analyzer.lessons.counting import how_many
from sketch_analyzer.lessons.lesson import Requirement
from sketch_analyzer.lessons.marks import Finding
from sketch_analyzer.render.stretches import stretches_of

# Probabilities, chosen on training drawings. Between each pair, the answer is "unsure".
SURE_PART, POSSIBLE_PART = 0.55, 0.35
SURE_THING, POSSIBLE_THING = 0.4, 0.01

# What the recogniser tells apart, but a teacher who asked for the first would accept.
KINDS = {
    "bird": ("duck", "flamingo", "owl", "parrot", "penguin", "swan"),
    "bus": ("school bus",),
    "cake": ("birthday cake",),
    "car": ("police car", "pickup truck", "van"),
    "clock": ("alarm_clock",),
    "cup": ("coffee_cup", "mug"),
    "face": ("beard", "goatee", "the mona lisa"),
    "fish": ("shark",),
    "house": ("barn",),
    "tree": ("palm tree",),
    "truck": ("firetruck", "pickup truck"),
}


def part_finding(
    required: Requirement, sketch: Sketch, thing_parts: Sequence[Part], labelling: Labelling, thing: int
) -> Finding:
    """`thing_parts` holds the parts of this thing. A stroke that nearly got the label counts as possible."""
    labels = [label for label in labelling.things[thing].names if required.met_by(label)]
    if not labels:
        return Finding(required, 0, required.count)
    parts = [part for part in thing_parts if part.label in labels]
    sure = [part for part in parts if part.confidence >= SURE_PART]
    others = set(labelling.things[thing].strokes).difference(*(part.strokes for part in parts))
    runners_up = sum(
        sum(labelling.probabilities[index].get(label, 0) for label in labels) >= POSSIBLE_PART
        for index in others
    )
    likely = [part for part in parts if part.confidence >= POSSIBLE_PART]
    found, possible = len(sure), len(likely) + runners_up
    if found < required.count > 1:
        for part in likely:
            surely, possibly = how_many(sketch, part, thing_parts)
            found, possible = found + (surely - 1) * (part in sure), possible + possibly - 1
    return Finding(required, found, possible, tuple(ink for part in sure for ink in stretches_of(part)))


def thing_finding(required: Requirement, things: Sequence[Thing]) -> Finding:
    """A thing that could not be named may be the one that was asked for."""
    probabilities = [(thing, probability_of(required.name, thing.probabilities)) for thing in things]
    sure = [thing for thing, probability in probabilities if probability >= SURE_THING]
    possible = [
        thing
        for thing, probability in probabilities
        if probability >= POSSIBLE_THING or not (thing.subject or thing.writing)
    ]
    ink = tuple((index, 0.0, 1.0) for thing in sure for index in thing.strokes)
    return Finding(required, len(sure), len(possible), ink)


def probability_of(subject: str, probabilities: Mapping[str, float]) -> float:
    """Of the subject or any kind of it."""
    return sum(probabilities.get(name, 0) for name in (subject, *KINDS.get(subject, ())))
