"""The named numbers that describe a stroke. None depends on where a sketch lies or how large it is."""

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.attributes.columns import Columns, rows_of
from sketch_analyzer.labelling.attributes.neighbours import neighbour_attributes, relations_of
from sketch_analyzer.labelling.attributes.paper import COUNTS, PAPER_ATTRIBUTES, paper_attributes
from sketch_analyzer.labelling.attributes.place import place_attributes
from sketch_analyzer.labelling.attributes.shape import shape_of
from sketch_analyzer.labelling.embedding import with_embedding
from sketch_analyzer.labelling.layout import Layout

__all__ = ["PAPER_ATTRIBUTES", "Features", "paper_attributes"]


class Features:
    """The attributes of each line of a batch of sketches, and the relations between lines.

    `columns` has each attribute by name, shaped (sketches, lines). `rows` has them as an SVM takes them,
    shaped (sketches, lines, features), followed by the learned features if `embedded`.
    """

    def __init__(self, layout: Layout, embedded: bool = False) -> None:
        self.layout = layout
        self.columns: Columns = dict(zip(PAPER_ATTRIBUTES, paper_attributes(layout), strict=True))
        self.columns |= shape_of(layout)
        self.columns |= place_attributes(layout, self.columns)
        self.relations = relations_of(layout, self.columns)
        self.columns |= neighbour_attributes(layout, self.columns, self.relations)
        rows = rows_of(self.columns)
        rows[..., COUNTS] = np.log1p(rows[..., COUNTS])
        self.rows: Array = with_embedding(rows) if embedded else rows
