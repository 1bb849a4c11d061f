"""Reading a sketched face's expression, and handing it to any rig."""

from sketch_analyzer.expression.labeller import FaceLabeller
from sketch_analyzer.expression.live_link import write_live_link
from sketch_analyzer.expression.poses import Animation, Pose
from sketch_analyzer.expression.reading import (
    express,
    read_expression,
    read_expressions,
    read_labelled,
)
from sketch_analyzer.expression.records import templates_with
from sketch_analyzer.expression.result import Control, Expression
from sketch_analyzer.expression.takes import Take

__all__ = [
    "Animation",
    "Control",
    "Expression",
    "FaceLabeller",
    "Pose",
    "Take",
    "express",
    "read_expression",
    "read_expressions",
    "read_labelled",
    "templates_with",
    "write_live_link",
]
