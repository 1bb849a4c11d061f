"""What needs the user's library: subjects by name or path, characters' matches, and face templates."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import read_sketches
from sketch_analyzer.ink import Sketch
from sketch_analyzer.ink.checks import check_sketch
from sketch_analyzer.ink.copies import count_copies
from sketch_analyzer.labelling import Auto, Labeller, bundled
from sketch_analyzer.library import Library, TrainingSet, learning
from sketch_analyzer.library.subjects import AUTO, find_subject
from sketch_analyzer.things import known_subjects

if TYPE_CHECKING:
    from sketch_analyzer.avatar.names import Matches
    from sketch_analyzer.expression.result import Expression
    from sketch_analyzer.expression.templates import Templates
    from sketch_analyzer.labelling.evaluation import Evaluation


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


def evaluate_subject(
    subject: str, sketches: list[Sketch], method: str, train_size: int | None, seed: int
) -> tuple["Evaluation", int]:
    """How well a subject answers the sketches, and how many of them are copies of those that it learned.

    With a `train_size`, it is trained anew on so many of its own sketches.
    """
    from sketch_analyzer.labelling.evaluation import evaluate, sample

    sets = Library().sets
    found, subjects = find_subject(subject, sets), []
    if isinstance(found, TrainingSet):
        learned = list(found.sketches().values())
    elif isinstance(found, Path):
        learned = read_sketches(found)
    elif train_size:
        raise SketchError(f'"{found}" comes without its sketches: name one of your sets or a labelled file')
    elif found == AUTO:
        subjects = [*known_subjects(), *(own.name for own in sets.all())]
        learned = [one for own in sets.all() for one in own.sketches(own.labelled_ids()).values()]
    else:
        learned = []
    if train_size:
        learned = sample(learned, train_size, seed)
        labeller = Labeller(method, random_state=seed).fit(learned)
    else:
        labeller = labeller_for(subject, method)
    return evaluate(labeller, sketches, subjects, seed), count_copies(sketches, learned) if learned else 0


def check_character(path: Path) -> tuple["Matches", str]:
    """Refuses one that cannot be posed. Gives the user's own matches of its shapes, and a summary of all."""
    from sketch_analyzer.avatar.character import open_character
    from sketch_analyzer.avatar.names import setting_for, summary

    corrections = Library().settings.get(setting_for(path), {})
    if not (matches := open_character(path, corrections).matches):
        raise SketchError(f"{path}: none of its shapes has a known name: match them in the Face rig tab")
    return corrections, summary(matches)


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
