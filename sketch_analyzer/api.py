"""The public names that need the user's library: subjects by name or path, and face templates."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from sketch_analyzer import labelling
from sketch_analyzer.errors import SketchError, check_path
from sketch_analyzer.formats import read_sketches
from sketch_analyzer.ink import Sketch
from sketch_analyzer.ink.checks import check_sketch
from sketch_analyzer.labelling import Labeller
from sketch_analyzer.library import Library, learning
from sketch_analyzer.library.sets import RESERVED

if TYPE_CHECKING:
    from sketch_analyzer.expression.result import Expression
    from sketch_analyzer.expression.templates import Templates


def labeller_for(subject: str | PathLike[str], method: str) -> Labeller:
    """What `Labeller.load` gives."""
    check_path(subject)
    if isinstance(subject, str):
        if subject == "auto":
            return labelling.Auto(learning.labellers_for_auto(Library().sets, method), method)
        # No set can have a reserved name, so those subjects need no library.
        if subject not in RESERVED and (found := Library().sets.find(subject)):
            return learning.labeller_of(found, method)
        if subject in labelling.BUNDLED:
            return labelling.bundled(subject, method)
        spelled = subject.lower().replace(" ", "_")  # "Ice cream", as the window shows it.
        if spelled in labelling.BUNDLED and not Path(subject).is_file():
            return labelling.bundled(spelled, method)
    labeller, sketches = Labeller(method), sketches_of(subject)
    try:
        return labeller.fit(sketches)
    except SketchError as error:
        raise SketchError(f"{subject}: {error}") from error


def sketches_of(subject: str | PathLike[str]) -> list[Sketch]:
    """The sketches of one of the user's sets, or of a file or folder."""
    sets = Library().sets
    if isinstance(subject, str) and (found := sets.find(subject)):
        return list(found.sketches().values())
    if subject in ("auto", *labelling.BUNDLED):
        raise SketchError(f'"{subject}" comes without its sketches: name one of your sets or a labelled file')
    if not (subject and Path(subject).exists()):
        known = ", ".join(
            ["auto", *labelling.MAIN, *(own.name for own in sets.all()), *labelling.BUNDLED[3:]]
        )
        raise SketchError(f'there is no subject or file "{subject}": the subjects are {known}')
    return read_sketches(subject)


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
