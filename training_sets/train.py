"""Trains the bundled models on the train splits in the folder DATA."""

from dataclasses import replace
from pathlib import Path

import click
import numpy as np
from joblib import Parallel, delayed

from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.labelling import BUNDLED, MAIN, Labeller
from sketch_analyzer.labelling.model import MODELS, OTHER_SUBJECTS, pack
from sketch_analyzer.labelling.settings import METHODS
from sketch_analyzer.labelling.subjects import model_file
from sketch_analyzer.labelling.svm import Svm
from sketch_analyzer.threads import one_thread
from training_sets.detectors import detector_of, stored_rows, subject_rows
from training_sets.expression_faces import expression_faces
from training_sets.generator import generate

FOLDER = Path(str(MODELS))
GENERATED = {"face": 900, "house": 400, "car": 300}  # Sketches mixed in with the real ones.


def real(data: Path, subject: str) -> list[Sketch]:
    return read_sketches(data / ("parts" if subject in MAIN else "spg") / f"{subject}.train.ndjson")


def training_set(data: Path, subject: str) -> list[Sketch]:
    generated = generate(subject, GENERATED[subject]) if subject in GENERATED else []
    return real(data, subject) + generated + (expression_faces(data) if subject == "face" else [])


def other_things(data: Path) -> list[Sketch]:
    """Finished drawings that are no face, house or car."""
    # The canvas set's houses and cars include those of the test splits, and ambulances are too like cars.
    things = [
        sketch for sketch in read_sketches(data / "authors/canvas.train.ndjson") if sketch.word not in MAIN
    ]
    things += [
        sketch for name in BUNDLED if name not in (*MAIN, "ambulance") for sketch in real(data, name)[:100]
    ]
    for name in ("timed-greek", "smoothed-chairs"):
        things += read_sketches(data / f"authors/{name}.ndjson")[::5]
    return [sketch for sketch in things if sketch.strokes]


def train(data: Path, subject: str, detector: Svm | None) -> None:
    for method in METHODS:
        sketches = training_set(data, subject) if method == "default" else real(data, subject)
        model = Labeller(method).fit(sketches, subject).model
        # `fit` readies a user's set for `auto`. Main subjects get a better detector, and the rest none.
        model = replace(model, detector=detector if method == "default" else None, own=None)
        (FOLDER / model_file(subject, method)).write_bytes(pack(model))
    print(subject, flush=True)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("subjects", nargs=-1, type=click.Choice(BUNDLED))
@click.option("--jobs", default=-1, help="Processes to train in; by default one a core.")
def main(data: Path, subjects: tuple[str, ...], jobs: int) -> None:
    subjects = subjects or BUNDLED
    detectors = {}
    if set(subjects) & set(MAIN):
        with one_thread():
            rng = np.random.default_rng(0)
            rows = subject_rows({name: real(data, name) for name in MAIN}, other_things(data), rng)
            detectors = {name: detector_of(name, rows, rng) for name in MAIN}
        (FOLDER / OTHER_SUBJECTS).write_bytes(pack(stored_rows(rows)))
    Parallel(jobs)(delayed(train)(data, subject, detectors.get(subject)) for subject in subjects)


if __name__ == "__main__":
    main()
