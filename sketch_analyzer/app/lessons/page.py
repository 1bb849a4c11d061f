"""What the Lessons tab shows at one time."""

from sketch_analyzer.app.ui import Widget


class LessonsPage:
    """Its methods are those of a `Tab`, which hands them on."""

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
