"""Strokes and sketches, and the geometry that every other package shares."""

from sketch_analyzer.ink.geometry import Array, arc_lengths, bounds, resample, stretch, unit
from sketch_analyzer.ink.sketch import Group, Sketch, Span
from sketch_analyzer.ink.stroke import Stroke, new_id

__all__ = [
    "Array",
    "Group",
    "Sketch",
    "Span",
    "Stroke",
    "arc_lengths",
    "bounds",
    "new_id",
    "resample",
    "stretch",
    "unit",
]
