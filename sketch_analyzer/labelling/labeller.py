"""The labeller of one subject."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from typing import Self

import numpy as np

from sketch_analyzer.errors import SketchError, check_choice
from sketch_analyzer.estimator import Estimator, check_seed
from sketch_analyzer.ink import Sketch, Stroke
from sketch_analyzer.ink.checks import check_sketches
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.base import BaseLabeller
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.labelling.picture.finding import things_of
from sketch_analyzer.labelling.result import OTHER, Thing
from sketch_analyzer.labelling.scorers import PaperScorer
from sketch_analyzer.labelling.storage import pack, unpack
from sketch_analyzer.labelling.subjects import BUNDLED, bundled_model
from sketch_analyzer.things.recogniser import Recogniser, known_prototype, prototype_of
from sketch_analyzer.threads import one_thread
from sketch_analyzer.wording import counted

SPLITS_TRIED = 40  # Of a subject's examples.
SCATTERED_IN = 0.1  # If this share of them would be split, no drawing of the subject is.


StrokeLabels = Iterable[Iterable[str | None]]  # For each sketch, a label or None for each stroke.


class Labeller(BaseLabeller, Estimator):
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
        most_copied: float = np.inf,
    ) -> Self:
        """Learns from the labelled strokes of `sketches`; the others are context. Returns itself.

        `y` replaces the sketches' own labels: a list for each sketch, with a label or None for each stroke.
        `subject` is the name that answers give to the whole, by default the sketches' `word`.
        It learns from varied copies too. `most_copied` bounds their strokes, for a quicker, rougher model.
        """
        from sketch_analyzer.labelling.training import train_model  # Labelling alone needs no libsvm.

        sketches = _labelled(sketches, y)
        if not isinstance(subject, str | None):
            raise SketchError(f"a subject's name must be text, not {type(subject).__name__}")
        subject = subject or next((sketch.word for sketch in sketches if sketch.word), "drawing")
        base, rng = bundled_model(self.base) if self.base else None, np.random.default_rng(self.random_state)
        model = train_model(
            sketches, subject, self.method, self.kernel, self._groupings, base, rng, most_copied=most_copied
        )
        examples = [own for sketch in sketches if (own := _without_strays(sketch))]
        prototype = prototype_of(examples or [each.strokes for each in sketches if each.strokes], self.base)
        self._model = replace(model, prototype=prototype)
        vars(self).pop("_recogniser", None)
        self.subject = subject
        if self._would_split(examples[-SPLITS_TRIED:]):
            self._model = replace(self._model, scattered=True)
        return self

    def predict(self, sketches: Iterable[Sketch]) -> list[list[str | None]]:
        """For each sketch, the label of each stroke. `label_many` gives the whole answers."""
        return [answer.labels for answer in self.label_many(sketches)]

    def score(self, sketches: Iterable[Sketch], y: StrokeLabels | None = None) -> float:
        """The share of a sketch's labelled strokes that it gets right, from 0 to 1, averaged over `sketches`.

        `y` replaces their own labels, as in `fit`.
        """
        from sketch_analyzer.labelling.measures import accuracy  # Labelling alone does not need it.

        sketches = _labelled(sketches, y)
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

    @property
    def _groupings(self) -> tuple[str, ...]:
        if isinstance(self.grouping, bool | np.bool_):
            return settings.GROUPINGS if self.grouping else ()
        several = isinstance(self.grouping, Collection) and not isinstance(self.grouping, str)
        return tuple(self.grouping) if several else (str(self.grouping),)

    @property
    def _stray(self) -> str | None:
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
        return self.model if subject == self.model.subject else None


def _labelled(sketches: Iterable[Sketch], y: StrokeLabels | None) -> list[Sketch]:
    """The sketches under the labels in `y`, if it is given. A stroke whose label changes loses its spans."""
    sketches = list(check_sketches(sketches))
    if isinstance(y, str):
        raise SketchError(f"y holds the strokes' labels: to name the subject, give subject={y!r}")
    rows = [sketch.labels for sketch in sketches] if y is None else list(y) if _is_list(y) else []
    if len(rows) != len(sketches) or not all(map(_is_list, rows)):
        raise SketchError(f"y must hold a list of stroke labels for each of the {len(sketches):,} sketches")
    for number, (sketch, row) in enumerate(zip(sketches, map(list, rows), strict=True)):
        if len(row) != len(sketch.strokes) or not all(isinstance(label, str | None) for label in row):
            raise SketchError(
                f"the sketch at index {number} needs a label, as text or None, "
                f"for each of its {len(sketch.strokes):,} strokes"
            )
        if row != sketch.labels:
            index = sketch.index_by_id()
            same = {id for id, i in index.items() if row[i] == sketch.labels[i]}
            spans = tuple(span for span in sketch.spans if span.stroke_id in same)
            sketches[number] = replace(sketch, labels=[label and str(label) for label in row], spans=spans)
    return sketches


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _without_strays(sketch: Sketch) -> list[Stroke]:
    """The strokes that draw the subject; none, if the sketch has no label to say that it shows it."""
    if not set(sketch.used_labels()) - {OTHER}:
        return []
    return [stroke for stroke, label in zip(sketch.strokes, sketch.labels, strict=True) if label != OTHER]


def bundled(name: str, method: str = "default") -> Labeller:
    """The labeller of a subject that comes with the program."""
    return Labeller.from_model(bundled_model(name, method))
