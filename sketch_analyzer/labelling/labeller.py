"""The labeller that programs use, and `Auto`, which chooses among several."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.crowds import main_strokes, spread
from sketch_analyzer.labelling.layout import Layout, batches, lines_of
from sketch_analyzer.labelling.model import Model, pack, unpack
from sketch_analyzer.labelling.reading import Hints, read
from sketch_analyzer.labelling.recogniser import sketch_rows
from sketch_analyzer.labelling.result import Labelling
from sketch_analyzer.labelling.subjects import BUNDLED, bundled_model


class _Labels:
    subject: str | None = None

    def label(
        self, sketch: Sketch, fixed: Mapping[int, str] | None = None, previous: Labelling | None = None
    ) -> Labelling:
        """Names the parts of a sketch.

        `fixed` holds the user's corrections, by stroke. `previous` is the answer for this sketch before it
        gained its last strokes: its subject and labels then change only on clearly better evidence.
        """
        (lines,) = lines_of([sketch])
        if not len(lines):
            return Labelling(self.subject, [], [], [])
        main = main_strokes(lines)
        fixed, shown = fixed or {}, previous.labels if previous else []
        hints = Hints(
            {place: fixed[index] for place, index in enumerate(main.tolist()) if index in fixed},
            previous.subject if previous else None,
            {place: shown[index] for place, index in enumerate(main.tolist()) if index < len(shown)},
        )
        (answer,) = self._read(Described(Layout.of(lines[None, main])), hints)
        return spread(answer, lines, main, fixed if answer.subject else {})

    def label_many(self, sketches: Iterable[Sketch]) -> list[Labelling]:
        """The same as `label` of each sketch, several times faster."""
        drawn = lines_of(list(sketches))
        mains = [main_strokes(lines) for lines in drawn]
        answers = [Labelling(self.subject, [], [], []) for _ in drawn]
        for indices, layout in batches([lines[main] for lines, main in zip(drawn, mains, strict=True)]):
            for index, answer in zip(indices, self._read(Described(layout), Hints()), strict=True):
                answers[index] = spread(answer, drawn[index], mains[index], {})
        return answers

    def _read(self, described: Described, hints: Hints) -> list[Labelling]:
        raise NotImplementedError


class Labeller(_Labels):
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
        self.method, self.kernel, self.grouping = method, kernel, grouping
        self.random_state, self.base = random_state, base
        self._model: Model | None = None
        _check("method", [method], settings.METHODS)
        _check("kernel", [kernel], settings.KERNELS)
        _check("grouping", self._groupings, settings.GROUPINGS)

    def fit(self, sketches: Iterable[Sketch], subject: str | None = None) -> Self:
        """Learns from the labelled strokes; the others are context. `subject` defaults to their word."""
        from sketch_analyzer.labelling.training import Trainer  # Labelling alone needs no libsvm.

        sketches = list(sketches)
        subject = subject or next((sketch.word for sketch in sketches if sketch.word), "drawing")
        trainer = Trainer(self.method, self.kernel, self._groupings, np.random.default_rng(self.random_state))
        self._model = trainer.model(sketches, subject, bundled_model(self.base) if self.base else None)
        self.subject = subject
        return self

    @property
    def model(self) -> Model:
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
        return self.from_model(replace(self.model, subject=subject, names=renamed))

    def to_bytes(self) -> bytes:
        """The trained model, as a cache: another version of the program may need to train it again."""
        return pack(self.model)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls.from_model(unpack(data, Model))

    @classmethod
    def from_model(cls, model: Model) -> Self:
        labeller = cls("paper" if model.paper else "default", grouping=model.groupings)
        labeller._model, labeller.subject = model, model.subject
        return labeller

    @property
    def _groupings(self) -> tuple[str, ...]:
        if isinstance(self.grouping, bool):
            return settings.GROUPINGS if self.grouping else ()
        return (self.grouping,) if isinstance(self.grouping, str) else tuple(self.grouping)

    def _read(self, described: Described, hints: Hints) -> list[Labelling]:
        return read(self.model, described, hints)


class Auto(_Labels):
    """Labels each sketch as the subject that it most looks like, or as none."""

    def __init__(self, labellers: Sequence[Labeller]) -> None:
        self._models = [labeller.model for labeller in labellers]

    def _read(self, described: Described, hints: Hints) -> list[Labelling]:
        count = described.layout.count
        chosen = self._choose(described, hints)
        answers = [Labelling(None, [None] * count, [0.0] * count, []) for _ in chosen]
        for index, model in enumerate(self._models):
            rows = np.flatnonzero(chosen == index)
            if len(rows):
                for row, answer in zip(rows, read(model, described.take(rows), hints), strict=True):
                    answers[row] = answer
        return answers

    def _choose(self, described: Described, hints: Hints) -> np.ndarray:
        """The index of each sketch's model; one past the last for none."""
        rows = sketch_rows(described)
        scores = np.full((len(self._models) + 1, len(rows)), settings.KNOWN_ABOVE)
        for index, model in enumerate(self._models):
            score = model.recogniser.scores(rows)[:, 0] if model.recogniser else -np.inf
            if model.subject not in BUNDLED:
                # Whoever teaches their own houses wants those labels, once the drawing is like their set.
                score = score + np.where(score > settings.BENEFIT_OF_DOUBT, 2, 0)
            if model.subject == hints.subject:
                score = score + (np.inf if hints.fixed and model.recogniser else settings.SUBJECT_LOYALTY)
            scores[index] = score
        return scores.argmax(axis=0)


def bundled(name: str, method: str = "default") -> Labeller:
    """The labeller of a subject that comes with the program."""
    _check("method", [method], settings.METHODS)
    return Labeller.from_model(bundled_model(name, method))


def _check(setting: str, values: Iterable[str], allowed: Sequence[str]) -> None:
    for value in values:
        if value not in allowed:
            raise SketchError(f"there is no {setting} {value!r}: choose from {', '.join(allowed)}")
