"""The labeller of whatever a picture shows."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NoReturn, Self

from sketch_analyzer.errors import SketchError
from sketch_analyzer.labelling.labeller import Labeller
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.labelling.picture.finding import any_things
from sketch_analyzer.labelling.result import Thing
from sketch_analyzer.labelling.subjects import BUNDLED, bundled_model
from sketch_analyzer.things.names import subject_of
from sketch_analyzer.things.recogniser import Recogniser


class Auto(Labeller):
    """Finds every known subject and each of the `taught` ones, which win over those of their name or kind."""

    def __init__(self, taught: Iterable[Labeller] = (), method: str = "default") -> None:
        super().__init__(method)
        self.taught = tuple(taught)
        self._models = {labeller.model.subject: labeller.model for labeller in self.taught}

    def fit(self, *args: object, **kwargs: object) -> NoReturn:
        """Refuses: this labeller comes trained."""
        raise SketchError('"auto" cannot be fitted: Labeller().fit(sketches) learns a subject')

    @property
    def model(self) -> Model:
        """Refuses: each subject has a model of its own."""
        raise SketchError('"auto" has a model for each subject: load one subject by its name')

    @property
    def names(self) -> tuple[str, ...]:
        """The labels that it can give, over all subjects."""
        models = filter(None, map(self._model_of, (*self._models, *BUNDLED)))
        return tuple(dict.fromkeys(name for model in models for name in model.names if name is not None))

    def __sklearn_clone__(self) -> Self:
        return type(self)(self.taught, self.method)

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return "<Labeller of 'auto'>"

    @cached_property
    def _recogniser(self) -> Recogniser:
        return Recogniser({name: model.prototype for name, model in self._models.items() if model.prototype})

    @property
    def _stray(self) -> None:
        return None

    def _things(self, edits: Sequence[Edit]) -> list[list[Thing]]:
        return any_things(self._recogniser, edits)

    def _model_of(self, subject: str) -> Model | None:
        known = subject_of(subject)
        return self._models.get(subject) or (bundled_model(known, self.method) if known in BUNDLED else None)
