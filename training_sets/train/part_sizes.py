"""Measures the usual size of each bundled subject's parts, on the train splits in the folder DATA."""

from pathlib import Path

import click
import msgspec

from sketch_analyzer.labelling import BUNDLED, bundled
from sketch_analyzer.lessons.sizes import BUNDLED_SIZES, usual_sizes
from training_sets.labels import real

MEASURED = 200  # Drawings of each subject.


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    sizes = {}
    for subject in BUNDLED:
        drawings = real(data, subject)[:MEASURED]
        sizes[subject] = usual_sizes(zip(drawings, bundled(subject).label_many(drawings), strict=True))
    BUNDLED_SIZES.write_bytes(msgspec.json.encode(sizes) + b"\n")


if __name__ == "__main__":
    main()
