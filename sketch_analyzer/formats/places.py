"""Errors that say where in a file they arose."""

from sketch_analyzer.errors import SketchError


class LineError(SketchError):
    """A fault on one line of a file. Formats know the line; `files` adds the file's name."""

    def __init__(self, line: int, cause: object) -> None:
        super().__init__(line, cause)

    def __str__(self) -> str:
        return "line {}: {}".format(*self.args)
