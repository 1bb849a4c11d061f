"""The pictures that Jupyter shows for a sketch, an answer and an expression."""

from io import BytesIO

from sketch_analyzer.expression import Expression
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Labelling, Piece, Thing, parts_of
from sketch_analyzer.render.character import built_in_picture
from sketch_analyzer.render.pictures import labelled_png

SHOWN_WIDTH = 480  # Pixels of the page.

Shown = tuple[bytes, dict[str, int]]  # A PNG file, and how to show it.


def of_answer(sketch: Sketch, labelling: Labelling) -> Shown:
    """The sketch with its things named, and its parts coloured and tagged."""
    return labelled_png(sketch, labelling), {"width": SHOWN_WIDTH}


def of_sketch(sketch: Sketch) -> Shown:
    """The sketch under its own labels or, if it has none, as it was drawn."""
    names, count, index = tuple(sketch.used_labels()), len(sketch.strokes), sketch.index_by_id()
    labelling = Labelling(
        None,
        sketch.labels,
        [1.0] * count,
        parts_of(sketch) if names else [],
        names,
        things=[Thing(None, 1.0, [], list(range(count)), names)],
        pieces=[Piece(index[span.stroke_id], span.start, span.end, span.label) for span in sketch.spans],
    )
    return labelled_png(sketch, labelling, own_colours=not names), {"width": SHOWN_WIDTH}


def of_expression(expression: Expression) -> Shown:
    """The built-in character, posed."""
    file = BytesIO()
    built_in_picture(expression, (SHOWN_WIDTH, SHOWN_WIDTH)).save(file, "png")
    return file.getvalue(), {"width": SHOWN_WIDTH // 2}
