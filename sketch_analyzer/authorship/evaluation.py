"""How well people can be told apart: cross-validation, chance, and the score of a sketch synthesiser."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from statistics import median_low

import numpy as np

from sketch_analyzer.authorship.calibration import places_by_author
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.hand import Detail
from sketch_analyzer.authorship.recognizer import AuthorRecognizer
from sketch_analyzer.errors import SketchError
from sketch_analyzer.folds import Fold, cross_validate, deal
from sketch_analyzer.ink import Array
from sketch_analyzer.ink.copies import are_copies

# With more drawings than folds, leave-one-out leaves out several at once, of different authors.
_FEWEST_FOLDS, _MOST_FOLDS = 20, 100
_MOST_ENROLLED = 40_000  # Drawings, summed over the folds. It bounds the time that many people take.
_MOST_HALVINGS = 5
_ENOUGH_QUESTIONED = 2000  # Drawings, summed over the halvings. They give the accuracy to about a point.
_SYNTHESIS_FOLDS = 4


@dataclass(frozen=True)
class Predictions:
    """For each questioned drawing: its index, its true author, and the author ranked first."""

    indices: Array
    true: Array
    given: Array

    @property
    def accuracy(self) -> float:
        """The share that were named rightly."""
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


def leave_one_out(drawings: Drawings, most_folds: int = _MOST_FOLDS) -> list[Fold]:
    """Dealt out author by author, so that no fold takes all the drawings of one."""
    count = min(most_folds, max(_MOST_ENROLLED // len(drawings), _FEWEST_FOLDS))
    return deal(np.argsort(drawings.people, kind="stable")[:, None].tolist(), count)


def two_fold(drawings: Drawings, random_state: int = 0) -> list[Fold]:
    """Random halvings of each author's drawings, each used both ways."""
    random, folds = np.random.default_rng(random_state), []
    for _ in range(min(_MOST_HALVINGS, math.ceil(_ENOUGH_QUESTIONED / len(drawings)))):
        order = random.permutation(len(drawings))
        odd = places_by_author(drawings.people[order]) % 2 == 1
        folds += deal([order[~odd].tolist(), order[odd].tolist()], 2)
    return folds


def predict_authors(
    drawings: Drawings,
    folds: Iterable[Fold],
    make: Callable[[], AuthorRecognizer],
    questioned: Drawings | None = None,
) -> Predictions:
    """Names the author of each fold's held-out drawings, having enrolled the rest.

    With `questioned`, the held-out indices are into those, and not into `drawings`.
    """
    questioned = questioned or drawings

    def answer(learned: list[int], held: list[int]) -> list[str]:
        recognizer = make().fit_measured(drawings.at(sorted(learned)))
        return recognizer.likeliest(questioned.at(held).styles)

    indices, given = map(np.array, zip(*cross_validate(folds, answer), strict=True))
    return Predictions(indices, questioned.authors[indices], given)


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
    results = []
    for enrolled, other in ((real, synthetic), (synthetic, real)):
        # Both kinds meet the very same enrolments, so that their size favours neither.
        folds = leave_one_out(enrolled, _SYNTHESIS_FOLDS)
        # A synthesiser that copies a drawing must not be judged against that very drawing.
        copied = are_copies(*([style.fingerprint for style in kind.styles] for kind in (other, enrolled)))
        crossed = [
            Fold(learned, np.flatnonzero(~copied[:, learned].any(axis=1)).tolist()) for learned, _ in folds
        ]
        results += [predict_authors(enrolled, folds, make), predict_authors(enrolled, crossed, make, other)]
    return Synthesis(*results)


def _median_detail(drawings: Drawings) -> Detail:
    return median_low(style.detail for style in drawings.styles)
