"""What the Lessons tab shows at one time."""

from sketch_analyzer.app.ui import Widget
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.lessons.lesson import Lesson
from sketch_analyzer.lessons.markbook import Markbook


class LessonsPage:
    """Most of its methods are those of a `Tab`, which hands them on."""

    def cover(self) -> Widget:
        raise NotImplementedError

    def header(self) -> Widget | None:
        return None

    def cards(self) -> list[Widget]:
        return []

    def status(self) -> str:
        return ""

    def key(self, name: str) -> None:
        """A key that is none of the window's shortcuts."""

    def tick(self, seconds: float) -> bool:
        return False

    def marks_into(self) -> Markbook | Lesson | None:
        """The class or the lesson for dropped drawings that name none."""
        return None

    def leave(self, then: Action) -> None:
        then()
