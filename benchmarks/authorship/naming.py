"""Naming the author of a drawing, and noticing someone new."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from unittest.mock import patch

import numpy as np

from benchmarks.authorship.held_out import GROUP, HeldOut, equal_error_rate, paper, percent
from benchmarks.table import print_table
from sketch_analyzer.authorship import AuthorRecognizer, Identification
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.hand import Detail
from sketch_analyzer.authorship.prior import Prior, shipped
from sketch_analyzer.ink import Array, Sketch
from training_sets.train_authorship import ALPHABETS, people_of, resized, timing_metric, traced

MOST_SUBJECTS = 16  # Left out in turn, for each group.
CHILDREN_SEEN = 7  # Settings were chosen on the first 7 children, and on the first 10 people of `pictures`.
PICTURES_SEEN = 10


def run(sets: HeldOut) -> None:
    header = ["Set", "Default", "Its confidence", "Paper", "Chance", "Enough ink"]
    print_table("Who drew it, of 10 (%)", header, naming(sets))
    print_table("canvas.test, harder (%)", ["Case", "Default", "Its confidence"], harder(sets))
    header = [
        "Set",
        "Strangers called new",
        "Enrolled named rightly",
        "Equal error rate of the top probability",
    ]
    print_table("Someone not among the 10 enrolled (%)", header, strangers(sets))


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
        identify = make().fit_measured(enrolled).identify_measured
        known += [(drawings.authors[i], identify(styles[i])) for i in asked]
        unknown += [identify(styles[i]) for i in others]
    return known, unknown


def accuracy(known: Sequence[tuple[str, Identification]]) -> tuple[float, float]:
    """How often the first name is right, and its mean share of the enrolled authors' probability."""
    shares = [answer.ranking[0][1] / sum(share for _, share in answer.ranking) for _, answer in known]
    return percent([answer.ranking[0][0] == author for author, answer in known]), percent(shares)


def naming(sets: HeldOut) -> Iterator[Sequence[object]]:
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
        prior = without_alphabet(sets, name.removeprefix("timed-"))
        with patch("sketch_analyzer.authorship.hand_model.shipped", return_value=prior):
            known = answers(drawings, groups)[0]
        published = answers(drawings, max(groups // 6, 1), paper)[0]
        ink = percent([style.enough_ink for style in drawings.styles])
        yield (
            name,
            *accuracy(known),
            accuracy(published)[0],
            100 / min(len(set(drawings.authors)), GROUP),
            ink,
        )


def without_alphabet(sets: HeldOut, alphabet: str) -> Prior:
    """Where the shipped timing metric learned from this alphabet, one learned from the other alone."""
    prior = shipped()
    if alphabet not in ALPHABETS:
        return prior
    others = [sets.drawings(f"timed-{name}") for name in ALPHABETS if name != alphabet]
    timing = timing_metric(others, len(prior.metric(Detail.SPACING).centre))
    return replace(prior, metrics=(*prior.metrics[:-1], timing))


def harder(sets: HeldOut) -> Iterator[Sequence[object]]:
    drawings = sets.drawings("canvas.test")
    for most in (3, 1):
        yield f"{most} enrolled of each", *accuracy(answers(drawings, 40, most=most)[0])
    changes: dict[str, Callable[[Sketch], Sketch]] = {
        "asked after a third of the strokes": lambda each: each.select(range(len(each.strokes) // 3 or 1)),
        "asked at two thirds of the size, in whole pixels": partial(resized, factor=2 / 3),
    }
    for name, change in changes.items():
        questions = Drawings.of(map(change, sets.sketches("canvas.test")))
        yield name, *accuracy(answers(drawings, 40, questions=questions)[0])
    pictures = Drawings.of([*map(traced, people_of(sets.sketches("canvas.test"), slice(25)))])
    yield (
        "asked from a picture",
        *accuracy(answers(sets.drawings("canvas.test", 0, 25), 15, questions=pictures)[0]),
    )


def strangers(sets: HeldOut) -> Iterator[Sequence[object]]:
    for name, groups in (("canvas.test", 40), ("timed-korean", 4), ("children", 15)):
        known, unknown = answers(sets.drawings(name), groups)
        yield (
            name,
            percent([answer.author is None for answer in unknown]),
            percent([answer.author == author for author, answer in known]),
            equal_error_rate([a.ranking[0][1] for _, a in known], [a.ranking[0][1] for a in unknown]),
        )
