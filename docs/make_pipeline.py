"""Makes `images/pipeline.png`, from a generated house: `python -m docs.make_pipeline`."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from sketch_analyzer import Sketch
from sketch_analyzer.ink import bounds
from sketch_analyzer.labelling import bundled
from sketch_analyzer.labelling.attributes import Described
from sketch_analyzer.labelling.grouping.wholes import Wholes
from sketch_analyzer.labelling.layout import Layout, lines_of
from sketch_analyzer.labelling.svm import softmax
from sketch_analyzer.render.colours import label_colour
from training_sets.generator import generate

GREY = "#555b66"


def panel(axes: Axes, title: str, caption: str, sketch: Sketch, colours: list) -> None:
    for stroke, colour in zip(sketch.strokes, colours, strict=True):
        axes.plot(*stroke.points.T, color=colour, linewidth=2, solid_capstyle="round")
    axes.set_title(title, fontweight="bold")
    axes.text(0.5, -0.03, caption, transform=axes.transAxes, ha="center", va="top", color=GREY)
    axes.set(aspect="equal")
    axes.invert_yaxis()
    axes.margins(0.08)
    axes.axis("off")


def outline(axes: Axes, sketch: Sketch, strokes: list[int], colour: object) -> None:
    low, high = bounds(sketch.select(strokes).strokes)
    axes.add_patch(Rectangle(low - 6, *(high - low + 12), fill=False, linestyle=":", color=colour))


def main() -> None:
    labeller = bundled("house")
    passes = labeller.model.passes

    def first_pass(house: Sketch) -> tuple[Described, np.ndarray]:
        described = Described(Layout.of(lines_of([house])[0][None]))
        return described, passes.first.scores(described.rows)

    def named(scores: np.ndarray) -> list[str]:
        return [labeller.model.names[label] for label in scores[0].argmax(axis=1)]

    # One that shows what the later steps are for: they mend a mistake of the first pass.
    house = next(
        house
        for house in generate("house", 2000, seed=1, kinds={"detail": "usual", "hand": "neat"})
        if 10 <= len(house.strokes) <= 16
        and not {"other", "walls and roof"} & set(house.labels)
        and named(first_pass(house)[1]) != house.labels == labeller.label(house).labels
    )
    described, scores = first_pass(house)
    colour = {name: np.divide(label_colour(name, labeller.names), 255) for name in labeller.names}
    plain = [GREY] * len(house.strokes)
    figure = Figure(figsize=(13, 4), layout="constrained")
    strokes, first, groups, parts = figure.subplots(1, 4)
    count = described.rows.shape[2]
    panel(
        strokes,
        "1. Attributes",
        f"{count} numbers for each stroke's\nshape, place and neighbours",
        house,
        plain,
    )
    panel(
        first,
        "2. First pass",
        "An SVM labels each stroke\nby itself",
        house,
        [colour[name] for name in named(scores)],
    )
    panel(
        groups,
        "3. Groups",
        "Strokes that continue, enclose or lie\nnear each other are scored as wholes",
        house,
        plain,
    )
    wholes = Wholes(described, softmax(scores), ("structural", "overlap"))
    for members in np.unique(wholes.members[wholes.distinct], axis=0):
        outline(groups, house, np.flatnonzero(members).tolist(), "#4f46e5")
    caption = "A second pass sees the neighbours' scores,\nand the best-ranked grouping wins"
    panel(parts, "4. Parts", caption, house, [colour[name] for name in house.labels])
    for part in labeller.label(house).parts:
        corner = max(house.select(part.strokes).strokes, key=len).points[0]
        tag = {"boxstyle": "round", "color": colour[part.label]}
        parts.text(*corner, part.label, ha="center", va="center", color="white", size=8, bbox=tag)
    figure.savefig(Path(__file__).with_name("images") / "pipeline.png", dpi=100)


if __name__ == "__main__":
    main()
