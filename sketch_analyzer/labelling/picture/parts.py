"""The parts of things. A person's face, drawn in detail, gets a face's parts in place of a person's few."""

from collections.abc import Sequence
from dataclasses import replace

from sketch_analyzer.ink import Sketch, bounds
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.picture.answer import moved
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.labelling.pipeline import label_parts
from sketch_analyzer.labelling.result import Labelling
from sketch_analyzer.labelling.subjects import bundled_model

DETAILED_FROM = 5  # Strokes within the head: more than two eyes, a nose and a mouth.
OF_THE_HEAD = ("head", "eye", "nose", "mouth", "hair")


def labelled_by(model: Model, things: Sequence[tuple[Edit, list[int]]]) -> list[Labelling]:
    """Each thing, given as some strokes of a sketch, is labelled as a sketch of its own."""
    sketches = [edit.sketch.select(strokes) for edit, strokes in things]
    labellings = label_parts(
        model, sketches, [edit.hints(strokes, model.subject) for edit, strokes in things]
    )
    if model.subject == "person" and model.prototype is None:  # The bundled one: a user's keeps its labels.
        for number, (edit, strokes) in enumerate(things):
            if head := _detailed_face(sketches[number], labellings[number]):
                (face,) = labelled_by(bundled_model("face"), [(edit, [strokes[index] for index in head])])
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
