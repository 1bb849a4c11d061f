"""Who, of the people enrolled, drew this?"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.hand_model import HandModel
from sketch_analyzer.authorship.paper_model import CLASSIFIERS, PaperModel
from sketch_analyzer.authorship.style import Style, StyleReader, style_of
from sketch_analyzer.errors import SketchError, check_choice
from sketch_analyzer.ink import Sketch
from sketch_analyzer.threads import one_thread

METHODS = ("default", "paper")


@dataclass(frozen=True)
class Identification:
    """`ranking` holds every enrolled author, likeliest first; with `someone_new` its probabilities sum to 1.

    `author` is None when someone new is likelier than not, and also without `enough_ink`.
    """

    author: str | None
    ranking: list[tuple[str, float]]
    someone_new: float
    enough_ink: bool


class AuthorRecognizer:
    """Tells who drew a sketch. `method="paper"` is SAR as published, whose `classifier` is knn or svm."""

    def __init__(self, method: str = "default", random_state: int = 0, classifier: str = "knn") -> None:
        self.method = check_choice("method", method, METHODS)
        self.random_state = random_state
        self.classifier = check_choice("classifier", classifier, CLASSIFIERS)
        self.authors: list[str] = []
        self._model: HandModel | PaperModel | None = None
        self._reader = StyleReader()
        self._known: dict[object, Style] = {}

    def fit(self, sketches: Iterable[Sketch]) -> Self:
        """Enrols each sketch's `author`, and nobody else. Drawings of the last fit are not measured again."""
        sketches = list(sketches)
        keys = [(each.strokes, each.traced) for each in sketches]
        styles = [self._known.get(key) or style_of(each) for key, each in zip(keys, sketches, strict=True)]
        self._known = dict(zip(keys, styles, strict=True))
        return self.fit_measured(Drawings(sketches, styles))

    @one_thread()
    def fit_measured(self, drawings: Drawings) -> Self:
        """As `fit`, for drawings that are already measured."""
        if not drawings:
            raise SketchError("there are no drawings to learn from")
        if self.method == "paper":
            self._model = PaperModel(drawings.styles, drawings.people, self.classifier, self.random_state)
        else:
            self._model = HandModel(drawings.styles, drawings.people)
        self.authors = sorted(set(drawings.authors))
        return self

    def identify(self, sketch: Sketch) -> Identification:
        """Ranks the enrolled authors. It is quickest on a drawing that grows from call to call."""
        return self.identify_measured(self._reader.read(sketch))

    @one_thread()
    def identify_measured(self, style: Style) -> Identification:
        """As `identify`, for a drawing that is already measured."""
        if self._model is None:
            raise SketchError("nobody is enrolled: call fit first")
        logs = self._model.log_probabilities(style)
        if not len(style.features):
            logs = np.full(len(logs), -np.log(len(logs)))
        *shares, someone_new = np.exp(logs).tolist()
        ranking = [(self.authors[i], shares[i]) for i in np.argsort(-logs[:-1], kind="stable").tolist()]
        named = style.enough_ink and someone_new <= 0.5
        return Identification(ranking[0][0] if named else None, ranking, someone_new, style.enough_ink)
