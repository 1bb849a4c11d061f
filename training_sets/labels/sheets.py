"""Draws a subject's labelled drawings from the folder DATA on numbered sheets in the folder OUT."""

from pathlib import Path

import click
import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.typing import ColorType

from sketch_analyzer.ink.geometry import arc_lengths
from sketch_analyzer.ink.sketch import Sketch, Span
from training_sets.labels import REFINED, SUBJECTS, labelled

ROWS, COLUMNS = 4, 5


def draw(axes: Axes, sketch: Sketch, colours: dict[str | None, ColorType]) -> None:
    """Each piece in its label's colour, and each stroke's index at its start."""
    for index, (stroke, label) in enumerate(zip(sketch.strokes, sketch.labels, strict=True)):
        along = arc_lengths(stroke.points)
        spans = [span for span in sketch.spans if span.stroke_id == stroke.id]
        for span in spans or [Span(stroke.id, 0, 1, label)]:
            kept = along.clip(span.start * along[-1], span.end * along[-1])
            axes.plot(*(np.interp(kept, along, axis) for axis in stroke.points.T), color=colours[span.label])
        axes.annotate(str(index), tuple(stroke.points[0]), color=colours[label], weight="bold")
    axes.set(title=sketch.id, aspect="equal")
    axes.invert_yaxis()


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("subject", type=click.Choice([*SUBJECTS, *REFINED, "beard"]))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--split", type=click.Choice(["train", "test"]), default="train")
def main(data: Path, subject: str, out: Path, split: str) -> None:
    sketches = labelled(data, subject, split)
    names = sorted({name for sketch in sketches for name in sketch.used_labels()})
    # The palette alternates strong and pale colours, and the strong ones are used first.
    palette = colormaps["tab20"]([*range(0, 20, 2), *range(1, 20, 2)])
    colours: dict[str | None, ColorType] = {
        None: "gainsboro",
        **dict(zip(names, map(tuple, palette), strict=False)),
    }
    out.mkdir(parents=True, exist_ok=True)
    for sheet, first in enumerate(range(0, len(sketches), ROWS * COLUMNS), 1):
        figure = Figure(figsize=(3 * COLUMNS, 3 * ROWS))
        for place, sketch in enumerate(sketches[first : first + ROWS * COLUMNS], 1):
            axes = figure.add_subplot(ROWS, COLUMNS, place)
            axes.set_axis_off()
            draw(axes, sketch, colours)
        figure.legend(handles=[Patch(color=colours[name], label=name) for name in names], loc="center left")
        figure.savefig(out / f"{subject}-{split}-{sheet:02}.png")


if __name__ == "__main__":
    main()
