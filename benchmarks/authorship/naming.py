"""Naming the author of a drawing, and noticing someone new."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from unittest.mock import patch

import numpy as np

from benchmarks.authorship.held_out import GROUP, JITTER, TICK, HeldOut, equal_error_rate, percent
from benchmarks.table import print_table
from sketch_analyzer.authorship import AuthorRecognizer, Identification
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.hand import Detail
from sketch_analyzer.authorship.prior import shipped
from sketch_analyzer.ink import Array, Sketch
from training_sets.augment import device_noise as noise
from training_sets.train.authorship import ALPHABETS, timing_metric, with_bad_clocks

MOST_SUBJECTS = 16  # Left out in turn, for each group.
CHILDREN_SEEN = 7  # Settings were chosen on the first 7 children.
TIMED = ("korean", *ALPHABETS)


def run(sets: HeldOut) -> None:
    header = ["Set", "First name right", "Its confidence", "Names someone", "Right then", "Chance"]
    print_table("Who drew it, of 10 (%)", header, naming(sets))
    header = ["Questioned with", *(f"{name.title()}: first; named" for name in TIMED)]
    print_table("Timed sets under other clocks (%)", header, clocks(sets))
    print_table("canvas.test, harder (%)", ["Case", "First name right", "Its confidence"], harder(sets))
    header = [
        "Set",
        "Strangers given no name",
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
    most: int | None = None,
    questions: Drawings | None = None,
) -> tuple[list[tuple[str, Identification]], list[Identification]]:
    """The answers on the enrolled, each with the true author, and on strangers."""
    styles = (questions or drawings).styles
    known, unknown = [], []
    for enrolled, asked, others in rounds(drawings, groups, most):
        identify = AuthorRecognizer().fit_measured(enrolled).identify_measured
        known += [(drawings.authors[i], identify(styles[i])) for i in asked]
        unknown += [identify(styles[i]) for i in others]
    return known, unknown


def accuracy(known: Sequence[tuple[str, Identification]]) -> tuple[float, float]:
    """How often the first name is right, and its mean share of the enrolled authors' probability."""
    shares = [answer.ranking[0][1] / sum(share for _, share in answer.ranking) for _, answer in known]
    return percent([answer.ranking[0][0] == author for author, answer in known]), percent(shares)


def named_rightly(known: Sequence[tuple[str, Identification]]) -> float:
    return percent([answer.author == author for author, answer in known])


def coverage(known: Sequence[tuple[str, Identification]]) -> tuple[float, float]:
    """How often somebody is named, and how often rightly then."""
    named = [answer.author == author for author, answer in known if answer.author]
    return 100 * len(named) / len(known), percent(named or [np.nan])


def naming(sets: HeldOut) -> Iterator[Sequence[object]]:
    cases = [
        ("canvas.test", "canvas.test", 0, 12),
        ("children, all 17", "children", 0, 8),
        ("children, the 10 held out", "children", CHILDREN_SEEN, 1),
        ("museum, the 12 held out", "museum", 0, 5),
        ("smoothed-chairs", "smoothed-chairs", 0, 8),
        ("artists (7)", "artists", 0, 1),
        ("pictures, the 10 held out", "pictures", 0, 1),
    ]
    for title, name, first, groups in cases:
        drawings = sets.drawings(name, first)
        known = answers(drawings, groups, questions=sets.questions(name, first))[0]
        yield title, *accuracy(known), *coverage(known), 100 / min(len(set(drawings.authors)), GROUP)


def never_having_seen(sets: HeldOut, name: str) -> AbstractContextManager[object]:
    """Where the shipped timing metric learned from this alphabet, puts one from the other in its place."""
    prior = shipped()
    if name.removeprefix("timed-") in ALPHABETS:
        others = [f"timed-{each}" for each in ALPHABETS if f"timed-{each}" != name]
        clean = [*map(sets.drawings, others)]
        noisy = [each + Drawings.of(with_bad_clocks(each.sketches)[len(each) :]) for each in clean]
        prior = replace(prior, timing=timing_metric(noisy, len(prior.metric(Detail.SPACING).centre)))
    return patch("sketch_analyzer.authorship.hand_model.shipped", return_value=prior)


def clocks(sets: HeldOut) -> Iterator[Sequence[object]]:
    random = np.random.default_rng(0)
    changes: dict[str, Callable[[Sketch], Sketch]] = {
        "the enrolled drawings' clock": lambda each: each,
        f"±{JITTER} ms of jitter": lambda each: noise.jittered(each, JITTER, random),
        f"a {TICK} ms tick": lambda each: noise.ticked(each, TICK),
        "events seen some 30 ms late": lambda each: noise.stalled(each, 30, random),
        "no times": lambda each: replace(each, strokes=[stroke.points for stroke in each.strokes]),
    }
    columns = []
    for name in (f"timed-{each}" for each in TIMED):
        drawings, found = sets.drawings(name), [[] for _ in changes]
        with never_having_seen(sets, name):
            for enrolled, asked, _ in rounds(drawings, 2):
                identify = AuthorRecognizer().fit_measured(enrolled).identify
                for known, change in zip(found, changes.values(), strict=True):
                    known += [(each.author, identify(change(each))) for each in drawings.at(asked).sketches]
        columns.append([f"{accuracy(known)[0]:.1f}; {named_rightly(known):.1f}" for known in found])
    yield from zip(changes, *columns, strict=True)


def harder(sets: HeldOut) -> Iterator[Sequence[object]]:
    drawings = sets.drawings("canvas.test")
    for most in (3, 1):
        yield f"{most} enrolled of each", *accuracy(answers(drawings, 12, most=most)[0])
    changes: dict[str, Callable[[Sketch], Sketch]] = {
        "asked after a third of the strokes": lambda each: each.select(range(len(each.strokes) // 3 or 1)),
        "asked at two thirds of the size, in whole pixels": partial(noise.resized, factor=2 / 3),
    }
    for name, change in changes.items():
        questions = Drawings.of(map(change, drawings.sketches))
        yield name, *accuracy(answers(drawings, 12, questions=questions)[0])
    even = Drawings.of(map(noise.evenly_spaced, drawings.sketches))
    yield "all evenly resampled", *accuracy(answers(even, 12)[0])
    few = sets.drawings("canvas.test", 0, GROUP)
    pictures = Drawings.of(map(noise.traced, few.sketches))
    yield "asked from a picture", *accuracy(answers(few, 1, questions=pictures)[0])


def strangers(sets: HeldOut) -> Iterator[Sequence[object]]:
    for name, groups in (("canvas.test", 12), ("timed-korean", 2), ("children", 8)):
        known, unknown = answers(sets.drawings(name), groups, questions=sets.questions(name))
        yield (
            name,
            percent([answer.author is None for answer in unknown]),
            named_rightly(known),
            equal_error_rate([a.ranking[0][1] for _, a in known], [a.ranking[0][1] for a in unknown]),
        )
