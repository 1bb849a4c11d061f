"""Who, of the people enrolled, drew this?"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.hand_model import HandModel
from sketch_analyzer.authorship.paper_model import CLASSIFIERS, PaperModel
from sketch_analyzer.authorship.style import Style, StyleReader, style_of
from sketch_analyzer.errors import SketchError, check_choice
from sketch_analyzer.estimator import Estimator, check_seed
from sketch_analyzer.ink import Array, Sketch
from sketch_analyzer.ink.checks import check_sketches
from sketch_analyzer.ink.provenance import as_drawn, made_here
from sketch_analyzer.threads import one_thread

METHODS = ("default", "paper")
# To be named, a person needs this share of all enrolled people's probability, and this ratio to the next.
_LEAST_SHARE, _LEAST_LEAD = 0.42, 1.4


@dataclass(frozen=True)
class Identification:
    """`ranking` holds every enrolled author, likeliest first; with `someone_new` its probabilities sum to 1.

    `author` is None when someone new is likelier than not, when it is `unsure`, and without `enough_ink`,
    which a drawing of two or three plain strokes lacks.
    """

    author: str | None
    ranking: list[tuple[str, float]]
    someone_new: float
    enough_ink: bool

    @classmethod
    def of(cls, ranking: list[tuple[str, float]], someone_new: float, enough_ink: bool) -> Self:
        """Names the first of the ranking if that is safe."""
        shares = [share for _, share in ranking]
        # With nobody to compare, a likeness may be only that of the device.
        leads = shares[0] >= _LEAST_LEAD * shares[1] if shares[1:] else not someone_new
        named = enough_ink and someone_new <= 0.5 and leads and shares[0] >= _LEAST_SHARE * sum(shares)
        return cls(ranking[0][0] if named else None, ranking, someone_new, enough_ink)

    @property
    def unsure(self) -> bool:
        """Whether it is probably one of the enrolled, but none of them stands out from the others."""
        return self.author is None and self.enough_ink and self.someone_new <= 0.5

    def among(self, names: Collection[str]) -> "Identification":
        """The answer given that one of these people drew it. At least one of them must be enrolled."""
        kept = [(name, share) for name, share in self.ranking if name in names]
        if not kept:
            raise SketchError("none of these people is enrolled")
        shares = np.array([share for _, share in kept]) + np.finfo(float).tiny
        ranking = list(zip(dict(kept), (shares / shares.sum()).tolist(), strict=True))
        return self.of(ranking, 0.0, self.enough_ink)


class AuthorRecognizer(Estimator):
    """Tells who drew a sketch.

    `method` is "default" or "paper", SAR as published. For that one, `classifier` is "knn" or "svm", and
    `random_state` seeds the dictionary. `authors` lists the enrolled names, in order.

    It is a scikit-learn classifier, so `cross_val_score(AuthorRecognizer(), sketches, names)` works.
    """

    def __init__(self, method: str = "default", random_state: int = 0, classifier: str = "knn") -> None:
        self.method = check_choice("method", method, METHODS)
        check_seed(random_state)
        self.random_state = random_state
        self.classifier = check_choice("classifier", classifier, CLASSIFIERS)
        self.authors: list[str] = []
        self._model: HandModel | PaperModel | None = None
        self._reader = StyleReader()
        self._known: dict[object, Style] = {}
        self._given: dict[str, object] = {}  # Each name as `y` had it, which may be a number.

    def fit(self, sketches: Iterable[Sketch], y: Iterable[str] | None = None) -> Self:
        """Enrols each sketch's `author`, or else its name in `y`, and nobody else.

        Drawings of the last fit are not measured again.
        """
        sketches = list(check_sketches(sketches))
        if y is not None and (isinstance(y, str) or not isinstance(y, Iterable)):
            raise SketchError(f"y must be a list with a name for each sketch, not {type(y).__name__}")
        names = [each.author for each in sketches] if y is None else list(y)
        if len(names) != len(sketches):
            raise SketchError(f"there are {len(names):,} names for {len(sketches):,} sketches")
        if y is not None:
            sketches = [replace(each, author=str(name)) for each, name in zip(sketches, names, strict=True)]
        self._given = {str(name): name for name in names}
        keys = [(as_drawn(each).strokes, each.traced, made_here(each)) for each in sketches]
        styles = [self._known.get(key) or style_of(each) for key, each in zip(keys, sketches, strict=True)]
        self._known = dict(zip(keys, styles, strict=True))
        return self.fit_measured(Drawings(sketches, styles))

    @one_thread()
    def fit_measured(self, drawings: Drawings) -> Self:
        """As `fit`, for drawings that are already measured."""
        if not drawings:
            raise SketchError("there are no drawings to learn from")
        drawings = drawings.distinct()
        if self.method == "paper":
            self._model = PaperModel(drawings.styles, drawings.people, self.classifier, self.random_state)
        else:
            self._model = HandModel(drawings.styles, drawings.people)
        self.authors = sorted(set(drawings.authors))
        return self

    def identify(self, sketch: Sketch) -> Identification:
        """Who drew `sketch`: the `author`, if one stands out, and a `ranking` of everyone enrolled.

        It is quickest on a drawing that grows from call to call.
        """
        return self.identify_measured(self._reader.read(sketch))

    def identify_measured(self, style: Style) -> Identification:
        """As `identify`, for a drawing that is already measured."""
        (logs,) = self._log_probabilities([style])
        *shares, someone_new = np.exp(logs).tolist()
        ranking = [(self.authors[i], shares[i]) for i in np.argsort(-logs[:-1], kind="stable").tolist()]
        return Identification.of(ranking, someone_new, style.enough_ink)

    def likeliest(self, styles: Sequence[Style]) -> list[str]:
        """The likeliest author of each drawing that is already measured."""
        firsts = self._log_probabilities(styles)[:, :-1].argmax(axis=1).tolist() if styles else []
        return [self.authors[first] for first in firsts]

    def predict(self, sketches: Iterable[Sketch]) -> Array:
        """The likeliest enrolled author of each sketch, however unsure, shape (sketches,)."""
        firsts = self.likeliest([*map(style_of, check_sketches(sketches))])
        return np.array([self._given.get(name, name) for name in firsts])

    def score(self, sketches: Iterable[Sketch], y: Iterable[str]) -> float:
        """The share of the sketches whose likeliest author is their name in `y`."""
        return float(np.mean(self.predict(sketches) == np.array(list(y))))

    @property
    def classes_(self) -> Array:
        """The enrolled authors, under scikit-learn's name."""
        return np.array([self._given.get(name, name) for name in self.authors])

    @one_thread()
    def _log_probabilities(self, styles: Sequence[Style]) -> Array:
        if self._model is None:
            raise SketchError("nobody is enrolled: call fit first")
        logs = self._model.log_probabilities(styles)
        logs[[not len(style.segments) for style in styles]] = -np.log(logs.shape[1])  # Dots tell nothing.
        return logs

    def __sklearn_is_fitted__(self) -> bool:
        return self._model is not None

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags

        return replace(
            super().__sklearn_tags__(), estimator_type="classifier", classifier_tags=ClassifierTags()
        )
