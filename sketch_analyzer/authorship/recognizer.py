"""Who, of the people enrolled, drew this?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from sketch_analyzer.authorship.hand_model import HandModel
from sketch_analyzer.authorship.paper_model import CLASSIFIERS, PaperModel
from sketch_analyzer.authorship.prior import Prior
from sketch_analyzer.authorship.style import Style, StyleCache, StyleReader
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Array, Sketch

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
    """Tells who drew a sketch. `method="paper"` is SAR as published, whose `classifier` is knn or svm.

    `prior` replaces the shipped metrics, to measure on people whom those have seen.
    """

    def __init__(
        self,
        method: str = "default",
        random_state: int = 0,
        classifier: str = "knn",
        prior: Prior | None = None,
    ) -> None:
        self.method = check_choice("method", method, METHODS)
        self.random_state = random_state
        self.classifier = check_choice("classifier", classifier, CLASSIFIERS)
        self.prior = prior
        self.authors: list[str] = []
        self._model: HandModel | PaperModel | None = None
        self._reader = StyleReader()
        self._known = StyleCache()

    def fit(self, sketches: Iterable[Sketch]) -> Self:
        """Enrols each sketch's `author`, and nobody else. Drawings of the last fit are not measured again."""
        sketches = list(sketches)
        return self.fit_styles(self._known.only(sketches), authors_of(sketches))

    def fit_styles(self, styles: Sequence[Style], authors: Sequence[str]) -> Self:
        """As `fit`, for drawings that are already measured."""
        if not styles:
            raise SketchError("there are no drawings to learn from")
        names, people = number(authors)
        if self.method == "paper":
            self._model = PaperModel(styles, people, self.classifier, self.random_state)
        else:
            self._model = HandModel(styles, people, self.prior)
        self.authors = names
        return self

    def identify(self, sketch: Sketch) -> Identification:
        """Ranks the enrolled authors. It is quickest on a drawing that grows from call to call."""
        return self.identify_style(self._reader.read(sketch))

    def identify_style(self, style: Style) -> Identification:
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


def check_choice(name: str, value: str, choices: Sequence[str]) -> str:
    if value not in choices:
        raise SketchError(f"the {name} must be {' or '.join(choices)}, not {value!r}")
    return value


def authors_of(sketches: Sequence[Sketch]) -> list[str]:
    """Each sketch's author; it is an error if one has none."""
    for place, sketch in enumerate(sketches, 1):
        if not sketch.author:
            raise SketchError(f"drawing {sketch.id or place} has no author")
    return [str(sketch.author) for sketch in sketches]


def number(names: Sequence[str]) -> tuple[list[str], Array]:
    """The distinct names in order, and the index among them of each name given."""
    indices = {name: index for index, name in enumerate(sorted(set(names)))}
    return list(indices), np.array([indices[name] for name in names], dtype=int)
