"""Where the `author` commands get their people: from files, or from the library."""

from collections.abc import Sequence
from pathlib import Path

from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.errors import SketchError
from sketch_analyzer.library import Library
from sketch_analyzer.library.people_files import by_person, read_people
from sketch_analyzer.library.styles import enrolled_drawings


def people_in(files: Sequence[Path]) -> Drawings:
    """The genuine drawings in the files or, with no files, the enrolled ones."""
    if files:
        return Drawings.of(sketch for own in by_person(read_people(files)).values() for sketch in own)
    if not (drawings := enrolled_drawings(Library().authors)):
        raise SketchError("nobody is enrolled yet: use the Authors tab, or author enrol NAME FILE...")
    return drawings
