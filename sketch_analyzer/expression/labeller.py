"""Finding the faces in a picture, and naming their parts, in the same way for the window and the command."""

from collections.abc import Sequence
from dataclasses import replace

from sketch_analyzer.expression.faces import FACE, FEWEST_STROKES
from sketch_analyzer.expression.overrides import Overrides
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Auto, Labelling, Thing, bundled
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.things.recogniser import features

# Whoever poses a rig means to draw a face, so a face needs a lower probability here than elsewhere.
FACE_ABOVE = 0.25
STILL_A_FACE_ABOVE = 0.04  # Once it is on the screen as a face, and a part is being redrawn.
MOST_LOOSE_STROKES = 16  # In a face with no head. A drawing of more strokes and several things is a scene.


class FaceLabeller(Auto):
    """As `Auto`, with none of the user's sets, but quicker to take an unfinished or headless face for one."""

    def analyse(self, sketch: Sketch, previous: Labelling | None = None) -> Labelling:
        """The sketch's own labels stand, unless a face has labels that our face model does not know."""
        labelling = super().analyse(sketch, previous)
        ours = {None, *bundled(FACE).model.names}
        foreign = {
            index
            for thing in labelling.things
            if thing.subject == FACE and any(sketch.labels[index] not in ours for index in thing.strokes)
            for index in thing.strokes
        }
        if not foreign:
            return labelling
        return super().analyse(
            sketch.with_labels(None if i in foreign else x for i, x in enumerate(sketch.labels))
        )

    def analyse_many(self, sketches: Sequence[Sketch]) -> list[Labelling]:
        """The same for many sketches, faster."""
        plain = iter(self.label_many([sketch for sketch in sketches if not _has_corrections(sketch)]))
        return [self.analyse(sketch) if _has_corrections(sketch) else next(plain) for sketch in sketches]

    def _things(self, edits: Sequence[Edit]) -> list[list[Thing]]:
        return [self._with_a_face(*found) for found in zip(edits, super()._things(edits), strict=True)]

    def _with_a_face(self, edit: Edit, things: list[Thing]) -> list[Thing]:
        """If no thing is a face, the likeliest to be one may become one, or all of them together."""
        faces, count = [thing for thing in things if thing.subject == FACE], len(edit.sketch.strokes)
        if not things or any(len(face.strokes) >= FEWEST_STROKES for face in faces):
            return things
        candidates = [(0.0 if t in faces else t.probabilities.get(FACE, 0.0), t.strokes) for t in things]
        # With no head around them, the eyes and the mouth may have been taken for things of their own.
        if len(things) > 1 and count <= MOST_LOOSE_STROKES and not edit.things:
            (together,) = self._recogniser.probabilities(features([edit.sketch.strokes]))
            candidates.insert(0, (float(together[self._recogniser.names.index(FACE)]), list(range(count))))
        probability, strokes = max(candidates, key=lambda candidate: candidate[0])
        like = next(thing for thing in things if thing.strokes[0] in strokes)
        if edit.shown_subject(strokes) == FACE:
            is_face = probability > STILL_A_FACE_ABOVE
        else:  # What is plainly a pig or a clock stays one, and so does a doubtful corner of a scene.
            named = like.subject and like.strokes == strokes
            is_face = probability > FACE_ABOVE and not named and 2 * len(strokes) >= count
        if not (is_face or (Overrides.of(edit.sketch).is_face and not faces)):
            return things
        guesses = [FACE, *(guess for guess in like.guesses if guess != FACE)][: len(like.guesses)]
        face = replace(
            like, subject=FACE, confidence=probability, guesses=guesses, strokes=strokes, writing=False
        )
        return [face, *(thing for thing in things if thing.strokes[0] not in strokes)]


def _has_corrections(sketch: Sketch) -> bool:
    labelled = any(sketch.labels) or sketch.spans or sketch.things or sketch.parts
    return bool(labelled or Overrides.of(sketch).is_face)
