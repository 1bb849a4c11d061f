"""How right the bundled models are, on test splits that nothing was trained or tuned on."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.table import print_table
from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.labelling import MAIN, Labeller, Labelling, bundled
from sketch_analyzer.labelling.evaluation import label_live, sample
from sketch_analyzer.labelling.measures import accuracy, judge
from training_sets.augment import faces
from training_sets.labels import SUBJECTS, labelled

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
    sets = {name: tests(data, "parts", name) for name in MAIN}
    sets |= {name: labelled(data, name, "test") for name in SUBJECTS}
    print_table("Parts", ["Subject", *header], ([name, *_figures(name, some)] for name, some in sets.items()))
    print_table("Glasses, hats and beards", ["Label", "Strokes", "Named so"], _worn(data))


def tests(data: Path, folder: str, subject: str) -> list[Sketch]:
    return read_sketches(data / folder / f"{subject}.test.ndjson")


def percent(sketches: Sequence[Sketch], answers: Sequence[Labelling]) -> float:
    return 100 * accuracy(sketches, answers)


def finished_and_live(labeller: Labeller, sketches: Sequence[Sketch]) -> tuple[float, float]:
    return percent(sketches, labeller.label_many(sketches)), percent(sketches, label_live(labeller, sketches))


def _calibration_error(sketches: Sequence[Sketch], answers: Sequence[Labelling]) -> float:
    """Expected calibration error over strokes, in ten equal bins, in points."""
    pairs = zip(judge(sketches, answers), answers, strict=True)
    judged = [
        (answer.confidence[stroke.stroke], stroke.right) for strokes, answer in pairs for stroke in strokes
    ]
    confidence, right = np.array(judged).T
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


def _worn(data: Path) -> Iterator[list[object]]:
    """Real glasses and hats put on test faces, and real bearded faces."""
    bare, rng = list(filter(faces.can_wear, tests(data, "parts", "face"))), np.random.default_rng(0)
    sketches = [
        face for _ in range(5) for face in faces.dressed(bare, data / "things/test.ndjson.gz", 20, rng)
    ]
    sketches += labelled(data, "beard", "test")
    answers = bundled("face").label_many(sketches)
    pairs = [
        pair
        for each, answer in zip(sketches, answers, strict=True)
        for pair in zip(each.labels, answer.labels, strict=True)
    ]
    for label in ("glasses", "hat", "beard"):
        right = [given == label for true, given in pairs if true == label]
        yield [label, len(right), 100 * fmean(right)]
