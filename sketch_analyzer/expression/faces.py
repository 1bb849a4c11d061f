"""Taking the face out of a picture: which ink draws each of its parts."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from sketch_analyzer.ink import Array, Sketch, bounds, resample, stretch
from sketch_analyzer.labelling import Labelling
from sketch_analyzer.labelling.result import OTHER, Piece

FACE = "face"
FEWEST_STROKES = 3  # A "face" of fewer may be only an eye of a face with no head.
LIP_POINTS = 64  # Along each line of a mouth.
_IN_THE_MOUTH = ("teeth", "tongue")


@dataclass(frozen=True)
class DrawnFace:
    """The `lines` of each part, as (x, y) points, and the `ids` of their strokes, both by label."""

    lines: dict[str, list[Array]] = field(default_factory=dict)
    ids: dict[str, list[int]] = field(default_factory=dict)

    def ids_of(self, *labels: str) -> set[int]:
        """The ids of these parts' strokes, or of all the face's."""
        return {id for label in labels or self.ids for id in self.ids.get(label, ())}


def drawn_face(sketch: Sketch, labelling: Labelling) -> DrawnFace:
    """The parts of the face in a labelled picture; of several faces, the one last drawn on."""
    face = DrawnFace()
    strokes = _face_strokes(labelling)
    eyes = [sketch.strokes[index] for index in strokes if labelling.labels[index] == "eye"]
    between_eyes = np.mean(bounds(eyes), axis=0)[0] if eyes else 0
    for index in strokes:
        stroke = sketch.strokes[index]
        pieces = [piece for piece in labelling.pieces if piece.stroke == index]
        for piece in pieces or [Piece(index, 0, 1, labelling.labels[index])]:
            label = "mouth" if piece.label in _IN_THE_MOUTH else piece.label or OTHER
            if label == "eye":  # A person's eyes have no sides.
                label = "left eye" if stroke.points[:, 0].mean() < between_eyes else "right eye"
            face.lines.setdefault(label, []).append(stretch(stroke, piece.start, piece.end).points)
            face.ids.setdefault(label, []).append(stroke.id)
    if "nose" not in sketch.labels:
        _give_noses_to_mouth(face, finished=sketch.traced)
    return face


def _give_noses_to_mouth(face: DrawnFace, finished: bool) -> None:
    """A "nose" between the lips is part of the mouth. In a `finished` face with no mouth, it is the mouth."""
    lips = face.lines.get("mouth", [])[:]
    for line, id in zip(face.lines.pop("nose", []), face.ids.pop("nose", []), strict=True):
        label = "mouth" if (_between(line, lips) if lips else finished) else "nose"
        face.lines.setdefault(label, []).append(line)
        face.ids.setdefault(label, []).append(id)


def _between(line: Array, lips: list[Array]) -> bool:
    """Whether the lips pass both above and below the line."""
    (left, top), (right, bottom) = line.min(axis=0), line.max(axis=0)
    x, y = resample(lips, LIP_POINTS).reshape(-1, 2).T
    heights = y[(x >= left) & (x <= right)]
    return bool((heights < top).any() and (heights > bottom).any())


def _face_strokes(labelling: Labelling) -> Sequence[int]:
    """Those of the face, or of the person with a mouth and eyes, that was last drawn on."""
    if not labelling.things:
        return range(len(labelling.labels))

    def has_features(strokes: list[int]) -> bool:
        labels = {labelling.labels[index] for index in strokes}
        return "mouth" in labels and not labels.isdisjoint(("eye", "left eye", "right eye"))

    faces = [thing.strokes for thing in labelling.things if thing.subject == FACE]
    people = [t.strokes for t in labelling.things if t.subject == "person" and has_features(t.strokes)]
    return max(faces + people, key=lambda strokes: (len(strokes) >= FEWEST_STROKES, max(strokes)), default=[])
