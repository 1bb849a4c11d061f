"""Makes `images/pipeline.png`, from a generated house: `python -m docs.make_pipeline`."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmarks.changes import overlapping_arcs
from sketch_analyzer.ink import Array
from sketch_analyzer.labelling import bundled
from sketch_analyzer.labelling.hints import Hints
from sketch_analyzer.labelling.lines.cutting import proposed_cuts
from sketch_analyzer.labelling.lines.joining import proposed_joins
from sketch_analyzer.labelling.lines.line import StrokeBatch
from sketch_analyzer.labelling.lines.scoring import revise, score
from sketch_analyzer.render.colours import label_colour
from training_sets.generator import generate

GREY = "#555b66"
KINDS = {
    "detail": "usual",
    "hand": "neat",
    "walls": "silhouette",
    "view": "front",
    "roof": "gable",
    "smoke": "none",
}


def panel(axes: Axes, title: str, caption: str, paths: list[Array], colours: list) -> None:
    for path, colour in zip(paths, colours, strict=True):
        axes.plot(path.real, path.imag, color=colour, linewidth=2, solid_capstyle="round")
    axes.set_title(title, fontweight="bold")
    axes.text(0.5, -0.03, caption, transform=axes.transAxes, ha="center", va="top", color=GREY)
    axes.set(aspect="equal")
    axes.invert_yaxis()
    axes.margins(0.08)
    axes.axis("off")


def main() -> None:
    labeller = bundled("house")
    model = labeller.model
    house = overlapping_arcs(generate("house", 1, seed=3, kinds=KINDS)[0], np.random.default_rng(0))
    strokes = StrokeBatch([house])
    drawn = score(model.scorer, strokes.lines([None] * len(house.strokes), [Hints()]))
    joined = revise(model.scorer, drawn, proposed_joins(drawn))
    cut = revise(model.scorer, joined, [proposed_cuts(model.scorer, joined[0], traced=False)])
    figure = Figure(figsize=(13, 4), layout="constrained")
    *steps, parts = figure.subplots(1, 4)
    captions = {
        "1. Strokes": "Two passes of an SVM score each by\nits shape, place and neighbours",
        "2. Joined": "Strokes that overlap or run on\nare scored again as one line",
        "3. Cut": "A line of several parts is cut\nwhere its segments' label changes",
    }
    for axes, (title, caption), (thing,) in zip(steps, captions.items(), (drawn, joined, cut), strict=True):
        paths = [line.path for line in thing.lines]
        panel(axes, title, caption, paths, [f"C{index}" for index in range(len(paths))])

    colour = {name: np.divide(label_colour(name, labeller.names), 255) for name in labeller.names}
    paths, colours = [], []
    for part in labeller.label(house).parts:
        pieces = [(piece.stroke, piece.start, piece.end) for piece in part.pieces]
        whole = [(index, 0, 1) for index in set(part.strokes) - {piece.stroke for piece in part.pieces}]
        own = [
            strokes.points[index, round(48 * start) : round(48 * end) + 1]
            for index, start, end in pieces + whole
        ]
        paths, colours = paths + own, colours + [colour[part.label]] * len(own)
        tag = {"boxstyle": "round", "color": colour[part.label]}
        at = own[0][len(own[0]) // 2]
        parts.text(at.real, at.imag, part.label, ha="center", va="center", color="white", size=8, bbox=tag)
    panel(
        parts,
        "4. Parts",
        "Lines of one label are grouped,\nand the best-ranked grouping wins",
        paths,
        colours,
    )
    figure.savefig(Path(__file__).with_name("images") / "pipeline.png", dpi=100)


if __name__ == "__main__":
    main()
