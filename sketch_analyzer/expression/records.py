"""Poses and templates as the plain data that the user's library keeps."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression.arkit import NAMES
from sketch_analyzer.expression.poses import TRANSITION, Pose
from sketch_analyzer.expression.result import Expression
from sketch_analyzer.expression.templates import Template, Templates, bundled_templates
from sketch_analyzer.ink import Sketch

VERSION = 1

Record = dict[str, Any]
T = TypeVar("T")


def pose_record(pose: Pose) -> Record:
    """All of a pose but its sketch. Its weights are kept, so that a later labeller cannot change it."""
    kept = _StoredPose(pose.expression, pose.hold, pose.transition, pose.easing)
    return {"version": VERSION, **msgspec.to_builtins(kept)}


def pose_from(record: Record, sketch: Sketch) -> Pose:
    kept = _convert(record, _StoredPose, "pose")
    if kept.expression.weights.keys() != set(NAMES):
        raise SketchError("a stored pose is damaged: it lacks ARKit's 52 weights")
    return Pose(sketch, kept.expression, kept.hold, kept.transition, kept.easing)


def template_record(template: Template) -> Record:
    return {"version": VERSION, **msgspec.to_builtins(template)}


def templates_with(records: Iterable[Record] = ()) -> Templates:
    """The bundled templates and the user's own."""
    return _templates_with(msgspec.json.encode(list(records)))


@lru_cache(2)
def _templates_with(records: bytes) -> Templates:
    own = [_convert(record, Template, "template") for record in msgspec.json.decode(records)]
    return Templates(bundled_templates() + own)


class _StoredPose(msgspec.Struct):
    expression: Expression
    hold: float
    transition: float = TRANSITION
    easing: str = "smooth"


def _convert(record: Record, kind: type[T], what: str) -> T:
    if record.get("version") != VERSION:
        raise SketchError(f"a stored {what} needs a newer Sketch Analyzer")
    try:
        return msgspec.convert(record, kind)
    except msgspec.ValidationError as error:
        raise SketchError(f"a stored {what} is damaged: {error}") from error
