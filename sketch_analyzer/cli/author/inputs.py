"""Where the `author` commands get their people: from files, or from the library."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.style import style_of
from sketch_analyzer.cli.workers import in_order
from sketch_analyzer.errors import SketchError
from sketch_analyzer.library import Library
from sketch_analyzer.library.people_files import by_person, read_people
from sketch_analyzer.library.styles import Mapper, enrolled_drawings

on_all_cores: Mapper = partial(in_order, jobs=None)  # Measuring takes about 10 ms a drawing.


def people_in(files: Sequence[Path]) -> Drawings:
    """The genuine drawings in the files or, with no files, the enrolled ones."""
    if files:
        sketches = [sketch for own in by_person(read_people(files)).values() for sketch in own]
        return Drawings(sketches, list(on_all_cores(style_of, sketches)))
    if not (drawings := enrolled_drawings(Library().authors, mapper=on_all_cores)):
        raise SketchError("nobody is enrolled yet: use the Authors tab, or author enrol NAME FILE...")
    return drawings
