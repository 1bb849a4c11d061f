"""The named numbers that describe a stroke. None depends on where a sketch lies or how large it is."""

from copy import copy

import numpy as np

from sketch_analyzer.ink import Array
from sketch_analyzer.labelling.attributes.columns import Columns, rows_of
from sketch_analyzer.labelling.attributes.neighbours import neighbour_attributes, relations_of
from sketch_analyzer.labelling.attributes.paper import PAPER_ATTRIBUTES, paper_attributes
from sketch_analyzer.labelling.attributes.place import place_attributes
from sketch_analyzer.labelling.attributes.shape import shape_of
from sketch_analyzer.labelling.layout import Layout

__all__ = ["PAPER_ATTRIBUTES", "Described", "paper_attributes"]


class Described:
    """A batch of sketches with the attributes of each stroke, and the relations between strokes."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.columns: Columns = dict(zip(PAPER_ATTRIBUTES, paper_attributes(layout), strict=True))
        self.columns |= shape_of(layout)
        self.columns |= place_attributes(layout, self.columns)
        self.relations = relations_of(layout, self.columns)
        self.columns |= neighbour_attributes(layout, self.columns, self.relations)
        self.rows: Array = rows_of(self.columns)
        self.rows[..., 5:9] = np.log1p(self.rows[..., 5:9])  # The paper's counts, which have no bound.

    def take(self, sketches: Array) -> "Described":
        """The same of some of the sketches."""
        if len(sketches) == len(self.rows):
            return self
        some = copy(self)
        some.layout, some.rows = self.layout.take(sketches), self.rows[sketches]
        some.columns = {name: values.take(sketches, 0) for name, values in self.columns.items()}
        some.relations = {name: values[sketches] for name, values in self.relations.items()}
        return some
