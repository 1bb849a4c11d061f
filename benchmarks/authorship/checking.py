"""Checking whether a drawing is genuine, and how like a style it is."""

from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.authorship.held_out import GROUP, HeldOut, equal_error_rate, percent
from benchmarks.table import print_table
from sketch_analyzer.authorship import Verdict, Verifier
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.habits import likeness
from sketch_analyzer.ink import Array

MOST_CLAIMS = 150  # Genuine drawings checked in each case.

Verdicts = tuple[list[Verdict], list[Verdict]]  # On genuine drawings, and on others.


def run(sets: HeldOut) -> None:
    header = ["Case", "Equal error rate", "Genuine refused", "Others passed", "Gives a verdict"]
    print_table("Checking a drawing (%)", header, checks(sets))
    header = ["Forgers learned from", "Default", "Paper"]
    print_table("The fraud study on artists (% balanced accuracy)", header, fraud(sets))
    print_table("Style similarity (%)", ["Set", "To one's own style", "To another's"], similarity(sets))


def rates(genuine: Sequence[Verdict], others: Sequence[Verdict]) -> tuple[float, ...]:
    """Genuine drawings and others weigh the same in the share that gets a verdict."""
    return (
        equal_error_rate(*([each.score for each in kind] for kind in (genuine, others))),
        percent([each.genuine is False for each in genuine]),
        percent([each.genuine is True for each in others]),
        percent([np.mean([each.genuine is not None for each in kind]) for kind in (genuine, others)]),
    )


def balanced_accuracy(genuine: Sequence[Verdict], others: Sequence[Verdict]) -> float:
    """Of the sign of the score, as if a verdict were forced."""
    return (percent([each.score > 0 for each in genuine]) + percent([each.score <= 0 for each in others])) / 2


def checks(sets: HeldOut) -> Iterator[Sequence[object]]:
    for name in (
        "canvas.test",
        "children",
        "museum",
        "timed-korean",
        "smoothed-chairs",
        "pictures",
        "artists",
    ):
        for known in (0, 5):
            found = impostor_verdicts(sets.drawings(name), sets.questions(name), known)
            yield f"{name}: {known} others known", *rates(*found)
    signatures = sets.drawings("signatures"), sets.questions("signatures")
    for real, fake in ((1, 0), (5, 0), (10, 10)):
        yield (
            f"signatures: {real} genuine, {fake} forged",
            *rates(*signature_verdicts(*signatures, real, fake, 3)),
        )
    yield (
        "signatures: the first 5 genuine, from one sitting",
        *rates(*signature_verdicts(*signatures, 5, 0, 0)),
    )
    yield (
        "signatures, paper: 10 genuine, 10 forged",
        *rates(*signature_verdicts(*signatures, 10, 10, 1, "paper")),
    )


def verdicts(verifier: Verifier, asked: Drawings) -> list[Verdict]:
    return [*map(verifier.verify_measured, asked.sketches, asked.styles)]


def rivals_of(drawings: Drawings, index: int) -> Array:
    """The indices of other people's drawings of the same subject."""
    return np.flatnonzero(
        (drawings.authors != drawings.authors[index]) & (drawings.words == drawings.words[index])
    )


def impostor_verdicts(drawings: Drawings, questions: Drawings, known: int) -> Verdicts:
    """A drawing against its author's other subjects, and so up to three strangers' of the same subject."""
    random = np.random.default_rng(0)
    genuine, others = [], []
    for index in random.permutation(len(drawings))[:MOST_CLAIMS]:
        author, word = drawings.authors[index], drawings.words[index]
        cohort = random.permutation(np.setdiff1d(drawings.authors, [author]))[:known]
        enrolled = drawings.where((drawings.words != word) & np.isin(drawings.authors, [author, *cohort]))
        verifier = Verifier().fit_enrolled(author, enrolled)
        rivals = [
            i for i in random.permutation(rivals_of(drawings, index)) if drawings.authors[i] not in cohort
        ]
        genuine += verdicts(verifier, questions.at([index]))
        others += verdicts(verifier, questions.at(rivals[:3]))
    return genuine, others


def signature_verdicts(
    signatures: Drawings, questions: Drawings, real: int, fake: int, shuffles: int, method: str = "default"
) -> Verdicts:
    """Enrols at random `shuffles` times for each signer, or with none, the first that were made."""
    random = np.random.default_rng(0)
    is_forged = np.array([each.extra["forged"] for each in signatures.sketches])
    genuine, others = [], []
    for signer in sorted(set(signatures.authors)) * max(shuffles, 1):
        kinds = [np.flatnonzero((signatures.authors == signer) & kind) for kind in (~is_forged, is_forged)]
        own, forged = map(random.permutation, kinds) if shuffles else kinds
        verifier = Verifier(method).fit_measured(signatures.at(own[:real]), signatures.at(forged[:fake]))
        genuine += verdicts(verifier, questions.at(own[real:]))
        others += verdicts(verifier, questions.at(forged[fake:]))
    return genuine, others


def fraud(sets: HeldOut) -> Iterator[Sequence[object]]:
    artists = sets.questions("artists")
    for count in range(len(set(artists.authors)) - 1):
        both = (
            fraud_verdicts(artists, count, "default", repeats=3),
            fraud_verdicts(artists, count, "paper", repeats=1),
        )
        yield count, *(balanced_accuracy(*each) for each in both)


def fraud_verdicts(artists: Drawings, count: int, method: str, repeats: int) -> Verdicts:
    """Each artist in turn is genuine. The questioned picture, and its forger, are not learned from."""
    random = np.random.default_rng(0)
    genuine, others = [], []
    for index in [*range(len(artists))] * repeats:
        author, rivals = artists.authors[index], artists.at(rivals_of(artists, index))
        unseen = rivals.authors[random.integers(len(rivals))]
        forgers = random.permutation(np.setdiff1d(artists.authors, [author, unseen]))[:count]
        known = artists.where(artists.words != artists.words[index])
        verifier = Verifier(method).fit_measured(known.by(author), known.by(*forgers))
        genuine += verdicts(verifier, artists.at([index]))
        others += verdicts(verifier, rivals.where(~np.isin(rivals.authors, forgers)))
    return genuine, others


def similarity(sets: HeldOut) -> Iterator[Sequence[object]]:
    for name in ("canvas.test", "children", "artists"):
        drawings = sets.drawings(name, 0, GROUP)
        found: dict[bool, list[float]] = {True: [], False: []}
        for target in sorted(set(drawings.authors)):
            for style, author, word in zip(drawings.styles, drawings.authors, drawings.words, strict=True):
                known = drawings.where((drawings.authors == target) & (drawings.words != word))
                found[author == target].append(likeness(style, known.styles).similarity)
        yield name, percent(found[True]), percent(found[False])
