"""The public names that need the user's library: subjects by name or path, and face templates."""

from os import PathLike
from typing import TYPE_CHECKING

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import read_sketches
from sketch_analyzer.ink import Sketch
from sketch_analyzer.ink.checks import check_sketch
from sketch_analyzer.labelling import Auto, Labeller, bundled
from sketch_analyzer.library import Library, TrainingSet, learning
from sketch_analyzer.library.subjects import find_subject

if TYPE_CHECKING:
    from sketch_analyzer.expression.result import Expression
    from sketch_analyzer.expression.templates import Templates


def labeller_for(subject: str | PathLike[str], method: str) -> Labeller:
    """What `Labeller.load` gives."""
    sets = Library().sets
    match find_subject(subject, sets):
        case TrainingSet() as own:
            return learning.labeller_of(own, method)
        case "auto":
            return Auto(learning.labellers_for_auto(sets, method), method)
        case str(name):
            return bundled(name, method)
        case path:
            labeller, sketches = Labeller(method), read_sketches(path)
    try:
        return labeller.fit(sketches)
    except SketchError as error:
        raise SketchError(f"{subject}: {error}") from error


def sketches_of(subject: str | PathLike[str]) -> list[Sketch]:
    """The sketches of one of the user's sets, or of a file or folder."""
    found = find_subject(subject, Library().sets)
    if isinstance(found, str):
        raise SketchError(f'"{found}" comes without its sketches: name one of your sets or a labelled file')
    return list(found.sketches().values()) if isinstance(found, TrainingSet) else read_sketches(found)


def face_templates() -> "Templates":
    """The bundled templates of mouths, eyes and brows, and the user's own."""
    from sketch_analyzer import expression

    return expression.templates_with(item.data for item in Library().templates.all())


def read_expression(sketch: Sketch, mirror: bool = False) -> "Expression":
    """The expression of the face in `sketch`. `mirror` swaps left and right.

    The result has an `emotion`, the ARKit blend shapes' `weights` by name, each from 0 to 1, and the head's
    `roll`, `yaw` and `pitch` in degrees.
    """
    from sketch_analyzer import expression

    return expression.read_expression(check_sketch(sketch), mirror, face_templates())
