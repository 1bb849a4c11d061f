"""Naming the parts of a sketch."""

from sketch_analyzer.labelling.attributes import PAPER_ATTRIBUTES
from sketch_analyzer.labelling.auto import Auto
from sketch_analyzer.labelling.inspection import part_attributes, parts_of, shape_attributes
from sketch_analyzer.labelling.labeller import Labeller, bundled
from sketch_analyzer.labelling.result import OTHER, Labelling, Part, Piece, Thing
from sketch_analyzer.labelling.subjects import BUNDLED, MAIN

__all__ = [
    "BUNDLED",
    "MAIN",
    "OTHER",
    "PAPER_ATTRIBUTES",
    "Auto",
    "Labeller",
    "Labelling",
    "Part",
    "Piece",
    "Thing",
    "bundled",
    "part_attributes",
    "parts_of",
    "shape_attributes",
]
