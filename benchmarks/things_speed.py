"""How long `auto` takes to find, name and label the things in a picture."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import numpy as np

from benchmarks.labelling import tests
from benchmarks.table import print_table
from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.labelling import Auto
from training_sets.augment.arranging import in_rows


def run(data: Path) -> None:
    things, scenes = read_sketches(data / "things/test.ndjson.gz"), tests(data, "scenes", "cbsc")
    print_table("Time to find things", ["Picture", "Median ms", "95th percentile"], _times(things, scenes))


def _times(things: list[Sketch], scenes: list[Sketch]) -> Iterator[list[object]]:
    def row(name: str, calls: Sequence[partial]) -> list[object]:
        times = []
        for call in calls:
            start = time.perf_counter()
            call()
            times.append(1000 * (time.perf_counter() - start))
        return [name, median(times), float(np.percentile(times, 95))]

    auto = Auto()
    yield row("One thing", [partial(auto.label, sketch) for sketch in things[::10]])
    yield row("A CBSC scene", [partial(auto.label, scene) for scene in scenes])
    for count, pictures in ((60, 60), (500, 10)):
        drawn = [in_rows(Random(seed).sample(things, count), count) for seed in range(pictures)]
        calls = [partial(auto.label, s, previous=auto.label(s.select(range(count - 1)))) for s in drawn]
        yield row(f"Pen-up, {count} strokes", calls)
    for count in (1000, 10_000):
        drawn = [in_rows(Random(seed).sample(things, count // 3), count) for seed in range(3)]
        yield row(f"{count:,} strokes from nothing", [partial(auto.label, sketch) for sketch in drawn])
