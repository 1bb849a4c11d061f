"""Taking the face out of a picture: which ink draws each of its parts."""

from dataclasses import dataclass, field

import numpy as np

from sketch_analyzer.ink import Array, Sketch, arc_lengths
from sketch_analyzer.labelling import Labelling
from sketch_analyzer.labelling.result import OTHER, Piece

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
    faces = [thing.strokes for thing in labelling.things if thing.subject == "face"]
    strokes = max(faces, key=max, default=[]) if labelling.things else range(len(labelling.labels))
    face = DrawnFace()
    for index in strokes:
        stroke = sketch.strokes[index]
        pieces = [piece for piece in labelling.pieces if piece.stroke == index]
        for piece in pieces or [Piece(index, 0, 1, labelling.labels[index])]:
            label = "mouth" if piece.label in _IN_THE_MOUTH else piece.label or OTHER
            face.lines.setdefault(label, []).append(_cut(stroke.points, piece) if pieces else stroke.points)
            face.ids.setdefault(label, []).append(stroke.id)
    # A traced picture is finished, so if it has a nose and no mouth, that nose is a small round mouth.
    if sketch.traced and "mouth" not in face.lines and "nose" in face.lines and "nose" not in sketch.labels:
        face.lines["mouth"], face.ids["mouth"] = face.lines.pop("nose"), face.ids.pop("nose")
    return face


def _cut(points: Array, piece: Piece) -> Array:
    along = arc_lengths(points)
    start, end = piece.start * along[-1], piece.end * along[-1]
    wanted = [start, *along[(start < along) & (along < end)], end]
    return np.transpose([np.interp(wanted, along, axis) for axis in points.T])
