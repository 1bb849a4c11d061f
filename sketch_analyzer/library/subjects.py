"""What a subject's name stands for, alike in the window, the commands, the API and lessons."""

import os
from collections.abc import Collection
from pathlib import Path

from sketch_analyzer.errors import SketchError, check_path
from sketch_analyzer.labelling import BUNDLED
from sketch_analyzer.library.sets import RESERVED, Sets
from sketch_analyzer.library.training_set import TrainingSet
from sketch_analyzer.things import subject_of
from sketch_analyzer.wording import matching, suggestion

AUTO = "auto"
MOST_LISTED = 40  # Subjects, in an error.


def find_subject(
    subject: str | os.PathLike[str], sets: Sets, known: Collection[str] = BUNDLED
) -> TrainingSet | str | Path:
    """One of the user's `sets`; else "auto" or a `known` subject, as we spell it; else a file or folder."""
    check_path(subject)
    if isinstance(subject, str):
        # No set can have a reserved name, so those subjects work even if the library is damaged.
        if subject not in RESERVED and (own := sets.find(subject)):
            return own
        if subject == AUTO or subject in known:
            return subject
        if (spelled := subject_of(subject)) in known and not os.path.isfile(subject):  # noqa: PTH113
            return spelled
        # A folder wins over a plural: "faces" is a likely name for one's own examples.
        if not os.path.exists(subject) and (meant := matching(subject_of(subject), known)):  # noqa: PTH110
            return meant
    if os.path.exists(subject):  # noqa: PTH110 (Path's methods raise on a name that is too long)
        return Path(subject)
    choices = [AUTO, *(own.name for own in sets.all()), *known]
    listed = ", ".join(choices[:MOST_LISTED]) + (" and more" if len(choices) > MOST_LISTED else "")
    advice = suggestion(str(subject), choices) or f": the subjects are {listed}"
    raise SketchError(f'there is no subject or file "{subject}"{advice}')
