"""How well people can be told apart: cross-validation, chance, and the score of a sketch synthesiser."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from statistics import median_low

import numpy as np

from sketch_analyzer.authorship.calibration import turns
from sketch_analyzer.authorship.copies import are_copies
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.hand import Detail
from sketch_analyzer.authorship.recognizer import AuthorRecognizer
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Array

_MOST_FOLDS = 100  # With more drawings than this, leave-one-out leaves out several, of different authors.
_HALVINGS = 5
_SYNTHESIS_FOLDS = 4

Folds = Iterable[Array]  # For each fold, which drawings are questioned; the others are enrolled.


@dataclass(frozen=True)
class Predictions:
    """For each questioned drawing: its index, its true author, and the author ranked first."""

    indices: Array
    true: Array
    given: Array

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.true == self.given))

    @property
    def chance(self) -> float:
        """The accuracy of always naming the author with the most drawings."""
        return float(np.unique(self.true, return_counts=True)[1].max() / len(self.true))

    @property
    def spread(self) -> float:
        """The standard deviation of the authors' own accuracies."""
        return float(
            np.std([np.mean(self.given[self.true == name] == name) for name in np.unique(self.true)])
        )

    @property
    def p_value(self) -> float:
        """Of the paper's one-sided t-test against chance. A drawing counts once, however often questioned."""
        from scipy.special import stdtr

        _, drawing, counts = np.unique(self.indices, return_inverse=True, return_counts=True)
        hits = np.bincount(drawing, self.true == self.given) / counts
        # A few drawings that are all right have no variance, yet are no proof: chance has its own.
        variance = max(hits.var(ddof=1), self.chance * (1 - self.chance))
        return float(stdtr(len(hits) - 1, (self.chance - hits.mean()) / np.sqrt(variance / len(hits))))


def leave_one_out(drawings: Drawings, most_folds: int = _MOST_FOLDS) -> Folds:
    # Dealt out author by author, so that no fold takes all the drawings of one.
    folds = np.argsort(np.argsort(drawings.people, kind="stable")) % most_folds
    return (folds == fold for fold in np.unique(folds))


def two_fold(drawings: Drawings, random_state: int = 0) -> Folds:
    """Several random halvings of each author's drawings, each used both ways."""
    random = np.random.default_rng(random_state)
    for _ in range(_HALVINGS):
        order = random.permutation(len(drawings))
        half = np.empty(len(drawings), dtype=bool)
        half[order] = turns(drawings.people[order]) % 2 == 0
        yield from (half, ~half)


def cross_validate(drawings: Drawings, folds: Folds, make: Callable[[], AuthorRecognizer]) -> Predictions:
    """Names the author of each fold's drawings, having enrolled the rest."""
    return _predict(drawings, ((questioned, drawings.where(~questioned)) for questioned in folds), make)


@dataclass(frozen=True)
class Synthesis:
    """Cross-validations, named for what was enrolled and then for what was questioned."""

    real_real: Predictions
    real_synthetic: Predictions
    synthetic_synthetic: Predictions
    synthetic_real: Predictions

    @property
    def drops(self) -> tuple[float, float]:
        """The accuracy lost on the other kind, with real and with synthetic drawings enrolled. 0 is ideal."""
        return (
            self.real_real.accuracy - self.real_synthetic.accuracy,
            self.synthetic_synthetic.accuracy - self.synthetic_real.accuracy,
        )


def score_synthesis(real: Drawings, synthetic: Drawings, make: Callable[[], AuthorRecognizer]) -> Synthesis:
    """A synthetic drawing's author is the one whom it imitates. All are compared on the detail all have."""
    real, synthetic = real.comparable(), synthetic.comparable()
    if lacking := sorted(set(real.authors) ^ set(synthetic.authors)):
        raise SketchError(f"{lacking[0]} needs two or more real drawings and two or more synthesised ones")
    detail = min(_median_detail(real), _median_detail(synthetic))
    real, synthetic = (
        replace(kind, styles=[style.limited_to(detail) for style in kind.styles])
        for kind in (real, synthetic)
    )
    trials = []
    for enrolled, other in ((real, synthetic), (synthetic, real)):
        # Both kinds meet the very same enrolments, so that their size favours neither.
        folds = list(leave_one_out(enrolled, _SYNTHESIS_FOLDS))
        # A synthesiser that copies a drawing must not be judged against that very drawing.
        copied = are_copies(*([style.ink_map for style in kind.styles] for kind in (other, enrolled)))
        rounds = ((copied[:, ~fold].sum(axis=1) == 0, enrolled.where(~fold)) for fold in folds)
        trials.append(cross_validate(enrolled, folds, make))
        trials.append(_predict(other, rounds, make))
    return Synthesis(*trials)


def _median_detail(drawings: Drawings) -> Detail:
    return median_low(style.detail for style in drawings.styles)


def _predict(
    drawings: Drawings, rounds: Iterator[tuple[Array, Drawings]], make: Callable[[], AuthorRecognizer]
) -> Predictions:
    indices, given = [], []
    for questioned, enrolled in rounds:
        recognizer = make().fit_measured(enrolled)
        for index in np.flatnonzero(questioned).tolist():
            indices.append(index)
            given.append(recognizer.identify_measured(drawings.styles[index]).ranking[0][0])
    return Predictions(np.array(indices), drawings.authors[indices], np.array(given))
