"""Naming the parts of a sketch."""

from sketch_analyzer.labelling.result import OTHER, Labelling, Part

__all__ = ["OTHER", "Labelling", "Part"]
