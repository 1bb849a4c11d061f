"""Telling who drew a sketch: naming, strangers, forgeries, the paper's studies, and speed.

Every figure is on people whom the shipped metric never saw.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from benchmarks.table import print_table
from sketch_analyzer.authorship import AuthorRecognizer, Identification, Verifier
from sketch_analyzer.authorship.evaluation import (
    Drawings,
    cross_validate,
    leave_one_out,
    score_synthesis,
    two_fold,
)
from sketch_analyzer.authorship.habits import likeness
from sketch_analyzer.authorship.hand import Detail
from sketch_analyzer.authorship.prior import shipped
from sketch_analyzer.authorship.studies import style_against_content, variations
from sketch_analyzer.authorship.style import StyleCache
from sketch_analyzer.formats import read_sketches
from sketch_analyzer.ink import Array, Sketch, Stroke
from training_sets.train_authorship import (
    ALPHABETS,
    CHAIR_PEOPLE,
    SIGNERS,
    measure,
    people_of,
    resized,
    timing_metric,
    traced,
)

GROUP = 10
MOST_SUBJECTS = 16  # Left out in turn, for each group.
CHILDREN_SEEN = 7  # Settings were chosen on the first 7 children, and on the first 10 people of `pictures`.
PICTURES_SEEN = 10

paper = partial(AuthorRecognizer, "paper")


def run(data: Path) -> None:
    sets = Sets(data / "authors")
    print_table(
        "Who drew it, of 10 (%)",
        ["Set", "Default", "Its confidence", "Paper", "Chance", "Enough ink"],
        naming(sets),
    )
    print_table("canvas.test, harder (%)", ["Case", "Default", "Its confidence"], harder(sets))
    header = [
        "Set",
        "Strangers called new",
        "Enrolled named rightly",
        "Equal error rate of the top probability",
    ]
    print_table("Someone not among the 10 enrolled (%)", header, strangers(sets))
    header = ["Case", "Equal error rate", "Genuine refused", "Others passed", "Balanced accuracy"]
    print_table("Checking a drawing (%)", header, checks(sets))
    print_table(
        "The fraud study on artists (% balanced accuracy)",
        ["Forgers learned from", "Default", "Paper"],
        fraud(sets),
    )
    header = ["Set", "Method", "Leave-one-out", "Two-fold", "Spread", "Chance", "p"]
    print_table("The paper's protocol, on the first 10 authors (%)", header, protocol(sets))
    print_table(
        "The paper's studies (%, two-fold)", ["Study", "Variant", "canvas.test", "artists"], studies(sets)
    )
    print_table("Style similarity (%)", ["Set", "To one's own style", "To another's"], similarity(sets))
    print_table(
        "Scoring a synthesiser (points lost)",
        ["Synthesiser", "Real enrolled", "Synthetic enrolled"],
        synthesis(sets),
    )
    print_table("Speed (ms of processor time)", ["Job", "30 authors", "500 authors"], speed(sets))


@dataclass(frozen=True)
class Sets:
    """Reads and measures each set once, without the people who were learned from."""

    folder: Path

    @lru_cache  # noqa: B019  It lives as long as the run.
    def sketches(self, name: str) -> list[Sketch]:
        if name == "pictures":
            return [
                replace(read_sketches(path)[0], author=path.parent.name, word=path.stem.rpartition("_")[0])
                for path in sorted(self.folder.glob("pictures/*/*.png"))
            ]
        learned = {"smoothed-chairs": CHAIR_PEOPLE, "signatures": SIGNERS}.get(name, 0)
        return people_of(read_sketches(self.folder / f"{name}.ndjson"), slice(learned, None))

    @lru_cache  # noqa: B019
    def drawings(self, name: str, first: int = 0, last: int | None = None) -> Drawings:
        return Drawings.of(people_of(self.sketches(name), slice(first, last)))


def rounds(
    drawings: Drawings, groups: int, most: int | None = None
) -> Iterator[tuple[Drawings, Array, Array]]:
    """For seeded groups, leaving a subject out: what is enrolled, the group's questions, and strangers'."""
    random = np.random.default_rng(0)
    names = np.unique(drawings.authors)
    for _ in range(groups if len(names) > GROUP else 1):
        order = random.permutation(names)
        members, others = (np.isin(drawings.authors, order[start : start + GROUP]) for start in (0, GROUP))
        words = np.unique(drawings.words[members])
        for word in random.permutation(words)[: MOST_SUBJECTS if len(names) > GROUP else None]:
            asked = drawings.words == word
            known = np.isin(drawings.words, random.permutation(words[words != word])[:most])
            yield (
                drawings.where(members & known),
                np.flatnonzero(members & asked),
                np.flatnonzero(others & asked),
            )


def answers(
    drawings: Drawings,
    groups: int,
    make: Callable[[], AuthorRecognizer] = AuthorRecognizer,
    most: int | None = None,
    questions: Drawings | None = None,
) -> tuple[list[tuple[str, Identification]], list[Identification]]:
    """The answers on the enrolled, each with the true author, and on strangers."""
    styles = (questions or drawings).styles
    known, unknown = [], []
    for enrolled, asked, others in rounds(drawings, groups, most):
        identify = make().fit_styles(enrolled.styles, enrolled.authors.tolist()).identify_style
        known += [(drawings.authors[i], identify(styles[i])) for i in asked]
        unknown += [identify(styles[i]) for i in others]
    return known, unknown


def percent(values: Sequence[float] | Array) -> float:
    return 100 * float(np.mean(values))


def accuracy(known: Sequence[tuple[str, Identification]]) -> tuple[float, float]:
    """How often the first name is right, and its mean share of the enrolled authors' probability."""
    shares = [answer.ranking[0][1] / sum(share for _, share in answer.ranking) for _, answer in known]
    return percent([answer.ranking[0][0] == author for author, answer in known]), percent(shares)


def equal_error_rate(genuine: Sequence[float], others: Sequence[float]) -> float:
    thresholds = np.concatenate([genuine, others])
    refused = np.searchsorted(np.sort(genuine), thresholds) / len(genuine)
    passed = 1 - np.searchsorted(np.sort(others), thresholds) / len(others)
    return 100 * float(np.maximum(refused, passed).min())


def naming(sets: Sets) -> Iterator[Sequence[object]]:
    cases = [
        ("canvas.test", sets.drawings("canvas.test"), 40),
        *((f"timed-{name}", sets.drawings(f"timed-{name}"), 4) for name in ("korean", *ALPHABETS)),
        ("smoothed-chairs", sets.drawings("smoothed-chairs"), 30),
        ("children, all 17", sets.drawings("children"), 15),
        ("children, the 10 held out", sets.drawings("children", CHILDREN_SEEN), 1),
        ("artists (7)", sets.drawings("artists"), 1),
        ("pictures, all 20", sets.drawings("pictures"), 15),
        ("pictures, the 10 held out", sets.drawings("pictures", PICTURES_SEEN), 1),
    ]
    for name, drawings, groups in cases:
        known = answers(drawings, groups, without_alphabet(sets, name.removeprefix("timed-")))[0]
        published = answers(drawings, max(groups // 6, 1), paper)[0]
        ink = percent([style.enough_ink for style in drawings.styles])
        yield (
            name,
            *accuracy(known),
            accuracy(published)[0],
            100 / min(len(set(drawings.authors)), GROUP),
            ink,
        )


def without_alphabet(sets: Sets, alphabet: str) -> Callable[[], AuthorRecognizer]:
    """Where the shipped timing metric learned from this alphabet, one learned from the other alone."""
    if alphabet not in ALPHABETS:
        return AuthorRecognizer
    prior = shipped()
    others = [
        measure(sets.sketches(f"timed-{name}"), prior.dictionary) for name in ALPHABETS if name != alphabet
    ]
    timing = timing_metric(others, len(prior.metric(Detail.SPACING).centre))
    return partial(AuthorRecognizer, prior=replace(prior, metrics=(*prior.metrics[:-1], timing)))


def harder(sets: Sets) -> Iterator[Sequence[object]]:
    drawings = sets.drawings("canvas.test")
    for most in (3, 1):
        yield f"{most} enrolled of each", *accuracy(answers(drawings, 40, most=most)[0])
    changes: dict[str, Callable[[Sketch], Sketch]] = {
        "asked after a third of the strokes": lambda each: each.select(range(len(each.strokes) // 3 or 1)),
        "asked at two thirds of the size, in whole pixels": partial(resized, factor=2 / 3),
    }
    for name, change in changes.items():
        questions = Drawings.of([*map(change, sets.sketches("canvas.test"))])
        yield name, *accuracy(answers(drawings, 40, questions=questions)[0])
    pictures = Drawings.of([*map(traced, people_of(sets.sketches("canvas.test"), slice(25)))])
    yield (
        "asked from a picture",
        *accuracy(answers(sets.drawings("canvas.test", 0, 25), 15, questions=pictures)[0]),
    )


def strangers(sets: Sets) -> Iterator[Sequence[object]]:
    for name, groups in (("canvas.test", 40), ("timed-korean", 4), ("children", 15)):
        known, unknown = answers(sets.drawings(name), groups)
        yield (
            name,
            percent([answer.author is None for answer in unknown]),
            percent([answer.author == author for author, answer in known]),
            equal_error_rate([a.ranking[0][1] for _, a in known], [a.ranking[0][1] for a in unknown]),
        )


def rates(genuine: Sequence[float], others: Sequence[float]) -> tuple[float, ...]:
    refused, passed = percent(np.less_equal(genuine, 0)), percent(np.greater(others, 0))
    return equal_error_rate(genuine, others), refused, passed, 100 - (refused + passed) / 2


def checks(sets: Sets) -> Iterator[Sequence[object]]:
    for name in ("canvas.test", "children", "smoothed-chairs", "pictures"):
        yield f"{name}: another person's drawing", *rates(*impostor_scores(sets.sketches(name), 0))
        if name in ("canvas.test", "children"):
            yield f"{name}: the same, with 5 others known", *rates(*impostor_scores(sets.sketches(name), 5))
    signatures = sets.sketches("signatures")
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


def impostor_scores(sketches: Sequence[Sketch], known: int) -> tuple[list[float], list[float]]:
    """Each drawing against its author's other subjects, and so three unknown people's of the same subject."""
    random, cache = np.random.default_rng(0), StyleCache()
    genuine, others = [], []
    for asked in sketches:
        rivals = [each for each in sketches if each.author != asked.author and each.word == asked.word]
        rivals = [rivals[i] for i in random.permutation(len(rivals))]
        names = {asked.author, *(each.author for each in rivals[3 : 3 + known])}
        enrolled = [each for each in sketches if each.author in names and each.word != asked.word]
        verifier = Verifier(cache=cache).fit_enrolled(str(asked.author), enrolled)
        genuine.append(verifier.verify(asked).score)
        others += [verifier.verify(each).score for each in rivals[:3]]
    return genuine, others


def signature_scores(
    signatures: Sequence[Sketch], real: int, fake: int, shuffles: int, method: str = "default"
) -> tuple[list[float], list[float]]:
    """Enrols at random `shuffles` times for each signer, or with none, the first that were made."""
    random = np.random.default_rng(0)
    cache = StyleCache()
    scores: tuple[list[float], list[float]] = ([], [])
    for signer in sorted({each.author for each in signatures}) * max(shuffles, 1):
        kinds = [
            [each for each in signatures if (each.author, each.extra["forged"]) == (signer, kind)]
            for kind in (False, True)
        ]
        genuine, forged = (
            [kind[i] for i in random.permutation(len(kind))] if shuffles else kind for kind in kinds
        )
        verifier = Verifier(method, cache=cache).fit(genuine[:real], forged[:fake])
        for found, asked in zip(scores, (genuine[real:], forged[fake:]), strict=True):
            found += [verifier.verify(each).score for each in asked]
    return scores


def fraud(sets: Sets) -> Iterator[Sequence[object]]:
    """Each artist in turn is genuine. The questioned picture, and its forger, are not learned from."""
    artists = sets.sketches("artists")
    names = np.unique([each.author for each in artists])
    cache = StyleCache()
    for count in range(len(names) - 1):
        row = []
        for method in ("default", "paper"):
            random = np.random.default_rng(0)
            genuine, others = [], []
            for asked in artists * (3 if method == "default" else 1):
                rivals = [each for each in artists if each.word == asked.word and each is not asked]
                unseen = rivals[random.integers(len(rivals))].author
                forgers = random.permutation(np.setdiff1d(names, [asked.author, unseen]))[:count]
                known = [each for each in artists if each.word != asked.word]
                verifier = Verifier(method, cache=cache).fit(
                    [each for each in known if each.author == asked.author],
                    [each for each in known if each.author in forgers],
                )
                genuine.append(verifier.verify(asked).score)
                others += [verifier.verify(each).score for each in rivals if each.author not in forgers]
            row.append(rates(genuine, others)[-1])
        yield count, *row


def protocol(sets: Sets) -> Iterator[Sequence[object]]:
    methods = {
        "default": AuthorRecognizer,
        "paper, kNN": paper,
        "paper, SVM": partial(paper, classifier="svm"),
    }
    for name in ("canvas.test", "artists"):
        drawings = sets.drawings(name, 0, GROUP)
        for method, make in methods.items():
            one, two = (
                cross_validate(drawings, folds(drawings), make) for folds in (leave_one_out, two_fold)
            )
            shares = (one.accuracy, two.accuracy, one.spread, one.chance)
            yield name, method, *(100 * share for share in shares), f"{one.p_value:.1g}"


def studies(sets: Sets) -> Iterator[Sequence[object]]:
    names = ("canvas.test", "artists")
    both = [variations(sets.drawings(name, 0, GROUP), paper) for name in names]
    for (study, variant, canvas), (_, _, artists) in zip(*both, strict=True):
        yield study, variant.partition(" (")[0], 100 * canvas.accuracy, 100 * artists.accuracy
    similarities = [style_against_content(sets.drawings(name, 0, GROUP)) for name in names]
    for variant, values in zip(("same author", "same subject"), zip(*similarities, strict=True), strict=True):
        yield "Similarity", variant, *(100 * value for value in values)


def similarity(sets: Sets) -> Iterator[Sequence[object]]:
    for name in ("canvas.test", "children", "artists"):
        drawings = sets.drawings(name, 0, 2 * GROUP)
        found: dict[bool, list[float]] = {True: [], False: []}
        for target in set(drawings.authors):
            for style, author, word in zip(drawings.styles, drawings.authors, drawings.words, strict=True):
                known = drawings.where((drawings.authors == target) & (drawings.words != word))
                found[author == target].append(likeness(style, known.styles).similarity)
        yield name, percent(found[True]), percent(found[False])


def synthesis(sets: Sets) -> Iterator[Sequence[object]]:
    """We have no synthesiser. Half of each person's drawings stand in for a perfect one, or are spoiled."""
    random = np.random.default_rng(0)
    sketches = people_of(sets.sketches("canvas.test"), slice(3 * GROUP))
    halves = np.concatenate([random.permutation(8) % 2 for _ in range(3 * GROUP)])
    real, rest = ([sketches[i] for i in np.flatnonzero(halves == half)] for half in (0, 1))
    shaken = [
        replace(
            each,
            strokes=[Stroke(line.points + random.normal(0, 1, line.points.shape)) for line in each.strokes],
        )
        for each in rest
    ]
    for name, synthetic in (("their own other drawings", rest), ("the same, shaken by a pixel", shaken)):
        yield (
            name,
            *(
                100 * drop
                for drop in score_synthesis(Drawings.of(real), Drawings.of(synthetic), AuthorRecognizer).drops
            ),
        )


def speed(sets: Sets) -> Iterator[Sequence[object]]:
    everyone = sets.sketches("canvas.test")
    strokes = [stroke for each in everyone[-40:] for stroke in each.strokes][:100]
    columns = []
    for authors in (30, 500):
        copies = [
            replace(resized(each, 1 + copy / 7), author=f"{each.author} {copy}")
            for copy in range(-(-authors // 100))
            for each in people_of(everyone, slice(authors))
        ]
        recognizer = AuthorRecognizer()
        first, again = (milliseconds(partial(recognizer.fit, some)) for some in (copies[:-1], copies))
        updates = [
            milliseconds(partial(recognizer.identify, Sketch(strokes[:count]))) for count in range(1, 101)
        ]
        columns.append([first, again, float(np.median(updates[5:15])), float(np.median(updates[-10:]))])
    jobs = (
        "Enrol everyone, 8 drawings each",
        "Enrol one more drawing",
        "Answer after the 10th stroke",
        "Answer after the 100th stroke",
    )
    yield from zip(jobs, *columns, strict=True)


def milliseconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)
