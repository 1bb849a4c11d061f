"""What each kind of grouping adds, and the paper's own claim. Trains over a hundred labellers."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import numpy as np
from joblib import Parallel, delayed

from benchmarks.changes import half_the_strokes_cut
from benchmarks.labelling import SPG, finished_and_live, percent, tests
from benchmarks.table import print_table
from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.labelling import MAIN, OTHER, Labeller
from sketch_analyzer.labelling.evaluation import sample
from sketch_analyzer.labelling.settings import GROUPINGS

TRAINED_ON = 100  # Real sketches, so that the five settings take minutes and not an hour.
SETTINGS = {
    "all on": GROUPINGS,
    **{f"{kind} off": tuple(other for other in GROUPINGS if other != kind) for kind in GROUPINGS},
    "all off": (),
}


def run(data: Path) -> None:
    print_table(
        f"Grouping, trained on {TRAINED_ON} real sketches a subject",
        ["Grouping", "SPG", "SPG live", "SPG, half the strokes cut", "Parts an SPG sketch", *MAIN],
        ([name, *_with_grouping(data, kinds)] for name, kinds in SETTINGS.items()),
    )
    print_table(
        "Clean sketches, learned from ten",
        ["Subject", "Test sketches", "`paper`", "`paper`, linear", "`paper`, no grouping", "Default"],
        _clean(data),
    )


def _with_grouping(data: Path, kinds: tuple[str, ...]) -> list[str]:
    sets = [*(("spg", name) for name in SPG), *(("parts", name) for name in MAIN)]
    rows = np.array(Parallel(-1)(delayed(_trial)(data, folder, name, kinds) for folder, name in sets))
    return [f"{figure:.2f}" for figure in (*rows[: len(SPG)].mean(axis=0), *rows[len(SPG) :, 0])]


def _trial(data: Path, folder: str, subject: str, kinds: tuple[str, ...]) -> list[float]:
    labeller = Labeller(grouping=kinds).fit(
        read_sketches(data / folder / f"{subject}.train.ndjson")[:TRAINED_ON]
    )
    sketches, rng = tests(data, folder, subject), np.random.default_rng(0)
    cut = [half_the_strokes_cut(sketch, rng) for sketch in sketches]
    parts = fmean(len(answer.parts) for answer in labeller.label_many(sketches))
    return [*finished_and_live(labeller, sketches), percent(cut, labeller.label_many(cut)), parts]


def _is_clean(sketch: Sketch) -> bool:
    """As the paper has it: no outlier, and no two strokes with one label."""
    return len(set(sketch.labels) - {None, OTHER}) == len(sketch.strokes)


def _clean(data: Path) -> Iterator[list[object]]:
    for folder, name in (("parts", "face"), ("spg", "apple"), ("spg", "candle"), ("spg", "ice_cream")):
        examples = list(filter(_is_clean, read_sketches(data / folder / f"{name}.train.ndjson")))
        sketches = list(filter(_is_clean, tests(data, folder, name)))
        labellers = (
            Labeller("paper"),
            Labeller("paper", "linear"),
            Labeller("paper", grouping=False),
            Labeller(),
        )
        figures = [
            fmean(
                percent(sketches, labeller.fit(sample(examples, 10, seed)).label_many(sketches))
                for seed in range(5)
            )
            for labeller in labellers
        ]
        yield [name, len(sketches), *figures]
