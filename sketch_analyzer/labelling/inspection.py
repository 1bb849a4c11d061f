"""What the labeller sees in a sketch, for people and programs to look at."""

from collections.abc import Sequence

import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Array, Sketch
from sketch_analyzer.ink.checks import check_sketch
from sketch_analyzer.labelling import settings
from sketch_analyzer.labelling.answer import answer
from sketch_analyzer.labelling.attributes import PAPER_ATTRIBUTES, Features, paper_attributes
from sketch_analyzer.labelling.decoding import Decoded, with_stated_parts
from sketch_analyzer.labelling.grouping.parts import Clusterer
from sketch_analyzer.labelling.hints import Hints
from sketch_analyzer.labelling.layout import Layout, lines_of
from sketch_analyzer.labelling.lines.fills import find_fills
from sketch_analyzer.labelling.lines.joining import with_plain_joins
from sketch_analyzer.labelling.lines.line import MOST_LINES, StrokeBatch, main_lines
from sketch_analyzer.labelling.paper import box_around
from sketch_analyzer.labelling.result import Part

MOST_DESCRIBED = 500  # Strokes; their relations take memory by the square.


def shape_attributes(sketch: Sketch) -> dict[str, Array]:
    """Each attribute of `sketch` by name, as an array of shape (strokes,). The first nine are the paper's."""
    (lines,) = lines_of([check_sketch(sketch)])
    if len(lines) > MOST_DESCRIBED:
        raise SketchError(
            f"attributes are given for up to {MOST_DESCRIBED} strokes, and this has {len(lines)}"
        )
    columns = Features(
        Layout.of(lines[None] if len(lines) else np.zeros((1, 1, lines.shape[1]), complex))
    ).columns
    return {name: np.array(values[0, : len(lines)], float) for name, values in columns.items()}


def part_attributes(sketch: Sketch, strokes: Sequence[int]) -> dict[str, float]:
    """The paper's nine attributes of some strokes as a whole: of their box, if they are several."""
    (lines,) = lines_of([sketch])
    whole = lines[strokes[0]] if len(strokes) == 1 else box_around(lines[list(strokes)])
    rest = np.delete(lines, strokes, axis=0)
    longest = np.argsort(-np.abs(np.diff(rest)).sum(axis=1), kind="stable")[:MOST_LINES]
    layout = Layout.of(np.concatenate([[whole], rest[np.sort(longest)]])[None])
    return dict(zip(PAPER_ATTRIBUTES, paper_attributes(layout)[:, 0, 0].tolist(), strict=True))


def parts_of(sketch: Sketch) -> list[Part]:
    """The parts that a sketch's own labels, spans and parts form: one label's ink that hangs together."""
    if not sketch.strokes:
        return []
    strokes = StrokeBatch([sketch])
    lines, unscored = main_lines(strokes.lines(find_fills(strokes), [Hints.of(sketch)])[0])
    (lines,) = with_plain_joins([lines])
    names = list(dict.fromkeys(line.fixed for line in lines))
    labels = [names.index(line.fixed) for line in lines]
    clusterer = Clusterer(Layout.of(np.array([[line.points for line in lines]])), settings.GROUPINGS)
    clusters = with_stated_parts(clusterer.clusters(0, labels), lines, labels)
    decoded = Decoded(names, lines, np.eye(len(names))[labels].tolist(), clusters)
    return answer(None, decoded, unscored, len(sketch.strokes), {}).parts
