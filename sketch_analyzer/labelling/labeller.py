"""The labeller of one subject."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from sketch_analyzer.errors import SketchError, check_choice
from sketch_analyzer.ink import Sketch, Stroke
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.base import BaseLabeller
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.labelling.picture.finding import things_of
from sketch_analyzer.labelling.result import OTHER, Thing
from sketch_analyzer.labelling.scorers import PaperScorer
from sketch_analyzer.labelling.storage import pack, unpack
from sketch_analyzer.labelling.subjects import bundled_model
from sketch_analyzer.things.recogniser import Recogniser, known_prototype, prototype_of
from sketch_analyzer.threads import one_thread

SPLITS_TRIED = 40  # Of a subject's examples.
SCATTERED_IN = 0.1  # If this share of them would be split, no drawing of the subject is.


class Labeller(BaseLabeller):
    """Learns the parts of one subject from labelled sketches, and names them in new ones.

    `method` is "default" or "paper", the 2007 algorithm as published. `kernel` is "polynomial" or "linear".
    `grouping` is True, False, or some of "structural", "overlap" and "semantic". `base` names a bundled
    subject to add to.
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
        self._recogniser: Recogniser | None = None
        for kind in self._groupings:
            check_choice("grouping", kind, settings.GROUPINGS)

    def fit(
        self, sketches: Iterable[Sketch], subject: str | None = None, most_copied: float = np.inf
    ) -> Self:
        """Learns from the labelled strokes; the others are context. `subject` defaults to their word.

        It learns from varied copies too. `most_copied` bounds their strokes, for a quicker, rougher model.
        """
        from sketch_analyzer.labelling.training import train_model  # Labelling alone needs no libsvm.

        sketches = list(sketches)
        subject = subject or next((sketch.word for sketch in sketches if sketch.word), "drawing")
        base, rng = bundled_model(self.base) if self.base else None, np.random.default_rng(self.random_state)
        model = train_model(
            sketches, subject, self.method, self.kernel, self._groupings, base, rng, most_copied=most_copied
        )
        examples = [own for sketch in sketches if (own := _without_strays(sketch))]
        prototype = prototype_of(examples or [each.strokes for each in sketches if each.strokes], self.base)
        self._model, self._recogniser = replace(model, prototype=prototype), None
        self.subject = subject
        if self._would_split(examples[-SPLITS_TRIED:]):
            self._model = replace(self._model, scattered=True)
        return self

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
        """The trained model, as a cache: another version of the program may need to train it again."""
        return pack(self.model)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """The labeller that `to_bytes` stored."""
        return cls.from_model(unpack(data, Model))

    @classmethod
    def from_model(cls, model: Model) -> Self:
        """The labeller of a trained model."""
        labeller = cls(
            "paper" if isinstance(model.scorer, PaperScorer) else "default", grouping=model.groupings
        )
        labeller._model, labeller.subject = model, model.subject
        return labeller

    @property
    def _groupings(self) -> tuple[str, ...]:
        if isinstance(self.grouping, bool):
            return settings.GROUPINGS if self.grouping else ()
        return (self.grouping,) if isinstance(self.grouping, str) else tuple(self.grouping)

    @property
    def _stray(self) -> str | None:
        return OTHER if OTHER in self.model.names else None

    def _things(self, edits: Sequence[Edit]) -> list[list[Thing]]:
        model = self.model
        self._recogniser = self._recogniser or Recogniser(
            {model.subject: model.prototype} if model.prototype else {}
        )
        return things_of(model.subject, self._recogniser, edits, model.scattered)

    @one_thread()
    def _would_split(self, examples: Sequence[Sequence[Stroke]]) -> bool:
        """Whether many of them would be taken for several things, as a house with its tree is."""
        found = self._things([Edit(Sketch(strokes)) for strokes in examples]) if examples else []
        return sum(len(things) > 1 for things in found) >= max(1, SCATTERED_IN * len(found))

    def _model_of(self, subject: str) -> Model | None:
        return self.model if subject == self.model.subject else None


def _without_strays(sketch: Sketch) -> list[Stroke]:
    """The strokes that draw the subject; none, if the sketch has no label to say that it shows it."""
    if not set(sketch.used_labels()) - {OTHER}:
        return []
    return [stroke for stroke, label in zip(sketch.strokes, sketch.labels, strict=True) if label != OTHER]


def bundled(name: str, method: str = "default") -> Labeller:
    """The labeller of a subject that comes with the program."""
    return Labeller.from_model(bundled_model(name, method))
