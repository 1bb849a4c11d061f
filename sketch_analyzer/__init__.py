"""Sketch Analyzer: names the parts of a drawing, tells who drew it, and reads a sketched expression."""

from importlib import import_module
from typing import Any

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch, Stroke

# Loaded on first use, so that a program pays only for what it calls.
_HOMES = {
    "AuthorRecognizer": "authorship",
    "Labeller": "api",
    "Verifier": "authorship",
    "read_expression": "api",
    "read_sketches": "formats",
    "shape_attributes": "labelling",
    "style_histogram": "authorship",
    "write_sketches": "formats",
}

__all__ = ["Sketch", "SketchError", "Stroke"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
