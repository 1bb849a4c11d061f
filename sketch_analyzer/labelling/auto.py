"""The labeller of whatever a picture shows."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from sketch_analyzer.errors import check_choice
from sketch_analyzer.labelling.base import BaseLabeller
from sketch_analyzer.labelling.labeller import Labeller
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.picture.edit import Edit
from sketch_analyzer.labelling.picture.finding import any_things
from sketch_analyzer.labelling.result import Thing
from sketch_analyzer.labelling.settings import METHODS
from sketch_analyzer.labelling.subjects import BUNDLED, bundled_model
from sketch_analyzer.things.names import subject_of
from sketch_analyzer.things.recogniser import Recogniser


class Auto(BaseLabeller):
    """Finds every known subject and each of the `taught` ones, which win over those of their name or kind."""

    def __init__(self, taught: Iterable[Labeller] = (), method: str = "default") -> None:
        self._models = {labeller.model.subject: labeller.model for labeller in taught}
        self._method = check_choice("method", method, METHODS)

    @cached_property
    def _recogniser(self) -> Recogniser:
        return Recogniser({name: model.prototype for name, model in self._models.items() if model.prototype})

    def _things(self, edits: Sequence[Edit]) -> list[list[Thing]]:
        return any_things(self._recogniser, edits)

    def _model_of(self, subject: str) -> Model | None:
        known = subject_of(subject)
        return self._models.get(subject) or (bundled_model(known, self._method) if known in BUNDLED else None)
