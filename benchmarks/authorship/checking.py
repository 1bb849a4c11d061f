"""Checking whether a drawing is genuine, and how like a style it is."""

from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.authorship.held_out import GROUP, HeldOut, equal_error_rate, percent
from benchmarks.table import print_table
from sketch_analyzer.authorship import Verifier
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.habits import likeness
from sketch_analyzer.ink import Array


def run(sets: HeldOut) -> None:
    header = ["Case", "Equal error rate", "Genuine refused", "Others passed", "Balanced accuracy"]
    print_table("Checking a drawing (%)", header, checks(sets))
    header = ["Forgers learned from", "Default", "Paper"]
    print_table("The fraud study on artists (% balanced accuracy)", header, fraud(sets))
    print_table("Style similarity (%)", ["Set", "To one's own style", "To another's"], similarity(sets))


def rates(genuine: Sequence[float], others: Sequence[float]) -> tuple[float, ...]:
    refused, passed = percent(np.less_equal(genuine, 0)), percent(np.greater(others, 0))
    return equal_error_rate(genuine, others), refused, passed, 100 - (refused + passed) / 2


def checks(sets: HeldOut) -> Iterator[Sequence[object]]:
    for name in ("canvas.test", "children", "smoothed-chairs", "pictures"):
        yield f"{name}: another person's drawing", *rates(*impostor_scores(sets.drawings(name), 0))
        if name in ("canvas.test", "children"):
            yield f"{name}: the same, with 5 others known", *rates(*impostor_scores(sets.drawings(name), 5))
    signatures = sets.drawings("signatures")
    for real, fake in ((1, 0), (5, 0), (10, 10)):
        yield (
            f"signatures: {real} genuine, {fake} forged",
            *rates(*signature_scores(signatures, real, fake, 5)),
        )
    yield "signatures: the first 5 genuine, from one sitting", *rates(*signature_scores(signatures, 5, 0, 0))
    yield "signatures: the first 10 of each", *rates(*signature_scores(signatures, 10, 10, 0))
    yield (
        "signatures, paper: 10 genuine, 10 forged",
        *rates(*signature_scores(signatures, 10, 10, 1, "paper")),
    )


def scores(verifier: Verifier, asked: Drawings) -> list[float]:
    return [verdict.score for verdict in map(verifier.verify_measured, asked.sketches, asked.styles)]


def rivals_of(drawings: Drawings, index: int) -> Array:
    """The indices of other people's drawings of the same subject."""
    return np.flatnonzero(
        (drawings.authors != drawings.authors[index]) & (drawings.words == drawings.words[index])
    )


def impostor_scores(drawings: Drawings, known: int) -> tuple[list[float], list[float]]:
    """Each drawing against its author's other subjects, and so three unknown people's of the same subject."""
    random = np.random.default_rng(0)
    genuine, others = [], []
    for index, (author, word) in enumerate(zip(drawings.authors, drawings.words, strict=True)):
        rivals = random.permutation(rivals_of(drawings, index))
        enrolled = drawings.where(drawings.words != word).by(author, *drawings.authors[rivals[3 : 3 + known]])
        verifier = Verifier().fit_enrolled(author, enrolled)
        genuine += scores(verifier, drawings.at([index]))
        others += scores(verifier, drawings.at(rivals[:3]))
    return genuine, others


def signature_scores(
    signatures: Drawings, real: int, fake: int, shuffles: int, method: str = "default"
) -> tuple[list[float], list[float]]:
    """Enrols at random `shuffles` times for each signer, or with none, the first that were made."""
    random = np.random.default_rng(0)
    is_forged = np.array([each.extra["forged"] for each in signatures.sketches])
    genuine, others = [], []
    for signer in sorted(set(signatures.authors)) * max(shuffles, 1):
        kinds = [np.flatnonzero((signatures.authors == signer) & kind) for kind in (~is_forged, is_forged)]
        own, forged = map(random.permutation, kinds) if shuffles else kinds
        verifier = Verifier(method).fit_measured(signatures.at(own[:real]), signatures.at(forged[:fake]))
        genuine += scores(verifier, signatures.at(own[real:]))
        others += scores(verifier, signatures.at(forged[fake:]))
    return genuine, others


def fraud(sets: HeldOut) -> Iterator[Sequence[object]]:
    artists = sets.drawings("artists")
    for count in range(len(set(artists.authors)) - 1):
        both = (
            fraud_scores(artists, count, "default", repeats=3),
            fraud_scores(artists, count, "paper", repeats=1),
        )
        yield count, *(rates(*each)[-1] for each in both)


def fraud_scores(artists: Drawings, count: int, method: str, repeats: int) -> tuple[list[float], list[float]]:
    """Each artist in turn is genuine. The questioned picture, and its forger, are not learned from."""
    random = np.random.default_rng(0)
    genuine, others = [], []
    for index in [*range(len(artists))] * repeats:
        author, rivals = artists.authors[index], artists.at(rivals_of(artists, index))
        unseen = rivals.authors[random.integers(len(rivals))]
        forgers = random.permutation(np.setdiff1d(artists.authors, [author, unseen]))[:count]
        known = artists.where(artists.words != artists.words[index])
        verifier = Verifier(method).fit_measured(known.by(author), known.by(*forgers))
        genuine += scores(verifier, artists.at([index]))
        others += scores(verifier, rivals.where(~np.isin(rivals.authors, forgers)))
    return genuine, others


def similarity(sets: HeldOut) -> Iterator[Sequence[object]]:
    for name in ("canvas.test", "children", "artists"):
        drawings = sets.drawings(name, 0, 2 * GROUP)
        found: dict[bool, list[float]] = {True: [], False: []}
        for target in set(drawings.authors):
            for style, author, word in zip(drawings.styles, drawings.authors, drawings.words, strict=True):
                known = drawings.where((drawings.authors == target) & (drawings.words != word))
                found[author == target].append(likeness(style, known.styles).similarity)
        yield name, percent(found[True]), percent(found[False])
