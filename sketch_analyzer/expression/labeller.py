"""Finding the faces in a picture, and naming their parts, in the same way for the window and the command."""

from collections.abc import Sequence
from dataclasses import replace

from sketch_analyzer.expression.overrides import Overrides
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Auto, Labelling, Thing, bundled
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.things.recogniser import features

FACE = "face"
# Whoever poses a rig means to draw a face, so it needs a lower probability here than a name does elsewhere.
MEANT_ABOVE = 0.25
STILL_MEANT_ABOVE = 0.04  # Once it is on the screen as a face, and a part is being redrawn.
FEWEST_STROKES = 3  # A "face" of fewer may be an eye of a face with no head.


class FaceLabeller(Auto):
    """As `Auto`, with none of the user's sets, but quicker to take an unfinished or headless face for one."""

    def analyse(self, sketch: Sketch, previous: Labelling | None = None) -> Labelling:
        """Keeps to what a person has said in the sketch, but not to a face's labels of some other scheme."""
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
        plain = iter(self.label_many([sketch for sketch in sketches if not _spoken_of(sketch)]))
        return [self.analyse(sketch) if _spoken_of(sketch) else next(plain) for sketch in sketches]

    def _things(self, edits: Sequence[Edit]) -> list[list[Thing]]:
        return [self._with_a_face(*found) for found in zip(edits, super()._things(edits), strict=True)]

    def _with_a_face(self, edit: Edit, things: list[Thing]) -> list[Thing]:
        """If no thing is a face, the likeliest to be one becomes one, or all of them together do."""
        faces = [thing for thing in things if thing.subject == FACE]
        if not things or any(len(face.strokes) >= FEWEST_STROKES for face in faces):
            return things
        candidates = [(0.0 if t in faces else t.probabilities.get(FACE, 0.0), t.strokes) for t in things]
        if len(things) > 1 and not edit.things:  # With no head around them, features may be taken apart.
            (together,) = self._recogniser.probabilities(features([edit.sketch.strokes]))
            everything = list(range(len(edit.sketch.strokes)))
            candidates.insert(0, (float(together[self._recogniser.names.index(FACE)]), everything))
        probability, strokes = max(candidates, key=lambda candidate: candidate[0])
        like = next(thing for thing in things if thing.strokes[0] in strokes)
        if edit.shown_subject(strokes) == FACE:
            meant = probability > STILL_MEANT_ABOVE
        else:  # What is plainly a pig or a clock stays one.
            meant = probability > MEANT_ABOVE and not (like.subject and like.strokes == strokes)
        if not (meant or (Overrides.of(edit.sketch).is_face and not faces)):
            return things
        guesses = [FACE, *(guess for guess in like.guesses if guess != FACE)][: len(like.guesses)]
        face = replace(
            like, subject=FACE, confidence=probability, guesses=guesses, strokes=strokes, writing=False
        )
        return [face, *(thing for thing in things if thing.strokes[0] not in strokes)]


def _spoken_of(sketch: Sketch) -> bool:
    said = any(sketch.labels) or sketch.spans or sketch.things or sketch.parts
    return bool(said or Overrides.of(sketch).is_face)
