"""Trains the bundled models on the train splits in the folder DATA."""

from dataclasses import replace
from pathlib import Path

import click
from joblib import Parallel, delayed

from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.labelling import BUNDLED, MAIN, Labeller
from sketch_analyzer.labelling.model import MODELS, pack
from sketch_analyzer.labelling.settings import METHODS
from sketch_analyzer.labelling.subjects import model_file
from training_sets.expression_faces import expression_faces
from training_sets.generator import generate

FOLDER = Path(str(MODELS))
GENERATED = {"face": 900, "house": 400, "car": 300}  # Sketches mixed in with the real ones.


def real(data: Path, subject: str) -> list[Sketch]:
    return read_sketches(data / ("parts" if subject in MAIN else "spg") / f"{subject}.train.ndjson")


def training_set(data: Path, subject: str) -> list[Sketch]:
    generated = generate(subject, GENERATED[subject]) if subject in GENERATED else []
    return real(data, subject) + generated + (expression_faces(data) if subject == "face" else [])


def train(data: Path, subject: str) -> None:
    for method in METHODS:
        sketches = training_set(data, subject) if method == "default" else real(data, subject)
        model = Labeller(method).fit(sketches, subject).model
        model = replace(model, prototype=None)  # The recogniser knows the bundled subjects already.
        (FOLDER / model_file(subject, method)).write_bytes(pack(model))
    print(subject, flush=True)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("subjects", nargs=-1, type=click.Choice(BUNDLED))
@click.option("--jobs", default=-1, help="Processes to train in; by default one a core.")
def main(data: Path, subjects: tuple[str, ...], jobs: int) -> None:
    Parallel(jobs)(delayed(train)(data, subject) for subject in subjects or BUNDLED)


if __name__ == "__main__":
    main()
