"""The tabs that the window has."""

from sketch_analyzer.app.tab import Tab
from sketch_analyzer.app.window import MakeTab


def usual_tabs(subject: str = "auto", vmc: str | None = None) -> list[MakeTab]:
    return [Tab]
