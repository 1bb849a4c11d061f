"""Trains the bundled subjects' labellers on the train splits in the folder DATA."""

from pathlib import Path

import click
import numpy as np
from joblib import Parallel, delayed

from sketch_analyzer import Sketch
from sketch_analyzer.labelling import BUNDLED, embedding
from sketch_analyzer.labelling.settings import GROUPINGS, METHODS
from sketch_analyzer.labelling.storage import MODELS, pack
from sketch_analyzer.labelling.subjects import model_file
from sketch_analyzer.labelling.training import train_model
from training_sets import labels
from training_sets.augment import faces
from training_sets.augment.traced import traced
from training_sets.generator import generate
from training_sets.labels.expression_faces import expression_faces

FOLDER = Path(str(MODELS))
# For each subject, how many drawings of each of the generator's subjects are mixed in with the real ones.
GENERATED = {
    "face": {"face": 600, "portrait": 300, "profile": 150},
    "house": {"house": 400},
    "car": {"car": 300},
    "person": {"person": 300},
    "flower": {"flower": 40},
    "fish": {"fish": 80},
}
TRACED = {"house": 300, "car": 100, "face": 100}  # Real drawings that are also learned as pictures.
WORN = 450  # Real faces with real glasses, and as many with real hats.
TURNED = 200
# Labels of which a thing has one, though its strokes often lie apart.
SINGLE = (
    "head", "glasses", "hat", "hair", "moustache", "beard", "neck", "teeth",
    "smoke", "path", "crown", "trunk",
)  # fmt: skip


def training_set(data: Path, subject: str, drawn: list[Sketch]) -> list[Sketch]:
    """The real drawings `drawn`, with what they lack."""
    generated = [
        sketch for name, count in GENERATED.get(subject, {}).items() for sketch in generate(name, count)
    ]
    pictures = [traced(sketch) for sketch in drawn[: TRACED.get(subject, 0)]]
    return drawn + generated + pictures + (_more_faces(data, drawn) if subject == "face" else [])


def _more_faces(data: Path, drawn: list[Sketch]) -> list[Sketch]:
    rng, bare = np.random.default_rng(0), list(filter(faces.can_wear, drawn))
    more = labels.labelled(data, "beard") + expression_faces(data)
    more += [faces.turned(bare[index], rng) for index in rng.integers(len(bare), size=TURNED)]
    return more + faces.dressed(bare, data / "things/train.ndjson.gz", WORN, rng)


def train(data: Path, subject: str) -> None:
    """Writes the subject's model for each method."""
    drawn = labels.real(data, subject)
    for method in METHODS:
        sketches = training_set(data, subject, drawn) if method == "default" else drawn
        rng, embedded = np.random.default_rng(0), subject in labels.SUBJECTS
        model = train_model(sketches, subject, method, "polynomial", GROUPINGS, None, rng, embedded)
        model.repeats = [
            many and name not in SINGLE for name, many in zip(model.names, model.repeats, strict=True)
        ]
        (FOLDER / model_file(subject, method)).write_bytes(pack(model))
    print(subject, flush=True)


def train_features(data: Path) -> None:
    """Writes the learned features. The subjects with few drawings will use them, and so are left out."""
    from training_sets.train.embedding import subject_rows, train_embedding  # Only this needs torch.

    subjects = (subject_rows(labels.real(data, name)) for name in BUNDLED if name not in labels.SUBJECTS)
    (FOLDER / embedding.FILE).write_bytes(pack(train_embedding(subjects)))


@click.command(help=__doc__ + " With no SUBJECTS it trains all, and first the embedding.")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("subjects", nargs=-1, type=click.Choice(BUNDLED))
@click.option("--jobs", default=-1, help="Processes to train in; by default one a core.")
def main(data: Path, subjects: tuple[str, ...], jobs: int) -> None:
    if not subjects:
        train_features(data)
    Parallel(jobs)(delayed(train)(data, subject) for subject in subjects or BUNDLED)


if __name__ == "__main__":
    main()
