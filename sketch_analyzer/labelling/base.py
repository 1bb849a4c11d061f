"""What every labeller does with a sketch: find its things, and then the parts of each."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from numbers import Integral

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.ink.checks import check_sketch, check_sketches
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.picture.answer import as_said, combined
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.labelling.picture.parts import labelled_by
from sketch_analyzer.labelling.result import Labelling, Thing
from sketch_analyzer.threads import one_thread

SKETCHES_AT_ONCE = 2000


class BaseLabeller(ABC):
    subject: str | None = None

    def label(
        self, sketch: Sketch, fixed: Mapping[int, str] | None = None, previous: Labelling | None = None
    ) -> Labelling:
        """Names the things in a sketch, and their parts. The sketch's own labels and things are ignored.

        `fixed` holds the user's corrections: labels by stroke index. `previous` is the answer for this sketch
        before it last changed: finished things then stay, and the rest changes only on better evidence.
        """
        if fixed is not None and not _is_labels_by_index(fixed):
            raise SketchError('fixed must map stroke indices to labels, like {0: "head"}')
        return self.analyse(_bare(check_sketch(sketch), fixed or {}), previous)

    def analyse(self, sketch: Sketch, previous: Labelling | None = None) -> Labelling:
        """As `label`, but keeps to all that a person has said in the sketch: labels, spans, parts, things."""
        if previous is not None and not isinstance(previous, Labelling):
            raise SketchError(f"previous must be an earlier answer, not {type(previous).__name__}")
        return self._answers([Edit(check_sketch(sketch), previous)])[0]

    def label_many(self, sketches: Iterable[Sketch]) -> list[Labelling]:
        """The same as `label` of each sketch, but faster."""
        edits = (Edit(_bare(sketch, {})) for sketch in check_sketches(sketches))
        batches = iter(lambda: list(islice(edits, SKETCHES_AT_ONCE)), [])
        return [answer for batch in batches for answer in self._answers(batch)]

    @one_thread()
    def _answers(self, edits: Sequence[Edit]) -> list[Labelling]:
        found = [sorted(things, key=lambda thing: thing.strokes[0]) for things in self._things(edits)]
        parts = iter(
            self._parts(
                [(edit, thing) for edit, things in zip(edits, found, strict=True) for thing in things]
            )
        )
        return [
            combined(edit.sketch, things, list(islice(parts, len(things))), self.subject)
            for edit, things in zip(edits, found, strict=True)
        ]

    def _parts(self, things: Sequence[tuple[Edit, Thing]]) -> list[Labelling]:
        """Each thing's own labelling. The things of one subject are labelled together."""
        labellings, by_subject = {}, defaultdict(list)
        for number, (edit, thing) in enumerate(things):
            before, labelling = edit.unchanged.get(tuple(thing.strokes), (None, None))
            if before and labelling and before.subject == thing.subject:
                labellings[number] = labelling
            else:
                by_subject[thing.subject].append(number)
        for subject, numbers in by_subject.items():
            own = [(things[number][0], things[number][1].strokes) for number in numbers]
            if subject and (model := self._model_of(subject)):
                answers = labelled_by(model, own)
            else:
                answers = [as_said(len(each), edit.hints(each, subject), self._stray) for edit, each in own]
            labellings.update(zip(numbers, answers, strict=True))
        return [labellings[number] for number in range(len(things))]

    @property
    def _stray(self) -> str | None:
        """The label of the strokes of a thing that has no parts."""
        return None

    @abstractmethod
    def _things(self, edits: Sequence[Edit]) -> list[list[Thing]]: ...

    @abstractmethod
    def _model_of(self, subject: str) -> Model | None:
        """What names the parts of this subject's things, if anything does."""


def _is_labels_by_index(value: object) -> bool:
    return isinstance(value, Mapping) and all(
        isinstance(index, Integral) and int(index) >= 0 and isinstance(label, str | None)
        for index, label in value.items()
    )


def _bare(sketch: Sketch, fixed: Mapping[int, str]) -> Sketch:
    return Sketch(sketch.strokes, map(fixed.get, range(len(sketch.strokes))), traced=sketch.traced)
