"""Trains the bundled models: `python -m training_sets.train DATA [SUBJECT...]`. Only train splits are read."""

from pathlib import Path

import click
import numpy as np
from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits

from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.labelling import BUNDLED, MAIN, Labeller
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.crowds import main_strokes
from sketch_analyzer.labelling.layout import batches, lines_of
from sketch_analyzer.labelling.model import MODELS, pack
from sketch_analyzer.labelling.recogniser import sketch_rows
from sketch_analyzer.labelling.settings import GROUPINGS, METHODS
from sketch_analyzer.labelling.subjects import model_file
from sketch_analyzer.labelling.training import Trainer
from sketch_analyzer.labelling.variants import Example, varied
from training_sets.generator import generate

FOLDER = Path(str(MODELS))
GENERATED = {"face": 650, "house": 300, "car": 200}  # Sketches mixed in with the real ones.


def real(data: Path, subject: str) -> list[Sketch]:
    return read_sketches(data / ("parts" if subject in MAIN else "spg") / f"{subject}.train.ndjson")


def training_set(data: Path, subject: str) -> list[Sketch]:
    return real(data, subject) + (generate(subject, GENERATED[subject]) if subject in GENERATED else [])


def rows_of(sketches: list[Sketch], copies: int, rng: np.random.Generator) -> np.ndarray:
    """What a recogniser sees of the sketches and of some varied copies of each, in random order."""
    drawn = [lines[main_strokes(lines)] for lines in lines_of(sketches)]
    examples = [Example(lines, np.zeros(len(lines), int), np.ones(len(lines), bool), 0) for lines in drawn]
    drawn += [varied(example, np.zeros(1, int), 0, rng).lines for example in examples for _ in range(copies)]
    return rng.permutation(np.concatenate([sketch_rows(Described(layout)) for _, layout in batches(drawn)]))


def subject_rows(data: Path) -> dict[str | None, np.ndarray]:
    """Rows of faces, houses and cars, and under None those of finished drawings of other things."""
    rng = np.random.default_rng(0)
    # The canvas set's houses and cars include those of the test splits. Ambulances are too like cars.
    others = [
        s for s in read_sketches(data / "authors/canvas.train.ndjson") if s.word not in MAIN and s.strokes
    ]
    others += [s for name in BUNDLED if name not in (*MAIN, "ambulance") for s in real(data, name)[:120]]
    rows: dict[str | None, np.ndarray] = {name: rows_of(training_set(data, name), 8, rng) for name in MAIN}
    return rows | {None: rows_of(others, 0, rng)}


def train(data: Path, subject: str, rows: dict[str | None, np.ndarray]) -> None:
    with threadpool_limits(1):
        recogniser = None
        if subject in MAIN:
            trainer = Trainer("default", "polynomial", GROUPINGS, np.random.default_rng(0))
            recogniser = trainer.recogniser(
                rows[subject], np.concatenate([rows[n] for n in rows if n != subject])
            )
        for method in METHODS:
            sketches = training_set(data, subject) if method == "default" else real(data, subject)
            labeller = Labeller(method).fit(sketches, subject)
            labeller.model.recogniser = recogniser
            (FOLDER / model_file(subject, method)).write_bytes(labeller.to_bytes())
    print(subject, flush=True)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("subjects", nargs=-1, type=click.Choice(BUNDLED))
@click.option("--jobs", default=-1, help="Processes to train in; by default one a core.")
def main(data: Path, subjects: tuple[str, ...], jobs: int) -> None:
    with threadpool_limits(1):
        rows = subject_rows(data)
    # What a user's own set is told apart from.
    others = np.concatenate([some[: 900 if name is None else 300] for name, some in rows.items()])
    (FOLDER / "other-subjects.rows").write_bytes(pack(others.astype(np.float16)))
    Parallel(jobs)(delayed(train)(data, subject, rows) for subject in subjects or BUNDLED)


if __name__ == "__main__":
    main()
