"""Telling who drew a sketch, and whether a drawing is genuine."""

from sketch_analyzer.authorship.recognizer import AuthorRecognizer, Identification
from sketch_analyzer.authorship.style import style_histogram
from sketch_analyzer.authorship.verifier import Verdict, Verifier

__all__ = ["AuthorRecognizer", "Identification", "Verdict", "Verifier", "style_histogram"]
