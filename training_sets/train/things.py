"""Trains the recogniser and the grouper on the train splits in the folder DATA. It takes about an hour."""

from pathlib import Path

import click

from sketch_analyzer.ink import arrays
from sketch_analyzer.things import links as link_model
from sketch_analyzer.things import recogniser as recogniser_model
from training_sets.augment.lone_drawings import lone_drawings
from training_sets.augment.scenes import Composer, subject_counts
from training_sets.train import links, recogniser
from training_sets.train.calibration import calibrated


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    drawings = lone_drawings(data)
    learned = [drawing for drawing in drawings if not drawing.held_out]
    link_model.FILE.write_bytes(arrays.encode(links.train(Composer(learned, data))))
    model = calibrated(recogniser.train(learned), drawings, subject_counts(data)[0])
    recogniser_model.FILE.write_bytes(arrays.encode(model))


if __name__ == "__main__":
    main()
