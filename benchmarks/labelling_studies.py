"""What each kind of grouping adds, what a few sketches teach, and the paper's own claim."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.changes import beside
from benchmarks.labelling import SPG, percent, tests
from benchmarks.table import print_table
from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.labelling import MAIN, OTHER, Labeller, bundled
from sketch_analyzer.labelling.evaluation import sample
from sketch_analyzer.labelling.pipeline import label_parts
from sketch_analyzer.labelling.settings import GROUPINGS
from sketch_analyzer.labelling.training import train_model
from training_sets.labels import SUBJECTS, labelled

SETTINGS = {
    "all on": GROUPINGS,
    **{f"{kind} off": tuple(other for other in GROUPINGS if other != kind) for kind in GROUPINGS},
    "all off": (),
}


def run(data: Path) -> None:
    print_table("With and without grouping", ["Grouping", "SPG", *MAIN, *SUBJECTS], _grouping(data))
    print_table(
        "Subjects that the learned features never saw",
        ["Sketches", "Accuracy", "Without the features", "Touching ink that is left alone"],
        ([count, *_taught(data, count, seeds)] for count, seeds in ((10, 2), (60, 1))),
    )
    print_table(
        "Clean sketches, learned from ten",
        ["Subject", "Test sketches", "`paper`", "`paper`, linear", "`paper`, no grouping", "Default"],
        _clean(data),
    )


def _grouping(data: Path) -> Iterator[list[object]]:
    """The bundled models, each handed its things whole."""
    sets = [(name, tests(data, "spg", name)) for name in SPG] + [
        (name, tests(data, "parts", name)) for name in MAIN
    ]
    sets += [(name, labelled(data, name, "test")) for name in SUBJECTS]
    models = {name: bundled(name).model for name, _ in sets}
    for setting, kinds in SETTINGS.items():
        figures = [
            percent(some, label_parts(replace(models[name], groupings=kinds), some)) for name, some in sets
        ]
        yield [setting, f"{fmean(figures[: len(SPG)]):.2f}", *figures[len(SPG) :]]


def _taught(data: Path, count: int, seeds: int) -> list[float]:
    """Each thing is handed to the labeller whole, so that finding it plays no part."""
    others, figures = read_sketches(data / "things/test.ndjson.gz")[::7], []
    for name in SUBJECTS:
        examples, sketches = labelled(data, name), labelled(data, name, "test")
        for seed in range(seeds):
            rng, few = np.random.default_rng(seed), sample(examples, count, seed)
            models = [
                train_model(few, name, "default", "polynomial", GROUPINGS, None, rng, on)
                for on in (True, False)
            ]
            crowded = [beside(sketch, others[rng.integers(len(others))], rng) for sketch in sketches]
            answers = zip(sketches, label_parts(models[0], crowded), strict=True)
            alone = fmean(
                label in (None, OTHER)
                for own, answer in answers
                for label in answer.labels[len(own.strokes) :]
            )
            figures.append(
                [*(percent(sketches, label_parts(model, sketches)) for model in models), 100 * alone]
            )
    return np.mean(figures, axis=0).tolist()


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
