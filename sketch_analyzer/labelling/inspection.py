"""What the labeller sees in a sketch, for people and programs to look at."""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Array, Sketch
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.attributes import PAPER_ATTRIBUTES, Described, paper_attributes
from sketch_analyzer.labelling.grouping.parts import Joiner, named_parts
from sketch_analyzer.labelling.layout import Layout, lines_of
from sketch_analyzer.labelling.main_strokes import main_strokes, spread
from sketch_analyzer.labelling.paper import box_around
from sketch_analyzer.labelling.result import Labelling, Part

MOST_DESCRIBED = 500  # Strokes; their relations take memory by the square.


def shape_attributes(sketch: Sketch) -> dict[str, Array]:
    """Each named attribute, with one value a stroke. The first nine are the paper's."""
    (lines,) = lines_of([sketch])
    if len(lines) > MOST_DESCRIBED:
        raise SketchError(
            f"attributes are given for up to {MOST_DESCRIBED} strokes, and this has {len(lines)}"
        )
    columns = Described(
        Layout.of(lines[None] if len(lines) else np.zeros((1, 1, lines.shape[1]), complex))
    ).columns
    return {name: np.array(values[0, : len(lines)], float) for name, values in columns.items()}


def part_attributes(sketch: Sketch, strokes: Sequence[int]) -> dict[str, float]:
    """The paper's nine attributes of some strokes as a whole: of their box, if they are several."""
    (lines,) = lines_of([sketch])
    whole = lines[strokes[0]] if len(strokes) == 1 else box_around(lines[list(strokes)])
    rest = np.delete(lines, strokes, axis=0)
    layout = Layout.of(np.concatenate([[whole], rest[main_strokes(rest)]])[None])
    return dict(zip(PAPER_ATTRIBUTES, paper_attributes(layout)[:, 0, 0].tolist(), strict=True))


def parts_of(sketch: Sketch) -> list[Part]:
    """The parts that a sketch's own labels form: clusters of same-label strokes that touch or enclose."""
    (lines,) = lines_of([sketch])
    if not len(lines):
        return []
    main = main_strokes(lines)
    names = list(dict.fromkeys(sketch.labels))
    joiner = Joiner(Layout.of(lines[None, main]), settings.GROUPINGS)
    clusters = joiner.clusters(0, [names.index(sketch.labels[index]) for index in main])
    certain = [1.0] * len(main)
    found = Labelling(
        None, [sketch.labels[index] for index in main], certain, named_parts(clusters, names, certain)
    )
    return spread(found, lines, main, dict(enumerate(sketch.labels))).parts
