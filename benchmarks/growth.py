"""What the commands cost on very large drawings, and what a second process gains."""

import os
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from benchmarks.command import HEADER, cost_of
from benchmarks.table import print_table
from sketch_analyzer import Sketch, read_sketches, write_sketches
from training_sets.generator import generate

HOUSE_SIZE = 700  # The room that a generated house takes, in its own units.
STREET = 12  # Houses.


def run(data: Path) -> None:
    with TemporaryDirectory() as name, patch.dict(os.environ, SKETCH_ANALYZER_HOME=name):
        folder = Path(name)
        rows = []
        for strokes in (100, 400, 2000, 20_000):
            write_sketches(town(strokes), file := folder / f"{strokes}.ndjson")
            rows += [
                [f"`{job}`", f"{strokes:,}", *cost_of(job, file).cells()] for job in ("label", "evaluate")
            ]
        write_sketches([overdrawn(120, seed) for seed in range(6)], six := folder / "six.ndjson")
        cost_of("sets", "add", "six", six)
        rows.append(
            ["`sets report`", "6 × 120", *cost_of("sets", "report", "six", folder / "six.html").cells()]
        )
        print_table("Large drawings", ["Command", "Strokes", *HEADER], rows)

        faces = read_sketches(data / "parts/face.train.ndjson")
        write_sketches(islice(cycle(faces), 3000), many := folder / "faces.ndjson")
        rows = []
        for title, path in (("3,000 faces", many), ("200 pictures", data / "authors/pictures")):
            one, two = (cost_of("label", path, "--json", "--jobs", jobs).seconds for jobs in (1, 2))
            rows.append([title, one, two, f"{one / two:.2f}"])
        print_table("`label`, in seconds", ["Input", "One process", "`--jobs 2`", "Gain"], rows)


def town(strokes: int) -> Sketch:
    """Generated houses in rows, as one labelled drawing."""
    ink = (
        (stroke.points + HOUSE_SIZE * np.array(divmod(place, STREET)[::-1]), label)
        for place, house in enumerate(cycle(generate("house", 200)))
        for stroke, label in zip(house.strokes, house.labels, strict=True)
    )
    return Sketch(*zip(*islice(ink, strokes), strict=True))


def overdrawn(strokes: int, seed: int) -> Sketch:
    """One generated house, each stroke of which is drawn again and again, a little aside."""
    [house], rng = generate("house", 1, seed=seed), np.random.default_rng(seed)
    again = house.select(index % len(house.strokes) for index in range(strokes))
    return Sketch((stroke.points + rng.normal(0, 6, 2).round() for stroke in again.strokes), again.labels)
