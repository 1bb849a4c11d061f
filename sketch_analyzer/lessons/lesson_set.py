"""A teacher's set as it travels in a lesson: ink and labels, and nothing about who drew them."""

from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import blake2b
from tempfile import TemporaryDirectory

import msgspec

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import encode_sketch
from sketch_analyzer.ink import Group, Sketch, Stroke
from sketch_analyzer.labelling import Labeller
from sketch_analyzer.library import Library, SetContents, TrainingSet, learning


@dataclass(frozen=True, slots=True)
class LessonSet:
    """`labels` has each label with those of the bundled subject `base` that it stands for."""

    sketches: tuple[Sketch, ...]
    labels: dict[str, list[str]]
    base: str | None = None

    @classmethod
    def of_set(cls, training_set: TrainingSet) -> "LessonSet":
        """The sketches that the set's own model learns from."""
        ids = sorted(learning.chosen_ids(training_set, learning.MOST_TRAINED))
        if not (ids or training_set.base):
            raise SketchError(
                f'the set "{training_set.name}" has no labelled sketch yet: add some to teach it'
            )
        labels = {entry.name: entry.inherited for entry in training_set.vocabulary().entries.values()}
        return cls(tuple(map(_anonymous, training_set.sketches(ids).values())), labels, training_set.base)

    @classmethod
    def of_contents(cls, contents: SetContents) -> "LessonSet":
        """The same for labelled files."""
        with TemporaryDirectory() as folder:
            return cls.of_set(
                _set_in(folder, replace(contents, sketches=[*map(_anonymous, contents.sketches)]))
            )

    def learned(self) -> list[str]:
        """The labels that a model of it can give."""
        used = {label for sketch in self.sketches for label in sketch.labels}
        used |= {span.label for sketch in self.sketches for span in sketch.spans}
        return [label for label, inherited in self.labels.items() if inherited or label in used]

    def labeller(self, subject: str, library: Library) -> Labeller:
        """Its model, under the name `subject`. It is trained once and cached in the library."""
        content = [msgspec.json.encode([self.labels, self.base]), *map(encode_sketch, self.sketches)]
        name, cache = blake2b(b"\n".join(content), digest_size=16).hexdigest(), library.classes.models
        revision = cache.revision
        with suppress(SketchError):  # A model of another version is trained again.
            if data := cache.get(name):
                return Labeller.from_bytes(data).renamed(subject, {})
        # A library of its own trains it as any set is trained, and keeps it out of the user's sets.
        with TemporaryDirectory() as folder:
            contents = SetContents(list(self.sketches), base=self.base, labels=self.labels)
            labeller = learning.labeller_of(_set_in(folder, contents))
        cache.put(name, revision, labeller.to_bytes())
        return labeller.renamed(subject, {})


def _set_in(folder: str, contents: SetContents) -> TrainingSet:
    sets, name = Library(folder).sets, "for the lesson"
    sets.merge(name, contents)
    return sets.get(name)


def _anonymous(sketch: Sketch) -> Sketch:
    """Built from what a model needs, so that no name, id, time or other field comes along."""
    index = sketch.index_by_id()
    return Sketch(
        [Stroke(stroke.points) for stroke in sketch.strokes],
        sketch.labels,
        traced=sketch.traced,
        spans=[replace(span, stroke_id=index[span.stroke_id]) for span in sketch.spans],
        parts=[Group(tuple(index[id] for id in part.stroke_ids)) for part in sketch.parts],
    )
