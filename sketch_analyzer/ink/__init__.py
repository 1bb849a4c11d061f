"""Strokes and sketches, and the geometry that every other package shares."""

from sketch_analyzer.ink.geometry import Array, arc_lengths, bounds, resample
from sketch_analyzer.ink.sketch import Sketch, Stroke

__all__ = ["Array", "Sketch", "Stroke", "arc_lengths", "bounds", "resample"]
