"""Finding the faces in a picture, and naming their parts, in the same way for the window and the command."""

from collections.abc import Sequence
from functools import cached_property

from sketch_analyzer.expression.overrides import Overrides
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Auto, Labelling, bundled


class FaceLabeller:
    """Names the parts of faces, and leaves any other drawing unlabelled. Its models load when first used."""

    @cached_property
    def _auto(self) -> Auto:
        return Auto([bundled("face")])

    def analyse(self, sketch: Sketch, previous: Labelling | None = None) -> Labelling:
        """Keeps to what a person has said in the sketch, but not to labels of some other scheme than ours."""
        face = bundled("face")
        if not {*sketch.labels} <= {None, *face.model.names}:
            sketch = sketch.with_labels([None] * len(sketch.strokes))
        return (face if Overrides.of(sketch).is_face else self._auto).analyse(sketch, previous)

    def analyse_many(self, sketches: Sequence[Sketch]) -> list[Labelling]:
        """The same for many sketches, faster."""
        plain = iter(self._auto.label_many([sketch for sketch in sketches if not _spoken_of(sketch)]))
        return [self.analyse(sketch) if _spoken_of(sketch) else next(plain) for sketch in sketches]


def _spoken_of(sketch: Sketch) -> bool:
    return bool(
        any(sketch.labels) or sketch.spans or sketch.things or sketch.parts or Overrides.of(sketch).is_face
    )
