"""The labeller of one subject: it finds the things in a sketch, and then the parts of each."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from os import PathLike
from typing import Self

import numpy as np

from sketch_analyzer.errors import SketchError, check_choice
from sketch_analyzer.estimator import Estimator, check_seed
from sketch_analyzer.ink import Sketch, Stroke
from sketch_analyzer.ink.checks import check_sketch, check_sketches
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.arguments import StrokeLabels, in_one_spelling, labelled, with_only
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.picture.combining import combined
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.labelling.picture.finding import things_of
from sketch_analyzer.labelling.picture.parts import parts_of_things
from sketch_analyzer.labelling.result import OTHER, Labelling, Thing
from sketch_analyzer.labelling.scorers import PaperScorer
from sketch_analyzer.labelling.storage import pack, unpack
from sketch_analyzer.labelling.subjects import BUNDLED, bundled_model
from sketch_analyzer.things.recogniser import Recogniser, known_prototype, prototype_of
from sketch_analyzer.threads import one_thread
from sketch_analyzer.wording import counted

SKETCHES_AT_ONCE = 2000
SPLITS_TRIED = 40  # Of a subject's examples.
SCATTERED_IN = 0.1  # If this share of them would be split, no drawing of the subject is.


class Labeller(Estimator):
    """Names the things in a sketch, and their parts. `load` gives a trained one; `fit` teaches a subject.

    `method` is "default" or "paper", the 2007 algorithm as published. `kernel` is "polynomial" or "linear".
    `grouping` is True, False, or some of "structural", "overlap" and "semantic". `random_state` seeds the
    training. `base` names a bundled subject to add to.

    It is a scikit-learn estimator, so `cross_val_score(Labeller(), sketches)` and `GridSearchCV` work.
    """

    def __init__(
        self,
        method: str = "default",
        kernel: str = "polynomial",
        grouping: bool | Collection[str] = True,
        random_state: int | None = 0,
        base: str | None = None,
    ) -> None:
        self.method = check_choice("method", method, settings.METHODS)
        self.kernel = check_choice("kernel", kernel, settings.KERNELS)
        self.grouping, self.random_state, self.base = grouping, random_state, base
        self.subject: str | None = None
        self._model: Model | None = None
        for kind in self._groupings:
            check_choice("grouping", kind, settings.GROUPINGS)
        check_seed(random_state)
        if base is not None:
            check_choice("bundled subject", base, BUNDLED)

    @staticmethod
    def load(subject: str | PathLike[str] = "auto", method: str = "default") -> "Labeller":
        """The trained labeller of a `subject`, by the `method` "default" or "paper".

        `subject` is "auto" for whatever is drawn, the name of a bundled subject or of one of the user's sets,
        or the path of labelled sketches, such as an exported set, which are learned now.
        """
        from sketch_analyzer.api import labeller_for

        return labeller_for(subject, method)

    def fit(
        self,
        sketches: Iterable[Sketch],
        y: StrokeLabels | None = None,
        *,
        subject: str | None = None,
        most_copied_strokes: float = np.inf,
    ) -> Self:
        """Learns from the labelled strokes of `sketches`; the others are context. Returns itself.

        `y` replaces the sketches' own labels: a list for each sketch, with a label or None for each stroke.
        `subject` is the name that answers give to the whole, by default the sketches' `word`.
        Training adds tilted, mirrored and otherwise varied copies of the sketches. `most_copied_strokes`
        limits the strokes in those copies, which gives a rougher model sooner.
        """
        from sketch_analyzer.labelling.training import train_model  # Labelling alone needs no libsvm.

        sketches = in_one_spelling(labelled(sketches, y), bundled(self.base).names if self.base else ())
        if not isinstance(subject, str | None):
            raise SketchError(f"a subject's name must be text, not {type(subject).__name__}")
        subject = subject or next((sketch.word for sketch in sketches if sketch.word), "drawing")
        base, rng = bundled_model(self.base) if self.base else None, np.random.default_rng(self.random_state)
        options = self.method, self.kernel, self._groupings
        model = train_model(sketches, subject, *options, base, rng, most_copied_strokes=most_copied_strokes)
        examples = [own for sketch in sketches if (own := _without_strays(sketch))]
        prototype = prototype_of(examples or [each.strokes for each in sketches if each.strokes], self.base)
        self._model = replace(model, prototype=prototype)
        vars(self).pop("_recogniser", None)
        self.subject = subject
        if self._would_split(examples[-SPLITS_TRIED:]):
            self._model = replace(self._model, scattered=True)
        return self

    def label(
        self, sketch: Sketch, fixed: Mapping[int, str] | None = None, previous: Labelling | None = None
    ) -> Labelling:
        """Names the things in a sketch, and their parts. The sketch's own labels and things are ignored.

        `fixed` holds the user's corrections: labels by stroke index. `previous` is the answer for this sketch
        before it last changed: finished things then stay, and the rest changes only on better evidence.
        """
        return self.analyse(with_only(sketch, fixed), previous)

    def analyse(self, sketch: Sketch, previous: Labelling | None = None) -> Labelling:
        """As `label`, but takes the sketch's own labels, spans, parts and things as corrections."""
        if previous is not None and not isinstance(previous, Labelling):
            raise SketchError(f"previous must be an earlier answer, not {type(previous).__name__}")
        return self._answers([Edit(check_sketch(sketch), previous)])[0]

    def label_many(self, sketches: Iterable[Sketch]) -> list[Labelling]:
        """The same as `label` of each sketch, but faster."""
        edits = (Edit(with_only(sketch)) for sketch in check_sketches(sketches))
        batches = iter(lambda: list(islice(edits, SKETCHES_AT_ONCE)), [])
        return [answer for batch in batches for answer in self._answers(batch)]

    def predict(self, sketches: Iterable[Sketch]) -> list[list[str | None]]:
        """For each sketch, the label of each stroke. `label_many` gives the whole answers."""
        return [answer.labels for answer in self.label_many(sketches)]

    def score(self, sketches: Iterable[Sketch], y: StrokeLabels | None = None) -> float:
        """The share of a sketch's labelled strokes that it gets right, from 0 to 1, averaged over `sketches`.

        `y` replaces their own labels, as in `fit`.
        """
        from sketch_analyzer.labelling.measures import accuracy  # Labelling alone does not need it.

        sketches = labelled(sketches, y)
        return accuracy(sketches, self.label_many(sketches))

    def __sklearn_is_fitted__(self) -> bool:
        return self._model is not None

    def __repr__(self) -> str:
        if self._model is None:
            return super().__repr__()
        return f"<{super().__repr__()} of {self.subject!r}: {counted(len(self.names), 'label')}>"

    @property
    def model(self) -> Model:
        """All that it has learned."""
        if self._model is None:
            raise SketchError("this labeller has learned nothing yet: call fit or load first")
        return self._model

    @property
    def names(self) -> tuple[str, ...]:
        """The labels that it can give."""
        return tuple(name for name in dict.fromkeys(self.model.names) if name is not None)

    def renamed(self, subject: str, names: Mapping[str, str | None]) -> Self:
        """A copy that answers under other names. Labels may merge; one named None becomes plain ink."""
        renamed = [name and names.get(name, name) for name in self.model.names]
        prototype = self.model.prototype or known_prototype(self.model.subject)
        return self.from_model(replace(self.model, subject=subject, names=renamed, prototype=prototype))

    def to_bytes(self) -> bytes:
        """The model, as a cache that another version may not read. To share a subject, export its set."""
        return pack(self.model)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """The labeller that `to_bytes` stored."""
        return cls.from_model(unpack(data, Model))

    @classmethod
    def from_model(cls, model: Model) -> Self:
        """The labeller of a trained model."""
        method = "paper" if isinstance(model.scorer, PaperScorer) else "default"
        labeller = cls(method, grouping=tuple(model.groupings) == settings.GROUPINGS or model.groupings)
        labeller._model, labeller.subject = model, model.subject
        return labeller

    @one_thread()
    def _answers(self, edits: Sequence[Edit]) -> list[Labelling]:
        found = [sorted(things, key=lambda thing: thing.strokes[0]) for things in self._things(edits)]
        parts = parts_of_things(edits, found, self._model_of, self._stray)
        return [
            combined(edit.sketch, things, own, self.subject)
            for edit, things, own in zip(edits, found, parts, strict=True)
        ]

    @property
    def _groupings(self) -> tuple[str, ...]:
        if isinstance(self.grouping, bool | np.bool_):
            return settings.GROUPINGS if self.grouping else ()
        several = isinstance(self.grouping, Collection) and not isinstance(self.grouping, str)
        return tuple(self.grouping) if several else (str(self.grouping),)

    @property
    def _stray(self) -> str | None:
        """The label of the strokes of a thing that has no parts."""
        return OTHER if OTHER in self.model.names else None

    @cached_property
    def _recogniser(self) -> Recogniser:
        model = self.model
        return Recogniser({model.subject: model.prototype} if model.prototype else {})

    def _things(self, edits: Sequence[Edit]) -> list[list[Thing]]:
        model = self.model
        return things_of(model.subject, self._recogniser, edits, model.scattered)

    @one_thread()
    def _would_split(self, examples: Sequence[Sequence[Stroke]]) -> bool:
        """Whether many of them would be taken for several things, as a house with its tree is."""
        found = self._things([Edit(Sketch(strokes)) for strokes in examples]) if examples else []
        return sum(len(things) > 1 for things in found) >= max(1, SCATTERED_IN * len(found))

    def _model_of(self, subject: str) -> Model | None:
        """What names the parts of this subject's things, if anything does."""
        return self.model if subject == self.model.subject else None


def _without_strays(sketch: Sketch) -> list[Stroke]:
    """The strokes that draw the subject; none, if the sketch has no label to say that it shows it."""
    if not set(sketch.used_labels()) - {OTHER}:
        return []
    return [stroke for stroke, label in zip(sketch.strokes, sketch.labels, strict=True) if label != OTHER]


def bundled(name: str, method: str = "default") -> Labeller:
    """The labeller of a subject that comes with the program."""
    return Labeller.from_model(bundled_model(name, method))
