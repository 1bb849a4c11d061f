"""Finding the things in a picture: grouping strokes, and recognising each group."""

from sketch_analyzer.things.names import subject_of
from sketch_analyzer.things.recogniser import features, known_subjects

__all__ = ["features", "known_subjects", "subject_of"]
