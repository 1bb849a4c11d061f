"""Taking the face out of a picture: which ink draws each of its parts."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from sketch_analyzer.ink import Array, Sketch, bounds, stretch
from sketch_analyzer.labelling import Labelling
from sketch_analyzer.labelling.result import OTHER, Piece

FACE = "face"
FEWEST_STROKES = 3  # A "face" of fewer may be only an eye of a face with no head.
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
    # A traced picture is finished, so if it has a nose and no mouth, that nose is a small round mouth.
    if sketch.traced and "mouth" not in face.lines and "nose" in face.lines and "nose" not in sketch.labels:
        face.lines["mouth"], face.ids["mouth"] = face.lines.pop("nose"), face.ids.pop("nose")
    return face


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
