"""How right the bundled models are, on test splits that nothing was trained or tuned on."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.changes import CHANGES, no_head
from benchmarks.table import print_table
from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.labelling import MAIN, Auto, Labeller, Labelling, bundled
from sketch_analyzer.labelling.evaluation import accuracy, label_live, sample

# Accuracy and live accuracy of SketchGNN's published checkpoints on the same test splits.
SKETCH_GNN = {
    "airplane": (92.5, 83.5),
    "alarm_clock": (96.0, 94.1),
    "ambulance": (90.3, 87.0),
    "ant": (92.2, 78.0),
    "apple": (92.8, 91.6),
    "backpack": (87.5, 82.5),
    "basket": (98.0, 93.6),
    "butterfly": (99.0, 70.9),
    "cactus": (96.6, 93.6),
    "calculator": (99.0, 99.0),
    "campfire": (96.1, 65.1),
    "candle": (98.4, 86.6),
    "coffee_cup": (98.5, 95.8),
    "crab": (94.5, 83.2),
    "duck": (96.8, 69.2),
    "face": (97.5, 90.3),
    "ice_cream": (94.7, 81.5),
    "pig": (97.9, 78.9),
    "pineapple": (97.0, 88.3),
    "suitcase": (97.9, 93.7),
}
SPG = tuple(SKETCH_GNN)


def run(data: Path) -> None:
    header = ["Accuracy", "Live", "Calibration error", "`paper`", "`paper` live"]
    rows = [[name, *_spg(data, name), *SKETCH_GNN[name]] for name in SPG]
    means = ["**mean**", *(f"{fmean(column):.2f}" for column in list(zip(*rows, strict=True))[1:])]
    print_table(
        "SPG", ["Subject", *header, "From 10 sketches", "SketchGNN", "SketchGNN live"], [*rows, means]
    )
    print_table(
        "Parts", ["Subject", *header], ([name, *_figures(name, tests(data, "parts", name))] for name in MAIN)
    )
    print_table(
        "Points gained or lost when each drawing is changed", ["Change", "face", "house"], _changed(data)
    )
    print_table("`auto`", ["Drawings", "Count", "Finished", "After three strokes"], _auto(data))


def tests(data: Path, folder: str, subject: str) -> list[Sketch]:
    return read_sketches(data / folder / f"{subject}.test.ndjson")


def percent(sketches: Sequence[Sketch], answers: Sequence[Labelling]) -> float:
    return 100 * accuracy(sketches, _as_annotated(sketches, answers))


def finished_and_live(labeller: Labeller, sketches: Sequence[Sketch]) -> tuple[float, float]:
    return percent(sketches, labeller.label_many(sketches)), percent(sketches, label_live(labeller, sketches))


def _as_annotated(sketches: Sequence[Sketch], answers: Sequence[Labelling]) -> list[Labelling]:
    """SPG's faces have one label for eyes and eyebrows, and any of ours for them is right."""
    merged = "eye or eyebrow"
    if not any(merged in sketch.labels for sketch in sketches):
        return list(answers)
    return [
        Labelling(
            None,
            [merged if "eye" in (label or "") else label for label in answer.labels],
            answer.confidence,
            [],
        )
        for answer in answers
    ]


def _calibration_error(sketches: Sequence[Sketch], answers: Sequence[Labelling]) -> float:
    """Expected calibration error over strokes, in ten equal bins, in points."""
    confidence, right = np.array(
        [
            (sure, true == given)
            for sketch, answer in zip(sketches, _as_annotated(sketches, answers), strict=True)
            for true, given, sure in zip(sketch.labels, answer.labels, answer.confidence, strict=True)
            if true is not None
        ]
    ).T
    bins = np.minimum(confidence * 10, 9).astype(int)
    return 100 * float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))


def _figures(subject: str, sketches: list[Sketch]) -> list[float]:
    ours = bundled(subject)
    return [
        *finished_and_live(ours, sketches),
        _calibration_error(sketches, ours.label_many(sketches)),
        *finished_and_live(bundled(subject, "paper"), sketches),
    ]


def _spg(data: Path, subject: str) -> list[float]:
    sketches, examples = tests(data, "spg", subject), read_sketches(data / f"spg/{subject}.train.ndjson")
    few = (Labeller(random_state=seed).fit(sample(examples, 10, seed)) for seed in range(3))
    return [
        *_figures(subject, sketches),
        fmean(percent(sketches, labeller.label_many(sketches)) for labeller in few),
    ]


def _changed(data: Path) -> Iterator[list[str]]:
    sets = {name: tests(data, "parts", name) for name in ("face", "house")}
    for change in CHANGES:
        row = [change.__name__.replace("_", " ")]
        for name, sketches in sets.items():
            rng = np.random.default_rng(0)
            changed = [change(sketch, rng) for sketch in sketches * 3]
            label = bundled(name).label_many
            gain = percent(changed, label(changed)) - percent(sketches, label(sketches))
            row.append("" if change is no_head and name != "face" else f"{gain:+.1f}")
        yield row


def _auto(data: Path) -> Iterator[list[object]]:
    auto = Auto()

    def found(subject: str | None, sketches: list[Sketch]) -> float:
        return 100 * fmean(answer.subject == subject for answer in auto.label_many(sketches))

    for name in MAIN:
        sketches = tests(data, "parts", name)
        begun = [sketch.select(range(min(3, len(sketch.strokes)))) for sketch in sketches]
        yield [name, len(sketches), found(name, sketches), found(name, begun)]
    canvas = read_sketches(data / "authors/canvas.test.ndjson")
    for name in ("fish", "tree", "guitar"):
        sketches = [sketch for sketch in canvas if sketch.word == name]
        yield [f"{name}, called unknown", len(sketches), found(None, sketches), ""]
