"""The parts of things. A person's face, drawn in detail, gets a face's parts in place of a person's few."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from sketch_analyzer.ink import Sketch, bounds
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.picture.combining import from_corrections, moved
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.labelling.pipeline import label_parts
from sketch_analyzer.labelling.result import Labelling, Thing
from sketch_analyzer.labelling.subjects import bundled_model

DETAILED_FROM = 5  # Strokes within the head: more than two eyes, a nose and a mouth.
OF_THE_HEAD = ("head", "eye", "nose", "mouth", "hair")


def parts_of_things(
    edits: Sequence[Edit],
    found: Sequence[Sequence[Thing]],
    model_of: Callable[[str], Model | None],
    stray: str | None,
) -> list[list[Labelling]]:
    """For each sketch, the labelling of each thing found in it. One that has not changed keeps its own.

    The things of one subject are labelled together. If it has no model, their strokes are labelled `stray`.
    """
    things = [(edit, thing) for edit, own in zip(edits, found, strict=True) for thing in own]
    labellings, by_subject = {}, defaultdict(list)
    for number, (edit, thing) in enumerate(things):
        before, labelling = edit.unchanged.get(tuple(thing.strokes), (None, None))
        if before and labelling and before.subject == thing.subject:
            labellings[number] = labelling
        else:
            by_subject[thing.subject].append(number)
    for subject, numbers in by_subject.items():
        inks = [(things[number][0], things[number][1].strokes) for number in numbers]
        if subject and (model := model_of(subject)):
            answers = _labelled_by(model, inks)
        else:
            answers = [
                from_corrections(len(strokes), edit.hints(strokes, subject), stray) for edit, strokes in inks
            ]
        labellings.update(zip(numbers, answers, strict=True))
    in_order = (labellings[number] for number in range(len(things)))
    return [list(islice(in_order, len(own))) for own in found]


def _labelled_by(model: Model, things: Sequence[tuple[Edit, list[int]]]) -> list[Labelling]:
    """Each thing, given as some strokes of a sketch, is labelled as a sketch of its own."""
    sketches = [edit.sketch.select(strokes) for edit, strokes in things]
    labellings = label_parts(
        model, sketches, [edit.hints(strokes, model.subject) for edit, strokes in things]
    )
    if model.subject == "person" and model.prototype is None:  # The bundled one: a user's keeps its labels.
        for number, (edit, strokes) in enumerate(things):
            if head := _detailed_face(sketches[number], labellings[number]):
                (face,) = _labelled_by(bundled_model("face"), [(edit, [strokes[index] for index in head])])
                labellings[number] = _with_face(labellings[number], head, face)
    return labellings


def _detailed_face(sketch: Sketch, person: Labelling) -> list[int]:
    """The strokes of the person's head; none if it is too plain to need a face's labels."""
    cut = {piece.stroke for piece in person.pieces}
    labels = {index: label for index, label in enumerate(person.labels) if index not in cut}
    outline = [sketch.strokes[index] for index, label in labels.items() if label == "head"]
    if not outline or len(labels) <= DETAILED_FROM:
        return []
    low, high = bounds(outline)
    within = [
        index
        for index, label in labels.items()
        if label not in ("head", "hair")
        and ((low < (points := sketch.strokes[index].points)) & (points < high)).all()
    ]
    if len(within) < DETAILED_FROM:
        return []
    return [index for index, label in labels.items() if label in OF_THE_HEAD or index in within]


def _with_face(person: Labelling, strokes: list[int], face: Labelling) -> Labelling:
    """The `face` is the labelling of those `strokes` alone."""
    labels, confidence, probabilities = (
        list(person.labels),
        list(person.confidence),
        list(person.probabilities),
    )
    for place, index in enumerate(strokes):
        labels[index], confidence[index] = face.labels[place], face.confidence[place]
        probabilities[index] = face.probabilities[place]
    rest = (replace(part, strokes=[i for i in part.strokes if i not in strokes]) for part in person.parts)
    parts, pieces = moved(face, strokes)
    return replace(
        person,
        labels=labels,
        confidence=confidence,
        probabilities=probabilities,
        parts=[*parts, *(part for part in rest if part.strokes)],
        pieces=[*pieces, *person.pieces],
        names=tuple(dict.fromkeys([*person.names, *face.names])),
    )
