from .api import read_expression
from .authorship import AuthorRecognizer, Verifier, style_histogram
from .errors import SketchError
from .formats import read_sketches, write_sketches
from .ink import Sketch, Stroke
from .labelling import Labeller, shape_attributes

__all__ = [
    "AuthorRecognizer",
    "Labeller",
    "Sketch",
    "SketchError",
    "Stroke",
    "Verifier",
    "read_expression",
    "read_sketches",
    "shape_attributes",
    "style_histogram",
    "write_sketches",
]
