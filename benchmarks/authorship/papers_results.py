"""The paper's protocol, its studies of its own method, and its score for a synthesiser."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.authorship.held_out import GROUP, HeldOut, paper
from benchmarks.table import print_table
from sketch_analyzer.authorship import AuthorRecognizer
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.evaluation import leave_one_out, predict_authors, score_synthesis, two_fold
from sketch_analyzer.authorship.studies import style_against_content, variations
from sketch_analyzer.ink import Stroke
from training_sets.train.authorship import people_of


def run(sets: HeldOut) -> None:
    header = ["Set", "Method", "Leave-one-out", "Two-fold", "Spread", "Chance", "p"]
    print_table("The paper's protocol, on the first 10 authors (%)", header, protocol(sets))
    header = ["Study", "Variant", "canvas.test", "artists"]
    print_table("The paper's studies (%, two-fold)", header, studies(sets))
    header = ["Synthesiser", "Real enrolled", "Synthetic enrolled"]
    print_table("Scoring a synthesiser (points lost)", header, synthesis(sets))


def protocol(sets: HeldOut) -> Iterator[Sequence[object]]:
    methods = {
        "default": AuthorRecognizer,
        "paper, kNN": paper,
        "paper, SVM": partial(paper, classifier="svm"),
    }
    for name in ("canvas.test", "artists"):
        drawings = sets.drawings(name, 0, GROUP)
        for method, make in methods.items():
            one, two = (
                predict_authors(drawings, folds(drawings), make) for folds in (leave_one_out, two_fold)
            )
            shares = (one.accuracy, two.accuracy, one.spread, one.chance)
            yield name, method, *(100 * share for share in shares), f"{one.p_value:.1g}"


def studies(sets: HeldOut) -> Iterator[Sequence[object]]:
    names = ("canvas.test", "artists")
    both = [variations(sets.drawings(name, 0, GROUP), paper) for name in names]
    for (study, variant, canvas), (_, _, artists) in zip(*both, strict=True):
        yield study, variant.partition(" (")[0], 100 * canvas.accuracy, 100 * artists.accuracy
    similarities = [style_against_content(sets.drawings(name, 0, GROUP)) for name in names]
    for variant, values in zip(("same author", "same subject"), zip(*similarities, strict=True), strict=True):
        yield "Similarity", variant, *(100 * value for value in values)


def synthesis(sets: HeldOut) -> Iterator[Sequence[object]]:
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
        found = score_synthesis(Drawings.of(real), Drawings.of(synthetic), AuthorRecognizer)
        yield name, *(100 * drop for drop in found.drops)
